"""How a position becomes the arguments of somebody's function, as `takes` and `marks` say."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, combinations
from typing import Any, Literal, TypeAlias, get_args

from .._core import Board
from .._extras import require
from .._presentation import shown
from .._types import Mark, Move, Player

Word = Literal["moves", "rows", "flat", "array", "strings", "row", "col", "cell", "mark"]
Takes: TypeAlias = Word | Sequence[Word]
Grid: TypeAlias = list[list[Mark | None]]

GRIDS: tuple[Word, ...] = ("rows", "flat", "array", "strings")
LAST_MOVE: tuple[Word, ...] = ("row", "col", "cell")

# How people write X, O and a blank, the commonest first. None has the sides swapped, as that would
# excuse a judge that names the wrong winner.
USUAL_MARKS: list[tuple[object, ...]] = [
    *(("X", "O", blank) for blank in [None, " ", "", "-", "_", ".", 0]),
    *[(1, 2, 0), (1, -1, 0), (1, 2, None), (1, 0, None), (1, 0, -1)],
    *(("x", "o", blank) for blank in [" ", None, "", "-", "_", ".", "b"]),
]


@dataclass(frozen=True)
class Calling:
    """A word for each argument, and how a cell shows X, O and a blank."""

    words: tuple[Word, ...]
    marks: tuple[object, ...]

    @classmethod
    def of(cls, takes: Takes, marks: Sequence[object] | None) -> Calling:
        """The arguments of these names, once they are checked."""
        words: Any = tuple(takes) if isinstance(takes, tuple | list) else (takes,)
        if not words or not all(word in get_args(Word) for word in words):
            known = ", ".join(f'"{word}"' for word in get_args(Word))
            raise ValueError(
                f"takes must be one of {known}, or a tuple of them; not {shown.value(takes)}"
            )
        if marks is None:
            marks = ("X", "O", " " if "strings" in words else None)
        if len(marks) != 3 or any(same(*pair) for pair in combinations(marks, 2)):
            rule = "marks must be three different values (x, o, blank)"
            raise ValueError(f"{rule}, not {shown.value(marks)}")
        if "strings" in words and not all(isinstance(mark, str) and mark for mark in marks):
            raise ValueError(f'marks must be text for takes="strings", not {shown.value(marks)}')
        if "array" in words:
            require("numpy", 'takes="array"', install="numpy")
        return cls(words, tuple(marks))

    def has(self, *words: Word) -> bool:
        """Whether `takes` has any of these words."""
        return any(word in self.words for word in words)

    def arguments(self, board: Board, side: Mark) -> list[Any]:
        """The arguments are new on each call, so that the function may change them."""
        return [self._argument(word, board, side) for word in self.words]

    def cells(self, word: Word, grid: Grid) -> Any:
        """The argument for one of the words of GRIDS."""
        coding = dict(zip(["X", "O", None], self.marks, strict=True))
        rows: list[list[Any]] = [[coding[cell] for cell in row] for row in grid]
        if word == "array":
            import numpy as np

            # NumPy would turn a number among strings into a string.
            return np.array(rows, None if len({*map(type, self.marks)}) == 1 else object)
        if word == "strings":
            return ["".join(row) for row in rows]
        return rows if word == "rows" else list(chain(*rows))

    def _argument(self, word: Word, board: Board, side: Mark) -> Any:
        if word == "moves":
            return list(map(list, board.moves))
        if word == "mark":
            return self.marks[side == "O"]
        if word in GRIDS:
            return self.cells(word, board.grid)
        if board.last_move is None:
            return None
        row, col = board.last_move
        return row * board.cols + col if word == "cell" else row if word == "row" else col


class Adapted:
    """A bot with its way of being called. Unlike a closure it can be pickled."""

    def __init__(self, function: Callable[..., Move], calling: Calling) -> None:
        self.function, self.calling, self.__name__ = function, calling, shown.name(function)

    def __call__(self, board: Board) -> Move:
        return self.function(*self.calling.arguments(board, board.turn))

    def __repr__(self) -> str:
        return f"as_player({self.__name__})"

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle is the public call that made it, so that it has no format of its own."""
        return partial(as_player, takes=self.calling.words, marks=self.calling.marks), (
            self.function,
        )


def as_player(
    function: Callable[..., Move], *, takes: Takes = "rows", marks: Sequence[object] | None = None
) -> Player:
    """A player, from a bot that takes a grid and not a Board. It goes wherever a player does.

    `takes` and `marks` are as for `assert_judges`, but "mark" is the side to move. The bot returns
    a (row, col) pair or a cell number, from 0.

    >>> as_player(lambda cells: cells.index(" "), takes="flat", marks="XO ")(Board().after(0))
    1
    """
    if not callable(function):
        raise TypeError(f"as_player takes a function, not {shown.value(function)}")
    return Adapted(function, Calling.of(takes, marks))


def same(one: object, other: object) -> bool:
    try:
        return one is other or bool(one == other)
    except Exception:  # An array has no single answer.
        return False


def can_take(function: Callable[..., object], count: int) -> bool:
    """Whether it can be called with `count` arguments, as far as its signature tells."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # It has no signature.
        pass
    return True


def usual_callings(all_takes: Sequence[Takes], marks: Sequence[object] | None) -> Iterator[Calling]:
    """Each of `all_takes` with the `marks`, or if none were given, with each of the usual ones."""
    for takes in all_takes:
        for each in USUAL_MARKS if marks is None else [marks]:
            with suppress(ValueError, ImportError):
                yield (calling := Calling.of(takes, each))
                if not calling.has(*GRIDS, "mark"):
                    break


def keywords(calling: Calling, default_takes: Word) -> dict[str, object]:
    """The keywords that a call needs for this `calling`."""
    takes = calling.words[0] if len(calling.words) == 1 else calling.words
    usual = Calling.of(takes, None).marks
    needed: dict[str, object] = {} if takes == default_takes else {"takes": takes}
    return needed | ({} if same(calling.marks, usual) else {"marks": calling.marks})
