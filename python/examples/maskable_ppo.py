"""Trains MaskablePPO against one opponent, and scores it. Needs `pip install sb3-contrib`."""

import argparse
from typing import Any

import gymnasium
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

import boneyard_dominoes as bd


class Batched(VecEnv):
    """Our batched environment as Stable-Baselines3 wants one. Both reset in the same step."""

    def __init__(self, env: gymnasium.vector.VectorEnv) -> None:
        self.env = env
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)

    def reset(self) -> Any:
        observation, _ = self.env.reset(seed=self._seeds[0])
        self._reset_seeds()
        return observation

    def step_async(self, actions: Any) -> None:
        self.actions = actions

    def step_wait(self) -> Any:
        observation, reward, ended, _, info = self.env.step(self.actions)
        infos = [
            {"terminal_observation": info["final_obs"][game]} if has_ended else {}
            for game, has_ended in enumerate(ended)
        ]
        return observation, reward, ended, infos

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> Any:
        """MaskablePPO calls `action_masks`, which has a row for each game."""
        rows = getattr(self.env, method_name)(*args, **kwargs)
        return [rows[game] for game in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.env, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.env, attr_name, value)

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        self.env.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="block")
    parser.add_argument("--opponent", default="heaviest-first")
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    name = "boneyard_dominoes.gymnasium:Dominoes-v0"
    env = gymnasium.make_vec(name, num_envs=128, rules=options.rules, opponent=options.opponent)

    # A game is short and mostly luck, so it learns best from large batches, each seen only twice.
    model = MaskablePPO(
        "MlpPolicy",
        Batched(env),
        learning_rate=lambda left: 2e-3 * left,
        n_steps=64,
        batch_size=1024,
        n_epochs=2,
        gamma=1.0,
        gae_lambda=0.7,
        ent_coef=0.02,
        seed=options.seed,
    )
    model.learn(options.steps)

    policy = bd.Policy(
        "ppo", lambda seen, mask: model.predict(seen, action_masks=mask, deterministic=True)[0]
    )
    rivals = dict.fromkeys([options.opponent, "random", "blocker"])
    print(bd.tournament([policy, *rivals], rules=options.rules, gauntlet=True, seed=1))


if __name__ == "__main__":
    main()
