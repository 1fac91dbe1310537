"""What games and runs find: results, the rows of their CSVs, and their pages."""

from __future__ import annotations

import html
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

if TYPE_CHECKING:
    import pandas

Row: TypeAlias = dict[str, Any]


def framed(page: str) -> str:
    """The page in a frame of its own, so that its style leaves the notebook's alone."""
    style = "width:100%;height:44em;border:0"
    return f'<iframe sandbox style="{style}" srcdoc="{html.escape(page)}"></iframe>'


def _scores(rows: list[Row], names: list[str]) -> str:
    width = max(map(len, ["", *names]))
    lines = [f"{'':{width}}  score %    95% interval       games"]
    for name, row in zip(names, rows, strict=True):
        score, low, high = (100 * row[it] for it in ("score", "score_low", "score_high"))
        lines.append(f"{name:{width}}  {score:7.2f}  {low:5.2f} to {high:5.2f}  {row['games']:10,}")
    return "\n".join(lines)


def to_pandas(rows: list[Row]) -> pandas.DataFrame:
    import pandas

    return pandas.DataFrame(rows)


@dataclass(frozen=True)
class GameResult:
    """How a game went.

    `winner` is the winning side, or None for a tie, and `scores` each side's points. `leader` is
    the seat that led the first hand. The rest count the hands, those that ended blocked, and the
    tiles laid in all of them.
    """

    winner: int | None
    scores: list[int]
    leader: int
    hands: int
    blocked_hands: int
    tiles: int


@dataclass(frozen=True, repr=False)
class Results:
    """What a tournament found. A notebook shows its report.

    `standings`, `pairings` and `breakdown` are lists of dicts, with the columns of those CSVs.
    Scores are fractions, and a blank cell is None. `html` is the report.
    """

    standings: list[Row]
    pairings: list[Row]
    breakdown: list[Row]
    html: str

    def to_pandas(
        self, table: Literal["standings", "pairings", "breakdown"] = "standings"
    ) -> pandas.DataFrame:
        """One of the tables as a DataFrame. It needs pandas."""
        if table not in ("standings", "pairings", "breakdown"):
            raise ValueError(f"the tables are standings, pairings and breakdown, not {table!r}")
        return to_pandas(getattr(self, table))

    def __repr__(self) -> str:
        # In a gauntlet, the first player's scores against each rival say more than the standings.
        rivals = len(self.standings) - 1
        if rivals > 1 and len(self.pairings) == 2 * rivals:
            most = max(self.standings, key=lambda row: row["games"])["strategy"]
            rows = [row for row in self.pairings if row["strategy"] == most]
            return _scores(rows, [f"{most} against {row['opponent']}" for row in rows])
        return _scores(self.standings, [row["strategy"] for row in self.standings])

    def _repr_html_(self) -> str:
        return framed(self.html)


@dataclass(frozen=True, repr=False)
class Comparison(Results):
    """The results of `compare`, with its verdict: "accepted", "rejected" or "undecided".

    `sentence` puts that in words. `lead` is the challenger's in Elo, with the two ends of its 95%
    interval; stopping early biases it towards the verdict.
    """

    verdict: str
    sentence: str
    lead: tuple[float, float, float] | None

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n{self.sentence}"


@dataclass(frozen=True)
class BestReply:
    """What `exploit` found: the replier's score as a fraction, and its 95% interval.

    `method` is "exact", "sampled", or "search", which gives only a lower bound. `count` is the
    hands worked out or the games played, and `obstacle` says why a search was needed.
    """

    score: float
    score_low: float
    score_high: float
    method: str
    count: int
    obstacle: str | None


@dataclass(frozen=True, repr=False)
class SweepResults:
    """What a sweep found. A notebook shows its page, which is `html`.

    `standings` has the rows of `sweep.csv`, and `runs` each run by its mix, such as "hand=5".
    """

    standings: list[Row]
    runs: dict[str, Results]
    html: str

    def to_pandas(self) -> pandas.DataFrame:
        """The standings as a DataFrame. It needs pandas."""
        return to_pandas(self.standings)

    def __repr__(self) -> str:
        return "\n\n".join(f"{mix}\n{run!r}" for mix, run in self.runs.items())

    def _repr_html_(self) -> str:
        return framed(self.html)
