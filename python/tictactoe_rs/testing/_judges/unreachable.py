"""Positions that no game reaches, to try a validator on. `Board.from_position` says which."""

from collections.abc import Iterator
from itertools import product

from ..._core import Board
from ..._errors import InvalidPositionError
from ..._types import Mark, RowCol
from .._calling import Grid
from .cases import EXHAUSTIVE_CELLS, MARKS, cases

# How many of the legal cases of a large board are spoilt, in each of several ways.
SPOILT = 300


def unreachable(empty: Board) -> list[Grid]:
    """Every unreachable grid of a small board, or else a fixed set, fewest marks first."""
    is_small = empty.rows * empty.cols <= EXHAUSTIVE_CELLS
    grids = {str(grid): grid for grid in (_all(empty) if is_small else _spoilt(empty))}
    refused = (grid for grid in grids.values() if why_unreachable(grid, empty.k))
    return sorted(refused, key=lambda grid: -sum(row.count(None) for row in grid))


def why_unreachable(grid: Grid, k: int) -> str | None:
    try:
        Board.from_position(grid, (len(grid), len(grid[0])), k=k, marks=("X", "O", None))
    except InvalidPositionError as error:
        return error._flaw
    return None


def _all(empty: Board) -> Iterator[Grid]:
    contents: list[Mark | None] = [None, "X", "O"]
    for rows in product(product(contents, repeat=empty.cols), repeat=empty.rows):
        yield list(map(list, rows))


def _spoilt(empty: Board) -> Iterator[Grid]:
    """Wrong counts, play after a win, and a second line of either side."""
    boards, lines = list(cases(empty, "positions")), list(empty.lines())
    for number, board in enumerate(boards[:: 1 + len(boards) // SPOILT]):
        free = [move for move in empty.legal_moves() if board[move] is None]
        turn, waiting = board.turn, MARKS[board.turn == "X"]
        yield _with(board, {waiting: free[:1]})
        yield _with(board, {turn: free[:2]})
        if board.winner is None:
            continue
        yield _with(board, {turn: free[-1:]})
        turned = lines[number % len(lines) :] + lines
        line = next((line for line in turned if all(board[cell] is None for cell in line)), ())
        # The other side gets as many marks, so that only the line is wrong.
        rest = [move for move in free if move not in line][::2][: len(line)]
        yield _with(board, {turn: [*line], waiting: rest})
        yield _with(board, {waiting: [*line], turn: rest})


def _with(board: Board, marks: dict[Mark, list[RowCol]]) -> Grid:
    grid = board.grid
    for mark, cells in marks.items():
        for row, col in cells:
            grid[row][col] = mark
    return grid
