"""What the measuring scripts share."""

import argparse
import os
import platform
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def new_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--boneyard",
        type=binary,
        default=str(ROOT / "target/release/boneyard"),
        metavar="PATH",
        help="the binary to time (default: the release build)",
    )
    parser.add_argument("--runs", type=count, default=5, help="runs of each (default: 5)")
    parser.add_argument("--quick", action="store_true", help="one tiny run, to see that all works")
    return parser


def binary(path: str) -> str:
    if not shutil.which(path):
        raise argparse.ArgumentTypeError(f"can't find {path}; run `cargo build --release`")
    return path


def count(text: str) -> int:
    """Reads 5000, 5_000 or 5e3."""
    if not 1 <= float(text) <= 1e12:
        raise argparse.ArgumentTypeError(f"{text} is not from 1 to 1e12")
    return round(float(text))


def seconds_to_run(command: Sequence[str], times_itself: bool = False) -> float:
    """The wall time of the whole process, or the one that it prints. A failure ends the script."""
    began, out = time.perf_counter(), subprocess.PIPE if times_itself else subprocess.DEVNULL
    try:
        ran = subprocess.run(
            command, stdout=out, stderr=subprocess.PIPE, text=True, errors="replace", check=False
        )
    except OSError as error:
        sys.exit(f"error: can't run {shlex.join(command)}: {error}")
    if ran.returncode != 0:
        sys.exit(f"error: {shlex.join(command)} ended with status {ran.returncode}\n{ran.stderr}")
    return float(ran.stdout) if times_itself else time.perf_counter() - began


def medians(measures: Mapping[str, Callable[[], float]], runs: int) -> dict[str, float]:
    """Takes the measures in turn, so that a drift in the machine's speed hits all alike."""
    samples: dict[str, list[float]] = {name: [] for name in measures}
    for _ in range(runs):
        for name, measure in measures.items():
            samples[name].append(measure())
    return {name: statistics.median(values) for name, values in samples.items()}


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """In Markdown, with figures in every column but the first."""
    for cells in chain([header, ["---"] + ["---:"] * (len(header) - 1)], rows):
        print("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |", flush=True)


def cpu_facts() -> dict[str, str]:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    return {key.strip(): value.strip() for key, _, value in (x.partition(":") for x in lines)}


def vector_levels() -> list[str]:
    """Of the two that the yardstick has code for, those that this CPU runs. Linux only."""
    flags = cpu_facts().get("flags", "").split()
    needs = [("avx512_vbmi2", "AVX-512"), ("avx2", "AVX2")]
    return [name for flag, name in needs if flag in flags]


def hardware() -> str:
    facts = cpu_facts()
    model = facts.get("model name") or platform.processor() or platform.machine()
    if "cpu family" in facts:
        model += f" (family {facts['cpu family']}, model {facts.get('model')})"
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    python = f"Python {platform.python_version()}"
    return ", ".join([model, *vector_levels()[:1], f"{cores} cores", platform.system(), python])
