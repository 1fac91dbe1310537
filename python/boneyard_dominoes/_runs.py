"""Tournaments, comparisons, sweeps and best replies."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar

from . import _native
from ._native import Rules
from ._players import PlayerLike, Policy, Seated, is_forfeit
from ._progress import Progress
from ._results import BestReply, Comparison, Results, SweepResults
from ._rules import RulesLike

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")


class JobOptions(TypedDict, total=False):
    rules: RulesLike
    games: int | None
    seed: int
    threads: int | None
    bots: Mapping[str, str]
    bot_timeout: float | None
    progress: bool | None


class RunOptions(JobOptions, total=False):
    out: str | os.PathLike[str] | None
    record: bool
    per_game: bool
    resume: bool
    force: bool
    unpaired: bool
    on_fault: Literal["stop", "forfeit"]


class FieldOptions(RunOptions, total=False):
    gauntlet: bool
    one_table: bool
    by: str | Iterable[str]


FLAGS = ("record", "per_game", "resume", "force", "unpaired", "gauntlet", "one_table")


def tournament(players: Iterable[PlayerLike], **options: Unpack[FieldOptions]) -> Results:
    """Plays every pair of `players` on mirrored deals, as `boneyard tournament` does.

    A player is any text that the command takes, a `Policy` or a `Player`, or with teams a tuple
    of two.

    rules: a preset's name, a path or a `Rules`. Default "classic".
    games: for each pairing. Default 100,000.
    seed: fixes the deals, and the built-in players' random choices. Default 0.
    threads: changes no result. Default every core.
    out: a run folder to write, with the CSVs, the report and a checkpoint.
    record, per_game: also write `games.jsonl`, or `games.csv`.
    resume, force: go on with the run in `out`, or replace it. A policy is known there by its name
        alone, so give a model that has changed a new name or a new folder.
    unpaired: give every game its own deal.
    gauntlet: play only the first player against each of the others.
    one_table: seat all the players at one table.
    by: facts to split the scores by, such as "doubles" or "seat".
    bots, bot_timeout: the command for each name that is a bot's, and its seconds for a move.
    on_fault: "stop", or "forfeit" for a bot's fault or an illegal action to lose its game.
    progress: whether a long run shows it. By default it does in a terminal or a notebook.

    A policy's exception, or Ctrl-C, is raised once any folder has been saved.
    """
    return Results(*_tables(_play(_native.tournament, players, options, FieldOptions)))


def compare(
    challenger: PlayerLike,
    baseline: PlayerLike,
    *,
    elo0: float = 0.0,
    elo1: float = 5.0,
    **options: Unpack[RunOptions],
) -> Comparison:
    """Plays until a sequential test decides whether `challenger` leads by `elo1` or by `elo0`.

    It takes the options of `tournament`, where `games` is the most to play: by default ten million.
    """
    bounds = (float(elo0), float(elo1))
    found = _play(_native.tournament, [challenger, baseline], options, RunOptions, bounds)
    return Comparison(*_tables(found), *found["comparison"])


def sweep(
    players: Iterable[PlayerLike],
    vary: Mapping[str, str | Iterable[object]],
    **options: Unpack[FieldOptions],
) -> SweepResults:
    """Plays a tournament at every mix of some rule values, such as `{"hand": range(4, 10)}`.

    It takes the options of `tournament`. A policy's observations are those of each mix's rules.
    """
    if not isinstance(vary, Mapping):
        raise TypeError(f"`vary` is a dict of rule keys and their values, not {vary!r}")
    axes = [(key, ",".join(map(str, _several(values)))) for key, values in vary.items()]
    rows, html, runs = _play(lambda it: _native.sweep(it, axes), players, options, FieldOptions)
    return SweepResults(rows, {mix: Results(*_tables(it)) for mix, it in runs}, html)


def exploit(
    player: PlayerLike, *, margin: float | None = None, **options: Unpack[JobOptions]
) -> BestReply:
    """Finds the score of the best reply to `player`, as `boneyard exploit` does.

    margin: how far the interval may reach on either side, in percentage points. Default 0.5.
    games: the most that a search plays, whatever the margin.

    A `Policy` must give the same action for the same observation. `rules`, `seed`, `threads`,
    `bots`, `bot_timeout` and `progress` are those of `tournament`.
    """
    found = _play(lambda it: _native.exploit(it, margin), [player], options, JobOptions)
    return BestReply(*found[0], *found[1:])


def _play(
    run: Callable[[object], T],
    players: Iterable[PlayerLike],
    options: Mapping[str, Any],
    known: type,
    bounds: tuple[float, float] | None = None,
) -> T:
    _check(options, known)
    options = {name: value for name, value in options.items() if value is not None}
    if isinstance(players, str | Policy):
        raise TypeError(f"`players` is a list of two or more, not {players!r}")
    seated, out = Seated(), options.get("out")
    progress = Progress(options.get("progress"), is_open_ended=bounds is not None)
    timeout = options.get("bot_timeout")
    settings = SimpleNamespace(
        rules=Rules(options.get("rules")),
        games=options.get("games"),
        seed=options.get("seed", 0),
        threads=options.get("threads") or 0,
        out=None if out is None else os.fsdecode(out),
        **{flag: bool(options.get(flag)) for flag in FLAGS},
        by=[str(fact) for fact in _several(options.get("by", ()))],
        bounds=bounds,
        bots=list(dict(options.get("bots", {})).items()),
        bot_timeout=None if timeout is None else float(timeout),
        forfeits=is_forfeit("on_fault", options.get("on_fault", "stop"), "stop"),
        players=[seated.enter(player) for player in players],
        functions=seated.functions,
        progress=progress,
    )
    try:
        return run(settings)
    finally:
        progress.clear()


def _check(options: Mapping[str, Any], known: type) -> None:
    for name, value in options.items():
        if name not in known.__annotations__:
            raise TypeError(
                f"unknown option `{name}`; choose from {', '.join(known.__annotations__)}"
            )
        if value and name in ("record", "per_game", "resume") and options.get("out") is None:
            raise ValueError(f"`{name}` needs a folder; name one with `out`")
    if options.get("out") == "":
        raise ValueError("`out` is empty; name a folder, or leave it out")
    bots = options.get("bots") or {}
    if not isinstance(bots, Mapping) or not all(
        isinstance(it, str) for it in [*bots, *bots.values()]
    ):
        raise TypeError(f"`bots` is a dict of names and commands, each one string, not {bots!r}")
    for one, other in [("resume", "force"), ("gauntlet", "one_table")]:
        if options.get(one) and options.get(other):
            raise ValueError(f"`{one}` and `{other}` can't both be set")


def _several(values: object) -> Iterable[object]:
    return values if isinstance(values, Iterable) and not isinstance(values, str) else [values]


def _tables(found: Mapping[str, Any]) -> tuple[Any, Any, Any, str]:
    for forfeit in found["forfeits"]:
        warnings.warn(forfeit, RuntimeWarning, stacklevel=3)
    tables = found["tables"]
    return tables["standings"], tables["pairings"], tables["breakdown"], found["html"]
