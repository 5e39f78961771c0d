"""What the page writes on the free cells."""

import time
from contextlib import suppress
from typing import Any

from .._core import Board, Engine, Solver
from .._types import RowCol

# For the solver, and then as long again for the engine.
SECONDS = 0.5
WORDS = {1: "win", 0: "draw", -1: "loss"}


def hints_for(board: Board) -> dict[str, Any]:
    """A word for each free cell, or past the solver's reach, for the engine's move."""
    try:
        hints, remark = _solved(board), ""
    except (TimeoutError, ValueError):  # too slow, or too large
        hints, remark = _suggested(board)
    cells = {str(row * board.cols + col): hint for (row, col), hint in hints.items()}
    return {"hints": cells, "remark": remark}


def _solved(board: Board) -> dict[RowCol, str]:
    solver, end = Solver(), time.monotonic() + SECONDS
    values = solver.move_values(board, timeout=SECONDS)
    hints = {move: WORDS[value] for move, value in values.items()}
    for move in (move for move, value in values.items() if value == 1):
        with suppress(TimeoutError):
            rest = solver.moves_to_end(board.after(move), timeout=max(0, end - time.monotonic()))
            hints[move] = f"win in {1 + rest // 2}"
    return hints


def _suggested(board: Board) -> tuple[dict[RowCol, str], str]:
    analysis = Engine(time=SECONDS).analyse(board)
    if analysis.value == 1 and analysis.ends_within:
        moves = (analysis.ends_within + 1) // 2
        remark = f"The engine has proved that {analysis.move} wins in {moves} at most."
        return {analysis.move: f"win in {moves}"}, remark
    return {analysis.move: "try"}, f"The engine suggests {analysis.move}."
