"""Players written in Python, and whatever else may stand for a player."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

if TYPE_CHECKING:
    from ._env import Env

Function: TypeAlias = Callable[[NDArray[np.float32], NDArray[np.bool_]], ArrayLike]


@dataclass(frozen=True)
class Policy:
    """A player that is asked about hundreds of games at once.

    `function(observation, action_mask)` gets a row for each game, and returns an integer action
    for each. It is always called on the thread that started the run, one batch at a time.
    """

    name: str
    function: Function

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not callable(self.function):
            raise TypeError(
                "a Policy takes a name and then a function, "
                f"not {self.name!r} and {self.function!r}"
            )
        if not self.name.strip():
            raise ValueError("a Policy needs a name")


class Player:
    """A built-in player, a priority list or a network, as the command takes it, to ask for moves.

    It plays by the rules of whatever it is asked about. `oracle` is refused. A file is read once,
    now, though a copy or a pickle reads it again.
    """

    def __init__(self, text: str | os.PathLike[str]) -> None:
        self.text = os.fspath(text)
        self._player = _native.Player(self.text)

    def choose(self, view: _native.View) -> str:
        """Its move, if it is the turn of that view's seat."""
        return self._player.choose(view)

    def actions(self, env: Env) -> NDArray[np.int64]:
        """The action that it would take in each of the games now. The games don't change."""
        return self._player.actions(_native_env(env))

    def values(self, env: Env) -> NDArray[np.float32]:
        """By game and action, its chance of winning after each listed move, and NaN elsewhere.

        Only a network puts a chance on a move. Any other player raises ValueError.
        """
        return self._player.values(_native_env(env))

    def __reduce__(self) -> tuple[type[Player], tuple[str]]:
        return type(self), (self.text,)

    def __repr__(self) -> str:
        return f"Player({self.text!r})"


def _native_env(env: Env) -> _native.Env:
    inner = getattr(env, "_env", None)
    if not isinstance(inner, _native.Env):
        raise TypeError(f"a Player is asked about an Env, not {env!r}")
    return inner


# Text as the command takes it, the path of a priority list, a policy or a `Player`.
One: TypeAlias = str | os.PathLike[str] | Policy | Player
# With teams, it may be a pair.
PlayerLike: TypeAlias = One | tuple[One, One]


@dataclass
class Seated:
    """The policies of one run. Rust knows each by its place, and so holds no Python object."""

    policies: list[Policy] = field(default_factory=list)

    @property
    def functions(self) -> list[Function]:
        return [policy.function for policy in self.policies]

    def enter(self, player: object) -> object:
        if isinstance(player, tuple) and len(player) == 2:
            return tuple(map(self._one, player))
        return self._one(player)

    def _one(self, player: object) -> object:
        if isinstance(player, str | os.PathLike):
            return os.fspath(player)
        if isinstance(player, Player):
            return player._player
        if not isinstance(player, Policy):
            raise TypeError(
                "a player is a strategy's name, a Policy(name, function), a Player or a pair of "
                f"those, not {player!r}"
            )
        if any(other.name == player.name and other != player for other in self.policies):
            raise ValueError(f"two different policies are called {player.name!r}")
        self.policies.append(player)
        return (player.name, len(self.policies) - 1)


def is_forfeit(option: str, value: str, otherwise: str) -> bool:
    """Reads an option that is "forfeit" or one other word."""
    if value not in ("forfeit", otherwise):
        raise ValueError(f"`{option}` is {otherwise!r} or 'forfeit', not {value!r}")
    return value == "forfeit"


def as_typed(player: object) -> object:
    """The same, with each `Player` as its text, so that a copy of it reads no file."""
    if isinstance(player, list | tuple):
        return type(player)(map(as_typed, player))
    return player.text if isinstance(player, Player) else player
