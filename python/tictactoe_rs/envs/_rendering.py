"""A board as text or as pixels, with nothing but NumPy."""

import numpy as np
from numpy.typing import NDArray

from .._core import Board

# As in the pictures of `Board.to_svg`.
PAPER, TILE, WHITE = (255, 255, 255), (234, 235, 237), (255, 255, 255)
COLOURS = {"X": (47, 127, 224), "O": (217, 105, 15)}

Frame = str | NDArray[np.uint8] | None


def render(board: Board, mode: str | None, height: int = 384) -> Frame:
    if mode == "human":
        print(board, end="\n\n")
    if mode == "rgb_array":
        return pixels(board, height)
    return str(board) if mode == "ansi" else None


def pixels(board: Board, longer_side: int) -> NDArray[np.uint8]:
    """`[height, width, 3]`, whose longer side is as asked if that gives each cell a pixel."""
    unit = max(1, longer_side // max(board.size))
    # A tile for a blank, and one for each mark, plain and on the winning line.
    tiles = np.array(
        [_tile(unit, mark, wins) for wins in (False, True) for mark in (None, "X", "O")]
    )
    kinds = np.asarray(board) % 3
    for cell in board._winning_cells:
        kinds[cell] += 3
    image = tiles[kinds].swapaxes(1, 2).reshape(board.rows * unit, board.cols * unit, 3)
    spare = max(0, longer_side - unit * max(board.size))
    margin = (spare // 2, spare - spare // 2)
    return np.pad(image, [margin, margin, (0, 0)], constant_values=PAPER[0]).astype(np.uint8)


def _tile(unit: int, mark: str | None, wins: bool) -> NDArray[np.uint8]:
    """Each shape is given by the distance to its edge, in cells, which also smooths that edge."""
    y, x = abs((np.mgrid[:unit, :unit] + 0.5) / unit - 0.5)
    tile = np.hypot(np.maximum(x - 0.36, 0), np.maximum(y - 0.36, 0)) - 0.11
    layers = [(tile, COLOURS[mark] if mark and wins else TILE)]
    if mark:
        along = np.minimum((x + y) / 2, 0.21)
        stroke = np.hypot(x - along, y - along) if mark == "X" else abs(np.hypot(x, y) - 0.24)
        layers.append((stroke - 0.05, WHITE if wins else COLOURS[mark]))
    image = np.full((unit, unit, 3), PAPER, float)
    for distance, colour in layers:
        image += np.clip(0.5 - distance * unit, 0, 1)[..., None] * (np.array(colour) - image)
    return image.round().astype(np.uint8)
