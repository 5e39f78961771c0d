"""A judge with its set-up: what it is asked about a position, and what it should answer."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from numbers import Real
from operator import getitem
from typing import Any, NamedTuple

from ..._core import Board, _is_bool
from ..._types import Mark, Result, RowCol
from .._calling import GRIDS, LAST_MOVE, Calling, Grid, same
from .._harness import Crash, Harness, raise_if_the_graders
from .._setups import board_keywords, call_source, written
from .cases import MARKS, Distinct, cases
from .judge import Judge
from .unreachable import unreachable

__tracebackhide__ = True

RESULTS: tuple[Result, ...] = ("A", "B", "Draw", "Pending")
# The default of `illegal`, for which None and False are both answers.
NOT_GIVEN: Any = type("NotGiven", (), {"__repr__": lambda _: "<not given>"})()


class Question(NamedTuple):
    """A legal game and the side that it is asked about, or else a grid that no game reaches."""

    board: Board | Grid
    side: Mark = "X"


@dataclass(frozen=True)
class Trial:
    """One call of `assert_judges`. Without `results`, the judge may answer true or false."""

    judge: Judge
    empty: Board
    calling: Calling
    results: Mapping[Result, object] | None
    illegal: Any
    asks_about_empty: bool

    @cached_property
    def hears_moves(self) -> bool:
        """Whether the judge takes no board, and so is told of each move in turn."""
        return not self.calling.has("moves", *GRIDS)

    @cached_property
    def is_by_side(self) -> bool:
        return self.calling.has("mark") and not self.calling.has(*LAST_MOVE)

    @cached_property
    def is_true_or_false(self) -> bool:
        return self.results is None and self.calling.has("mark", *LAST_MOVE)

    @cached_property
    def words(self) -> Mapping[Result, object]:
        usual = (True, True, False, False) if self.is_true_or_false else RESULTS
        return self.results or dict(zip(RESULTS, usual, strict=True))

    def fault(self) -> str | None:
        """Says why the set-up makes no sense, if it does not."""
        if self.hears_moves and not self.calling.has(*LAST_MOVE):
            return 'takes must have a board or a move, beside "mark"'
        if self.hears_moves and self.judge.method is None:
            return "a judge without a board needs a new object for each game, so pass its class"
        if self.judge.needs_side and self.empty.rows != self.empty.cols:
            return "a class is made with the board's side, so the board must be square"
        if self.illegal is not NOT_GIVEN and not set(self.calling.words) <= set(GRIDS):
            return 'illegal= is about positions, so it needs a grid alone, as in takes="rows"'
        return None

    def keywords(self) -> list[str]:
        """Those of the call that makes this trial."""
        needed = board_keywords(self.empty)
        if self.judge.needs_method:
            needed["method"] = self.judge.method
        needed |= self.calling.keywords(default_takes="moves")
        if self.results is not None:
            needed["results"] = tuple(self.results.values())
        if self.illegal is not NOT_GIVEN:
            needed["illegal"] = self.illegal
        if not self.asks_about_empty:
            needed["empty"] = False
        return written(needed)

    def source(self) -> str:
        return call_source("assert_judges", self.judge.source, self.keywords())

    def questions(self) -> Iterator[Question]:
        """Legal games with the fewest marks first, and then grids that play cannot reach."""
        distinct: Distinct = "positions"
        if self.hears_moves or self.calling.has("moves"):
            distinct = "games"
        elif self.calling.has(*LAST_MOVE):
            distinct = "last moves"
        yield from self.questions_about(cases(self.empty, distinct))
        if self.illegal is not NOT_GIVEN:
            yield from map(Question, unreachable(self.empty))

    def questions_about(self, boards: Iterable[Board]) -> Iterator[Question]:
        spares_empty = not self.asks_about_empty or self.calling.has(*LAST_MOVE)
        for board in boards:
            if spares_empty and board == self.empty:
                continue
            if self.is_by_side:
                yield from (Question(board, side) for side in MARKS)
            else:
                yield Question(board, "O" if board.turn == "X" else "X")

    def calls(self, question: Question) -> list[list[Any]]:
        """The arguments of each call that a question takes."""
        board, side = question
        if not isinstance(board, Board):
            return [[self.calling.cells(word, board) for word in self.calling.words]]
        if self.hears_moves:
            return [*map(getitem, cycle(self._arguments_of_moves), board.moves)]
        return [self.calling.arguments(board, side)]

    def ask(self, harness: Harness[Question], question: Question) -> object:
        """What the judge returns in the end, or a Crash."""
        calls = self.calls(question)
        if harness.timeout is not None and self.hears_moves:
            return harness.call(question, self._play, harness.each_in_time(calls))
        return harness.call(question, self._play, calls)

    def meanings(self, question: Question) -> list[Result]:
        """The results whose word is a right answer. A line of the other side is not this side's."""
        board, side = question
        if not isinstance(board, Board):
            return []
        is_the_loser = self.is_by_side and board.winner not in (None, side)
        return ["Pending", "Draw"] if is_the_loser else [board.result]

    def expected(self, question: Question) -> object:
        meanings = self.meanings(question)
        return self.words[meanings[0]] if meanings else self.illegal

    def is_right(self, question: Question, got: object) -> bool:
        board = question.board
        # Nearly every answer is the very word for the result.
        if not self.is_by_side and type(board) is Board and got is self.words[board.result]:
            return True
        if not (meanings := self.meanings(question)):
            if is_an_error_class(self.illegal):
                return isinstance(got, Crash) and isinstance(got.error, self.illegal)
            return same(got, self.illegal)
        if isinstance(got, Crash):
            return False
        if self.is_true_or_false:
            is_won = self.words[meanings[0]]
            return _truth(got) is is_won and not (is_won and self.names_loser(got, meanings[0]))
        if same(got, self.words[meanings[0]]):
            return True
        return len(meanings) > 1 and same(got, self.words[meanings[1]])

    def names_loser(self, got: object, result: Result) -> bool:
        """Whether an answer to a game with this `result`, which is a win, stands for the loser."""
        x, o, _ = self.calling.marks
        winner, loser, losers_letter = (x, o, "O") if result == "A" else (o, x, "X")
        if _is_bool(got) or same(got, winner):
            return False
        if isinstance(got, str) and {*re.findall(r"\b[XO]\b", got.upper())} == {losers_letter}:
            return True
        # A negative number that is not the winner's mark is no way to say "true".
        return same(got, loser) or (self.is_true_or_false and isinstance(got, Real) and got < 0)

    @cached_property
    def _arguments_of_moves(self) -> list[dict[RowCol, list[Any]]]:
        """For X and for O, what a judge that hears moves is told of each."""
        calling, cols = self.calling, self.empty.cols

        def arguments(move: RowCol, side: Mark) -> list[Any]:
            return [calling.of_move(word, move, cols, side) for word in calling.words]

        moves = self.empty.legal_moves()
        return [{move: arguments(move, side) for move in moves} for side in MARKS]

    @cached_property
    def _play(self) -> Callable[[Iterable[list[Any]]], object]:
        """Makes the calls of one question, of a new object if the judge is a class."""
        for_a_game = self.judge.maker(self.empty.rows)

        def play(calls: Iterable[list[Any]]) -> object:
            function = for_a_game()
            for arguments in calls:
                answer = function(*arguments)
            return answer

        return play


def is_an_error_class(value: object) -> bool:
    return inspect.isclass(value) and issubclass(value, BaseException)


def _truth(value: object) -> bool | None:
    try:
        return bool(value)
    except Exception as error:  # An array has no single answer.
        raise_if_the_graders(error)
        return None
