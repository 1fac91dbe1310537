import copy
import multiprocessing
import pickle
import random
import threading
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import boneyard_dominoes as bd


def first(observation, action_mask):
    return action_mask.argmax(axis=1)


def steps(env, count, seed=0, after=None):
    """Steps of random play, from a reset or `after` some step."""
    chooser, found = np.random.default_rng(seed), [after or env.reset()]
    for _ in range(count):
        mask = found[-1].action_mask
        found.append(env.step((mask * (1 + chooser.random(mask.shape))).argmax(axis=1)))
    return found


def assert_same(one, other):
    for arrays in zip(one, other, strict=True):
        assert all(np.array_equal(*pair) for pair in zip(*arrays, strict=True))


def test_a_step_is_what_its_games_give_one_at_a_time(rules):
    env, ended = bd.Env(rules, games=3, seed=1), 0
    step = env.reset()
    assert [it.dtype for it in step] == ["float32", "bool", "int64", "float32", "bool"]
    while ended < 3:
        games, actions = [env.game(i) for i in range(3)], first(*step[:2])
        for game, observation, mask, seat in zip(games, *step[:3], strict=True):
            assert game.turn == seat and mask.sum() >= 2
            assert np.array_equal(game.view(seat).observation, observation)
            assert np.array_equal(game.view(seat).action_mask, mask)
        step = env.step(actions)
        for game, action, reward, terminated in zip(games, actions, *step[3:], strict=True):
            game.play(action)
            while len(game.moves()) == 1:
                game.play(game.moves()[0])
            assert terminated == (game.result is not None)
            winner = game.result and game.result.winner
            scores = [rules.side_of(seat) == winner for seat in range(rules.players)]
            level = 0 if winner is None else 1 / rules.sides
            assert reward == pytest.approx(np.subtract(scores, level))
            ended += terminated


@pytest.mark.parametrize("opponent", [None, "random", "random+blocker", bd.Policy("first", first)])
def test_a_seed_gives_the_same_games_on_any_number_of_threads(opponent):
    state = random.getstate(), np.random.get_state()[1].copy()
    one, three, other = (
        steps(bd.Env("partners", 500, seed, opponent, threads), 12)
        for seed, threads in [(7, 1), (7, 3), (8, 1)]
    )
    assert_same(one, three)
    assert not np.array_equal(one[0].observation, other[0].observation)
    assert random.getstate() == state[0] and np.array_equal(np.random.get_state()[1], state[1])


def test_a_reset_deals_new_games_unless_it_is_seeded():
    env = bd.Env("block", 8, seed=4)
    start, again, seeded = env.reset(), env.reset(), env.reset(seed=4)
    assert_same([start], [seeded])
    assert not np.array_equal(start.observation, again.observation)


@pytest.mark.parametrize("opponent", [None, "random", ("learned", bd.Policy("first", first))])
def test_copies_and_pickles_go_on_alike_and_apart_from_mid_match(opponent, copies):
    env = bd.Env("dominican", 300, 5, opponent, on_illegal="forfeit")
    env.reset(seed=6)
    last = steps(env, 40)[-1]
    assert any(env.game(i).view(0).hand_number > 1 for i in range(300))
    found = [
        [*steps(it, 60, after=last), it.step([-1] * 300), it.reset()] for it in [*copies(env), env]
    ]
    for other in found[:-1]:
        assert_same(other, found[-1])


def test_a_pickle_holds_neither_past_games_nor_the_name_of_a_file_in_place_of_its_opponent():
    Path("w.toml").write_text("pips = 1")
    env = bd.Env("block", 200, opponent="weighted:file=w.toml")
    last = steps(env, 20)[-1]
    size = len(pickle.dumps(env))
    last = steps(env, 1000, after=last)[-1]
    Path("w.toml").write_text("pips = -1")
    saved = pickle.dumps(env)
    assert len(saved) < 1.2 * size
    assert_same(steps(pickle.loads(saved), 20, after=last), steps(env, 20, after=last))


def test_arrays_are_never_overwritten():
    env = bd.Env("block", 64)
    step = env.reset()
    kept = [it.copy() for it in step]
    steps(env, 20)
    assert_same([step], [kept])


def test_against_an_opponent_the_sides_are_shared_and_the_score_is_a_tournaments():
    env, seats, rewards = bd.Env("partners", 1000, opponent="heaviest-first"), [], []
    found = steps(env, 150)
    for before, after in pairwise(found):
        seats += list(before.seat[after.terminated] % 2)
        rewards += list(after.reward[np.arange(1000), before.seat][after.terminated])
    assert np.mean(seats) == pytest.approx(0.5, abs=0.01)
    # From the manual's table: heaviest-first scores 51.3% against random in partners.
    assert 0.5 + np.mean(rewards) == pytest.approx(0.487, abs=0.012)
    blocked = steps(bd.Env("partners", 1000, opponent="blocker"), 50)
    own = [b.reward[np.arange(1000), a.seat] for a, b in pairwise(blocked)]
    assert np.sum(own) / sum(it.terminated.sum() for it in blocked) < -0.05


@pytest.mark.parametrize(
    ("spoil", "kind", "words"),
    [
        (lambda actions, mask: [*actions[:3], mask[3].argmin()], ValueError, "game 3: action"),
        (lambda actions, mask: [*actions[:3], 10**12], ValueError, "game 3: action"),
        (lambda actions, mask: [-1, *actions[1:]], ValueError, "game 0: action -1"),
        (lambda actions, mask: actions[:3], ValueError, r"\(4,\), not \(3,\)"),
        (lambda actions, mask: actions[:, None], ValueError, r"not \(4, 1\)"),
        (lambda actions, mask: actions * np.nan, TypeError, "integers, not float64"),
        (lambda actions, mask: None, TypeError, "integers, not object"),
    ],
)
def test_a_bad_action_is_named_and_changes_nothing(spoil, kind, words):
    env, untouched = bd.Env("block", 4), bd.Env("block", 4)
    mask, _ = env.reset().action_mask, untouched.reset()
    actions = mask.argmax(axis=1)
    with pytest.raises(kind, match=words):
        env.step(spoil(actions, mask))
    assert_same([env.step(actions)], [untouched.step(actions)])


def test_actions_may_be_any_array_of_integers():
    env = bd.Env("block", 4)
    actions = first(*env.reset(seed=0)[:2])
    expected = env.step(actions)
    unaligned = np.frombuffer(b"x" + actions.tobytes(), actions.dtype, offset=1)
    assert not unaligned.flags.writeable
    strided, backwards = np.repeat(actions, 2)[::2], actions[::-1].copy()[::-1]
    for same in [list(actions), actions.astype(">u2"), strided, backwards, unaligned]:
        env.reset(seed=0)
        assert_same([env.step(same)], [expected])


@pytest.mark.parametrize(
    ("make", "kind", "words"),
    [
        (lambda: bd.Env("block", 10**12), ValueError, "250,000"),
        (lambda: bd.Env("block", 10**30), ValueError, "`games`"),
        (lambda: bd.Env("block", 0), ValueError, "from 1"),
        (lambda: bd.Env("block", float("nan")), TypeError, "`games`"),
        (lambda: bd.Env("block", 1, threads=-1), ValueError, "`threads`"),
        (lambda: bd.Env("block", 1, opponent="blocer"), ValueError, "blocker"),
        (lambda: bd.Env("block", 1, opponent="random+blocker"), ValueError, "teams"),
        (lambda: bd.Env("block", 1, opponent=first), TypeError, "Policy"),
        (lambda: bd.Env("block", 1, on_illegal="skip"), ValueError, "on_illegal"),
        (lambda: bd.Env("block", 1).step([0]), ValueError, "reset"),
        (lambda: bd.Env(bd.Rules("block", hand=1), 1).reset(), ValueError, "no choice"),
    ],
)
def test_bad_input_names_its_cause(make, kind, words):
    with pytest.raises(kind, match=words):
        make()


def test_an_illegal_action_may_forfeit_its_game():
    env = bd.Env(bd.Rules("block", players=3), 3, on_illegal="forfeit")
    before = env.reset()
    step = env.step([before.action_mask[0].argmin(), before.action_mask[1].argmax(), -1])
    assert list(step.terminated) == [True, False, True]
    assert step.reward[0] == pytest.approx(
        [-1 / 3 if it == before.seat[0] else 1 / 6 for it in range(3)]
    )


def test_a_second_thread_is_refused_and_an_opponents_exception_needs_a_reset():
    refusals = []

    def intrude():
        with pytest.raises(RuntimeError, match="middle of a step") as refusal:
            env.reset()
        refusals.append(refusal)

    def opponent(observation, action_mask):
        if refusals:
            return first(observation, action_mask)
        thread = threading.Thread(target=intrude)
        thread.start()
        thread.join()
        raise KeyboardInterrupt

    env = bd.Env("block", 300, opponent=bd.Policy("opponent", opponent))
    with pytest.raises(KeyboardInterrupt):
        env.reset()
    with pytest.raises(ValueError, match="reset"):
        env.step(np.zeros(300, int))
    assert_same([copy.copy(env).reset()], [env.reset()])
    assert len(refusals) == 1 and any(it.terminated.any() for it in steps(env, 8))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("opponent", [None, "blocker"])
def test_a_forked_worker_goes_on_with_the_same_games(opponent):
    env = bd.Env("block", 512, opponent=opponent, threads=2)
    steps(env, 3)
    context = multiprocessing.get_context("fork")
    queue = context.Queue()
    worker = context.Process(target=lambda: queue.put(steps(env, 5)), daemon=True)
    worker.start()
    assert_same(queue.get(timeout=30), steps(env, 5))
