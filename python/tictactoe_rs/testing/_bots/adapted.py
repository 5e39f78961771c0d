"""A player from a bot that takes a grid."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, SupportsIndex

from ..._core import Board
from ..._presentation import shown
from ..._types import Move, Player
from .._calling import Calling, Takes
from .._setups import Given, call_source, written


class Adapted:
    """A bot with its way of being called. Unlike a closure it can be pickled."""

    def __init__(self, function: Callable[..., Any], calling: Calling, given: Given) -> None:
        self.function, self.calling, self.given = function, calling, given
        self.__name__ = shown.name(function)

    def __call__(self, board: Board) -> Move:
        move: Move = self.calling.move(self.function(*self.calling.arguments(board, board.turn)))
        return move

    def __repr__(self) -> str:
        return f"as_player({self.__name__})"

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle is the public call that made it, so that it has no format of its own."""
        calling = self.calling
        keywords = {"takes": calling.words, "marks": calling.marks, "origin": calling.origin}
        given: dict[str, Any] = {
            key: it for key, it in keywords.items() if getattr(self.given, key)
        }
        return partial(as_player, **given), (self.function,)

    def keywords(self) -> list[str]:
        return written(self.calling.keywords(default_takes="rows"))

    def source(self) -> str:
        """The call that makes it."""
        name = self.__name__ if self.__name__.isidentifier() else "bot"
        return call_source("as_player", name, self.keywords())


def as_player(
    function: Callable[..., Move],
    *,
    takes: Takes | None = None,
    marks: Sequence[object] | None = None,
    origin: SupportsIndex | None = None,
) -> Player:
    """A player, from a bot that takes a grid and not a Board. It goes wherever a player does.

    The keywords are as for `assert_judges`, but `takes` is "rows" by default, and "mark" is the
    side to move. The bot returns a (row, col) pair or a cell number, counted from the `origin`.

    >>> as_player(lambda cells: cells.index(" "), takes="flat", marks="XO ")(Board().after(0))
    1
    """
    if not callable(function):
        raise TypeError(f"as_player takes a function, not {shown.value(function)}")
    calling = Calling.of("rows" if takes is None else takes, marks, 0 if origin is None else origin)
    return Adapted(
        function, calling, Given(takes is not None, marks is not None, origin is not None)
    )
