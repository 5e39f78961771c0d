"""Playing a bot against every reply."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import SupportsIndex

from .._core import Board, best_move, solve
from .._errors import IllegalMoveError
from .._types import Mark, Player, Size
from . import _reports

__tracebackhide__ = True

# Up to here every game is played. Beyond it there are too many, so each position is tried once.
EVERY_GAME_CELLS = 9


def assert_never_loses(
    player: Player, size: Size = 3, *, k: SupportsIndex | None = None, side: Mark | None = None
) -> None:
    """Fail if any opponent can beat `player`, as X and as O, or on the one `side` named.

    The AssertionError has the shortest lost game in `.moves`. It draws the board at the blunder
    and gives the moves that were right.
    """
    start, sides = _solvable(size, k), _sides(side)
    # An extra mark never hurts, so only the second player can be lost from the start.
    if "O" in sides and solve(start) == 1:
        while not start.is_over:
            start = _answered(player if start.turn == "O" else best_move, start)
        raise _reports.lost_by_force(start)
    for board, mark in _positions(player, start, sides):
        if board.winner not in (None, mark):
            raise _reports.lost(board, mark)


def assert_plays_perfectly(
    player: Player, size: Size = 3, *, k: SupportsIndex | None = None, side: Mark | None = None
) -> None:
    """Fail if a move of `player` ever lowers the value of its position, as X or O or on `side`.

    The AssertionError has the shortest way to a blunder, with the blunder, in `.moves`.
    """
    for board, mark in _positions(player, _solvable(size, k), _sides(side)):
        if board.turn != mark:
            before = board.copy()
            before.undo()
            value = solve(before)
            if value > -1 and -solve(board) < value:
                raise _reports.blundered(board)


def _solvable(size: Size, k: SupportsIndex | None) -> Board:
    """An empty board, or at once the solver's refusal of one that is too large."""
    board = Board(size, k=k)
    with suppress(TimeoutError):
        solve(board, timeout=0)
    return board


def _sides(side: Mark | None) -> list[Mark]:
    if side not in ("X", "O", None):
        raise ValueError(f'side must be "X", "O" or None, not {side!r}')
    return [side] if side else ["X", "O"]


def _positions(player: Player, start: Board, sides: list[Mark]) -> Iterator[tuple[Board, Mark]]:
    """The board after each move of each game, with the player's mark, shortest games first."""
    every_game = start.rows * start.cols <= EVERY_GAME_CELLS
    layer = [(start, mark) for mark in sides]
    while layer:
        seen, following = set(), []
        for board, mark in layer:
            for after in [_answered(player, board)] if board.turn == mark else _replies(board):
                yield after, mark
                key = (after.key(), mark)
                if not after.is_over and (every_game or key not in seen):
                    seen.add(key)
                    following.append((after, mark))
        layer = following


def _replies(board: Board) -> Iterator[Board]:
    for cell in board.legal_cells():
        after = board.copy()
        after.play(cell)
        yield after


def _answered(player: Player, board: Board) -> Board:
    after = board.copy()
    move = player(board.copy())
    try:
        after.play(move)
    except (IllegalMoveError, TypeError) as error:
        raise _reports.illegal(board, move, error) from None
    return after
