"""What the page writes on the free cells."""

import time
from contextlib import suppress
from typing import Any

from .._core import Analysis, Board, Engine, Solver, _cell_in_words
from .._types import RowCol

# For the solver, and then as long again for the engine.
SECONDS = 0.5
# On more cells the solver would seldom answer in that time.
SOLVER_CELLS = 64
WORDS = {1: "win", 0: "draw", -1: "loss"}
# The score of a loss that is likely but not proven, without its sign.
LOST = 0.999
RANKS = ["1st", "2nd", "3rd"]


def hints_for(board: Board) -> dict[str, Any]:
    """A word for each free cell, or past the solver's reach, for the engine's top moves."""
    is_small = board.rows * board.cols <= SOLVER_CELLS
    try:
        hints, remark = (_solved(board), "") if is_small else _suggested(board)
    except TimeoutError:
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
    top = Engine(time=SECONDS).top_moves(board, len(RANKS))
    hints = {each.move: _word(each, rank) for each, rank in zip(top, RANKS, strict=False)}
    # The others are shown for what they are, but a move that loses is no suggestion.
    best, sound = top[0], [each for each in top if each.score > -LOST] or top[:1]
    names = ", ".join(_cell_in_words(board, each.move) for each in sound)
    if best.ends_within is None:
        return hints, f"The engine suggests {names}."
    subject = _cell_in_words(board, best.move) if best.value == 1 else board.turn
    _, outlook, _ = best._row()
    return hints, f"The engine has proved that {subject} {outlook}."


def _word(analysis: Analysis, rank: str) -> str:
    if analysis.value == 1 and analysis.ends_within:
        return f"win in {(analysis.ends_within + 1) // 2}"
    return rank if analysis.value is None else WORDS[analysis.value]
