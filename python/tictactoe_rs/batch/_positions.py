"""Many positions as arrays of cells."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._core import Board
from .._types import Mark, Size
from ._boards import BoardBatch
from ._codes import RESULTS
from ._grids import MIXED, Grids, are_boards, as_listed
from ._options import marks_errors, thread_count


def judge_positions(
    grids: ArrayLike | Iterable[Board],
    *,
    k: SupportsIndex | None = None,
    first: Mark | None = None,
    marks: Sequence[object] | None = None,
    errors: Literal["raise", "mark"] = "raise",
    threads: SupportsIndex | None = None,
) -> NDArray[np.int8]:
    """The result code of each position.

    `grids` is `[n, rows, cols]` or, if square, `[n, cells]`. Its cells, and `marks`, are as for
    `Board.from_position`: letters, or 1 for X, -1 or 2 for O and 0 for a blank. `first` is "X" by
    default. Boards, or a BoardBatch, keep their own `k` and `first`.

    The first that play cannot reach raises InvalidPositionError with its number in
    `.game`, unless `errors="mark"` gives it the code ILLEGAL.

    >>> judge_positions([[1, 1, 1, -1, -1, 0, 0, 0, 0]])
    array([1], dtype=int8)
    """
    mark_errors, threads = marks_errors(errors), thread_count(threads)
    if isinstance(grids, BoardBatch):
        for board in islice(grids, 1):
            board._refuse_other_settings(None, k, first, marks)
        return grids.results()
    listed = as_listed(grids)
    if are_boards(listed):
        for board in listed:
            if not isinstance(board, Board):
                raise TypeError(MIXED)
            board._refuse_other_settings(None, k, first, marks)
        return np.array([RESULTS.index(board.result) for board in listed], np.int8)
    given = Grids(listed, k, marks)
    codes = np.empty(len(given), np.int8)
    if given.size:
        like = Board(given.size, k=k, first="X" if first is None else first)
        for rows, numbers in given.chunks(marks, mark_errors):
            _core._judge_grids(like, numbers, mark_errors, rows.start, threads, codes[rows])
    return codes


def positions(
    size: Size = 3, *, k: SupportsIndex | None = None, canonical: bool = False
) -> NDArray[np.int8]:
    """`[n, rows, cols]`: the positions of `tictactoe_rs.positions`, in its order.

    X is 1, O is -1 and a blank is 0. The board may have up to 16 cells.

    >>> positions().shape, positions(canonical=True).shape
    ((5478, 3, 3), (765, 3, 3))
    """
    like = Board(size, k=k)
    signs: NDArray[np.int8] = _core._position_grids(like, canonical)
    return signs.reshape(-1, *like.size)


def symmetries(size: Size = 3) -> NDArray[np.intp]:
    """`[s, cells]`: the eight symmetries of a square or four of an oblong, the identity first.

    For each `row` of it, `flat[:, row]` is an image of flat boards, or of policies.

    >>> symmetries(2)[:3].tolist()
    [[0, 1, 2, 3], [2, 3, 0, 1], [1, 0, 3, 2]]
    """
    rows, cols = Board(size, k=1).size
    sources: NDArray[np.intp] = _core._symmetries((rows, cols))
    return sources.reshape(-1, rows * cols)
