"""How a position becomes the arguments of somebody's function, and its answer a move."""

from __future__ import annotations

import inspect
import operator
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations
from typing import Any, Literal, SupportsIndex, TypeAlias, get_args

from .._arguments import count
from .._core import Board, _is_bool
from .._extras import require
from .._presentation import shown
from .._types import Mark, RowCol
from ._harness import raise_if_the_graders

Word = Literal[
    "moves", "rows", "flat", "padded", "dict", "array", "strings", "row", "col", "cell", "mark"
]
Takes: TypeAlias = Word | Sequence[Word]
Grid: TypeAlias = list[list[Mark | None]]

GRIDS: tuple[Word, ...] = ("rows", "flat", "padded", "dict", "array", "strings")
LAST_MOVE: tuple[Word, ...] = ("row", "col", "cell")


@dataclass(frozen=True)
class Calling:
    """A word for each argument, how a cell shows X, O and a blank, and the first cell's number."""

    words: tuple[Word, ...]
    marks: tuple[Any, ...]
    origin: int

    @classmethod
    def of(cls, takes: Takes, marks: Sequence[object] | None, origin: SupportsIndex) -> Calling:
        """The arguments of these names, once they are checked."""
        words: Any = tuple(takes) if isinstance(takes, tuple | list) else (takes,)
        if not words or not all(word in get_args(Word) for word in words):
            known = ", ".join(f'"{word}"' for word in get_args(Word))
            raise ValueError(
                f"takes must be one of {known}, or a tuple of them; not {shown.value(takes)}"
            )
        marks = _default_marks(words) if marks is None else marks
        if len(marks) != 3 or any(same(*pair) for pair in combinations(marks, 2)):
            rule = "marks must be three different values (x, o, blank)"
            raise ValueError(f"{rule}, not {shown.value(marks)}")
        is_text = all(mark is str or (isinstance(mark, str) and mark) for mark in marks)
        if "strings" in words and not is_text:
            raise ValueError(f'marks must be text for takes="strings", not {shown.value(marks)}')
        if marks[2] is int and any(isinstance(mark, int) for mark in marks[:2]):
            raise ValueError("marks cannot be numbers where a blank shows its own number")
        if "array" in words:
            require("numpy", 'takes="array"', install="numpy")
        return cls(words, tuple(marks), count(origin, "origin", most=1))

    def has(self, *words: Word) -> bool:
        """Whether `takes` has any of these words."""
        return any(word in self.words for word in words)

    @cached_property
    def numbers_blanks(self) -> bool:
        return self.marks[2] is str or self.marks[2] is int

    def keywords(self, default_takes: Word) -> dict[str, object]:
        """The keywords that a call needs for it."""
        needed: dict[str, object] = {}
        if self.words != (default_takes,):
            needed["takes"] = self.words[0] if len(self.words) == 1 else self.words
        if not same(self.marks, _default_marks(self.words)):
            needed["marks"] = self.marks
        if self.origin:
            needed["origin"] = self.origin
        return needed

    def arguments(self, board: Board, side: Mark) -> list[Any]:
        """The arguments are new on each call, so that the function may change them."""
        if self._takes_plain_moves:
            return [[*map(list, board.moves)]]
        return [self._argument(word, board, side) for word in self.words]

    def cells(self, word: Word, grid: Grid) -> Any:
        """The argument for one of the words of GRIDS."""
        rows = self._rows(grid)
        match word:
            case "flat":
                return list(chain(*rows))
            case "padded":
                blank = self.marks[2]
                return [blank(self.origin - 1) if self.numbers_blanks else blank, *chain(*rows)]
            case "dict":
                return dict(enumerate(chain(*rows), self.origin))
            case "strings":
                return ["".join(row) for row in rows]
            case "array":
                import numpy as np

                # NumPy would turn a number among strings into a string.
                return np.array(rows, None if len({*map(type, self.marks)}) == 1 else object)
        return rows

    def of_move(self, word: Word, move: RowCol, cols: int, side: Mark) -> object:
        """The argument for "mark", or for one of the words of LAST_MOVE."""
        row, col = move
        if word == "mark":
            return self.marks[side == "O"]
        return self.origin + {"row": row, "col": col, "cell": row * cols + col}[word]

    def move(self, answer: Any) -> Any:
        """A bot's answer, counted from 0. What is no number or pair is left as it is."""
        if self.marks[2] is str and isinstance(answer, str) and answer.isdecimal():
            answer = int(answer)
        if not self.origin:
            return answer
        answer = answer.tolist() if hasattr(answer, "tolist") else answer
        if _is_integer(answer):
            return operator.index(answer) - self.origin
        if isinstance(answer, tuple | list) and all(map(_is_integer, answer)):
            return tuple(operator.index(number) - self.origin for number in answer)
        return answer

    @cached_property
    def _takes_plain_moves(self) -> bool:
        """Such a judge is called half a million times, so its case is kept short."""
        return self.words == ("moves",) and not self.origin

    def _rows(self, grid: Grid) -> list[list[Any]]:
        x, o, blank = self.marks
        coding = {"X": x, "O": o, None: blank}
        rows = [[coding[cell] for cell in row] for row in grid]
        if self.numbers_blanks:
            for cell, content in enumerate(chain(*grid)):
                if content is None:
                    row, col = divmod(cell, len(grid[0]))
                    rows[row][col] = blank(self.origin + cell)
        return rows

    def _argument(self, word: Word, board: Board, side: Mark) -> Any:
        if word == "moves":
            origin = self.origin
            return [[row + origin, col + origin] for row, col in board.moves]
        if word == "mark":
            return self.marks[side == "O"]
        if word in GRIDS:
            return self.cells(word, board.grid)
        last = board.last_move
        return None if last is None else self.of_move(word, last, board.cols, side)


def _default_marks(words: Sequence[Word]) -> tuple[object, ...]:
    return "X", "O", " " if "strings" in words else None


def _is_integer(value: object) -> bool:
    return hasattr(value, "__index__") and not _is_bool(value)


def same(one: object, other: object) -> bool:
    try:
        return one is other or bool(one == other)
    except Exception as error:  # An array has no single answer.
        raise_if_the_graders(error)
        return False


def signature(function: Callable[..., object]) -> inspect.Signature | None:
    """The function's signature, if it has one. Its annotations may name what does not exist."""
    try:
        if sys.version_info >= (3, 14):
            from annotationlib import Format

            return inspect.signature(function, annotation_format=Format.FORWARDREF)
        return inspect.signature(function)
    except ValueError:
        return None


def can_take(function: Callable[..., object], count: int) -> bool:
    """Whether it can be called with `count` arguments, as far as its signature tells."""
    try:
        if found := signature(function):
            found.bind(*range(count))
    except TypeError:
        return False
    return True
