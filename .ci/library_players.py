"""heaviest-first, written for each library as its users would, for the adapters to enter."""

from typing import Any


def dominoes_heaviest(game: Any) -> None:
    print("What a player prints must not be taken for its answer.")
    for hand, missing in zip(game.hands, game.missing_values(), strict=True):
        assert not any(number in domino for domino in hand for number in missing)
    assert len({domino for hand in game.hands for domino in hand}) + len(game.board) == 28

    def rate(move: tuple[tuple[int, int], bool]) -> tuple[int, int, int]:
        domino, left = move
        covered = game.board and (game.board.left_end() if left else game.board.right_end())
        return sum(domino), max(domino), covered or 0

    game.valid_moves = tuple(sorted(game.valid_moves, key=rate, reverse=True))


class OpenSpielHeaviest:
    def __init__(self, player: int, _rng: object) -> None:
        from open_spiel.python.games import block_dominoes

        self.player = player
        self.actions = block_dominoes.create_possible_actions()

    def step(self, state: Any) -> int:
        def rate(number: int) -> tuple[float, float, float]:
            action = self.actions[number]
            return sum(action.tile), max(action.tile), action.edge or 0

        legal: list[int] = state.legal_actions(self.player)
        return max(legal, key=rate)
