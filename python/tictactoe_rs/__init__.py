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

_ALIASES = ("Mark", "Move", "Player", "Result")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._types import Mark, Move, Player, Result
else:
    # On demand, as importing `typing` would double the time to import the package.
    def __getattr__(name: str) -> object:
        if name not in _ALIASES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _types

        return getattr(_types, name)


__all__ = [
    "Analysis",
    "Board",
    "Engine",
    "IllegalMoveError",
    "InvalidPositionError",
    "Mark",
    "Move",
    "Player",
    "Result",
    "Solver",
    "best_move",
    "move_values",
    "moves_to_end",
    "positions",
    "solve",
    "tictactoe",
]
