import copy
import json
import pickle
import random
from pathlib import Path

import numpy as np
import pytest

import boneyard_dominoes as bd


def play_randomly(game, seed, moves=10**6):
    chooser = random.Random(seed)
    while game.turn is not None and moves:
        game.play(chooser.choice(game.moves()))
        moves -= 1
    return game


def test_rules_come_from_a_name_a_file_or_other_rules():
    expected = bd.Rules("partners", target=100, next_lead="rotate")
    text = 'base = "Partners"\r\n\r\nTARGET = 100\r\nnext-lead = "rotate"\r\n'
    Path("ours.toml").write_bytes(text.encode("utf-8-sig"))
    for same in [
        bd.Rules("ours.toml"),
        bd.Rules(Path("ours.toml")),
        bd.Rules(bd.Rules("partners", target=np.int64(100)), next_lead="rotate", teams=True),
        pickle.loads(pickle.dumps(expected)),
    ]:
        assert same == expected and hash(same) == hash(expected)
    assert expected != bd.Rules("partners")
    assert (expected.players, expected.sides, expected.side_of(3)) == (4, 2, 1)
    assert repr(bd.Rules("block", hand=5)) == "<Rules block with hand=5>"


@pytest.mark.parametrize(
    ("make", "kind", "words"),
    [
        (lambda: bd.Rules("blok"), ValueError, "block"),
        (lambda: bd.Rules("block", hnad=5), ValueError, "hnad"),
        (lambda: bd.Rules("block", hand=float("nan")), ValueError, "nan"),
        (lambda: bd.Rules("missing.toml"), FileNotFoundError, "missing.toml"),
        (lambda: bd.Rules(6), TypeError, "not 6"),
        (lambda: bd.Rules().side_of(2), ValueError, "no seat 2"),
        (lambda: bd.Game("block", seed=-1), ValueError, "`seed`"),
        (lambda: bd.Game("block", seed=0.5), TypeError, "`seed`"),
        (lambda: bd.Game("block").view(2), ValueError, "no seat 2"),
        (lambda: bd.Game("block").view(0).sample(10**9), ValueError, "100,000"),
        (lambda: bd.Game("block").play("banana"), ValueError, "banana"),
        (lambda: bd.Game("block").play((1, 2)), TypeError, "text such as"),
        (lambda: bd.Game("block").play(56), ValueError, "action 56 is illegal"),
        (lambda: play_randomly(bd.Game("block"), 0).play(0), ValueError, "over"),
    ],
)
def test_bad_input_names_its_cause(make, kind, words):
    with pytest.raises(kind, match=words):
        make()


def test_the_command_accepts_a_games_records_and_agrees_on_its_winner(rules, boneyard):
    game = play_randomly(bd.Game(rules, seed=3), 1)
    lines = "\n".join(map(json.dumps, game.record()))
    assert f"Checked {game.result.hands} record" in boneyard("replay", "-", "--check", stdin=lines)
    decisions = boneyard("replay", "-", "--decisions", stdin=lines).splitlines()
    ends = {(it["game_winner"], *it["game_points"]) for it in map(json.loads, decisions)}
    assert ends == {(game.result.winner, *game.result.scores)}


def test_copies_and_pickles_play_on_alike_and_apart(rules):
    dealt = play_randomly(bd.Game(rules, seed=5), 2, moves=4)
    sampled = play_randomly(dealt.view(dealt.turn).sample(1)[0], 3, moves=60)
    for game in [dealt, sampled]:
        before = game.record()
        copies = [copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
        ends = [play_randomly(it, 4).record() for it in copies]
        assert game.record() == before
        assert ends == [play_randomly(game, 4).record()] * 3
        assert all(it.result == game.result for it in copies)


def test_a_sample_from_late_in_a_match_is_pickled_with_its_later_deals():
    game = bd.Game("international", seed=1)
    while game.view(0).hand_number < 2:
        game.play(game.moves()[0])
    sample = game.view(game.turn).sample(1)[0]
    copy = pickle.loads(pickle.dumps(sample))
    assert copy.view(0).hand_number == 2
    assert play_randomly(copy, 0).record() == play_randomly(sample, 0).record()
    assert pickle.loads(pickle.dumps(sample)).record() == sample.record()


def test_a_deal_that_leaves_nothing_to_draw_is_warned_of_once():
    with pytest.warns(UserWarning, match="hand=12") as warned:
        rules = bd.Rules("mexican-train", players=6)
        bd.Env(rules, 1).reset()
    assert len(warned) == 1
    with pytest.warns(UserWarning, match="hand=5"):
        bd.sweep(["random", "blocker"], {"players": [3, 4]}, rules=bd.Rules(hand=7), games=8)


@pytest.mark.parametrize("text", ["\r\n", "# hand = 7\n"])
def test_an_empty_rules_file_is_not_taken_for_classic_in_silence(text):
    Path("empty.toml").write_bytes(text.encode("utf-8-sig"))
    with pytest.warns(UserWarning, match=r"empty\.toml is empty"):
        assert bd.Rules("empty.toml") == bd.Rules("classic")


def test_hidden_tiles_change_no_observation(rules):
    differing = 0
    for seed in range(20):
        game = play_randomly(bd.Game(rules, seed), seed, moves=seed % 9)
        if game.turn is None:
            continue
        view = game.view(game.turn)
        for other in view.sample(5):
            differing += other.record() != game.record()
            assert np.array_equal(other.view(view.seat).observation, view.observation)
            assert np.array_equal(other.view(view.seat).action_mask, view.action_mask)
    assert differing > 50


def test_a_sample_does_not_give_away_the_next_deal():
    game = bd.Game("dominican", seed=1)
    samples = game.view(game.turn).sample(3)
    second_deals = {str(play_randomly(it, 0).record()[1]["hands"]) for it in [*samples, game]}
    assert len(second_deals) == 4


def test_advice_is_the_commands(boneyard):
    game = play_randomly(bd.Game("block", seed=2), 0, moves=8)
    view = game.view(game.turn)
    hand = ",".join(f"{low}-{high}" for low, high in view.hand)
    moves = ", ".join(move for _, move in view.history)
    rows = boneyard("advise", "--rules=block", "--hand", hand, "--moves", moves, "--csv")
    scores = [float(row.split(",")[1]) for row in rows.splitlines()[1:]]
    assert [row["score"] for row in view.advice()] == pytest.approx(scores, abs=1e-6)
    assert {row["move"] for row in view.advice()} == set(view.moves())


def test_a_result_is_copied_and_pickled(copies):
    game = bd.Game("dominican", 3)
    while game.turn is not None:
        game.play(game.moves()[0])
    assert copies(game.result) == [game.result] * 3
