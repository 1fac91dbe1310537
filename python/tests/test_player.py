import pickle
from pathlib import Path

import numpy as np
import pytest

import boneyard_dominoes as bd


def test_a_player_chooses_by_the_rules_of_the_view():
    player = bd.Player("heaviest-first")
    for rules in ("block", "chicken-foot"):
        game = bd.Game(rules, seed=2)
        view = game.view(game.turn)
        assert player.choose(view) == view.moves()[0]


def test_actions_and_values_have_a_row_for_each_game():
    env, player = bd.Env("partners", 300), pickle.loads(pickle.dumps(bd.Player("learned")))
    step = env.reset()
    actions, values = player.actions(env), player.values(env)
    assert (actions.dtype, values.dtype) == (np.int64, np.float32)
    assert (np.isnan(values) == ~step.action_mask).all()
    assert (values[np.arange(300), actions] == np.nanmax(values, axis=1)).all()
    env.step(actions)


def test_a_network_for_any_table_is_read_once(boneyard):
    boneyard("train", "--rules", "partners", "--games", "256", "--out", "net.safetensors")
    player, fits, other = (
        bd.Player("learned:file=net.safetensors"),
        bd.Env("partners", 2),
        bd.Env("block", 2),
    )
    Path("net.safetensors").unlink()
    pickle.loads(pickle.dumps(bd.Env("partners", 2, opponent=[player], partner=player))).reset()
    bd.tournament([player, "random"], rules="partners", games=4)
    fits.reset()
    other.reset()
    assert player.actions(fits).shape == (2,)
    with pytest.raises(ValueError, match="4 seats"):
        player.actions(other)


def test_what_cannot_be_asked_is_refused():
    env = bd.Env("block", 2)
    env.reset()
    for cause, ask in [
        ("sees every tile", lambda: bd.Player("oracle")),
        ("did you mean blocker", lambda: bd.Player("bloker")),
        ("no chance", lambda: bd.Player("blocker").values(env)),
        (
            "needs rules with `teams`",
            lambda: bd.Env("block", 2, opponent="random", partner="random"),
        ),
        ("from 1 to 100", lambda: bd.Env("block", 2, opponent=[])),
    ]:
        with pytest.raises(ValueError, match=cause):
            ask()
    with pytest.raises(TypeError, match="about an Env"):
        bd.Player("blocker").actions("block")


def first(observation, action_mask):
    return action_mask.argmax(axis=1)


def test_a_pool_and_a_partner_go_on_the_same_in_a_copy():
    pool = [bd.Player("level-2"), ("blocker", "learned"), bd.Policy("rival", first)]
    env = bd.Env("partners", 64, opponent=pool, partner=bd.Policy("mate", first))
    step = env.reset()
    copy = pickle.loads(pickle.dumps(env))
    for _ in range(20):
        actions = first(*step[:2])
        step = env.step(actions)
        assert all(map(np.array_equal, step, copy.step(actions)))


def test_a_player_enters_a_tournament_as_its_text():
    entered, typed = (
        bd.tournament([it, "random"], games=100) for it in (bd.Player("level-3"), "level-3")
    )
    assert entered.pairings == typed.pairings


def test_exploit_is_exact_for_a_policy_as_for_a_built_in_player():
    rules = bd.Rules("block", set=2, hand=2)
    found = bd.exploit("heaviest-first", rules=rules)
    assert (found.method, found.score_low, found.score_high) == ("exact", found.score, found.score)
    assert found.score == pytest.approx(0.6)
    first = bd.Policy("first", lambda observation, action_mask: action_mask.argmax(axis=1))
    assert bd.exploit(first, rules=rules).method == "exact"
    searched = bd.exploit(first, rules="classic", games=10)
    assert (searched.method, searched.count, searched.obstacle) == (
        "search",
        10,
        "the players draw tiles",
    )


def test_exploit_raises_what_a_policy_raises():
    def broken(observation, action_mask):
        raise KeyError("no model")

    with pytest.raises(KeyError, match="no model"):
        bd.exploit(bd.Policy("broken", broken), rules="block")
    with pytest.raises(TypeError, match="unknown option `out`"):
        bd.exploit("random", out="folder")


def test_a_network_that_plays_by_strange_rules_warns_wherever_it_plays():
    rules = bd.Rules("block", hand=2)
    env = bd.Env(rules, 2)
    env.reset()
    for play in [
        lambda: bd.tournament(["learned-1", "random"], rules=rules, games=2),
        lambda: bd.sweep(["learned-1", "random"], {"hand": [2]}, rules="block", games=2),
        lambda: bd.exploit("learned-1", rules=rules),
        lambda: bd.Env(rules, 2, opponent="learned-1"),
        lambda: bd.Player("learned-1").actions(env),
    ]:
        with pytest.warns(UserWarning, match="learned-1 wasn't trained on hand=2"):
            play()
