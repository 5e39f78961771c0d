"""Checks of the arguments that several modules share."""

import operator
import reprlib
import sys
from collections.abc import Callable
from contextvars import copy_context
from numbers import Real
from typing import SupportsIndex

from ._core import Engine, _is_bool
from ._types import Level, Mark, Player


def count(value: SupportsIndex, name: str, least: int = 0, most: float = sys.maxsize) -> int:
    """An argument that counts something."""
    if _is_bool(value) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if (number := operator.index(value)) < least:
        raise ValueError(f"{name} must be {least} or more, not {number}")
    if number > most:
        raise ValueError(f"{name} must be at most {most}")
    return number


def repeat_count(repeats: SupportsIndex | None) -> int | None:
    """The argument `repeats`."""
    return None if repeats is None else count(repeats, "repeats", least=1)


def seconds(value: float | None, name: str) -> float | None:
    """An argument that limits time, or is None."""
    if value is None:
        return None
    if _is_bool(value) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number of seconds or None, not {value!r}")
    if not float(value) > 0:
        raise ValueError(f"{name} must be more than 0 seconds, not {value}")
    return float(value)


def sides(side: Mark | None) -> list[Mark]:
    """The marks that the argument `side` stands for."""
    if side not in ("X", "O", None):
        raise ValueError(f'side must be "X", "O" or None, not {side!r}')
    return [side] if side else ["X", "O"]


def level_or_function(given: Level | Player, name: str) -> Level | Player:
    """An argument that names who plays."""
    if callable(given):
        return given
    try:
        return Engine(given).level
    except ValueError:
        levels = '"random", "easy", "medium", "best" or 1 to 10'
        kind = ValueError if isinstance(given, str | int) else TypeError
        rule = f"{name} must be a function from a Board to a move, or a level: {levels}"
        raise kind(f"{rule}; not {reprlib.repr(given)}") from None


def reporter(progress: Callable[[int], object] | None) -> Callable[[int], object]:
    """The argument `progress`, or a function that does nothing.

    It runs in the caller's context, so that what it prints is not caught with a player's output.
    """
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be callable, not {progress!r}")
    context = copy_context()
    return lambda count: None if progress is None else context.run(progress, count)
