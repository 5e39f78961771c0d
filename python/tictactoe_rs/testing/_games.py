"""Every game, to check a judge with."""

from collections.abc import Iterator
from typing import SupportsIndex

from .._core import Board
from .._types import Result, RowCol, Size


def all_games(
    size: Size = 3, *, k: SupportsIndex | None = None, unfinished: bool = False
) -> Iterator[tuple[list[RowCol], Result]]:
    """Iterate over `(moves, result)` for every finished game: 255,168 on 3x3.

    With `unfinished`, every other game comes too, as "Pending", from the empty one on.

    >>> list(all_games((1, 2), k=2, unfinished=True))[:3]
    [([], 'Pending'), ([(0, 0)], 'Pending'), ([(0, 0), (0, 1)], 'Draw')]
    """
    walk = _walk(Board(size, k=k))
    return ((board.moves, board.result) for board in walk if unfinished or board.is_over)


def _walk(board: Board) -> Iterator[Board]:
    """The one board, as it stands at each point of each game."""
    # A stack and not recursion, as a game may be longer than the recursion limit. `free` runs
    # from the highest cell down, and `played` has each move with where it stood in `free`.
    free, played = board.legal_cells()[::-1], list[tuple[int, int]]()
    at = len(free) - 1
    yield board
    while at >= 0 or played:
        if at >= 0:
            played.append((at, cell := free.pop(at)))
            at = len(free) - 1 if board.play(cell) == "Pending" else -1
            yield board
        else:
            at, cell = played.pop()
            free.insert(at, cell)
            board.undo()
            at -= 1
