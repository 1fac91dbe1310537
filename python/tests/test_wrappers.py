import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import boneyard_dominoes as bd
from boneyard_dominoes import pettingzoo

NAME = "boneyard_dominoes.gymnasium:Dominoes-v0"


# It warns of any observation that is a dict, unless the game is one of its own.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_pettingzoo_accepts_every_preset(rules):
    api_test(pettingzoo.env(rules), num_cycles=200)
    seed_test(lambda: pettingzoo.env(rules), num_cycles=50)


def test_gymnasium_accepts_every_preset(rules):
    check_env(gymnasium.make(NAME, rules=rules, on_illegal="forfeit").unwrapped)


def test_every_agent_gets_its_reward_as_the_game_ends():
    env = pettingzoo.env("partners", render_mode="ansi")
    env.reset(seed=1)
    with pytest.raises(ValueError, match="illegal"):
        env.step(env.last()[0]["action_mask"].argmin())
    totals = dict.fromkeys(env.agents, 0.0)
    for agent in env.agent_iter():
        observation, reward, terminated, _, _ = env.last()
        totals[agent] += reward
        assert terminated or (reward == 0 and observation["action_mask"].sum() >= 2)
        env.step(None if terminated else observation["action_mask"].argmax())
    winner = env.unwrapped.game.result.winner
    assert list(totals.values()) == [0.5 if seat % 2 == winner else -0.5 for seat in range(4)]
    assert "6-6" in env.render()


def first_action_score():
    first = bd.Policy("a", lambda observation, action_mask: action_mask.argmax(axis=1))
    return bd.tournament([first, "blocker"], rules="block").pairings[0]["score"]


def test_one_environment_scores_as_a_tournament_does():
    env, rewards, leads = gymnasium.make(NAME, rules="block", opponent="blocker"), [], []
    for game in range(3000):
        observation, info = env.reset(seed=game if game < 1500 else None)
        leads.append(observation[bd.Rules("block").observation_layout["leader"]][0])
        terminated = False
        while not terminated:
            assert np.array_equal(info["action_mask"], env.unwrapped.action_masks())
            _, reward, terminated, _, info = env.step(info["action_mask"].argmax())
        rewards.append(reward)
    assert 0.5 + np.mean(rewards) == pytest.approx(first_action_score(), abs=0.03)
    assert np.mean(np.reshape(leads, (2, -1)), axis=1) == pytest.approx([0.5, 0.5], abs=0.05)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_the_batched_environment_scores_alike_and_resets_in_the_same_step():
    env = gymnasium.make_vec(NAME, num_envs=500, rules="block", opponent="blocker")
    assert env.metadata["autoreset_mode"] == gymnasium.vector.AutoresetMode.SAME_STEP
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(env)
    (_, info), rewards = env.reset(seed=0), []
    for _ in range(200):
        observation, reward, terminated, _, info = env.step(info["action_mask"].argmax(axis=1))
        assert observation in env.observation_space and (info["action_mask"].sum(axis=1) >= 2).all()
        assert np.array_equal(info.get("_final_obs", terminated), terminated)
        rewards += list(reward[terminated])
    assert 0.5 + np.mean(rewards) == pytest.approx(first_action_score(), abs=0.015)


def episodes(env, count):
    """For each game of a batched environment, what it showed and gave, in order."""
    (observation, info), found = env.reset(seed=0), [[] for _ in range(env.num_envs)]
    is_next_step = env.metadata["autoreset_mode"] == gymnasium.vector.AutoresetMode.NEXT_STEP
    ignored = np.zeros(env.num_envs, bool)
    for _ in range(count):
        shown, mask = observation, info["action_mask"]
        observation, reward, ended, _, info = env.step(np.where(ignored, -1, mask.argmax(axis=1)))
        assert mask[ignored].all() and not shown[ignored].any()
        assert not reward[ignored].any() and not ended[ignored].any()
        for game in np.flatnonzero(~ignored):
            found[game].append((shown[game].tobytes(), reward[game], ended[game]))
        ignored = ended & is_next_step
    return found


def test_a_reset_in_the_next_step_gives_the_same_games_and_true_statistics():
    found = []
    for mode in ["SameStep", gymnasium.vector.AutoresetMode.NEXT_STEP]:
        env = gymnasium.make_vec(NAME, num_envs=20, rules="block", autoreset_mode=mode)
        env = gymnasium.wrappers.vector.RecordEpisodeStatistics(env, buffer_length=10_000)
        found.append(episodes(env, 50))
        ends = [np.flatnonzero([ended for *_, ended in game]) for game in found[-1]]
        lengths = np.concatenate([np.diff(it, prepend=-1) for it in ends])
        assert sorted(env.length_queue) == sorted(lengths) and len(lengths) > 100
    assert all(same[: len(later)] == later for same, later in zip(*found, strict=True))
    normalized = gymnasium.wrappers.vector.NormalizeObservation(env)
    assert abs(normalized.reset(seed=0)[0].mean()) < 0.01
    with pytest.raises(ValueError, match="`autoreset_mode`"):
        gymnasium.make_vec(NAME, autoreset_mode=gymnasium.vector.AutoresetMode.DISABLED)


@pytest.mark.parametrize("mode", [None, "SameStep", "NextStep"])
def test_gymnasium_environments_are_copied_and_pickled(mode, copies):
    def play(env, count):
        found = []
        for _ in range(count):
            found.append(env.step(env.unwrapped.action_masks().argmax(axis=-1))[:3])
            if mode is None and found[-1][2]:
                found.append(env.reset())
        return [*found, env.reset()] if count > 50 else found

    if mode is None:
        env = gymnasium.make(NAME, rules="all-fives").unwrapped
    else:
        env = gymnasium.make_vec(NAME, num_envs=100, rules="all-fives", autoreset_mode=mode)
    env.reset(seed=2)
    play(env, 30)
    *others, own = (play(it, 100) for it in [*copies(env), env])
    np.testing.assert_equal(others, [own] * 3)


@pytest.mark.parametrize("everyone", [True, False])
def test_a_truncated_game_lets_every_agent_go(everyone):
    env, gone = pettingzoo.env("partners"), []
    env.reset(seed=1)
    env.unwrapped.truncations |= dict.fromkeys(
        env.agents if everyone else [env.agent_selection], True
    )
    for agent in env.agent_iter():
        assert env.last()[1:4] == (0, False, True)
        env.step(None)
        gone.append(agent)
    assert sorted(gone) == env.possible_agents


def test_pettingzoo_is_copied_and_pickled(copies):
    def play(env, count):
        found = []
        for _ in env.agent_iter(count):
            found.append(env.last())
            env.step(None if found[-1][2] else found[-1][0]["action_mask"].argmax())
        return found

    env = pettingzoo.env("all-fives")
    env.reset(seed=1)
    play(env, 30)
    *others, own = (play(it, 1000) for it in [*copies(env.unwrapped), copy.deepcopy(env), env])
    np.testing.assert_equal(others, [own] * 4)
