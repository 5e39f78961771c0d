"""Testing a function that judges games."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex

from ..._arguments import seconds
from ..._core import Board
from ..._presentation import shown
from ..._types import Size
from .._calling import Calling, Takes
from .._harness import Halted, Harness
from .._setups import Given
from .explaining import failure, first_mistake, halted
from .judge import Judge
from .trial import NOT_GIVEN, RESULTS, Question, Trial

__tracebackhide__ = True

MAX_CELLS = 19 * 19


def assert_judges(
    judge: Callable[..., Any],
    size: Size = 3,
    *,
    k: SupportsIndex | None = None,
    takes: Takes | None = None,
    marks: Sequence[object] | None = None,
    origin: SupportsIndex | None = None,
    results: Sequence[object] | None = None,
    method: str | None = None,
    illegal: object = NOT_GIVEN,
    empty: bool = True,
    timeout: float | None = None,
) -> None:
    """Fail unless `judge` gives the right result for legal games, on up to 19x19.

    `takes` has a word for each of its arguments: "moves" as `[row, col]` lists, which is the
    default; the board as "rows", "flat", "padded", "dict", "array" or "strings"; the last move's
    "row", "col" or "cell"; or a "mark". Cells hold the `marks` of X, O and a blank, by default
    ("X", "O", None). Rows, columns and cells count from the `origin`, which is 0 or 1.

    `results` is what it returns for a win of X, a win of O, a draw and an unfinished game. The
    default is ("A", "B", "Draw", "Pending"), or true and false if it takes a mark or a move.

    A class gets a new object for each game, whose `method` judges. `illegal` is what it returns or
    raises for a position that play cannot reach. `empty=False` spares it the empty board.

    `timeout` is the seconds for one call. Up to 9 cells everything is tried, and beyond that a
    fixed set of games.

    >>> assert_judges(lambda moves: tictactoe(moves, 5, k=4), 5, k=4)
    """
    if results is not None and len(results) != len(RESULTS):
        rule = "results must be four values (X wins, O wins, draw, unfinished)"
        raise ValueError(f"{rule}, not {shown.value(results)}")
    words = None if results is None else dict(zip(RESULTS, results, strict=True))
    calling = Calling.of("moves" if takes is None else takes, marks, origin or 0)
    trial = Trial(Judge.of(judge, method), Board(size, k=k), calling, words, illegal, bool(empty))
    if trial.empty.rows * trial.empty.cols > MAX_CELLS:
        raise ValueError(f"assert_judges takes up to {MAX_CELLS} cells, as on 19x19, not {size}")
    if fault := trial.fault():
        raise ValueError(fault)
    harness = Harness[Question](seconds(timeout, "timeout"))
    try:
        mistake = harness.run(lambda: first_mistake(harness, trial, trial.questions()))
        if mistake is None:
            return
        given = Given(takes is not None, marks is not None, origin is not None)
        error = failure(harness, trial, given, k is not None, mistake)
    except Halted as halt:
        raise halted(trial, halt) from None
    raise error from (error.got if isinstance(error.got, BaseException) else None)
