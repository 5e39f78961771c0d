"""What every environment checks and offers alike."""

from typing import Any, SupportsIndex, get_args

import numpy as np
from gymnasium import spaces

from .._arguments import sides
from .._core import Board
from .._types import Level, Mark, Player, Size

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 2}


def planes(board: Board) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (*board.size, 2), np.int8)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise ValueError(f'render_mode must be "ansi", "rgb_array", "human" or None, not {mode!r}')
    return mode


def empty_board(
    size: Size, k: SupportsIndex | None, opponent: Level | Player, side: Mark | None
) -> Board:
    """The board of an agent's games against `opponent`, if those can be played."""
    if not callable(opponent) and opponent not in get_args(Level):
        levels = ", ".join(f'"{level}"' for level in get_args(Level))
        raise ValueError(f"opponent must be {levels} or a function, not {opponent!r}")
    board = Board(size, k=k)
    if "O" in sides(side) and board.k == 1:
        raise ValueError('with k=1 the game is over before O can move: pass side="X"')
    return board
