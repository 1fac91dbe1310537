"""A PettingZoo environment, with an agent for each seat: `player_0`, `player_1` and so on."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ._copying import CopiedWhole
from ._native import Game, Rules
from ._results import GameResult
from ._rules import RulesLike
from ._spaces import observation_space

__all__ = ["env", "raw_env"]

Observation: TypeAlias = dict[str, NDArray[Any]]

# After so many games in a row that ask nothing, the rules are taken to leave no choice.
MOST_SKIPPED = 10_000


def env(
    rules: RulesLike = "classic", render_mode: Literal["ansi"] | None = None
) -> AECEnv[str, Any, Any]:
    """An AEC environment for those rules, which checks that it is reset before it is used."""
    return OrderEnforcingWrapper(raw_env(rules, render_mode))


class raw_env(CopiedWhole, AECEnv[str, Any, Any]):
    """An agent is asked only where it has two moves or more, so it may be asked twice running.

    An observation has `observation` and `action_mask`. Every agent's reward comes as the game ends:
    its score less the level score. An illegal action raises ValueError, and changes nothing.
    """

    metadata = {  # noqa: RUF012
        "name": "dominoes_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self, rules: RulesLike = "classic", render_mode: Literal["ansi"] | None = None
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if render_mode not in ("ansi", None):
            raise ValueError(f"`render_mode` is 'ansi' or None, not {render_mode!r}")
        self.rules, self.render_mode = Rules(rules), render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(self.rules.players)]
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_space(self.rules),
                action_mask=spaces.Box(0, 1, (self.rules.action_count,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.action_spaces = {
            agent: spaces.Discrete(self.rules.action_count) for agent in self.possible_agents
        }
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        for _ in range(MOST_SKIPPED):
            self.game = Game(self.rules, int(self._random.integers(2**63)))
            if self._play_to_a_choice() is None:
                break
        else:
            raise ValueError(f"by {self.rules}, nobody had a choice in {MOST_SKIPPED} games")
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        view = self.game.view(self.possible_agents.index(agent))
        return {"observation": view.observation, "action_mask": view.action_mask.astype(np.int8)}

    def step(self, action: int | None) -> None:
        if self.truncations[self.agent_selection]:
            # A wrapper has cut the game short, and it can't go on with an empty seat.
            self.truncations.update(dict.fromkeys(self.agents, True))
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} is still playing, so it needs an action")
        self.game.play(action)
        if (result := self._play_to_a_choice()) is None:
            return
        for seat, agent in enumerate(self.agents):
            has_won = result.winner == self.rules.side_of(seat)
            self.rewards[agent] = 0.0 if result.winner is None else has_won - 1 / self.rules.sides
            self.terminations[agent] = True
        self._accumulate_rewards()

    def render(self) -> str | None:
        """The hand so far, a move a line, and then what the selected agent sees."""
        if self.render_mode is None:
            return None
        view = self.game.view(self.possible_agents.index(self.agent_selection))
        return "\n".join([*(f"player_{seat}: {move}" for seat, move in view.history), repr(view)])

    def close(self) -> None:
        """It holds nothing to release."""

    def _play_to_a_choice(self) -> GameResult | None:
        while len(moves := self.game.moves()) == 1:
            self.game.play(moves[0])
        if self.game.turn is not None:
            self.agent_selection = self.possible_agents[self.game.turn]
        return self.game.result
