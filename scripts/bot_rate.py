"""Measures what Boneyard adds to a bot's own time, and whether slow bots use a second core."""

import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import hardware, medians, new_parser, print_table, seconds_to_run

BOT = """
import json, sys, time
{prepare}
for line in sys.stdin:
    {ponder}
    print(json.loads(line)["legal"][0], flush=True)
"""
THINK = "until = time.process_time() + {}\n    while time.process_time() < until: pass"
SLOW_GAMES = 50


def bot(prepare: str = "pass", ponder: str = "pass") -> list[str]:
    return [sys.executable, "-c", BOT.format(prepare=prepare, ponder=ponder)]


def bare_loop(command: list[str], requests: list[bytes]) -> float:
    """The seconds that it takes to start the bot, and do nothing but ask and wait."""
    began = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        for request in requests:
            process.stdin.write(request)
            process.stdin.flush()
            process.stdout.readline()
    return time.perf_counter() - began


def main() -> None:
    options = new_parser(__doc__).parse_args()
    games, think, runs = (200, 0.001, 1) if options.quick else (20_000, 0.02, options.runs)
    instant, slow = bot(), bot(ponder=THINK.format(think))
    with tempfile.TemporaryDirectory() as folder:

        def tournament(command: list[str], games: int, threads: int) -> float:
            entrants = ["heaviest-first", f"--bot=bot={shlex.join(command)}"]
            settings = [f"--games={games}", f"--threads={threads}", f"--out={folder}", "--force"]
            return seconds_to_run([options.boneyard, "tournament", *entrants, *settings])

        # The bare loop sends the very requests that the tournament does.
        log = Path(folder, "requests")
        tournament(bot(f"log = open({str(log)!r}, 'w', 1)", "log.write(line)"), games, 1)
        requests = log.read_bytes().splitlines(keepends=True)
        measures = {
            "bare": lambda: bare_loop(instant, requests),
            "ours": lambda: tournament(instant, games, 1),
            "one": lambda: tournament(slow, SLOW_GAMES, 1),
            "two": lambda: tournament(slow, SLOW_GAMES, 2),
        }
        bare, ours, one, two = medians(measures, runs).values()

    slow_run = f"{SLOW_GAMES} games at {think * 1000:g} ms a move"
    print_table(
        ["measure", "figure"],
        [
            ["requests a second, bare loop", f"{len(requests) / bare:,.0f}"],
            ["requests a second, Boneyard", f"{len(requests) / ours:,.0f}"],
            ["Boneyard's share of the bare rate", f"{bare / ours:.2f}"],
            [f"seconds for {slow_run}, one thread", f"{one:.2f}"],
            [f"seconds for {slow_run}, two threads", f"{two:.2f}"],
            ["speed-up from the second thread", f"{one / two:.2f}"],
        ],
    )
    print(f"\n{hardware()}.")


if __name__ == "__main__":
    main()
