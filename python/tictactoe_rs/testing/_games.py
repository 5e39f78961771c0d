"""Games to test with: all of them, or those that Hypothesis draws."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, SupportsIndex

from .._core import Board
from .._extras import require
from .._types import Result, RowCol, Size

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy


def all_games(
    size: Size = 3, *, k: SupportsIndex | None = None
) -> Iterator[tuple[list[RowCol], Result]]:
    """Iterate over `(moves, result)` for every finished game: 255,168 on 3x3."""
    return _finished_games(Board(size, k=k))


def _finished_games(board: Board) -> Iterator[tuple[list[RowCol], Result]]:
    # A stack and not recursion, as a game may be longer than the recursion limit. `free` runs
    # from the highest cell down, and `played` has where each move stood in it.
    free, played = board.legal_cells()[::-1], list[tuple[int, int]]()
    at = len(free) - 1
    while at >= 0 or played:
        if at < 0:
            at, cell = played.pop()
            free.insert(at, cell)
            board.undo()
            at -= 1
            continue
        played.append((at, cell := free.pop(at)))
        if board.play(cell) == "Pending":
            at = len(free) - 1
        else:
            yield board.moves, board.result
            at = -1


def games(
    size: Size = 3, *, k: SupportsIndex | None = None, finished: bool | None = None
) -> SearchStrategy[list[RowCol]]:
    """A Hypothesis strategy of legal move lists, which shrinks toward short games.

    `finished` asks for only games that are over, or only those that are not.
    """
    return boards(size, k=k, finished=finished).map(lambda board: board.moves)


def boards(
    size: Size = 3, *, k: SupportsIndex | None = None, finished: bool | None = None
) -> SearchStrategy[Board]:
    """A Hypothesis strategy of Boards with their history. See `games`."""
    require("hypothesis", "games() and boards()", install="hypothesis")
    from hypothesis import strategies

    empty = Board(size, k=k)

    @strategies.composite
    def board(draw: DrawFn) -> Board:
        board, free = empty.copy(), empty.legal_cells()
        length = len(free) if finished else draw(strategies.integers(0, len(free)))
        for _ in range(length):
            if board.play(free.pop(draw(strategies.integers(0, len(free) - 1)))) != "Pending":
                break
        if board.is_over and finished is not None and not finished:
            board.undo()
        return board

    return board()
