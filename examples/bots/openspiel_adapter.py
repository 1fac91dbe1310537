"""Enters a bot written for OpenSpiel's `python_block_dominoes`, under `--rules openspiel-block`.

The bot is made by calling MODULE:NAME with a seat and a `numpy.random.RandomState`, as
OpenSpiel's own `UniformRandomBot` is.
"""

import argparse
import contextlib
import functools

import numpy as np
import pyspiel
from open_spiel.python.games import block_dominoes

from adapter import DOUBLE_SIX, Request, guess_deal, load, requests, settled, take_stdout

RULES = {
    "set": 6,
    "players": 2,
    "hand": 7,
    "draw": "none",
    "lead": "any",
    "spinner": False,
    "fives": False,
}

# OpenSpiel names an action by its player, its tile and the number that it covers.
ACTIONS = block_dominoes.create_possible_actions()
ACTION_IDS = {(each.player, each.tile, each.edge): number for number, each in enumerate(ACTIONS)}


def imagine_state(game: pyspiel.Game, request: Request) -> pyspiel.State:
    """OpenSpiel's own state, played up to this decision from a deal that fits what is known."""
    deal, plays = guess_deal(request)
    # OpenSpiel's player 0 always leads, which in a match may be either seat.
    leader = plays[0].seat if plays else request["seat"]
    state = game.new_initial_state()
    for tile in deal[leader] + deal[1 - leader]:
        state.apply_action(DOUBLE_SIX.index(tile))
    for play in plays:
        state.apply_action(ACTION_IDS[play.seat ^ leader, settled(play.tile), play.covered])
    return state


def spell(action_id: int, request: Request) -> str:
    action = ACTIONS[action_id]
    ends = [end for end, number in request["ends"].items() if number == action.edge]
    return " ".join([f"{action.tile[0]:.0f}-{action.tile[1]:.0f}", *ends[:1]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "bot",
        metavar="MODULE:NAME",
        help="such as open_spiel.python.bots.uniform_random:UniformRandomBot",
    )
    reference = parser.parse_args().bot
    answers = take_stdout()
    make_bot, rng = load(reference), np.random.RandomState()
    bot_for = functools.cache(lambda player: make_bot(player, rng))
    game = pyspiel.load_game("python_block_dominoes")
    for request in requests("openspiel-block", RULES):
        state = imagine_state(game, request)
        bot = bot_for(state.current_player())
        rng.seed(request["seed"])
        np.random.seed(request["seed"])
        # Each state is a fresh guess, so a bot that follows the game has to start over if it can.
        with contextlib.suppress(AttributeError, pyspiel.SpielError):
            bot.restart_at(state)
        print(spell(bot.step(state), request), file=answers)


if __name__ == "__main__":
    main()
