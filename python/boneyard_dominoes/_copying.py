"""Copies that go on apart from their originals."""

import copy
from typing import TypeVar

T = TypeVar("T")


class CopiedWhole:
    """Makes `copy.copy` deep, since two environments that shared their games would spoil them."""

    def __copy__(self: T) -> T:
        return copy.deepcopy(self)
