"""Builds Boneyard, and times it beside the yardstick and two PyPI packages.

It prints the Markdown table of docs/performance.md. Each workload alternates with the program that
it is compared with, and each figure is a median of whole processes.
"""

import argparse
import csv
import math
import shlex
import sys
import tempfile
from dataclasses import dataclass, replace
from functools import partial
from importlib import metadata
from pathlib import Path

import yardstick
from timing import ROOT, count, hardware, medians, new_parser, print_table, seconds_to_run

DUEL = ["most-connections", "heaviest-first"]
PEER_DUEL = ["heaviest-first", "random"]
FAST = ["random", "lightest-first", "doubles-first", "most-suits", *DUEL]
REGIONAL = ["dominican", "brazilian", "puerto-rican", "kozel"]
LISTS = ROOT / "examples/strategies"
PEER_RULES = {"dominoes": "partners", "open_spiel": "openspiel-block"}
PEER_GAMES = {"dominoes": 20_000, "open_spiel": 10_000}
YARDSTICK_GAMES = {"lanes": 10_000_000, "scalar": 2_000_000}
BASELINE_GAMES = 20_000_000
QUICK_DIVISOR = 1000


@dataclass(frozen=True)
class Workload:
    title: str
    command: list[str]
    # Over all pairings.
    games: int
    # The program that it is compared with.
    baseline: str = "lanes"
    # Where it writes its tiles a game. Without a folder, it plays the yardstick's games.
    out: Path | None = None


def boneyard_workloads(options: argparse.Namespace, out: Path) -> list[Workload]:
    def run(players: list[str], games: float, flags: str = "", baseline: str = "lanes") -> Workload:
        pairings = math.comb(len(players), 2)
        # A cycle of seatings has 2, 4 or 6 games.
        each = 12 * math.ceil(scaled(games, options) / pairings / 12)
        threads = [] if "--threads" in flags else ["--threads=1"]
        command = [options.boneyard, "tournament", *players, f"--games={each}", *flags.split()]
        command += [*threads, f"--out={out}", "--force", "--quiet"]
        who = "the fast six, round robin" if pairings > 1 else " against ".join(players)
        who = who.removesuffix(" against heaviest-first").replace(f"{LISTS}/", "")
        title = who + (f", `{flags}`" if flags else "")
        return Workload(title, command, each * pairings, baseline, out)

    def own(kind: str, games: float, baseline: str) -> Workload:
        program = Path(options.boneyard).parent / "examples/own_evaluator"
        played = 2 * scaled(games / 2, options)
        title = f"a user's most-connections, as `{kind.title()}`"
        return Workload(title, [str(program), kind, str(played)], played, baseline)

    blocker, weighted = (["blocker", "heaviest-first"], ["weighted", "heaviest-first"])
    return [
        run(DUEL, 18e6),
        run(DUEL, 36e6, "--threads 2"),
        run(DUEL, 9e6, "--unpaired"),
        run(DUEL, 12e6, "--by doubles"),
        run(DUEL, 9e6, "--rule players=3"),
        run(DUEL, 6e5, "--rules partners --rule target=200"),
        *(run(DUEL, 6e5, f"--rules {it}") for it in REGIONAL),
        run(DUEL, 6e6, "--rules cuban"),
        run(DUEL, 9e5, "--rules all-fives"),
        run(blocker, 18e6),
        run(weighted, 9e6),
        run(weighted, 3e6, "--rules cuban"),
        run(weighted, 6e5, "--rules all-fives"),
        run(weighted, 6e6, "--rules partners"),
        run(["weighted+blocker", "heaviest-first"], 6e6, "--rules partners"),
        run(["priority:most playable", "heaviest-first"], 12e6),
        run([f"{LISTS}/best-classic.strategy", "heaviest-first"], 9e6),
        run([f"{LISTS}/best-partners.strategy", "heaviest-first"], 6e6, "--rules partners"),
        *(run(FAST, 18e6, f"--rules {it}") for it in ["classic", "block", "draw", "partners"]),
        run(FAST, 4.5e6, "--rules cuban"),
        own("evaluator", 18e6, "lanes"),
        own("strategy", 1.2e6, "scalar"),
        run(DUEL, 1.8e6, "--kernel scalar", "scalar"),
        run(DUEL, 1.2e4, "--rules mexican-train", "scalar"),
        run(["longest-train", "heaviest-first"], 1.2e4, "--rules mexican-train", "scalar"),
        run(DUEL, 2.4e4, "--rules chicken-foot", "scalar"),
        *(run(PEER_DUEL, 18e6, f"--rules {it}", peer) for peer, it in PEER_RULES.items()),
    ]


def chosen_workloads(options: argparse.Namespace, out: Path) -> list[Workload]:
    workloads = boneyard_workloads(options, out)
    return [it for it in workloads if any(text in it.title for text in options.only or [""])]


def baselines(options: argparse.Namespace, program: str | None) -> dict[str, Workload]:
    """By name: the yardstick `program`, the Python packages, and any that the user names."""
    commands = {name: [program, name, "{games}"] for name in YARDSTICK_GAMES if program}
    peers = str(ROOT / "scripts/peers.py")
    commands |= {name: [sys.executable, peers, name, "{games}"] for name in PEER_RULES}
    games, found = YARDSTICK_GAMES | PEER_GAMES | dict(options.games), {}
    if options.only:
        used = {workload.baseline for workload in chosen_workloads(options, Path())}
        commands = {name: command for name, command in commands.items() if name in used}
    for name, command in (commands | dict(options.baseline)).items():
        played = scaled(games.get(name, BASELINE_GAMES), options)
        title = f"`{name}` {version_of(name)}" if name in PEER_RULES else f"`{name}`"
        words = [word.replace("{games}", str(played)) for word in command]
        found[name] = Workload(title, words, played)
    return found


def tiles_a_game(workload: Workload) -> float:
    if workload.out is None:
        return yardstick.TILES_A_GAME
    with (workload.out / "pairings.csv").open(newline="") as file:
        tiles = [float(row["tiles_per_game"]) for row in csv.DictReader(file)]
    return sum(tiles) / len(tiles)


def measure(workload: Workload, baseline: Workload | None, runs: int) -> tuple[float, str]:
    """Its games a second, and its tiles a second as a multiple of the baseline's."""
    print(workload.title, file=sys.stderr)
    both = {"ours": workload} | ({"theirs": baseline} if baseline else {})
    seconds = medians({who: partial(seconds_to_run, it.command) for who, it in both.items()}, runs)
    rate = workload.games / seconds["ours"]
    if baseline is None:
        return rate, ""
    times = rate * seconds["theirs"] / baseline.games
    # A package plays the same games, and so lays as many tiles.
    if workload.baseline not in PEER_RULES:
        times *= tiles_a_game(workload) / yardstick.TILES_A_GAME
    return rate, f"{times:,.0f}" if times >= 100 else f"{times:.2f}"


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


def main() -> None:
    options = parse_arguments()
    if options.boneyard is None:
        cargo = ["cargo", "build", "--release", f"--manifest-path={ROOT / 'Cargo.toml'}"]
        seconds_to_run([*cargo, "--bins", "--example=own_evaluator"])
        options.boneyard = str(ROOT / "target/release/boneyard")
    runs, rows = 1 if options.quick else options.runs, []
    with tempfile.TemporaryDirectory() as folder:
        programs = yardstick.build(Path(folder))
        others = baselines(options, next(iter(programs.values()), None))
        older_levels = list(programs)[1:]
        for workload in chosen_workloads(options, Path(folder) / "run"):
            baseline = others.get(workload.baseline)
            rate, times = measure(workload, baseline, runs)
            row = [workload.title, f"{rate:,.0f}", baseline.title if baseline else "", times]
            for level in older_levels:
                forced = replace(workload, command=[*workload.command, f"--kernel={level}"])
                lanes = baselines(options, programs[level])["lanes"]
                is_forced = workload.baseline == "lanes" and workload.out is not None
                row.append(measure(forced, lanes, runs)[1] if is_forced else "")
            rows.append(row)
        for baseline in others.values():
            rate, _ = measure(baseline, None, runs)
            rows.append([f"baseline {baseline.title}", f"{rate:,.0f}", "", ""])
            rows[-1] += [""] * len(older_levels)

    header = ["workload", "games a second", "compared with", "times its tiles a second"]
    print_table([*header, *(f"both on {level}" for level in older_levels)], rows)
    method = "One tiny run" if options.quick else f"Medians of {runs} alternating runs"
    print(f"\n{method}, whole process, on one thread unless stated. {hardware()}.")


if __name__ == "__main__":
    main()
