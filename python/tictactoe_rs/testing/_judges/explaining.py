"""How the failure of a judge is explained: whose fault it is, the smallest case, and what to do."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from ..._core import Board
from ..._errors import IllegalMoveError
from ..._presentation import shown
from .. import _setups
from .._calling import same
from .._harness import Crash, Halted, Harness, printed
from .._setups import Given
from .setups import JudgeSearch, with_a_new_object
from .trial import Question, Trial, is_an_error_class
from .unreachable import why_unreachable

__tracebackhide__ = True

# How many of the last right answers are asked for again after a wrong one, to see if state is kept.
REMEMBERED = 50

GAMES = {
    "A": "a game that X has won",
    "B": "a game that O has won",
    "Draw": "a drawn game",
    "Pending": "an unfinished game",
}
KEEPS_STATE = "It now fails on an input that it passed before: it keeps state between calls."
FREE_STYLE = (
    "It is wrong only where a line is longer than {k}. This package plays free-style, in which\n"
    "such a line wins too."
)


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


class Mistake(NamedTuple):
    """A question, the wrong answer to it, and what the judge printed meanwhile."""

    question: Question
    got: object
    output: str
    # The last questions before it, which it got right.
    passed: list[Question]


class Advice(NamedTuple):
    """What to do. If it `excuses` the judge it leads the message, and otherwise it ends it."""

    text: str = ""
    excuses: bool = False


def first_mistake(
    harness: Harness[Question], trial: Trial, questions: Iterable[Question]
) -> Mistake | None:
    passed = deque[Question](maxlen=REMEMBERED)
    for question in questions:
        if not trial.is_right(question, got := trial.ask(harness, question)):
            return Mistake(question, got, harness.output, [*passed])
        passed.append(question)
    return None


def halted(trial: Trial, halt: Halted) -> JudgeError:
    """The judge took too long, or asked for input."""
    headline = f"{trial.judge.name} {halt.error} {_about(trial, halt.subject)}"
    parts = [headline, _case(trial, halt.subject), halt.details]
    return _error(trial, halt.subject, halt.error, parts)


def failure(
    harness: Harness[Question],
    trial: Trial,
    given: Given,
    is_k_given: bool,
    mistake: Mistake,
) -> JudgeError:
    if harness.run(lambda: first_mistake(harness, trial, 2 * mistake.passed)):
        advice = _about_state(harness, trial)
    else:
        mistake = harness.run(lambda: _shrunk(harness, trial, mistake))
        search = JudgeSearch(trial, given, is_k_given, mistake.question, harness.timeout)
        advice = _about_setup(trial, search) or _about_mistake(harness, trial, mistake)

    question, got = mistake.question, mistake.got
    expected = trial.expected(question)
    should = f"it raises {shown.name(expected)}" if is_an_error_class(expected) else None
    came = f"it raised {shown.exception(got.error)}" if isinstance(got, Crash) else None
    answers = f"Expected: {should or shown.source(expected)}\nGot:      {came or shown.value(got)}"
    case = [_case(trial, question), answers, printed(mistake.output)]
    if advice.excuses:
        parts = [advice.text, "As it stands, the test asks:", *case]
    else:
        parts = [f"{trial.judge.name} is wrong {_about(trial, question)}", *case, advice.text]
    return _error(trial, question, got.error if isinstance(got, Crash) else got, parts)


def _error(trial: Trial, question: Question, got: object, parts: list[str]) -> JudgeError:
    last_call = trial.calls(question)[-1]
    argument = last_call[0] if len(last_call) == 1 else tuple(last_call)
    return JudgeError("\n\n".join(filter(None, parts)), argument, trial.expected(question), got)


def _about_state(harness: Harness[Question], trial: Trial) -> Advice:
    if (renewed := harness.run(lambda: with_a_new_object(harness, trial))) is None:
        return Advice(KEEPS_STATE)
    headline = f"{trial.judge.name} is right, but it keeps state between calls"
    remedy = f"Each game needs a new object, so pass its class:\n\n    {renewed.source()}"
    return Advice(f"{headline}\n\n{remedy}", excuses=True)


def _about_setup(trial: Trial, search: JudgeSearch) -> Advice | None:
    found = search.best()
    if found is None or found.setup.source() == trial.source():
        return None
    call = found.setup.source()
    if not found.passes:
        return Advice(_setups.is_faulty_too(call))
    changes = [it for it in found.setup.keywords() if it not in trial.keywords()]
    if changes == ["empty=False"]:
        remedy = "It fails only on the empty board. To spare it that, pass empty=False"
        return Advice(f"{remedy}:\n\n    {call}")
    return Advice(_setups.is_right(trial.judge.name, changes, call), excuses=True)


def _about_mistake(harness: Harness[Question], trial: Trial, mistake: Mistake) -> Advice:
    if _has_a_long_line(mistake.question):
        others = (it for it in trial.questions() if not _has_a_long_line(it))
        if harness.run(lambda: first_mistake(harness, trial, others)) is None:
            return Advice(FREE_STYLE.format(k=trial.empty.k))
    meanings, got = trial.meanings(mistake.question), mistake.got
    if isinstance(got, Crash) or not meanings:
        return Advice()
    if meanings[0] in ("A", "B") and trial.names_loser(got, meanings[0]):
        return Advice("That does not stand for the winner.")
    if trial.is_true_or_false or any(same(got, word) for word in trial.words.values()):
        return Advice()
    return Advice("If that is its word for this, say so with results=.")


def _has_a_long_line(question: Question) -> bool:
    """Whether one complete line is another, moved on by a cell."""
    board = question.board
    if not isinstance(board, Board) or board.winner is None:
        return False
    won = [line for line in board.lines() if all(board[cell] == board.winner for cell in line)]
    return board.k > 1 and any(one[1:] == other[:-1] for one in won for other in won)


def _about(trial: Trial, question: Question) -> str:
    board, side = question
    if not isinstance(board, Board):
        return f"on a position that no game reaches: {why_unreachable(board, trial.empty.k)}"
    game = "the empty board" if board == trial.empty else GAMES[board.result]
    return f"about {side} on {game}" if trial.is_by_side else f"on {game}"


def _case(trial: Trial, question: Question) -> str:
    """The calls as code that makes them, and the board."""
    judge, lines = trial.judge, list[str]()
    function = judge.source
    if judge.method is not None:
        made = f"{judge.source}({trial.empty.rows if judge.needs_side else ''})"
        if trial.hears_moves:
            lines.append(f"game = {made}")
        function = f"{'game' if trial.hears_moves else made}.{judge.method}"
    lines += [shown.call(function, arguments) for arguments in trial.calls(question)]
    grid = question.board.grid if isinstance(question.board, Board) else question.board
    lines += ["", *("".join(cell or "." for cell in row) for row in grid)]
    return shown.indented("\n".join(lines))


def _shrunk(harness: Harness[Question], trial: Trial, mistake: Mistake) -> Mistake:
    """A failing game from which no moves can be left out."""
    while isinstance(board := mistake.question.board, Board):
        smaller = first_mistake(harness, trial, trial.questions_about(_smaller(board)))
        if smaller is None:
            break
        mistake = smaller
    return mistake


def _smaller(board: Board) -> Iterator[Board]:
    """The legal games with the last move, or two moves in a row, left out."""
    moves = board.moves
    for kept in chain([moves[:-1]], (moves[:at] + moves[at + 2 :] for at in range(len(moves) - 1))):
        if len(kept) < len(moves):
            with suppress(IllegalMoveError):
                yield Board.from_moves(kept, board.size, k=board.k)
