"""Many games in step, for reinforcement learning."""

from __future__ import annotations

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._copying import CopiedWhole
from ._native import Game, Rules
from ._players import PlayerLike, Seated, as_typed, is_forfeit
from ._rules import RulesLike


class Step(NamedTuple):
    """Where every game stands, with a row for each. The arrays are yours to keep.

    observation: what the seat to move can know, with seats counted from it.
    action_mask: the listed moves, of which there are at least two.
    seat: who is to move.
    reward: by seat, 0 until a game ends, and then its score less the level score.
    terminated: that game has just ended, and all but `reward` are of the next one.
    """

    observation: NDArray[np.float32]
    action_mask: NDArray[np.bool_]
    seat: NDArray[np.int64]
    reward: NDArray[np.float32]
    terminated: NDArray[np.bool_]


class Env(CopiedWhole):
    """Up to 250,000 games in step. A game that ends is followed at once by the next.

    With no `opponent` you play every seat. With one you play one side, which changes from game
    to game. A list is a pool, from which the seed draws each game's opponent. With teams and a
    `partner` you play one seat.

    You are asked only where there are two moves or more, and a game that would ask nothing is
    skipped, so take a score to quote from `tournament`.

    A seed gives the same games on any number of `threads`; None allows every core. With
    `on_illegal="forfeit"`, an action outside the mask loses its game and raises nothing.

    A copy or a pickle goes on just as the original would.
    """

    def __init__(
        self,
        rules: RulesLike,
        games: int,
        seed: int = 0,
        opponent: PlayerLike | list[PlayerLike] | None = None,
        threads: int | None = None,
        *,
        partner: PlayerLike | None = None,
        on_illegal: Literal["raise", "forfeit"] = "raise",
    ) -> None:
        self.rules = Rules(rules)
        self.games = games
        self.opponent = as_typed(opponent)
        self.partner = as_typed(partner)
        self.observation_size = self.rules.observation_size
        self.action_count = self.rules.action_count
        self.observation_layout = self.rules.observation_layout
        seated = Seated()
        pool = opponent if isinstance(opponent, list) else [opponent]
        opponents = None if opponent is None else [seated.enter(it) for it in pool]
        beside = None if partner is None else seated.enter(partner)
        forfeits = is_forfeit("on_illegal", on_illegal, "raise")
        self._env = _native.Env(self.rules, games, seed, opponents, beside, threads or 0, forfeits)
        self._functions = seated.functions

    def reset(self, seed: int | None = None) -> Step:
        """Drops any games in progress and deals the next, or with a seed starts again from it."""
        return Step(*self._env.reset(seed, self._functions))

    def step(self, actions: ArrayLike) -> Step:
        """Takes an action in each game. An illegal one raises ValueError, and changes nothing.

        After an opponent's exception, or Ctrl-C while it plays, the Env has to be reset.
        """
        return Step(*self._env.step(actions, None, self._functions))

    def _step_except(self, waiting: NDArray[np.bool_] | None, actions: ArrayLike) -> Step:
        """The same, but the games that are `waiting` stay as they are."""
        return Step(*self._env.step(actions, waiting, self._functions))

    def game(self, i: int) -> Game:
        """A copy of that game, with every tile visible, for a critic or a search."""
        return self._env.game(i)

    def __repr__(self) -> str:
        against = "self-play" if self.opponent is None else f"against {self.opponent!r}"
        return f"<Env of {self.games:,} games of {self.rules}, {against}>"
