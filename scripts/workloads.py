"""What benchmark.py times: each feature, through each way in."""

import json
import math
import shlex
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from timing import ROOT, seconds_to_run

DUEL = "most-connections heaviest-first"
FAST = f"random lightest-first doubles-first most-suits {DUEL}"
LISTS = ROOT / "examples/strategies"
PEER_RULES = {"dominoes": "partners", "open_spiel": "openspiel-block"}
# Nothing has been tuned for these.
HOUSE_RULES = "--rule set=8 --rule players=3 --rule spinner=true --rule draw=one --rule target=60"


@dataclass(frozen=True)
class Workload:
    title: str
    # Gets ready for a run of so many units, and gives its words.
    command: Callable[[int], list[str]]
    size: float
    unit: str = "games"
    # Its size has to be a multiple of this.
    step: int = 1
    # The program that it is compared with.
    baseline: str | None = None
    # Where it writes its tiles a game. Without a folder, it plays the yardstick's games.
    out: Path | None = None
    # Whether it prints its own seconds, which leave out the start of an interpreter.
    times_itself: bool = False
    takes_threads: bool = False

    def scaled(self, share: float) -> int:
        return self.step * math.ceil(self.size * share / self.step)


@dataclass
class Workloads:
    boneyard: str
    scratch: Path
    files: dict[tuple[str, int], Path] = field(default_factory=dict)

    def all(self) -> list[Workload]:
        return [*self.tournaments(), *self.commands(), *self.rust(), *self.python(), *self.wasm()]

    def tournaments(self) -> list[Workload]:
        def against(player: str, games: float, flags: str = "", by: str | None = None) -> Workload:
            return self.tournament(f"{shlex.quote(player)} heaviest-first", games, flags, by)

        bot = f"bot={shlex.join([sys.executable, str(ROOT / 'examples/bots/heaviest.py')])}"
        return [
            self.tournament(DUEL, 48e6, "", "lanes"),
            self.tournament(DUEL, 30e6, "--unpaired", "lanes"),
            self.tournament(DUEL, 30e6, "--by doubles", "lanes"),
            self.tournament(DUEL, 2e6, "--rules dominican", "lanes"),
            self.tournament(DUEL, 18e6, "--rules cuban", "lanes"),
            self.tournament(DUEL, 2.4e6, "--rules all-fives", "lanes"),
            self.tournament(DUEL, 2e6, HOUSE_RULES, "lanes"),
            self.tournament(FAST, 48e6, "--rules partners", "lanes"),
            against("weighted", 18e6, by="lanes"),
            against("weighted+blocker", 15e6, "--rules partners", "lanes"),
            against(f"{LISTS}/best-classic.strategy", 15e6, by="lanes"),
            self.tournament(DUEL, 2.4e4, "--rules mexican-train", "scalar"),
            self.tournament(DUEL, 7e4, "--rules chicken-foot", "scalar"),
            self.tournament("weighted blocker", 2e5, "--rule set=12 --rule hand=12", "scalar"),
            against("learned", 2e5, "--rules partners", "scalar"),
            against("monte-carlo", 3.6e3),
            against("pimc", 240),
            against("ismcts", 360),
            against("expert", 240, "--rules partners"),
            self.tournament("heaviest-first", 1e4, f"--bot {shlex.quote(bot)}", title="a bot"),
            self.tournament(DUEL, 6e6, "--per-game"),
            self.tournament(DUEL, 4.8e5, "--record"),
            *(
                self.tournament("heaviest-first random", 24e6, f"--rules {rules}", peer)
                for peer, rules in PEER_RULES.items()
            ),
        ]

    def tournament(
        self, players: str, games: float, flags: str, baseline: str | None = None, title: str = ""
    ) -> Workload:
        names, out = shlex.split(players), self.scratch / "run"
        pairings = max(1, math.comb(len(names), 2))

        def command(games: int) -> list[str]:
            # To replace a run takes time too.
            shutil.rmtree(out, ignore_errors=True)
            options = [f"--games={games // pairings}", *shlex.split(flags)]
            return [self.boneyard, "tournament", *names, *options, f"--out={out}", "--quiet"]

        who = "the fast six, round robin" if pairings > 1 else " against ".join(names)
        who = who.removesuffix(" against heaviest-first").replace(f"{LISTS}/", "")
        # A cycle of seatings has 2, 4 or 6 games.
        step = 12 * pairings
        return Workload(
            title or titled(who, flags),
            command,
            games,
            "games",
            step,
            baseline,
            out,
            takes_threads=True,
        )

    def commands(self) -> list[Workload]:
        def run(
            title: str, size: float, unit: str, words: Callable[[int], str], threads: bool = True
        ) -> Workload:
            def command(count: int) -> list[str]:
                return [self.boneyard, *shlex.split(words(count))]

            return Workload(title, command, size, unit, takes_threads=threads)

        def replay(flag: str, size: float, rules: str = "") -> Workload:
            return run(
                titled(f"`replay{flag}`", rules),
                size,
                "records",
                lambda it: f"replay {self.records(rules, it)}{flag}",
                threads="check" in flag,
            )

        def review(size: float, rules: str) -> Workload:
            return run(
                titled("`review` of one seat", rules),
                size,
                "hands",
                lambda it: f"review {self.records(rules, it)} --seat=0",
            )

        def games(title: str, size: float, times: int, words: str) -> Workload:
            return run(title, size, "games", lambda it: f"{words} --games={-(-it // times)}")

        out = f"--force --quiet --out={shlex.quote(str(self.scratch))}"
        exploit = "exploit heaviest-first --rules=block --rule=set=5 --rule=hand=5"
        advise = "advise --hand=0-1,1-4,2-6,3-3,3-6,4-6 --moves=6-6"
        return [
            replay(" --check", 2.4e5),
            replay(" --check", 1e5, HOUSE_RULES),
            replay(" --decisions", 5e4),
            replay("", 3e4),
            review(10, "--rules partners"),
            review(10, "--rules all-fives"),
            review(10, "--rules mexican-train"),
            run("`solve`", 1e3, "openings", lambda it: f"solve {self.openings(it)}", threads=False),
            games("`sweep`", 24e6, 4, f"sweep {DUEL} --vary=hand=4..7 {out}/sweep"),
            games("`explain`", 30e6, 3, "explain 'priority:prefer double; most playable'"),
            games("`tune`", 10e6, 4 * 48, f"tune --generations=4 {out}/weights.toml"),
            *(
                games(titled("`train`", rules), size, 1, f"train {rules} {out}/mine.safetensors")
                for rules, size in [("--rules partners", 2.4e4), ("--rules mexican-train", 200)]
            ),
            run("`exploit`, `block` with `set=5` and `hand=5`", 1, "runs", lambda _: exploit),
            run("`advise`, at the first reply", 1, "runs", lambda _: advise, threads=False),
        ]

    def records(self, rules: str, count: int) -> str:
        """The name of a file of so many, ready for a shell."""
        if (rules, count) not in self.files:
            games = self.tournament(DUEL, count, f"--record {rules}")
            seconds_to_run(games.command(games.scaled(1)))
            lines = (self.scratch / "run/games.jsonl").read_text().splitlines(keepends=True)
            self.files[rules, count] = self.scratch / f"{len(self.files)}.jsonl"
            self.files[rules, count].write_text("".join(lines[:count]))
        return shlex.quote(str(self.files[rules, count]))

    def openings(self, count: int) -> str:
        self.records("", count)
        hands = map(json.loads, self.files["", count].read_text().splitlines())
        keys, path = ["rules", "hands", "boneyard"], self.scratch / "openings.json"
        path.write_text(
            json.dumps([{key: it[key] for key in keys} | {"moves": []} for it in hands])
        )
        return shlex.quote(str(path))

    def rust(self) -> list[Workload]:
        examples = Path(self.boneyard).parent / "examples"

        def own(kind: str, games: float, baseline: str) -> Workload:
            title = f"Rust: a user's most-connections, as `{kind.title()}`"
            program = str(examples / "own_evaluator")
            return Workload(title, lambda it: [program, kind, str(it)], games, "games", 2, baseline)

        jobs = [("game", "dominican", 3e3), ("env", "block", 2e6)]
        owns = [own("evaluator", 24e6, "lanes"), own("strategy", 1.2e6, "scalar")]
        return owns + through("Rust", [str(examples / "jobs")], jobs)

    def python(self) -> list[Workload]:
        if find_spec("boneyard_dominoes") is None:
            return left_out("Python", "pip install ./python")
        jobs = [
            ("tournament", "classic", 24e6),
            ("game", "dominican", 2e3),
            ("review", "partners", 10),
            ("env", "block", 2e6),
            ("env", "mexican-train", 5e5),
            ("env-learned", "partners", 5e5),
            ("actions", "partners", 5e5),
            ("policy", "block", 2e5),
        ]
        return through("Python", [sys.executable, str(ROOT / "scripts/jobs.py")], jobs)

    def wasm(self) -> list[Workload]:
        if not (ROOT / "web/lib/generated").exists():
            return left_out("WebAssembly", "cd web && npm ci && npm run engine")
        jobs = [
            ("tournament", "classic", 6e6),
            ("game", "dominican", 500),
            ("review", "partners", 10),
        ]
        program = [str(ROOT / "web" / it) for it in ["node_modules/.bin/tsx", "scripts/jobs.ts"]]
        return through("WebAssembly in Node", program, jobs)


JOBS = {
    "tournament": ("most-connections", "games"),
    "game": ("a `Game` stepped by `level-3`", "games"),
    "review": ("`review` of one seat", "hands"),
    "env": ("an `Env` of 1,024 games", "decisions"),
    "env-learned": ("that `Env`, against `learned`", "decisions"),
    "actions": ("the `actions` of `learned` for that `Env`", "decisions"),
    "policy": ("a NumPy `Policy` in a tournament", "games"),
}


def through(way: str, program: list[str], jobs: list[tuple[str, str, float]]) -> list[Workload]:
    """The `program` takes a job, a preset and a count, and prints the seconds that it took."""

    def workload(job: str, rules: str, size: float) -> Workload:
        what, unit = JOBS[job]
        step = {"decisions": 1024, "games": 2}.get(unit, 1)
        title = f"{way}: {what}, `{rules}`"
        return Workload(
            title, lambda it: [*program, job, rules, str(it)], size, unit, step, times_itself=True
        )

    return [workload(*job) for job in jobs]


def left_out(way: str, remedy: str) -> list[Workload]:
    print(f"{way} is left out; for its rows, run `{remedy}`", file=sys.stderr)
    return []


def titled(what: str, flags: str) -> str:
    if flags == HOUSE_RULES:
        return f"{what}, house rules"
    return f"{what}, `{flags}`" if flags else what
