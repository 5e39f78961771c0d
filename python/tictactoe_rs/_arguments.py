"""Checks of the arguments that several modules share."""

import operator
import sys
from collections.abc import Callable
from typing import SupportsIndex

from ._core import _is_bool
from ._types import Mark


def count(value: SupportsIndex, name: str, least: int = 0, most: float = sys.maxsize) -> int:
    """An argument that counts something."""
    if _is_bool(value) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if (number := operator.index(value)) < least:
        raise ValueError(f"{name} must be {least} or more, not {number}")
    if number > most:
        raise ValueError(f"{name} must be at most {most}")
    return number


def sides(side: Mark | None) -> list[Mark]:
    """The marks that the argument `side` stands for."""
    if side not in ("X", "O", None):
        raise ValueError(f'side must be "X", "O" or None, not {side!r}')
    return [side] if side else ["X", "O"]


def reporter(progress: Callable[[int], object] | None) -> Callable[[int], object]:
    """The argument `progress`, or a function that does nothing."""
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be callable, not {progress!r}")
    return (lambda count: None) if progress is None else progress
