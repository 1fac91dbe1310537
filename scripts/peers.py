"""Plays heaviest-first against random on another library, and prints heaviest-first's score."""

import argparse
import random
from collections.abc import Callable, Sequence
from typing import TypeVar

Move = TypeVar("Move")
# Plays one game with heaviest-first on this side, and returns side 0's lead in points.
Game = Callable[[int], float]


def choose(moves: Sequence[Move], tile: Callable[[Move], Sequence[int]], heaviest: bool) -> Move:
    if len(moves) == 1:
        return moves[0]
    if heaviest:
        return max(moves, key=lambda move: (sum(tile(move)), max(tile(move))))
    return random.choice(moves)


def dominoes_partners() -> Game:
    # Each library is imported only when it is the one being timed.
    import dominoes

    def play(side: int) -> float:
        game = dominoes.Game.new(starting_domino=dominoes.Domino(6, 6))
        while game.result is None:
            game.make_move(*choose(game.valid_moves, lambda move: move[0], game.turn % 2 == side))
        return float(game.result.points)

    return play


def openspiel_block() -> Game:
    import pyspiel
    from open_spiel.python.games import block_dominoes

    game = pyspiel.load_game("python_block_dominoes")
    tiles = [action.tile for action in block_dominoes.create_possible_actions()]

    def play(side: int) -> float:
        state = game.new_initial_state()
        for tile in random.sample(range(28), 14):
            state.apply_action(tile)
        while not state.is_terminal():
            heaviest = state.current_player() == side
            state.apply_action(choose(state.legal_actions(), tiles.__getitem__, heaviest))
        return float(state.returns()[0])

    return play


PEERS = {"dominoes": dominoes_partners, "open_spiel": openspiel_block}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", choices=PEERS)
    parser.add_argument("games", type=int)
    options = parser.parse_args()
    random.seed(0)
    play = PEERS[options.library]()
    leads = [play(game % 2) * (-1) ** game for game in range(options.games)]
    print(sum((lead > 0) + (lead == 0) / 2 for lead in leads) / max(len(leads), 1))


if __name__ == "__main__":
    main()
