"""Where a game went wrong."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._native import Game
from ._progress import Progress
from ._results import Row, framed, to_pandas
from ._rules import RulesLike

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True, repr=False)
class Review:
    """What a review found. It prints as the command does, and a notebook shows its page.

    `seats` has a dict for each seat in each game: its chance `at_deal`, what was `thrown_away`,
    its `luck`, and the chance `at_end`. `decisions` has one for each turn with a choice: the
    columns of `boneyard review --csv`, with moves written as a `Game` lists them, `is_mistake`, and
    a mistake's `reason`. `html` is the page, which sums up every game and shows up to ten.
    """

    seats: list[Row]
    decisions: list[Row]
    text: str
    html: str

    def to_pandas(self, table: Literal["decisions", "seats"] = "decisions") -> pandas.DataFrame:
        """One of the tables as a DataFrame. It needs pandas."""
        if table not in ("decisions", "seats"):
            raise ValueError(f"the tables are decisions and seats, not {table!r}")
        return to_pandas(getattr(self, table))

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return framed(self.html)


def review(
    games: Game | str | os.PathLike[str] | Iterable[Mapping[str, Any]] | None = None,
    *,
    seat: int | None = None,
    hand: str | Iterable[str | tuple[int, int]] | None = None,
    moves: str | Iterable[str] | None = None,
    rules: RulesLike | None = None,
    scores: Sequence[int] | None = None,
    hand_number: int | None = None,
    carried: int | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> Review:
    """Finds what each move cost, on what its player could know, as `boneyard review` does.

    games: a `Game`, the path of a file of records, or records as dicts.
    seat: the only one to review. Default all.
    hand, moves: in place of `games`, your own tiles as they were dealt, and everyone's moves.
    rules, scores, hand_number, carried: for such a hand. Default "classic", and a first hand.
    threads: changes no result. Default every core.
    progress: whether to show it. Default in a terminal or a notebook.
    """
    if games is None and (hand is None or moves is None):
        raise TypeError("give a game, a file or records to review, or else a `hand` and `moves`")
    told = (hand, moves, rules, scores, hand_number, carried)
    if games is not None and any(it is not None for it in told):
        raise TypeError("a game or a record has its own hands, moves, rules and scores")
    meter = Progress(progress, is_open_ended=True)
    request = SimpleNamespace(
        game=None,
        path=None,
        records=None,
        hand=hand,
        moves=moves,
        rules="classic" if rules is None else rules,
        scores=scores,
        hand_number=hand_number,
        carried=carried,
        seat=seat,
        threads=0 if threads is None else threads,
        progress=meter,
    )
    if isinstance(games, Game):
        request.game = games
    elif isinstance(games, str | os.PathLike):
        request.path = games
    elif games is not None:
        request.records = "\n".join(
            map(json.dumps, [games] if isinstance(games, Mapping) else games)
        )
    try:
        return Review(**_native.review(request))
    finally:
        meter.clear()
