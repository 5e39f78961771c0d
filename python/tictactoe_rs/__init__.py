"""Tic-tac-toe and its m,n,k relatives, with the rules in Rust.

>>> tictactoe([[0, 0], [2, 0], [1, 1], [2, 1], [2, 2]])
'A'
"""

from ._core import (
    Analysis,
    Board,
    Engine,
    Solver,
    best_move,
    move_values,
    moves_to_end,
    positions,
    solve,
    tictactoe,
)
from ._core import __version__ as __version__
from ._errors import IllegalMoveError, InvalidPositionError

__all__ = [
    "Analysis",
    "Board",
    "Engine",
    "IllegalMoveError",
    "InvalidPositionError",
    "Solver",
    "best_move",
    "move_values",
    "moves_to_end",
    "positions",
    "solve",
    "tictactoe",
]
