"""Enters a player written for the PyPI package `dominoes`, under `--rules partners`.

Such a player takes a `dominoes.Game` and sorts its `valid_moves`, best first.
"""

import argparse

import dominoes

from adapter import Request, guess_deal, load, requests, take_stdout

# The library has one game. Who leads, and whether hands add up to a match, are free.
RULES = {
    "set": 6,
    "players": 4,
    "teams": True,
    "hand": 7,
    "spinner": False,
    "fives": False,
}


def imagine_game(request: Request) -> dominoes.Game:
    """The library's own game, played up to this decision from a deal that fits what is known."""
    deal, plays = guess_deal(request)
    hands = [dominoes.Hand(dominoes.Domino(*tile) for tile in hand) for hand in deal]
    leader = plays[0].seat if plays else request["seat"]
    game = dominoes.Game(
        board=dominoes.Board(),
        hands=hands,
        moves=[],
        turn=leader,
        valid_moves=tuple((domino, True) for domino in hands[leader]),
        starting_player=leader,
        result=None,
    )
    # The library makes the passes itself. Its left is the head.
    for play in plays:
        game.make_move(dominoes.Domino(*play.tile), play.end != "tail")
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "players",
        nargs="+",
        metavar="MODULE:NAME",
        help="such as dominoes.players:bota_gorda; several are applied in turn",
    )
    references = parser.parse_args().players
    answers = take_stdout()
    players = [load(reference) for reference in references]
    players = [player() if isinstance(player, type) else player for player in players]
    for request in requests("partners", RULES):
        game = imagine_game(request)
        for player in players:
            player(game)
        domino, left = game.valid_moves[0]
        end = (" head" if left else " tail") if request["ends"] else ""
        print(f"{domino.first}-{domino.second}{end}", file=answers)


if __name__ == "__main__":
    main()
