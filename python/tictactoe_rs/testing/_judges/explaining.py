"""How the failure of a judge is explained: whose fault it is, the smallest case, and what to do."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from ..._core import Board
from ..._errors import IllegalMoveError
from ..._presentation import shown
from .._calling import keywords, same
from .setups import Given, better_setup, with_a_new_object
from .trial import NOT_GIVEN, JudgeQuestion, Trial, is_blank
from .unreachable import why_unreachable

__tracebackhide__ = True

GAMES = {
    "A": "a game that X has won",
    "B": "a game that O has won",
    "Draw": "a drawn game",
    "Pending": "an unfinished game",
}
KEEPS_STATE = "It now fails on an input that it passed before: it keeps state between calls."


class JudgeError(AssertionError):
    """A judge was wrong: for this `argument` it should give `expected`, but it gave `got`.

    If it raised, `got` is the exception. If it takes several arguments, `argument` is their tuple.

    >>> try:
    ...     assert_judges(lambda moves: "Pending", 2)
    ... except JudgeError as error:
    ...     error.argument, error.expected, error.got
    ([[0, 0], [0, 1], [1, 0]], 'A', 'Pending')
    """

    def __init__(
        self, message: str, argument: Any = None, expected: object = None, got: object = None
    ) -> None:
        super().__init__(message)
        self.argument, self.expected, self.got = argument, expected, got


def failure(
    trial: Trial, given: Given, question: JudgeQuestion, got: object, passed: list[JudgeQuestion]
) -> JudgeError:
    """`passed` has some of the questions that it got right before."""
    name, headline = _name(trial), ""
    if not all(trial.is_right(earlier, trial.ask(earlier)) for earlier in [*passed, *passed]):
        advice = KEEPS_STATE
        if renewed := with_a_new_object(trial):
            headline = f"{name} is right, but it keeps state between calls"
            advice = f"Each game needs a new object, so pass its class:\n\n    {_call(renewed)}"
    else:
        question, got = _shrunk(trial, question, got)
        headline, advice = _advice(trial, given, question, got)
    calls, expected = trial.calls(question), trial.expected(question)
    should = f"it raises {shown.name(expected)}" if _is_error(expected) else shown.source(expected)
    came = (
        f"it raised {shown.exception(got)}" if isinstance(got, BaseException) else shown.value(got)
    )
    case = f"{_calls(trial, calls)}\n\n{_drawing(question)}\n\nExpected: {should}\nGot:      {came}"
    if headline:
        parts = [headline, advice, f"As it stands, the test asks:\n\n{case}"]
    else:
        parts = [f"{name} is wrong {_about(trial, question)}", f"{case}\n{advice}".rstrip()]
    argument = calls[-1][0] if len(calls[-1]) == 1 else tuple(calls[-1])
    return JudgeError("\n\n".join(parts), argument, expected, got)


def _advice(trial: Trial, given: Given, question: JudgeQuestion, got: object) -> tuple[str, str]:
    """A headline if the judge is not to blame, and what to do."""
    found = better_setup(trial, given, question)
    if found is None or _call(found.trial) == _call(trial):
        is_known = trial.is_true_or_false or any(same(got, word) for word in trial.words.values())
        is_known |= isinstance(got, BaseException) or not trial.meanings(question)
        return "", "" if is_known else "If that is its word for this, say so with results=."
    call, old = _call(found.trial), _keywords(trial)
    changes = ", ".join(it for it in _keywords(found.trial) if it not in old)
    if not found.passes:
        return (
            "",
            f"It seems to need another set-up, though it has a fault there too:\n\n    {call}",
        )
    if changes == "empty=False":
        return (
            "",
            f"It fails only on the empty board. To spare it that, pass empty=False:\n\n    {call}",
        )
    headline = f"{_name(trial)} is right, but the test is not set up for it"
    return headline, f"{f'Pass {changes}. ' * bool(changes)}The whole call is:\n\n    {call}"


def _name(trial: Trial) -> str:
    source, method = trial.judge.source, trial.judge.method
    call = f"{source.replace('()', '')}{f'.{method}' * bool(method)}()"
    return "the judge" if source == "judge" else call


def _about(trial: Trial, question: JudgeQuestion) -> str:
    board, side = question
    if not isinstance(board, Board):
        return f"on a position that no game reaches: {why_unreachable(board, trial.empty.k)}"
    game = "the empty board" if is_blank(board) else GAMES[board.result]
    return f"{f'about {side} ' * trial.is_by_side}on {game}"


def _calls(trial: Trial, calls: list[list[Any]]) -> str:
    """The arguments as code that makes them."""
    judge, lines = trial.judge, list[str]()
    function = judge.source
    if judge.method is not None:
        made = f"{judge.source}({trial.empty.rows if judge.needs_side else ''})"
        lines, function = ([f"game = {made}"], "game") if trial.hears_moves else ([], made)
        function += f".{judge.method}"
    lines += [f"{function}({', '.join(map(shown.source, arguments))})" for arguments in calls]
    return "\n".join(f"    {line}" for line in lines)


def _drawing(question: JudgeQuestion) -> str:
    grid = question.board.grid if isinstance(question.board, Board) else question.board
    return "\n".join("    " + "".join(cell or "." for cell in row) for row in grid)


def _call(trial: Trial) -> str:
    """The call of `assert_judges` that makes this trial."""
    return f"assert_judges({', '.join([trial.judge.source, *_keywords(trial)])})"


def _keywords(trial: Trial) -> list[str]:
    (rows, cols), k = trial.empty.size, trial.empty.k
    found: dict[str, object] = (
        {} if rows == cols == 3 else {"size": rows if rows == cols else (rows, cols)}
    )
    found |= {"k": k} if trial.empty._needs_k else {}
    found |= {"method": trial.judge.method} if trial.judge.needs_method else {}
    found |= keywords(trial.calling, default_takes="moves")
    found |= {} if trial.results is None else {"results": tuple(trial.results.values())}
    found |= {} if trial.illegal is NOT_GIVEN else {"illegal": trial.illegal}
    found |= {} if trial.asks_about_empty else {"empty": False}
    return [f"{name}={shown.source(value)}" for name, value in found.items()]


def _is_error(value: object) -> bool:
    return inspect.isclass(value) and issubclass(value, BaseException)


def _shrunk(trial: Trial, question: JudgeQuestion, got: object) -> tuple[JudgeQuestion, object]:
    """A failing game from which no moves can be left out."""
    while isinstance(question.board, Board):
        smaller = (it for board in _smaller(question.board) for it in trial.questions_about(board))
        answers = ((it, trial.ask(it)) for it in smaller)
        if (found := next((it for it in answers if not trial.is_right(*it)), None)) is None:
            break
        question, got = found
    return question, got


def _smaller(board: Board) -> Iterator[Board]:
    """The legal games with the last move, or two moves in a row, left out."""
    moves = board.moves
    for kept in chain([moves[:-1]], (moves[:at] + moves[at + 2 :] for at in range(len(moves) - 1))):
        if len(kept) < len(moves):
            with suppress(IllegalMoveError):
                yield Board.from_moves(kept, board.size, k=board.k)
