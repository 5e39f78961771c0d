"""Judging and making many games in one call."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._arguments import count
from .._core import Board
from .._types import Moves, Size, SupportsArray
from ._arrays import Table, integers, whole_numbers
from ._options import marks_errors, thread_count


def judge(
    games: SupportsArray | Iterable[Moves],
    size: Size = 3,
    *,
    k: SupportsIndex | None = None,
    strict: bool = True,
    errors: Literal["raise", "mark"] = "raise",
    threads: SupportsIndex | None = None,
) -> NDArray[np.int8]:
    """The result code of each game. Every move is checked, as by `tictactoe`.

    `games` is integers `[n, length]` of cell numbers or `[n, length, 2]` of pairs, with short
    games padded with -1, or a list of move lists. Whole floats count too, with NaN or pandas's NA
    as padding. The first illegal game raises
    IllegalMoveError with its number in `.game`, unless `errors="mark"` gives it the code
    ILLEGAL. `threads=None` uses all cores where that pays.

    >>> judge(np.array([[0, 3, 1, 4, 2], [4, 0, -1, -1, -1]]))
    array([1, 0], dtype=int8)
    """
    like, mark_errors, threads = Board(size, k=k), marks_errors(errors), thread_count(threads)
    if not hasattr(games, "__array__"):
        listed: NDArray[np.int8] = _core._judge_lists(like, games, strict, mark_errors, 0)
        return listed
    table = Table(games)
    shape = table.shape
    if (
        not shape
        or shape[2:] not in ((), (2,))
        or (len(shape) == 1 and shape[0] and table[:1].dtype != object)
    ):
        raise ValueError(f"games must have shape [n, length] or [n, length, 2], not {list(shape)}")
    codes = np.empty(shape[0], np.int8)
    for rows, chunk in table.chunks():
        numbers = whole_numbers(chunk, nan=-1) if chunk.dtype.kind == "f" else chunk
        if numbers is None or numbers.dtype == object:
            codes[rows] = _core._judge_lists(like, chunk.tolist(), strict, mark_errors, rows.start)
            continue
        bad = _core._judge_array(like, integers(numbers, "games"), strict, threads, codes[rows])
        if bad is not None and not mark_errors:
            # The fast path only flags a game. Replaying it raises the error that says why.
            _core._judge_lists(like, [numbers[bad].tolist()], strict, False, rows.start + bad)
            raise RuntimeError("games changed while it was being judged")
    return codes


def random_games(
    n: SupportsIndex,
    size: Size = 3,
    *,
    k: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
) -> NDArray[np.signedinteger[Any]]:
    """`n` games of uniform random play to the end, as `[n, cells]` cell numbers padded with -1.

    The type is the smallest signed one that fits. A seed gives the same games on every machine,
    and a larger `n` only adds more. `Board.from_moves(row, strict=False)` replays one.

    >>> random_games(1, seed=7)
    array([[3, 0, 1, 7, 6, 4, 8, 2, 5]], dtype=int8)
    """
    like = Board(size, k=k)
    cells = like.rows * like.cols
    entropy = None if seed is None else count(seed, "seed", most=math.inf)
    state = int(np.random.SeedSequence(entropy).generate_state(1, np.uint64)[0])
    games = np.empty((count(n, "n"), cells), np.min_scalar_type(-cells))
    _core._random_games(like, state, games)
    return games
