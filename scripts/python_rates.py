"""Times the Python package: Env against OpenSpiel, and a Policy against the same player as a bot.

It needs `pip install ./python open_spiel`.
"""

import argparse
import random
import shlex
import sys
import time
from functools import partial

import numpy as np
import open_spiel.python.games  # noqa: F401 (it registers the game)
import pyspiel
from numpy.typing import NDArray

import boneyard_dominoes as bd
import jobs
from timing import ROOT, count, hardware, medians, print_table

RULES = bd.Rules("block")
BOT = shlex.join([sys.executable, str(ROOT / "examples/bots/heaviest.py")])
WEIGHTS = np.repeat([1 + 7 * (low + high) + high for low, high in RULES.tiles], 2).astype(np.uint8)


def env_rate(threads: int, decisions: int) -> float:
    """Decisions a second, with the time to pick each game's first legal action."""
    steps = max(1, decisions // jobs.GAMES)
    return steps * jobs.GAMES / jobs.env("block", steps * jobs.GAMES, threads)


def openspiel_rate(decisions: int) -> float:
    """The same, with an observation for each. Its forced moves count as decisions too."""
    game, made = pyspiel.load_game("python_block_dominoes"), 0
    began = time.perf_counter()
    while made < decisions:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(random.choice(state.chance_outcomes())[0])
            else:
                state.observation_tensor()
                state.apply_action(state.legal_actions()[0])
                made += 1
    return made / (time.perf_counter() - began)


def heaviest(observation: NDArray[np.float32], mask: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The heaviest tile, at the end with the higher number: the example bot's move."""
    head, tail = observation[:, RULES.observation_layout["ends"]].reshape(-1, 2, 7).argmax(2).T
    tile = (mask * WEIGHTS).argmax(axis=1) // 2 * 2
    at_head, at_tail = (mask[np.arange(len(mask)), tile + end] for end in (0, 1))
    actions: NDArray[np.intp] = tile + (at_tail & (~at_head | (tail > head)))
    return actions


def tournament_rate(player: str | bd.Policy, games: int) -> float:
    began = time.perf_counter()
    found = bd.tournament(
        [player, "heaviest-first"], rules=RULES, games=games, threads=1, bots={"bot": BOT}
    )
    seconds = time.perf_counter() - began
    assert found.pairings[0]["wins"] == found.pairings[0]["losses"], "it isn't the same player"
    return games / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=count, default=25, help="runs of each (default: 25)")
    parser.add_argument("--quick", action="store_true", help="one tiny run, to see that all works")
    options = parser.parse_args()
    size, runs = (10, 1) if options.quick else (2_000, options.runs)
    rates = medians(
        {
            "OpenSpiel": partial(openspiel_rate, size),
            "`Env`": partial(env_rate, 1, 500 * size),
            "`Env` on two threads": partial(env_rate, 2, 500 * size),
            "`Policy`": partial(tournament_rate, bd.Policy("numpy", heaviest), 100 * size),
            "bot": partial(tournament_rate, "bot", 2 * size),
        },
        runs,
    )
    pairs = [("`Env`", "OpenSpiel"), ("`Env` on two threads", "`Env`"), ("`Policy`", "bot")]
    print(hardware(), end="\n\n")
    print_table(
        ["", "a second", "over", "a second", "ratio"],
        [
            [
                ours,
                f"{rates[ours]:,.0f}",
                base,
                f"{rates[base]:,.0f}",
                f"{rates[ours] / rates[base]:.2f}",
            ]
            for ours, base in pairs
        ],
    )


if __name__ == "__main__":
    main()
