"""From a table of positions to the numbers that Rust reads."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import Table, whole_numbers


class Grids:
    """`[n, rows, cols]` or, if square, `[n, cells]`. An empty list has no `size`."""

    def __init__(self, grids: Any) -> None:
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
                raise ValueError(f"grids must have shape {expected}, not {list(shape)}")

    def __len__(self) -> int:
        return self._table.shape[0]

    def chunks(self) -> Iterator[tuple[slice, NDArray[Any]]]:
        return ((rows, whole_numbers(chunk, "grids")) for rows, chunk in self._table.chunks())
