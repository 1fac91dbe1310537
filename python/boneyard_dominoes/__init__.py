"""Boneyard: a fast dominoes environment, strong opponents, and scores with error bars.

Train on `Env`, wrap what you trained in a `Policy`, and judge it with `tournament` or `compare`:

    import boneyard_dominoes as bd

    first = bd.Policy("first", lambda observation, action_mask: action_mask.argmax(axis=1))
    print(bd.tournament([first, "blocker"], rules="block"))

`Game` steps through one game, and `review` finds where one went wrong. The modules
`gymnasium` and `pettingzoo` hold the standard wrappers.
"""

from ._env import Env, Step
from ._native import Game, Rules, View, __version__
from ._players import Player, Policy
from ._results import BestReply, Comparison, GameResult, Results, SweepResults
from ._review import Review, review
from ._runs import compare, exploit, sweep, tournament

__all__ = [
    "BestReply",
    "Comparison",
    "Env",
    "Game",
    "GameResult",
    "Player",
    "Policy",
    "Results",
    "Review",
    "Rules",
    "Step",
    "SweepResults",
    "View",
    "__version__",
    "compare",
    "exploit",
    "review",
    "sweep",
    "tournament",
]
