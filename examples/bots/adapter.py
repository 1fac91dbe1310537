"""What the two adapters share: the protocol, loading a player, and guessing the hidden tiles.

Both libraries hand a player the whole game, every hand included. A request holds only what one
seat may see, so the adapters fill the other hands with a random guess that fits the history.
"""

import importlib
import json
import os
import random
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TextIO

Tile = tuple[int, int]
Request = dict[str, Any]

DOUBLE_SIX = [(low, high) for low in range(7) for high in range(low, 7)]


@dataclass(frozen=True)
class Play:
    """A tile laid. The opening tile has its head's number first, and covers nothing."""

    seat: int
    tile: Tile
    end: str | None
    covered: int | None


def parse_tile(move: str) -> Tile:
    first, second = move.split()[0].split("-")
    return int(first), int(second)


def settled(tile: Tile) -> Tile:
    return min(tile), max(tile)


def read_history(request: Request) -> tuple[list[Play], list[set[int]]]:
    """The plays so far, and for each seat the numbers that its passes show it to lack."""
    plays: list[Play] = []
    lacks: list[set[int]] = [set() for _ in request["hand_sizes"]]
    ends: dict[str, int] = {}
    for event in request["history"]:
        seat, move = event["seat"], event["move"]
        if move == "pass":
            lacks[seat].update(ends.values())
        elif not ends:
            ends["head"], ends["tail"] = tile = parse_tile(move)
            plays.append(Play(seat, tile, None, None))
        else:
            tile, end = parse_tile(move), move.split()[1]
            plays.append(Play(seat, tile, end, ends[end]))
            ends[end] = sum(tile) - ends[end]
    return plays, lacks


def guess_deal(request: Request) -> tuple[list[list[Tile]], list[Play]]:
    """Hands as they may have been dealt, uniformly among those that fit, and the plays since."""
    plays, lacks = read_history(request)
    own = [parse_tile(tile) for tile in request["hand"]]
    seen = {*own, *(settled(play.tile) for play in plays)}
    unseen = [tile for tile in DOUBLE_SIX if tile not in seen]
    others = [seat for seat in range(len(lacks)) if seat != request["seat"]]
    # The seat that lacks the most goes first, from the tiles it may hold, so that few guesses fail.
    others.sort(key=lambda seat: -len(lacks[seat]))
    allowed = [tile for tile in unseen if lacks[others[0]].isdisjoint(tile)]
    while True:
        first = random.sample(allowed, request["hand_sizes"][others[0]])
        rest = [tile for tile in unseen if tile not in first]
        random.shuffle(rest)
        hands = {request["seat"]: own, others[0]: first}
        for seat in others[1:]:
            hands[seat] = [rest.pop() for _ in range(request["hand_sizes"][seat])]
        if all(lacks[seat].isdisjoint(tile) for seat in others for tile in hands[seat]):
            break
    for play in plays:
        hands[play.seat].append(settled(play.tile))
    return [sorted(hands[seat]) for seat in range(len(lacks))], plays


def take_stdout() -> TextIO:
    """Keeps standard output for answers; whatever a player or library prints goes to stderr."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    return answers


def load(reference: str) -> Callable[..., Any]:
    """Imports `MODULE:NAME`, looking in the current folder too."""
    module, _, name = reference.partition(":")
    if not module or not name:
        sys.exit(f"`{reference}` should be written MODULE:NAME")
    sys.path.append(os.getcwd())
    player: Callable[..., Any] = getattr(importlib.import_module(module), name)
    return player


def requests(preset: str, rules: Mapping[str, object]) -> Iterator[Request]:
    """Each request, with `random` seeded for it. Exits on rules other than the library's."""
    for line in sys.stdin:
        request: Request = json.loads(line)
        for key, value in rules.items():
            if request["rules"][key] != value:
                found = request["rules"][key]
                sys.exit(f"this adapter needs --rules {preset}: `{key}` is {found}, not {value}")
        random.seed(request["seed"])
        yield request
