"""From a table of positions to the numbers that Rust reads."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .._core import Board, _decode_cells
from ._arrays import CHUNK, Table, integers, whole_numbers

MIXED = "pass all positions as Boards, or all as grids"


def as_listed(given: Any) -> Any:
    """An array as it is, or else the list of the positions."""
    if isinstance(given, Board):
        raise TypeError("this takes several positions, so pass one Board as [board]")
    return given if hasattr(given, "__array__") else list(given)


def are_boards(listed: Any) -> bool:
    """Whether the positions are Boards, which as grids would lose their `k` and `first`."""
    if not isinstance(listed, list) or not listed:
        return False
    if not isinstance(listed[0], Board) and Board in map(type, listed):
        raise TypeError(MIXED)
    return isinstance(listed[0], Board)


class Grids:
    """`[n, rows, cols]` or, if square, `[n, cells]`. An empty list has no `size`."""

    def __init__(self, grids: Any, k: SupportsIndex | None, marks: object) -> None:
        # Lists become arrays of objects, so that a bool is not taken for a number.
        self._table = Table(grids if hasattr(grids, "__array__") else np.array(grids, dtype=object))
        self.size: tuple[int, int] | None
        match self._table.shape:
            case (0,):
                self.size = None
            case (_, rows, cols):
                self.size = rows, cols
            case (_, cells) if (side := math.isqrt(cells)) ** 2 == cells:
                self.size = side, side
            case shape:
                expected = "[n, rows, cols] or, if square, [n, cells]"
                raise ValueError(
                    f"grids must have shape {expected}, not {list(shape)}{_advice(shape)}"
                )
        if k != 2 and marks is None:
            self._refuse_planes()

    def __len__(self) -> int:
        return self._table.shape[0]

    def chunks(
        self, marks: Sequence[object] | None = None, mark_errors: bool = False
    ) -> Iterator[tuple[slice, NDArray[Any]]]:
        """The rows, and their cells as 1, -1 or 2, and 0, or as a number that is no mark."""
        for rows, chunk in self._table.chunks(in_place=marks is None):
            if marks is None and (numbers := _plain_numbers(chunk)) is not None:
                yield rows, numbers
            elif self.size:
                signs = np.empty(chunk.size, np.int8)
                _decode_cells(
                    chunk.ravel().tolist(), self.size, marks, mark_errors, rows.start, signs
                )
                yield rows, signs

    def _refuse_planes(self) -> None:
        """One observation has the shape of several games of two columns."""
        shape = self._table.shape
        if len(shape) != 3 or shape[2] != 2 or not 1 < len(self) * shape[1] <= CHUNK:
            return
        planes = self._table[:]
        if ((planes == 0) | (planes == 1)).all() and not (planes == 1).all(axis=2).any():
            raise ValueError(
                f"grids could be {len(self)} games of {shape[1]}x2, or the planes of one "
                f"observation. For an observation, {PLANES.format('[', ']')}; for games, pass k=2, "
                "or with another k, marks=(1, -1, 0)"
            )


PLANES = "pass {}planes[..., 0] - planes[..., 1]{}, with X's marks in plane 0"


def _advice(shape: tuple[int, ...]) -> str:
    match shape:
        case (_, _, _, 2):
            return f"; for observations, {PLANES.format('', '')}"
        case (_, cells) if cells > 1 and math.isqrt(cells - 1) ** 2 == cells - 1:
            return "; leave out a column that holds no cell, such as the class"
    return ""


def _plain_numbers(chunk: NDArray[Any]) -> NDArray[Any] | None:
    """The cells as integers, if that needs no look at each."""
    if chunk.dtype == bool:
        raise TypeError("grids holds bools, so name the coding with marks=(x, o, blank)")
    if chunk.dtype.kind in "iu" or not chunk.size:
        return integers(chunk, "grids")
    if chunk.dtype.kind == "f" and not np.isnan(chunk).any():
        return whole_numbers(chunk, nan=0)
    return None
