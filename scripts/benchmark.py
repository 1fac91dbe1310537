"""Builds Boneyard, and times each feature through each way in, beside a yardstick and two packages.

It prints the Markdown table of docs/performance.md. A row's runs alternate with those that they
are compared with, and each figure is a median. The Python package and the WebAssembly module are
timed as they were last built.
"""

import argparse
import csv
import shlex
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib import metadata
from pathlib import Path

import yardstick
from timing import ROOT, count, hardware, medians, new_parser, print_table, seconds_to_run
from workloads import PEER_RULES, Workload, Workloads

PEER_GAMES = {"dominoes": 20_000, "open_spiel": 10_000}
YARDSTICK_GAMES = {"lanes": 10_000_000, "scalar": 2_000_000}
BASELINE_GAMES = 20_000_000
QUICK_SHARE = 0.001


def baselines(options: argparse.Namespace, program: str | None) -> dict[str, Workload]:
    """By name: the yardstick `program`, the Python packages, and any that the user names."""
    commands = {name: [program, name, "{games}"] for name in YARDSTICK_GAMES if program}
    peers = str(ROOT / "scripts/peers.py")
    commands |= {name: [sys.executable, peers, name, "{games}"] for name in PEER_RULES}
    games = YARDSTICK_GAMES | PEER_GAMES | dict(options.games)

    def workload(name: str, command: list[str]) -> Workload:
        return Workload(
            name,
            lambda played: [word.replace("{games}", str(played)) for word in command],
            games.get(name, BASELINE_GAMES),
        )

    return {name: workload(name, it) for name, it in (commands | dict(options.baseline)).items()}


def title_of(baseline: Workload) -> str:
    name = baseline.title
    return f"`{name}` {version_of(name)}" if name in PEER_RULES else f"`{name}`"


def tiles_a_game(workload: Workload) -> float:
    # A package plays the same games, and so lays as many tiles.
    if workload.out is None or workload.baseline in PEER_RULES:
        return yardstick.TILES_A_GAME
    with (workload.out / "pairings.csv").open(newline="") as file:
        tiles = [float(row["tiles_per_game"]) for row in csv.DictReader(file)]
    return sum(tiles) / len(tiles)


def rate(workload: Workload, share: float, *flags: str, threads: int = 1) -> float:
    """Its units a second, at this `share` of its size."""
    size, threading = workload.scaled(share), [f"--threads={threads}"] * workload.takes_threads
    return size / seconds_to_run(
        [*workload.command(size), *flags, *threading], workload.times_itself
    )


def measure(
    workload: Workload, others: list[Workload], levels: list[str], options: argparse.Namespace
) -> list[str]:
    """Its row. `others` has any baseline, and then the same on each of the older `levels`."""
    compared_with = title_of(others[0]) if others else ""
    share = QUICK_SHARE if options.quick else 1
    runs: dict[str, Callable[[], float]] = {"ours": partial(rate, workload, share)}
    if workload.size > 1:
        runs["tenth"] = partial(rate, workload, share / 10)
    if workload.takes_threads:
        runs["two"] = partial(rate, workload, share, threads=2)
    for level, baseline in zip(["best", *levels], others, strict=False):
        if level == "best" or (workload.baseline == "lanes" and workload.out):
            runs[f"{level} baseline"] = partial(rate, baseline, share)
            if level != "best":
                runs[level] = partial(rate, workload, share, f"--kernel={level}")
    rates = medians(runs, 1 if options.quick else options.runs)
    tiles = tiles_a_game(workload) / yardstick.TILES_A_GAME

    def ratio(ours: str, theirs: str, factor: float = 1) -> str:
        return (
            rounded(factor * rates[ours] / rates[theirs]) if {ours, theirs} <= rates.keys() else ""
        )

    return [
        workload.title,
        f"{rounded(rates['ours'])} {workload.unit}",
        ratio("tenth", "ours"),
        ratio("two", "ours"),
        compared_with,
        ratio("ours", "best baseline", tiles),
        *(ratio(level, f"{level} baseline", tiles) for level in levels),
    ]


def rounded(figure: float) -> str:
    """To three digits, or to two decimals."""
    return f"{float(f'{figure:.3g}'):,.0f}" if figure >= 100 else f"{figure:.2f}"


def version_of(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        sys.exit(f"error: {package} is missing; run `pip install {' '.join(PEER_RULES)}`")


def named_command(text: str) -> tuple[str, list[str]]:
    name, _, command = text.partition("=")
    if not name or "{games}" not in command:
        raise argparse.ArgumentTypeError("write NAME=COMMAND, with {games} in the command")
    return name, shlex.split(command)


def named_count(text: str) -> tuple[str, int]:
    name, _, games = text.partition("=")
    return name, count(games)


def parse_arguments() -> argparse.Namespace:
    parser = new_parser(__doc__)
    # Unless it is given, it is built first.
    parser.set_defaults(boneyard=None)
    parser.add_argument(
        "--baseline",
        type=named_command,
        action="append",
        default=[],
        metavar="NAME=COMMAND",
        help="another program to time, or one to stand in for `lanes` or `scalar`",
    )
    parser.add_argument(
        "--games",
        type=named_count,
        action="append",
        default=[],
        metavar="NAME=N",
        help=f"the games that a baseline (default: {BASELINE_GAMES:,}) or a package plays",
    )
    parser.add_argument("--only", nargs="+", metavar="TEXT", help="just the rows that hold a TEXT")
    options = parser.parse_args()
    names = [*(name for name, _ in options.baseline), *PEER_RULES]
    if len(set(names)) < len(names):
        parser.error(f"the baselines need different names, not {', '.join(names)}")
    for name, _ in options.games:
        if name not in [*names, *YARDSTICK_GAMES]:
            parser.error(f"--games: `{name}` is none of {', '.join(names)}")
    return options


def rows(
    workloads: list[Workload], programs: dict[str, str], options: argparse.Namespace
) -> Iterator[list[str]]:
    """Those asked for, and then their baselines. `programs` has the yardstick by level."""
    levels = list(programs)[1:]
    by_level = [baselines(options, it) for it in programs.values()] or [baselines(options, None)]
    chosen = [it for it in workloads if any(text in it.title for text in options.only or [""])]
    for workload in chosen:
        others = [each[workload.baseline] for each in by_level if workload.baseline in each]
        yield measure(workload, others, levels, options)
    used = {workload.baseline for workload in chosen} | dict(options.baseline).keys()
    timed = [(it, "") for name, it in by_level[0].items() if name in used]
    if "lanes" in used:
        timed += [
            (it["lanes"], f" on {level}") for level, it in zip(levels, by_level[1:], strict=True)
        ]
    for baseline, where in timed:
        yield [f"baseline {title_of(baseline)}{where}", *measure(baseline, [], levels, options)[1:]]


def main() -> None:
    options = parse_arguments()
    if options.boneyard is None:
        cargo = ["cargo", "build", "--release", f"--manifest-path={ROOT / 'Cargo.toml'}"]
        seconds_to_run([*cargo, "--bins", "--example=own_evaluator", "--example=jobs"])
        options.boneyard = str(ROOT / "target/release/boneyard")
    with tempfile.TemporaryDirectory() as folder:
        programs = yardstick.build(Path(folder))
        header = [
            "workload",
            "a second",
            "a tenth the size",
            "two threads",
            "compared with",
            "times its tiles",
        ]
        header += [f"both on {level}" for level in list(programs)[1:]]
        print_table(
            header, rows(Workloads(options.boneyard, Path(folder)).all(), programs, options)
        )
    method = "One tiny run" if options.quick else f"Medians of {options.runs} alternating runs"
    print(f"\n{method}, on one thread unless stated. {hardware()}.")
    print("A command is timed as a whole process, and a job in a language from within.")


if __name__ == "__main__":
    main()
