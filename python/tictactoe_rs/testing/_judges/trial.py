"""A judge with its set-up: what it is asked about a position, and what it should answer."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ..._core import Board
from ..._presentation import shown
from ..._types import Mark, Result
from .._calling import GRIDS, LAST_MOVE, Calling, Grid, can_take, same
from .cases import MARKS, Distinct, cases
from .unreachable import unreachable

__tracebackhide__ = True

RESULTS: tuple[Result, ...] = ("A", "B", "Draw", "Pending")
# The default of `illegal`, for which None and False are both answers.
NOT_GIVEN: Any = type("NotGiven", (), {"__repr__": lambda _: "<not given>"})()


class JudgeQuestion(NamedTuple):
    """A legal game and the side that it is asked about, or else a grid that no game reaches."""

    board: Board | Grid
    side: Mark = "X"


@dataclass(frozen=True)
class Judge:
    """A function, or else a class and the `method` of its objects that judges."""

    given: Callable[..., Any]
    method: str | None

    @classmethod
    def of(cls, given: Callable[..., Any], method: str | None) -> Judge:
        if not callable(given):
            raise TypeError(f"judge must be a function or a class, not {shown.value(given)}")
        if not inspect.isclass(given):
            return cls(given, method)
        methods = _methods(given)
        if method is None and len(methods) < 2:
            return cls(given, methods[0] if methods else None)
        if method is None or not callable(getattr(given, method, None)):
            listed = ", ".join(map(shown.value, methods))
            raise ValueError(
                f"method= must name the method of {shown.name(given)} that judges: {listed}"
            )
        return cls(given, method)

    @property
    def source(self) -> str:
        """The judge's name as a test would write it."""
        name, owner = shown.name(self.given), getattr(self.given, "__self__", None)
        if not name.isidentifier():
            return "judge"
        if not inspect.ismethod(self.given):
            return name
        made = shown.name(owner) if inspect.isclass(owner) else f"{shown.name(type(owner))}()"
        return f"{made}.{name}"

    @property
    def needs_method(self) -> bool:
        return self.method is not None and not (
            inspect.isclass(self.given) and _methods(self.given) == [self.method]
        )

    @cached_property
    def needs_side(self) -> bool:
        """Whether the class's constructor needs the size of the board."""
        if self.method is not None and not (can_take(self.given, 0) or can_take(self.given, 1)):
            rule = (
                "is made with no argument, or with the board's side. Pass a function that makes one"
            )
            raise TypeError(f"{self.source} needs more, but a class {rule}, and method=")
        return self.method is not None and not can_take(self.given, 0)

    def for_a_game(self, side: int) -> Callable[..., object]:
        if self.method is None:
            return self.given
        function: Callable[..., object] = getattr(
            self.given(*[side] * self.needs_side), self.method
        )
        return function


def _methods(given: type) -> list[str]:
    """The public methods of a class, without those of a built-in base class."""
    names = (
        name
        for base in given.__mro__
        for name, it in vars(base).items()
        if inspect.isfunction(getattr(it, "__func__", it))
    )
    found = [*dict.fromkeys(names)]
    return [name for name in found if name[0] != "_"] or [
        name for name in found if name == "__call__"
    ]


@dataclass(frozen=True)
class Trial:
    """One call of `assert_judges`. Without `results`, the judge may answer true or false."""

    judge: Judge
    empty: Board
    calling: Calling
    results: Mapping[Result, object] | None
    illegal: object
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

    def questions(self) -> Iterator[JudgeQuestion]:
        """Legal games with the fewest marks first, and then grids that play cannot reach."""
        distinct: Distinct = "last moves" if self.calling.has(*LAST_MOVE) else "positions"
        distinct = "games" if self.hears_moves or self.calling.has("moves") else distinct
        for board in cases(self.empty, distinct):
            yield from self.questions_about(board)
        if self.illegal is not NOT_GIVEN:
            yield from map(JudgeQuestion, unreachable(self.empty))

    def questions_about(self, board: Board) -> list[JudgeQuestion]:
        if is_blank(board) and (not self.asks_about_empty or self.calling.has(*LAST_MOVE)):
            return []
        sides = MARKS if self.is_by_side else [MARKS[board.turn == "X"]]
        return [JudgeQuestion(board, side) for side in sides]

    def calls(self, question: JudgeQuestion) -> list[list[Any]]:
        """The arguments of each call that a question takes."""
        board, side = question
        if not isinstance(board, Board):
            return [[self.calling.cells(word, board) for word in self.calling.words]]
        if not self.hears_moves:
            return [self.calling.arguments(board, side)]
        game, calls = self.empty.copy(), []
        for move in board.moves:
            mover = game.turn
            game.play(move)
            calls.append(self.calling.arguments(game, mover))
        return calls

    def ask(self, question: JudgeQuestion) -> object:
        """What the judge returns or raises in the end."""
        *earlier, last = self.calls(question)
        try:
            function = self.judge.for_a_game(self.empty.rows)
            for arguments in earlier:
                function(*arguments)
            return function(*last)
        except (Exception, SystemExit) as error:
            return error

    def meanings(self, question: JudgeQuestion) -> list[Result]:
        """The results whose word is a right answer. A line of the other side is not this side's."""
        board, side = question
        if not isinstance(board, Board):
            return []
        is_the_loser = self.is_by_side and board.winner not in (None, side)
        return ["Pending", "Draw"] if is_the_loser else [board.result]

    def expected(self, question: JudgeQuestion) -> object:
        return next((self.words[result] for result in self.meanings(question)), self.illegal)

    def is_right(self, question: JudgeQuestion, got: object) -> bool:
        if not (meanings := self.meanings(question)):
            should_raise = inspect.isclass(self.illegal) and issubclass(self.illegal, BaseException)
            return isinstance(got, self.illegal) if should_raise else same(got, self.illegal)  # type: ignore[arg-type]
        if self.is_true_or_false and not isinstance(got, BaseException):
            got = _truth(got)
        return any(same(got, self.words[result]) for result in meanings)


def is_blank(board: Board | Grid) -> bool:
    return isinstance(board, Board) and board.last_move is None and not any(map(any, board.grid))


def _truth(value: object) -> bool | None:
    try:
        return bool(value)
    except Exception:  # An array has no single answer.
        return None
