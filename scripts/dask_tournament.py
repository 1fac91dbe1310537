"""Plays a tournament in shards on a Dask cluster, brings them back, and merges them.

Every argument not listed here goes to `boneyard tournament`.
"""

import argparse
import hashlib
import logging
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from distributed import Client, LocalCluster, as_completed

# For a shard that fails. Dask itself sends on the shards of a worker that dies.
RETRIES = 2

# Shards that were played with other values of these still count.
FREE_OPTIONS = ["--bot-timeout", "--on-fault", "--kernel"]


class Played(NamedTuple):
    files: dict[str, bytes]
    warnings: str


def play_shard(command: list[str], shard: str) -> Played:
    """Runs on a worker. The files go back in the result, so no disk need be shared."""
    with tempfile.TemporaryDirectory(prefix="boneyard-") as folder:
        command = [*command, f"--shard={shard}", f"--out={folder}"]
        ran = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        if ran.returncode != 0:
            # The advice to resume is about a folder that is soon gone.
            reason = ran.stderr.partition("Stopped early.")[0].strip()
            raise RuntimeError(f"shard {shard} ended with status {ran.returncode}:\n{reason}")
        return Played({path.name: path.read_bytes() for path in Path(folder).iterdir()}, ran.stderr)


@contextmanager
def connect(scheduler: str | None, workers: int) -> Iterator[Client]:
    if scheduler:
        with Client(scheduler) as client:
            yield client
        return
    # Even with no dashboard the scheduler serves HTTP, by default on every interface.
    private = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    cluster = LocalCluster(
        host="127.0.0.1",
        n_workers=workers,
        threads_per_worker=1,
        scheduler_kwargs=private,
        silence_logs=logging.CRITICAL,
    )
    with cluster, Client(cluster) as client:
        yield client


def fetch(client: Client, command: list[str], wanted: dict[str, Path]) -> None:
    """Plays each shard, and saves it in its folder, which appears whole or not at all."""
    shards = {
        client.submit(play_shard, command, shard, retries=RETRIES, pure=False): shard
        for shard in wanted
    }
    for future in as_completed(list(shards)):
        shard, played = shards.pop(future), future.result()
        future.release()
        draft = wanted[shard].with_suffix(".part")
        draft.mkdir(parents=True, exist_ok=True)
        for name, contents in played.files.items():
            (draft / Path(name).name).write_bytes(contents)
        draft.rename(wanted[shard])
        print(f"{played.warnings}Shard {shard} is in; {len(shards)} to go.", file=sys.stderr)


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="the folder to write")
    add("--force", action="store_true", help="replace a run that is already in --out")
    add("--scheduler", metavar="ADDRESS", help="a Dask cluster (default: start a local one)")
    add("--workers", type=int, default=os.cpu_count() or 1, help="of the local cluster")
    add("--shards", type=int, default=32, help="parts to cut the run into (default: 32)")
    add("--threads", default="1", help="for each shard (default: 1)")
    add("--seed", default="0", help="a number, or `random` to pick one for all shards")
    add("--boneyard", default="boneyard", metavar="PATH", help="the binary, on every machine")
    for option in FREE_OPTIONS:
        add(option, help="as for `boneyard tournament`; a rerun may change it")
    add("--resume", "--quiet", "-q", action="store_true", help=argparse.SUPPRESS)
    options, rest = parser.parse_known_args()
    if min(options.shards, options.workers) < 1:
        parser.error("--shards and --workers must be at least 1")
    if not shutil.which(options.boneyard):
        parser.error(f"can't find `{options.boneyard}`; install it, or give --boneyard PATH")
    if (options.out / "run.json").exists() and not options.force:
        parser.error(f"{options.out} already holds a run; give another --out, or --force")
    if options.seed.lower() == "random":
        options.seed = str(secrets.randbits(53))
        print(f"Playing with --seed {options.seed}.", file=sys.stderr)
    return options, rest


def main() -> int:
    options, rest = parse_arguments()
    settings = [*rest, f"--seed={options.seed}"]
    command = [options.boneyard, "tournament", *settings, f"--threads={options.threads}"]
    for option in FREE_OPTIONS:
        if (value := getattr(options, option[2:].replace("-", "_"))) is not None:
            command.append(f"{option}={value}")
    # Shards that came back stay until the merge, so the same command picks up where it stopped.
    digest = hashlib.sha256(repr((settings, options.shards)).encode()).hexdigest()[:12]
    staging = options.out.absolute() / f"shards-{digest}"
    folders = {f"{i}/{options.shards}": staging / str(i) for i in range(1, options.shards + 1)}
    try:
        if wanted := {shard: folder for shard, folder in folders.items() if not folder.exists()}:
            with connect(options.scheduler, options.workers) as client:
                fetch(client, command, wanted)
    except KeyboardInterrupt:
        print("Stopped early. The same command plays the missing shards.", file=sys.stderr)
        return 130
    except Exception as error:  # Dask raises whatever the worker did, and errors of its own.
        print(f"error: {error}", file=sys.stderr)
        return 1
    merge = [options.boneyard, "merge", *map(str, folders.values()), f"--out={options.out}"]
    status = subprocess.call(merge + ["--force"] * options.force)
    if status == 0:
        shutil.rmtree(staging)
    return status


if __name__ == "__main__":
    sys.exit(main())
