import csv
import io
import json
from dataclasses import replace
from pathlib import Path

import pytest

import boneyard_dominoes as bd

# Every tile is dealt. Ana's 0-2 on the 2 lets 0-0 block the game, and either other move wins.
SMALL = bd.Rules("block", set=2, hand=3)
MOVES = ["Ana 0-1", "Luis 1-2", "Ana 0-2 on 2", "Luis 0-0"]


def test_a_hand_is_reviewed_from_its_tiles_and_moves():
    review = bd.review(hand=[(0, 1), (0, 2), (2, 2)], moves=MOVES, rules=SMALL)
    last = review.decisions[-1]
    assert (last["turn"], last["move"], last["best_move"]) == (3, "0-2 tail", "2-2 tail")
    assert (last["loss"], last["is_mistake"]) == (1, True)
    assert "it gives up the 2s" in last["reason"]
    assert [(row["player"], row["at_end"]) for row in review.seats] == [("Ana", 0)]
    assert repr(review).startswith("Ana made") and 'aria-label="0-2"' in review.html
    assert list(review.to_pandas()["turn"]) == [1, 3]


def test_a_game_its_records_and_their_file_get_the_review_of_the_command(boneyard):
    game = bd.Game(bd.Rules("classic", set=4, hand=4, target=20), seed=3)
    while game.turn is not None:
        game.play(game.moves()[0])
    Path("game.jsonl").write_text("\n".join(map(json.dumps, game.record())))
    first, *others = (bd.review(it, seat=1) for it in (game, game.record(), Path("game.jsonl")))
    # A page says on which line a record starts.
    assert [replace(it, html=it.html.replace("line 1: ", "")) for it in others] == [first, first]
    assert first.seats[0]["hands"] == game.result.hands > 1
    printed = csv.DictReader(io.StringIO(boneyard("review", "game.jsonl", "--seat=1", "--csv")))
    losses = [float(row["loss"]) for row in printed]
    assert losses and [row["loss"] for row in first.decisions] == pytest.approx(losses, abs=1e-6)


def test_a_view_is_read_from_the_moves_or_from_the_table():
    told = bd.View.from_moves("block", "0-1 1-4 2-3 3-3", "5-5 5-6 R 4-6 0-4 pass 2-5 2-2")
    lying = bd.View.from_table("block", told.hand, told.laid, told.ends, lacks={"next": [0, 5]})
    for one, other in zip(told.advice(), lying.advice(), strict=True):
        assert one == pytest.approx(other)
    assert (lying.hand_sizes, lying.history) == ([4, 4], [])
    with pytest.raises(ValueError, match="needs a history"):
        lying.sample(1)
    with pytest.raises(ValueError, match="needs a history"):
        _ = lying.observation


def test_a_table_with_two_readings_names_the_argument_that_settles_it():
    rules = bd.Rules("block", set=2, hand=3, lead="any", pass_bonus=5)
    table = (rules, "0-1 1-1", "1-2", [1, 2])
    with pytest.raises(ValueError, match="yours first, with `scores`"):
        bd.View.from_table(*table)
    rules = bd.Rules("block", set=3, hand=3, lead="any", pass_bonus=5)
    table = (rules, "0-1 1-1", "1-2", [1, 2])
    with pytest.raises(ValueError, match="with `passes`"):
        bd.View.from_table(*table, lacks={"next": [1, 2]}, scores=[0, 0])
    for passes in (0, 1):
        view = bd.View.from_table(*table, passes=passes, scores=[0, 0])
        assert view.points_for(view.moves()[0]) == 5 * passes


def test_the_chain_is_in_the_order_that_it_is_laid():
    rules = bd.Rules("mexican-train", set=9, hand=4, players=2)
    view = bd.View.from_table(
        rules, "1-2 1-5 7-8", "5-9 3-9", {"train0": 5, "train1": 3}, sizes=[3]
    )
    assert view.chain() == [(5, 1), (1, 2)]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: bd.review(), TypeError, "give a game"),
        (lambda: bd.review(bd.Game("block"), rules="block"), TypeError, "has its own"),
        (lambda: bd.review("missing.jsonl"), FileNotFoundError, "missing.jsonl"),
        (lambda: bd.review([]), ValueError, "holds no records"),
        (lambda: bd.review(bd.Game("block"), seat=2), ValueError, "no seat 2"),
        (lambda: bd.review(hand="0-1", moves=MOVES, rules=SMALL), ValueError, "as it was dealt"),
        (lambda: bd.View.from_table(SMALL, "0-2 2-2 1-1", "0-1", [0, 2]), ValueError, "no match"),
        (lambda: bd.View.from_table(SMALL, "0-2", "0-1", [0, 1], sizes=[-1]), ValueError, "sizes"),
    ],
)
def test_bad_input_names_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_tree_has_a_list_of_ends_and_a_foot():
    rules = bd.Rules("chicken-foot", set=6, players=2, hand=5, arms=2, length=1)
    told = bd.View.from_moves(rules, "3-5 0-5 1-3", "5-6, 3-6, 5-5, 1-5")
    ends = [1, 3, (5, 5), (5, 5)]
    seen = bd.View.from_table(rules, "3-5 0-5 1-3", "5-6 3-6 5-5 1-5", ends, sizes=[3])
    for view in (told, seen):
        assert (view.ends, view.foot) == ([1, 3], {"number": 5, "owed": 2})
        assert (view.usable_ends, view.moves()) == (["on 5"], ["3-5 on 5", "0-5 on 5"])
