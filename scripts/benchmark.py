"""Times Boneyard beside the PyPI packages `dominoes` and `open_spiel`, and any other baselines.

It prints a Markdown table. Each figure is the median of alternating runs of the whole process.
"""

import argparse
import math
import shlex
import sys
import tempfile
from dataclasses import dataclass
from functools import partial
from importlib import metadata

from timing import ROOT, count, hardware, medians, new_parser, print_table, seconds_to_run

DUEL = ["most-connections", "heaviest-first"]
PEER_DUEL = ["heaviest-first", "random"]
FAST = ["random", "lightest-first", "doubles-first", "most-suits", *DUEL]
PEER_RULES = {"dominoes": "partners", "open_spiel": "openspiel-block"}
PEER_GAMES = {"dominoes": 20_000, "open_spiel": 10_000}
BASELINE_GAMES = 20_000_000
QUICK_DIVISOR = 1000


@dataclass(frozen=True)
class Workload:
    title: str
    command: list[str]
    # Over all pairings.
    games: int
    # The library that plays the same games, if one does.
    peer: str | None = None


def boneyard_workloads(options: argparse.Namespace, out: str) -> list[Workload]:
    def workload(
        players: list[str], rules: str, games: float, *flags: str, peer: str | None = None
    ) -> Workload:
        pairings = math.comb(len(players), 2)
        each = 2 * math.ceil(scaled(games, options) / pairings / 2)
        command = [options.boneyard, "tournament", *players, f"--rules={rules}", f"--games={each}"]
        threads = [] if "--threads" in flags else ["--threads=1"]
        command += [*flags, *threads, f"--out={out}", "--force", "--quiet"]
        who = " against ".join(players) if pairings == 1 else "round robin of the fast six"
        title = f"{who}, `{rules}`" + (f", `{' '.join(flags)}`" if flags else "")
        return Workload(title, command, each * pairings, peer)

    return [
        workload(DUEL, "classic", 40e6),
        workload(DUEL, "classic", 4e6, "--kernel", "scalar"),
        workload(DUEL, "classic", 80e6, "--threads", "2"),
        *(workload(FAST, rules, 30e6) for rules in ["classic", "block", "draw", "partners"]),
        workload(FAST, "cuban", 3e6),
        workload(["weighted", "heaviest-first"], "classic", 10e6),
        *(workload(PEER_DUEL, rules, 30e6, peer=peer) for peer, rules in PEER_RULES.items()),
    ]


def baseline_workloads(options: argparse.Namespace) -> dict[str, Workload]:
    games = dict(options.games)
    baselines = {}
    for name, command in options.baseline:
        played = scaled(games.get(name, BASELINE_GAMES), options)
        words = [word.replace("{games}", str(played)) for word in command]
        baselines[name] = Workload(f"baseline `{name}`", words, played)
    for name, rules in PEER_RULES.items():
        played = scaled(games.get(name, PEER_GAMES[name]), options)
        title = f"`{name}` {version_of(name)}: {' against '.join(PEER_DUEL)}, `{rules}`"
        words = [sys.executable, str(ROOT / "scripts/peers.py"), name, str(played)]
        baselines[name] = Workload(title, words, played)
    return baselines


def scaled(games: float, options: argparse.Namespace) -> int:
    return math.ceil(games / (QUICK_DIVISOR if options.quick else 1))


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
    parser.add_argument(
        "--baseline",
        type=named_command,
        action="append",
        default=[],
        metavar="NAME=COMMAND",
        help="a program to compare with, which plays {games} games",
    )
    parser.add_argument(
        "--games",
        type=named_count,
        action="append",
        default=[],
        metavar="NAME=N",
        help=f"the games that a baseline (default: {BASELINE_GAMES:,}) or a package plays",
    )
    options = parser.parse_args()
    names = [*(name for name, _ in options.baseline), *PEER_RULES]
    if len(set(names)) < len(names):
        parser.error(f"the baselines need different names, not {', '.join(names)}")
    for name, _ in options.games:
        if name not in names:
            parser.error(f"--games: `{name}` is none of {', '.join(names)}")
    return options


def main() -> None:
    options = parse_arguments()
    runs = 1 if options.quick else options.runs
    with tempfile.TemporaryDirectory() as out:
        ours, baselines = boneyard_workloads(options, out), baseline_workloads(options)
        workloads = [*ours, *baselines.values()]
        seconds = medians({w.title: partial(seconds_to_run, w.command) for w in workloads}, runs)

    def rate(workload: Workload) -> float:
        return workload.games / seconds[workload.title]

    def ratio(workload: Workload, name: str) -> str:
        # A package is only compared on its own rules and players.
        if workload not in ours or (name in PEER_RULES and workload.peer != name):
            return ""
        times = rate(workload) / rate(baselines[name])
        return f"{times:,.0f}" if times >= 100 else f"{times:.2f}"

    print_table(
        ["workload", "games", "games a second", *(f"times `{name}`" for name in baselines)],
        [
            [w.title, f"{w.games:,}", f"{rate(w):,.0f}", *(ratio(w, name) for name in baselines)]
            for w in workloads
        ],
    )
    method = "One tiny run" if options.quick else f"Medians of {runs} alternating runs"
    print(f"\n{method}, whole process, on one thread unless stated. {hardware()}.")


if __name__ == "__main__":
    main()
