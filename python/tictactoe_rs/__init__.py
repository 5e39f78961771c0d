"""Tic-tac-toe and its m,n,k relatives, with the rules in Rust.

>>> tictactoe([[0, 0], [2, 0], [1, 1], [2, 1], [2, 2]])
'A'
"""

from ._core import (
    Analysis,
    Board,
    Engine,
    Proof,
    Solver,
    best_move,
    move_values,
    moves_to_end,
    positions,
    prove,
    solve,
    tictactoe,
)
from ._core import __version__ as __version__
from ._errors import IllegalMoveError, InvalidPositionError, ProofError

# These are imported on demand, as `typing` alone would double the time to import the package.
_ON_DEMAND = dict.fromkeys(["Level", "Mark", "Move", "Player", "Result"], "_types")
_ON_DEMAND |= dict.fromkeys(["MoveReview", "Review"], "_review")
_ON_DEMAND["read_games"] = "_records"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._records import read_games
    from ._review import MoveReview, Review
    from ._types import Level, Mark, Move, Player, Result
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_DEMAND:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(f".{_ON_DEMAND[name]}", __name__), name)


__all__ = [
    "Analysis",
    "Board",
    "Engine",
    "IllegalMoveError",
    "InvalidPositionError",
    "Level",
    "Mark",
    "Move",
    "MoveReview",
    "Player",
    "Proof",
    "ProofError",
    "Result",
    "Review",
    "Solver",
    "best_move",
    "move_values",
    "moves_to_end",
    "positions",
    "prove",
    "read_games",
    "solve",
    "tictactoe",
]
