"""Many games at once, as NumPy arrays.

Results are int8 codes, which are indexes into `RESULTS`.
"""

from .._extras import require as _require

_require("numpy", "tictactoe_rs.batch", install="tictactoe-rs[batch]")

from ._boards import BoardBatch
from ._codes import DRAW, ILLEGAL, PENDING, RESULTS, A, B
from ._games import judge, random_games
from ._positions import judge_positions, positions, symmetries

__all__ = [
    "DRAW",
    "ILLEGAL",
    "PENDING",
    "RESULTS",
    "A",
    "B",
    "BoardBatch",
    "judge",
    "judge_positions",
    "positions",
    "random_games",
    "symmetries",
]
