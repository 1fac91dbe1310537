"""Gymnasium environments, in which the agent plays one side against an opponent.

    gymnasium.make("boneyard_dominoes.gymnasium:Dominoes-v0", rules="block", opponent="blocker")

`gymnasium.make_vec` gives the batched one. Both take `on_illegal`, a `partner` and a list of
opponents, as `Env` does.
"""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._copying import CopiedWhole
from ._env import Env, Step
from ._players import PlayerLike
from ._rules import RulesLike
from ._spaces import observation_space

__all__ = ["DominoesEnv", "DominoesVectorEnv"]

Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Opponents: TypeAlias = PlayerLike | list[PlayerLike]
Info: TypeAlias = dict[str, Any]


def _required(opponent: Opponents | None) -> Opponents:
    if opponent is None:
        raise ValueError("the agent needs an `opponent`; for self-play, use Env or PettingZoo")
    return opponent


class DominoesVectorEnv(CopiedWhole, VectorEnv):
    """Many games in step. One that ends is dealt again in the same step, or in the next.

    The reward is 0 until then, and then the agent's score less the level score. Nobody is to move
    at the end of a game, so its last observation is all zeros. With `autoreset_mode="NextStep"`,
    the action that follows is ignored, and its mask allows any.
    """

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesLike = "classic",
        opponent: Opponents = "weighted",
        on_illegal: Literal["raise", "forfeit"] = "raise",
        threads: int | None = None,
        render_mode: None = None,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
        partner: PlayerLike | None = None,
    ) -> None:
        if getattr(autoreset_mode, "value", autoreset_mode) not in ("SameStep", "NextStep"):
            raise ValueError(
                f"`autoreset_mode` is 'SameStep' or 'NextStep', not {autoreset_mode!r}"
            )
        self.metadata = self.metadata | {"autoreset_mode": AutoresetMode(autoreset_mode)}
        self._env = Env(
            rules, num_envs, 0, _required(opponent), threads, partner=partner, on_illegal=on_illegal
        )
        self._step: Step | None = None
        # In next-step mode, the games that have been dealt again but not yet shown.
        self._waiting: Flags | None = None
        self.num_envs = num_envs
        self.single_observation_space = observation_space(self._env.rules)
        self.single_action_space = gymnasium.spaces.Discrete(self._env.action_count)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        if options:
            raise ValueError(f"reset takes no options, and deals every game again: {options!r}")
        super().reset(seed=seed)
        self._step = self._env.reset(int(self.np_random.integers(2**63)))
        self._waiting = None
        return self._step.observation, self._info()

    def step(self, actions: Any) -> tuple[Floats, Floats, Flags, Flags, Info]:
        seats = self._latest().seat
        step = self._step = self._env._step_except(self._waiting, actions)
        ended, is_next_step = (
            step.terminated,
            self.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP,
        )
        if is_next_step:
            self._waiting = ended.copy()
            step.observation[ended], step.action_mask[ended] = 0, True
        info = self._info()
        if not is_next_step and ended.any():
            final = np.full(self.num_envs, None, dtype=object)
            for game in np.flatnonzero(ended):
                final[game] = np.zeros(self._env.observation_size, np.float32)
            info |= {
                "final_obs": final,
                "_final_obs": ended,
                "final_info": {},
                "_final_info": ended,
            }
        reward = step.reward[np.arange(self.num_envs), seats]
        return step.observation, reward, ended, np.zeros_like(ended), info

    def action_masks(self) -> Flags:
        """For each game and action, whether it is a listed move."""
        return self._latest().action_mask

    def _info(self) -> Info:
        mask = self.action_masks().astype(np.int8)
        return {"action_mask": mask, "_action_mask": np.ones(self.num_envs, bool)}

    def _latest(self) -> Step:
        if self._step is None:
            raise gymnasium.error.ResetNeeded("reset the environment before its first step")
        return self._step


class DominoesEnv(CopiedWhole, gymnasium.Env[Floats, np.int64]):
    """One game at a time, from a side that is picked at random.

    The reward is 0 until the game ends, and then the agent's score less the level score. Nobody is
    to move then, so the last observation and its mask are all zeros.
    """

    def __init__(
        self,
        rules: RulesLike = "classic",
        opponent: Opponents = "weighted",
        on_illegal: Literal["raise", "forfeit"] = "raise",
        render_mode: None = None,
        *,
        partner: PlayerLike | None = None,
    ) -> None:
        self._env = Env(rules, 1, 0, _required(opponent), partner=partner, on_illegal=on_illegal)
        # None until a reset, and after a game's end.
        self._step: Step | None = None
        self.observation_space = observation_space(self._env.rules)
        self.action_space = gymnasium.spaces.Discrete(self._env.action_count)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._step = self._env.reset(int(self.np_random.integers(2**63)))
        return self._step.observation[0], self._info()

    def step(self, action: np.int64 | int) -> tuple[Floats, float, bool, bool, Info]:
        if self._step is None:
            raise gymnasium.error.ResetNeeded("no game is in progress; reset the environment")
        try:
            seat, step = self._step.seat[0], self._env.step(np.ravel(action))
        except ValueError as error:
            if "is illegal" in str(error):
                hint = 'pick from info["action_mask"], or make it with on_illegal="forfeit"'
                raise ValueError(f"{error}\nTo go on, {hint}.") from None
            raise
        ended = bool(step.terminated[0])
        self._step = None if ended else step
        observation = np.zeros_like(step.observation[0]) if ended else step.observation[0]
        return observation, float(step.reward[0, seat]), ended, False, self._info()

    def action_masks(self) -> Flags:
        """For each action, whether it is a listed move. MaskablePPO calls this."""
        if self._step is None:
            return np.zeros(self._env.action_count, bool)
        mask: Flags = self._step.action_mask[0]
        return mask

    def _info(self) -> Info:
        return {"action_mask": self.action_masks().astype(np.int8)}


gymnasium.register(
    "Dominoes-v0",
    entry_point=f"{__name__}:DominoesEnv",
    vector_entry_point=f"{__name__}:DominoesVectorEnv",
)
