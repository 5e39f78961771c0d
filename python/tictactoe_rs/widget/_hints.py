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
# From this score on, without its sign, a move all but loses.
LOST = 0.9
# A suggestion keeps at least this share of the best move's chances.
KEPT = 0.7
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
    best = top[0]
    sound = [best, *(each for each in top[1:] if _is_nearly_as_good(each, best))]
    # A proven result is shown for what it is, but a poor move gets no rank.
    hints = {each.move: _word(each, "") for each in top if each.value is not None}
    hints |= {each.move: _word(each, rank) for each, rank in zip(sound, RANKS, strict=False)}
    names = ", ".join(_cell_in_words(board, each.move) for each in sound)
    if best.value is None and best.score <= -LOST:
        return hints, f"The engine expects {board.turn} to lose, and would try {names}."
    if best.ends_within is None:
        return hints, f"The engine suggests {names}."
    subject = _cell_in_words(board, best.move) if best.value == 1 else board.turn
    _, outlook, _ = best._row()
    return hints, f"The engine has proved that {subject} {outlook}."


def _is_nearly_as_good(other: Analysis, best: Analysis) -> bool:
    return other.score > -LOST and 1 + other.score >= KEPT * (1 + best.score)


def _word(analysis: Analysis, rank: str) -> str:
    if analysis.value == 1 and analysis.ends_within:
        return f"win in {(analysis.ends_within + 1) // 2}"
    return rank if analysis.value is None else WORDS[analysis.value]
