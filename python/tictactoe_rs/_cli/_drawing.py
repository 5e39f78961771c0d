"""A board for the terminal."""

from .._core import Board
from .._pictures import is_named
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
    named, line, is_coloured = is_named(board), board.winning_line or (), in_colour()

    def cell(row: int, col: int) -> str:
        mark, wins = board[row, col], (row, col) in line
        left, right = "[]" if wins else "()" if (row, col) == board.last_move else "  "
        text = f"{left}{mark or '.'}{right}"
        return f"\x1b[{COLOURS[mark]}{REVERSED * wins}m{text}\x1b[0m" if is_coloured else text

    cols = [board.cell_name(0, col)[0] if named else f"{col}" for col in range(board.cols)]
    rows = [board.cell_name(row, 0)[1:] if named else f"{row}" for row in range(board.rows)]
    width = max(map(len, rows))
    edge = (" " * (width + 1) + "".join(f"{label:^3}" for label in cols)).rstrip()
    body = (
        f"{label:>{width}} {''.join(cell(row, col) for col in range(board.cols))} {label}"
        for row, label in enumerate(rows)
    )
    return "\n".join([edge, *body, edge])
