"""Testing a function that judges games."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex

from ..._core import Board
from ..._presentation import shown
from ..._types import Size
from .._calling import Calling, Takes
from .explaining import failure
from .setups import Given
from .trial import NOT_GIVEN, RESULTS, Judge, JudgeQuestion, Trial

__tracebackhide__ = True

MAX_CELLS = 19 * 19
# How many of the last right answers are asked for again after a wrong one, to see if state is kept.
REMEMBERED = 50


def assert_judges(
    judge: Callable[..., Any],
    size: Size = 3,
    *,
    k: SupportsIndex | None = None,
    takes: Takes | None = None,
    marks: Sequence[object] | None = None,
    results: Sequence[object] | None = None,
    method: str | None = None,
    illegal: object = NOT_GIVEN,
    empty: bool = True,
) -> None:
    """Fail unless `judge` gives the right result for legal games, on up to 19x19.

    `takes` has a word for each of its arguments: "moves" as `[row, col]` lists, which is the
    default; the board as "rows", "flat", "array" or "strings"; the last move's "row", "col" or
    "cell"; or a "mark". Cells hold the `marks` of X, O and a blank, by default ("X", "O", None).

    `results` is what it returns for a win of X, a win of O, a draw and an unfinished game. The
    default is ("A", "B", "Draw", "Pending"), or true and false if it takes a mark or a move.

    A class gets a new object for each game, whose `method` judges. `illegal` is what it returns or
    raises for a position that play cannot reach. `empty=False` spares it the empty board.

    Up to 9 cells everything is tried, and beyond that a fixed set of games.

    >>> assert_judges(lambda moves: tictactoe(moves, 5, k=4), 5, k=4)
    """
    if results is not None and len(results) != len(RESULTS):
        rule = "results must be four values (X wins, O wins, draw, unfinished)"
        raise ValueError(f"{rule}, not {shown.value(results)}")
    words = None if results is None else dict(zip(RESULTS, results, strict=True))
    calling = Calling.of("moves" if takes is None else takes, marks)
    trial = Trial(Judge.of(judge, method), Board(size, k=k), calling, words, illegal, bool(empty))
    if trial.empty.rows * trial.empty.cols > MAX_CELLS:
        raise ValueError(f"assert_judges takes up to {MAX_CELLS} cells, as on 19x19, not {size}")
    if fault := trial.fault():
        raise ValueError(fault)
    passed = deque[JudgeQuestion](maxlen=REMEMBERED)
    for question in trial.questions():
        if not trial.is_right(question, got := trial.ask(question)):
            given = Given(takes is not None, marks is not None, k is not None)
            error = failure(trial, given, question, got, [*passed])
            raise error from (error.got if isinstance(error.got, BaseException) else None)
        passed.append(question)
