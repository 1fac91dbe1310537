"""Holds boneyard to hands, win rates, positions and best replies from other engines.

Usage: python3 .ci/conformance.py BINARY CONFORMANCE_DIR
"""

import argparse
import csv
import json
import math
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

HANDS_BY_FILE = {
    "dominoes-partners.jsonl": 400,
    "openspiel-block.jsonl": 400,
    "openspiel-team.jsonl": 400,
    "regional.jsonl": 1374,
    "scoring.jsonl": 1587,
    "chicken-foot.jsonl": 503,
}
GAMES = 1_000_000
STANDARD_ERRORS_ALLOWED = 4
STANDARD_ERRORS_IN_INTERVAL = 2 * 1.959964
TIMEOUT_SECONDS = 600

Record = dict[str, Any]
Row = dict[str, str]


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool
    detail: str


@dataclass(frozen=True)
class Alteration:
    """A record made wrong, and words that its fault must contain."""

    record: Record
    fault: str


def run(*command: str | Path, stdin: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=TIMEOUT_SECONDS,
        check=False,
    )


def read_rows(path: Path) -> list[Row]:
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def wrong_winner(record: Record, variety: int) -> Alteration:
    others = [winner for winner in (0, 1, None) if winner != record["winner"]]
    return Alteration({**record, "winner": others[variety % 2]}, "`winner`")


def wrong_points(record: Record, variety: int) -> Alteration:
    points = list(record["points"])
    points[variety % 2] += 1
    return Alteration({**record, "points": points}, "`points`")


def illegal_move(record: Record, variety: int) -> Alteration:
    """Replaces one play with a pass, or a later one with the tile that was led."""
    moves = list(record["moves"])
    plays = [index for index, move in enumerate(moves) if move not in ("pass", "draw")]
    index = plays[variety // 2 % len(plays)]
    repeats_lead = index > plays[0] and variety % 2 == 0
    lead = moves[plays[0]].split()[0]
    moves[index] = f"{lead} {moves[index].split()[1]}" if repeats_lead else "pass"
    return Alteration({**record, "moves": moves}, f": move {index + 1}: ")


def check_hands(binary: Path, path: Path, hands: int) -> Iterator[Check]:
    ran = run(binary, "replay", path, "--check")
    accepted = ran.returncode == 0 and f"Checked {hands:,} records" in ran.stdout
    yield Check(f"{path.name} is accepted", accepted, (ran.stdout + ran.stderr).strip())

    records = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    for alter in (wrong_winner, wrong_points, illegal_move):
        yield check_rejected(binary, path.name, records, alter)
    if any("carried" in record for record in records):
        yield check_carried(binary, path.name, records)


def check_rejected(
    binary: Path,
    name: str,
    records: list[Record],
    alter: Callable[[Record, int], Alteration],
) -> Check:
    altered = [alter(record, index) for index, record in enumerate(records)]
    lines = "".join(json.dumps(each.record) + "\n" for each in altered)
    ran = run(binary, "replay", "-", "--check", stdin=lines)
    faults = {int(line): cause for line, cause in re.findall(r"line (\d+)(: .*)", ran.stderr)}
    named = sum(each.fault in faults.get(line, "") for line, each in enumerate(altered, 1))
    return Check(
        f"{name} is rejected with each {alter.__name__.replace('_', ' ')}",
        ran.returncode == 1 and named == len(records),
        f"{named} of {len(altered)} faults named, exit {ran.returncode}",
    )


def check_carried(binary: Path, name: str, records: list[Record]) -> Check:
    """Each hand that may carry is altered alone, since a fault excuses the link to the next."""
    missed = tried = 0
    for before, record in pairwise(records):
        if "scores" in record and "carried" in before | record:
            for carried in {record.get("carried", 0) + 1, 0} - {record.get("carried", 0)}:
                lines = "\n".join(map(json.dumps, [before, {**record, "carried": carried}]))
                ran = run(binary, "replay", "-", "--check", stdin=lines)
                missed += ran.returncode != 1 or "line 2" not in ran.stderr
                tried += 1
    detail = f"{tried - missed} of {tried} faults named"
    return Check(f"{name} is rejected with each wrong carry", tried > 0 and not missed, detail)


def gap(ours: Row, theirs: Row) -> float:
    """How far our score is from theirs, in the standard errors of both together."""
    error = (float(ours["score_high"]) - float(ours["score_low"])) / STANDARD_ERRORS_IN_INTERVAL
    combined_error = math.hypot(error, float(theirs["standard_error"]))
    return (float(ours["score"]) - float(theirs["score"])) / combined_error


def check_win_rate(binary: Path, row: Row) -> Check:
    strategy, opponent = row["strategy"], row["opponent"]
    name = f"{row['rules']}: {strategy} against {opponent}"
    with tempfile.TemporaryDirectory() as folder:
        options = [
            "--rules",
            row["rules"],
            "--games",
            str(GAMES),
            "--out",
            folder,
            "--quiet",
        ]
        ran = run(binary, "tournament", strategy, opponent, *options)
        if ran.returncode != 0:
            return Check(name, False, ran.stderr.strip())
        pairings = read_rows(Path(folder) / "pairings.csv")
    ours = next(pairing for pairing in pairings if pairing["strategy"] == strategy)
    errors = gap(ours, row)
    detail = f"{ours['score']} for {row['score']}, {errors:+.1f} standard errors"
    return Check(name, abs(errors) <= STANDARD_ERRORS_ALLOWED, detail)


def check_positions(binary: Path, folder: Path) -> Check:
    name = "positions.jsonl is solved and counted"
    ran = run(binary, "solve", folder / "positions.jsonl", "--count")
    if ran.returncode != 0:
        return Check(name, False, ran.stderr.strip())
    expected = read_rows(folder / "positions.csv")
    solved = list(csv.DictReader(ran.stdout.splitlines()))
    wrong = [
        theirs["line"]
        for theirs, ours in zip(expected, solved, strict=False)
        if not theirs.items() <= ours.items()
    ]
    detail = f"{len(solved)} rows for {len(expected)}; lines that differ: {wrong or 'none'}"
    return Check(name, len(solved) == len(expected) and not wrong, detail)


def check_best_reply(binary: Path, row: Row) -> Check:
    name = f"the best reply to {row['strategy']}, set {row['set']}, hand {row['hand']}"
    rules = ["--rules", "block", "--rule", f"set={row['set']}", "--rule", f"hand={row['hand']}"]
    ran = run(binary, "exploit", row["strategy"], *rules, "--margin", "1", "--csv")
    if ran.returncode != 0:
        return Check(name, False, ran.stderr.strip())
    ours = next(csv.DictReader(ran.stdout.splitlines()))
    detail = f"{ours['score']} ({ours['method']}) for {row['score']}"
    if float(row["standard_error"]) == 0:
        return Check(name, (ours["method"], ours["score"]) == ("exact", row["score"]), detail)
    return Check(name, ours["method"] == "sampled" and abs(gap(ours, row)) <= 2, detail)


def all_checks(binary: Path, folder: Path) -> Iterator[Check]:
    for name, hands in HANDS_BY_FILE.items():
        yield from check_hands(binary, folder / name, hands)
    for row in read_rows(folder / "win-rates.csv"):
        yield check_win_rate(binary, row)
    yield check_positions(binary, folder)
    for row in read_rows(folder / "best-replies.csv"):
        yield check_best_reply(binary, row)


def main() -> int:
    parser = argparse.ArgumentParser(description="Holds boneyard to other engines' results.")
    parser.add_argument("binary", type=Path, help="the boneyard program")
    parser.add_argument("folder", type=Path, help="the folder of conformance files")
    arguments = parser.parse_args()
    passed = failed = 0
    try:
        for check in all_checks(arguments.binary.resolve(), arguments.folder):
            print(
                f"{'ok  ' if check.passed else 'FAIL'} {check.name}: {check.detail}",
                flush=True,
            )
            passed += check.passed
            failed += not check.passed
    except (OSError, subprocess.TimeoutExpired) as error:
        print(f"FAIL {error}")
        failed += 1
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
