"""For benchmark.py: `jobs.py JOB PRESET COUNT` does that much of a job, and prints the seconds."""

import sys
import time
from collections.abc import Callable

import boneyard_dominoes as bd

GAMES = 1024


def seconds_for(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def played(rules: str, count: int) -> list[bd.Game]:
    player, games = bd.Player("level-3"), [bd.Game(rules, seed) for seed in range(count)]
    for game in games:
        while game.turn is not None:
            game.play(player.choose(game.view(game.turn)))
    return games


def env(rules: str, decisions: int, threads: int = 1, opponent: str | None = None) -> float:
    """It includes the time to pick each game's first legal action."""
    began = time.perf_counter()
    games = bd.Env(rules, GAMES, threads=threads, opponent=opponent)
    step = games.reset()
    for _ in range(decisions // GAMES):
        step = games.step(step.action_mask.argmax(axis=1))
    return time.perf_counter() - began


def actions(rules: str, decisions: int) -> float:
    games, player, seconds = bd.Env(rules, GAMES, threads=1), bd.Player("learned"), 0.0
    games.reset()
    for _ in range(decisions // GAMES):
        began = time.perf_counter()
        chosen = player.actions(games)
        seconds += time.perf_counter() - began
        games.step(chosen)
    return seconds


def duel(player: str | bd.Policy, rules: str, games: int) -> float:
    players = [player, "heaviest-first"]
    return seconds_for(lambda: bd.tournament(players, rules=rules, games=games, threads=1))


def review(rules: str, hands: int) -> float:
    records = [game.record()[0] for game in played(rules, hands)]
    return seconds_for(lambda: bd.review(records, seat=0, threads=1))


JOBS: dict[str, Callable[[str, int], float]] = {
    "tournament": lambda *it: duel("most-connections", *it),
    "game": lambda *it: seconds_for(lambda: played(*it)),
    "review": review,
    "env": env,
    "env-learned": lambda rules, count: env(rules, count, opponent="learned"),
    "actions": actions,
    "policy": lambda *it: duel(bd.Policy("first", lambda _, mask: mask.argmax(axis=1)), *it),
}

if __name__ == "__main__":
    print(JOBS[sys.argv[1]](sys.argv[2], int(sys.argv[3])))
