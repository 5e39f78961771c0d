"""A board for the terminal."""

from collections.abc import Callable

from .._core import Board
from .._types import RowCol
from ._streams import in_colour

COLOURS = {"X": "1;34", "O": "1;33", None: "2"}
REVERSED = ";7"


def drawing(board: Board) -> str:
    """The last move is in (round) brackets and the winning line in [square] ones.

    ```text
       a  b  c
    3 [X] O  .  3
    2  . [X] O  2
    1  .  . [X] 1
       a  b  c
    ```
    """

    def text(cell: RowCol, wins: bool) -> str:
        left, right = "[]" if wins else "()" if cell == board.last_move else "  "
        return f"{left}{board[cell] or '.'}{right}"

    return _grid(board, text, width=3)


def numbered(board: Board) -> str:
    """Each mark has the number of its move, and those of the winning line a star.

    ```text
       a  b  c
    3 *X1 O2 .  3
    2  . *X3 O4 2
    1  .  . *X5 1
       a  b  c
    ```
    """
    numbers = {move: number for number, move in enumerate(board.moves, 1)}
    digits = len(f"{len(numbers)}")

    def text(cell: RowCol, wins: bool) -> str:
        star = "*" if wins else " "
        return f"{star}{board[cell] or '.'}{numbers.get(cell, ''):<{digits}}"

    return _grid(board, text, width=2 + digits)


def _grid(board: Board, text: Callable[[RowCol, bool], str], width: int) -> str:
    """The `text` of each cell has the same `width`, with its mark in second place."""
    (rows, cols), line, is_coloured = board._axes, {*board._winning_cells}, in_colour()

    def cell(row: int, col: int) -> str:
        wins = (row, col) in line
        plain, colour = text((row, col), wins), COLOURS[board[row, col]]
        if wins:
            colour += REVERSED
        return f"\x1b[{colour}m{plain}\x1b[0m" if is_coloured else plain

    margin = max(map(len, rows))
    edge = (" " * (margin + 1) + "".join(f"{label:^3}".ljust(width) for label in cols)).rstrip()
    body = (
        f"{label:>{margin}} {''.join(cell(row, col) for col in range(board.cols))} {label}"
        for row, label in enumerate(rows)
    )
    return "\n".join([edge, *body, edge])
