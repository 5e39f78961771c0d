"""Games that Hypothesis draws."""

from __future__ import annotations

import random
from bisect import bisect_left
from typing import TYPE_CHECKING, SupportsIndex

from .._core import Board
from .._extras import require
from .._types import RowCol, Size

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy

# Hypothesis refuses examples of thousands of draws, so any further moves come from one seed.
DRAWN_MOVES = 64


def games(
    size: Size = 3, *, k: SupportsIndex | None = None, finished: bool | None = None
) -> SearchStrategy[list[RowCol]]:
    """A Hypothesis strategy of legal move lists, which shrinks toward short games.

    `finished` asks for only games that are over, or only those that are not.

    >>> from hypothesis import find
    >>> find(games(), lambda moves: len(moves) > 1)
    [(0, 0), (0, 1)]
    """
    require("hypothesis", "games() and boards()", install="hypothesis")
    from hypothesis.strategies import composite, integers

    empty = Board(size, k=k)
    cells = empty.rows * empty.cols

    @composite
    def game(draw: DrawFn) -> list[RowCol]:
        board, free, rng = empty.copy(), empty.legal_cells(), None
        for ply in range(cells if finished else draw(integers(0, cells))):
            if ply == DRAWN_MOVES:
                rng = random.Random(draw(integers(0, 2**32)))
            # A draw names a cell, and not a place among the free ones, so that it means the same
            # when an earlier move is shrunk away. A taken cell stands for the next free one.
            at = (
                rng.randrange(len(free)) if rng else bisect_left(free, draw(integers(0, cells - 1)))
            )
            if board.play(free.pop(at % len(free))) != "Pending":
                break
        if board.is_over and finished is not None and not finished:
            board.undo()
        return board.moves

    return game()


def boards(
    size: Size = 3, *, k: SupportsIndex | None = None, finished: bool | None = None
) -> SearchStrategy[Board]:
    """A Hypothesis strategy of Boards. A failing example prints with its history. See `games`.

    >>> from hypothesis import find
    >>> find(boards(), lambda board: board.turn == "O").moves
    [(0, 0)]
    """
    return games(size, k=k, finished=finished).map(lambda moves: Board.from_moves(moves, size, k=k))
