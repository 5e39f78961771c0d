"""Asking a bot in every position."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain, zip_longest
from typing import SupportsIndex

from ..._arguments import repeat_count, reporter, seconds, sides
from ..._core import Board, Solver, positions
from ..._presentation import shown
from ..._types import Level, Mark, Player, RowCol, Size
from .._harness import Halted, Harness, printed
from .._setups import board_keywords, call_source, written
from .asking import Answer, Asker, player_for
from .blunder import Blunder, kind_of
from .diagnosis import Check, diagnosis
from .grade import Grade, is_critical
from .reports import played
from .sampling import IS_A_SAMPLE, MOST_TALLIES, Sampler

__tracebackhide__ = True

# How many positions make one call of `progress`.
PROGRESS_EVERY = 100


def grade(
    player: Level | Player,
    size: Size = 3,
    *,
    k: SupportsIndex | None = None,
    side: Mark | None = None,
    repeats: SupportsIndex | None = None,
    quickest: bool = False,
    timeout: float | None = None,
    progress: Callable[[int], object] | None = None,
) -> Grade:
    """Ask `player` in every unfinished position of up to 16 cells, and report every blunder.

    A blunder is a move that lowers the value, an illegal move or an exception, and with `quickest`
    also a move that puts off a win. The player is asked up to `repeats` times in each position, or
    only in those where `side` is to move. By default it is sampled as in `assert_never_loses`.
    A move that takes over `timeout` seconds is an error, and ends the grading.
    `progress` is called with the number of positions since its last call.

    >>> grade(lambda board: board.legal_moves()[0])
    <Grade: 1,869 blunders in 4,520 positions>
    """
    player, empty, marks = player_for(player), Board(size, k=k), sides(side)
    times = repeat_count(repeats)
    harness, report = Harness[Board](seconds(timeout, "timeout")), reporter(progress)
    asker = Asker(player, harness)
    grading = Grading(Sampler(asker, times), empty, marks, quickest)
    try:
        harness.run(lambda: list(grading.wrong_answers(report)))
    except Halted as halt:
        return grading.stopped_by(halt)

    def passes(other: Asker) -> bool:
        again = Grading(Sampler(other, times), empty, marks, quickest)
        return next(again.wrong_answers(reporter(None)), None) is None

    keywords = board_keywords(empty) | ({"side": side} if side else {})
    keywords |= {"quickest": True} if quickest else {}
    check = Check(empty, marks, lambda it: call_source("grade", it, written(keywords)), passes)
    advice = "" if grading.first_wrong is None else diagnosis(asker, grading.first_wrong, check)
    caveat = IS_A_SAMPLE.format(shown.name(player)) if grading.sampler.has_varied else ""
    return grading.grade(advice, caveat)


class Grading:
    """The work of `grade`, which can be stopped at any point and still report."""

    def __init__(self, sampler: Sampler, empty: Board, marks: list[Mark], quickest: bool) -> None:
        self.sampler = sampler
        self.first_wrong: Answer | None = None
        self._empty, self._marks, self._quickest = empty, marks, quickest
        self._solver, self._asked, self._critical = Solver(), 0, 0
        # By the key of the position, each with the place of that in the order of asking.
        self._blunders: dict[int, tuple[int, Blunder]] = {}

    def wrong_answers(self, report: Callable[[int], object]) -> Iterator[Answer]:
        """Notes a blunder for each, at most one a position."""
        to_ask_again: list[tuple[int, Board, list[RowCol]]] = []
        for is_first_round in self.sampler.rounds():
            questions = self._every_position(report) if is_first_round else to_ask_again
            for place, board, right in questions:
                if is_first_round and place < MOST_TALLIES:
                    to_ask_again.append((place, board, right))
                if board.key() in self._blunders:
                    continue
                answers = self.sampler.answers(board)
                if wrong := next((it for it in answers if it.move not in right), None):
                    self._blunders[board.key()] = place, self._blunder(wrong, right)
                    self.first_wrong = self.first_wrong or wrong
                    yield wrong

    def grade(self, advice: str, caveat: str) -> Grade:
        in_order = sorted(self._blunders.values(), key=lambda entry: entry[0])
        blunders = [blunder for _, blunder in in_order]
        return Grade(self._asked, blunders, self._critical, advice, caveat)

    def stopped_by(self, halt: Halted) -> Grade:
        board: Board = halt.subject
        what = f"It {halt.error}.\n\n{halt.details}"
        blunder = Blunder(board, None, self._right_moves(board), halt.error, "error", what)
        # It comes first, so that the report shows it.
        self._blunders[board.key()] = -1, blunder
        return self.grade("", f"The player {halt.error}, so grading stopped at that position.")

    def _every_position(
        self, report: Callable[[int], object]
    ) -> Iterator[tuple[int, Board, list[RowCol]]]:
        for place, board in enumerate(_unfinished_games(self._empty, self._marks)):
            right = self._right_moves(board)
            self._asked += 1
            self._critical += is_critical(board, right)
            yield place, board, right
            if self._asked % PROGRESS_EVERY == 0:
                report(PROGRESS_EVERY)
        report(self._asked % PROGRESS_EVERY)

    def _right_moves(self, board: Board) -> list[RowCol]:
        values = self._solver.move_values(board)
        best = max(values.values())
        right = [move for move, value in values.items() if value == best]
        if self._quickest and best == 1:
            rest = self._solver.moves_to_end(board) - 1
            return [move for move in right if self._solver.moves_to_end(board.after(move)) == rest]
        return right

    def _blunder(self, wrong: Answer, right: list[RowCol]) -> Blunder:
        board, output = wrong.board, printed(wrong.output)
        if wrong.move is not None:
            kind = kind_of(board, wrong.move, self._solver)
            what = f"{played(board, wrong.move, kind)}\n\n{output}" if output else ""
            return Blunder(board, wrong.move, right, None, kind, what)
        assert wrong.error is not None
        if wrong.has_raised:
            deed = f"It raised {shown.exception(wrong.error)}"
        else:
            deed = self.sampler.asker.refusal(wrong)
        kind = "error" if wrong.has_raised else "illegal"
        what = f"{deed}\n\n{output}".rstrip()
        return Blunder(board, wrong.returned, right, _without_frames(wrong.error), kind, what)


def _unfinished_games(empty: Board, marks: list[Mark]) -> Iterator[Board]:
    """Each position with a history. It has no line, so its marks may come in any order."""
    for board in positions(empty.size, k=empty.k):
        if not board.is_over and board.turn in marks:
            cells = str(board).replace("\n", "")
            held = ([cell for cell, there in enumerate(cells) if there == mark] for mark in "XO")
            moves = (cell for cell in chain(*zip_longest(*held)) if cell is not None)
            yield Board.from_moves(moves, board.size, k=board.k)


def _without_frames(error: BaseException) -> BaseException:
    """Drops the error's tracebacks, which would keep all of the player's variables alive."""
    chained, seen = [error], set()
    for each in chained:
        if id(each) not in seen:
            seen.add(id(each))
            BaseException.with_traceback(each, None)
            causes = [each.__cause__, each.__context__, *getattr(each, "exceptions", ())]
            chained += [cause for cause in causes if isinstance(cause, BaseException)]
    return error
