"""The observation, worked out again from the manual's table."""

import random

import numpy as np
import pytest

import boneyard_dominoes as bd


def number_of(tile):
    low, high = sorted(tile)
    return high * (high + 1) // 2 + low


def end_names(view, keys):
    seats = view.rules.players
    if keys.get("layout") == '"tree"':
        return ["lower half", "higher half"]
    if keys.get("layout") != '"trains"':
        return ["head", "tail", "up", "down"][: 4 if keys["spinner"] == "true" else 2]
    own, *others = (f"train{(view.seat + later) % seats}" for later in range(seats))
    return [own, "mexican", *others]


def expected_parts(view):
    rules, me = view.rules, view.seat
    keys = dict(it.split(" = ") for it in rules.to_toml().splitlines() if " = " in it)
    seats, tiles, numbers = rules.players, len(rules.tiles), int(keys["set"]) + 1
    order, ends = [(me + later) % seats for later in range(seats)], end_names(view, keys)
    by_number = ["opened", "covered", "lacks", "stuck", "drawn_since"]
    parts = {name: np.zeros(tiles) for name in ["hand", "unseen", "order"]}
    parts |= {name: np.zeros((seats, numbers)) for name in by_number}
    parts |= {"laid": np.zeros((seats, tiles)), "ends": np.zeros((len(ends), numbers))}
    parts["hand"][[number_of(it) for it in view.hand]] = 1
    parts["unseen"][[number_of(it) for it in view.unseen]] = 1

    showing = dict.fromkeys(ends, view.engine[0]) if view.engine else {}
    doubles, laid = set(), 0
    for seat, move in view.history:
        row = order.index(seat)
        if move in ("draw", "pass"):
            parts["drawn_since"][row] += parts["stuck"][row] * (move == "draw")
            parts["drawn_since"][row, list(showing.values())] = 0
            parts["stuck"][row, list(showing.values())] = 1
            continue
        written, _, end = move.partition(" ")
        one, other = map(int, written.split("-"))
        laid += 1
        parts["laid"][row, number_of((one, other))] = 1
        parts["order"][number_of((one, other))] = laid
        if end.startswith("on "):
            parts["covered"][row, int(end[3:])] += 1
            parts["opened"][row, one + other - int(end[3:])] += 1
        elif end:
            covered = showing[end] if end in showing else spinner(view)
            showing[end] = one + other - covered
            parts["covered"][row, covered] += 1
            parts["opened"][row, showing[end]] += 1
        else:
            showing = {"head": one, "tail": other}
            np.add.at(parts["opened"][row], [one, other], 1)
        changed = {end} if end else {"head", "tail"}
        doubles = doubles | changed if one == other else doubles - changed
    parts["order"] /= max(laid, 1)
    is_tree = isinstance(view.ends, list)
    if is_tree:
        foot = view.foot or {"number": 0, "owed": 0}
        parts["ends"] = np.bincount(view.ends, minlength=numbers)
        parts["foot"] = foot["owed"] * (np.arange(numbers) == foot["number"])
    else:
        for end, number in view.ends.items():
            parts["ends"][ends.index(end), number] = 1
    for row, seat in enumerate(order):
        parts["lacks"][row, view.lacks[seat]] = 1

    dealt, target = int(keys["hand"]), int(keys["target"]) or 100
    parts["hand_sizes"] = [view.hand_sizes[seat] / dealt for seat in order]
    parts["forced_lead"] = [view.is_lead_forced]
    parts["boneyard"] = [(view.boneyard_size - int(keys["reserve"])) / dealt]
    parts["scores"] = [view.scores[rules.side_of(it)] / target for it in order[: rules.sides]]
    parts["hand_number"] = [view.hand_number / int(keys.get("length", 1))]
    parts["end_total"] = [(view.end_total or 0) / 10]
    parts["marked"] = [f"train{seat}" in view.marked for seat in order]
    parts["points"] = np.zeros(tiles * len(ends))
    mask = np.zeros(tiles * len(ends), bool)
    for move in view.moves():
        written, _, end = move.partition(" ")
        tile = [int(half) for half in written.split("-")]
        place = int(end[3:]) > min(tile) if is_tree else ends.index(end or ends[0])
        action = number_of(tile) * len(ends) + place
        mask[action], parts["points"][action] = True, view.points_for(move) / 10
    if view.history:
        parts["leader"] = [seat == view.history[0][0] for seat in order]
    if view.engine:
        parts["doubles"] = [end == view.open_double for end in ends]
    elif keys["spinner"] == "false":
        parts["doubles"] = [end in doubles and showing[end] > 0 for end in ends]
    # Which numbers were open to a stuck seat is plain to see only on a line with two ends.
    if len(ends) > 2 or is_tree:
        del parts["stuck"], parts["drawn_since"]
    return parts, mask


def spinner(view):
    tiles = (move.split()[0].split("-") for _, move in view.history if "-" in move)
    return next(int(one) for one, other in tiles if one == other)


@pytest.mark.parametrize("changes", [{}, {"players": 3, "teams": False, "hand": 5}])
def test_each_part_is_as_the_manual_says(rules, changes):
    try:
        rules = bd.Rules(rules, **changes)
    except ValueError:
        rules = bd.Rules(rules, hand=4)
    for seed in range(4):
        game, chooser = bd.Game(rules, seed), random.Random(seed)
        for _ in range(120):
            if game.turn is None:
                break
            for seat in {game.turn, 1}:
                view = game.view(seat)
                (parts, mask), observation = expected_parts(view), view.observation
                assert np.array_equal(view.action_mask, mask)
                for name in parts.keys() & rules.observation_layout.keys():
                    found = observation[rules.observation_layout[name]]
                    assert np.allclose(found, np.ravel(parts[name])), (name, view.history)
            game.play(chooser.choice(game.view(game.turn).actions()))


@pytest.mark.parametrize(
    ("name", "size", "actions", "more"),
    [
        ("block", 201, 56, ""),
        ("classic", 230, 56, "boneyard stuck drawn_since"),
        ("partners", 303, 56, ""),
        ("all-fives", 363, 112, "boneyard stuck drawn_since scores doubles end_total points"),
        (
            "mexican-train",
            990,
            455,
            "boneyard stuck drawn_since scores hand_number doubles marked opening",
        ),
    ],
)
def test_the_sizes_and_the_order_are_the_manuals(name, size, actions, more):
    rules = bd.Rules(name)
    always = "hand unseen laid order ends opened covered lacks hand_sizes leader forced_lead"
    assert list(rules.observation_layout) == f"{always} {more}".split()
    assert (rules.observation_size, rules.action_count) == (size, actions)
    assert rules.tiles[:5] == [(0, 0), (0, 1), (1, 1), (0, 2), (1, 2)]
