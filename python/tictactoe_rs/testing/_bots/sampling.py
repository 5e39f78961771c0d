"""Asking a player again and again, as nothing short of that tells whether it moves at random."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from time import monotonic

from ..._core import Board
from ..._types import RowCol
from .asking import Answer, Asker

__tracebackhide__ = True

# A test may take this many seconds, or for a slow player, this many times its first round.
SECONDS, SLOWDOWN = 2.0, 1.25
# A position is done after this many answers, or this many for each different one. A move that comes
# a quarter of the time is then missed once in ten thousand.
LEAST_REPEATS, REPEATS_AN_ANSWER = 32, 8
# The time would not reach further than this many positions.
MOST_TALLIES = 20_000

# The pytest plugin looks for the start of this.
IS_A_SAMPLE = "This is a sample, and no proof: the answers of {} varied."


@dataclass
class Tally:
    """What a player has answered in one position, always after the same moves."""

    board: Board
    answers: dict[RowCol | None, Answer] = field(default_factory=dict)
    count: int = 0
    seconds: float = 0.0


class Sampler:
    """A check goes through its positions once for each of the `rounds`.

    With `repeats` there is one round, which asks that often. Otherwise the first asks once. Each
    later one gives a position twice the time of the last, so that a slow opening move cannot take
    the time of the quick ones.
    """

    def __init__(self, asker: Asker, repeats: int | None) -> None:
        self.asker, self.has_varied = asker, False
        self._repeats = repeats
        self._tallies: dict[int, Tally] = {}
        # The first round has neither.
        self._deadline = math.inf
        self._seconds_each: float | None = None
        self._is_cut_short = False

    def rounds(self) -> Iterator[bool]:
        """Whether it is the first."""
        start = monotonic()
        yield True
        if self._repeats is not None or not self._tallies:
            return
        self._deadline = start + max(SECONDS, SLOWDOWN * (monotonic() - start))
        budget = self._time_left()
        self._seconds_each = budget / len(self._tallies) / 4
        self._is_cut_short = True
        while self._is_cut_short and self._seconds_each < 2 * budget and self._time_left() > 0:
            self._is_cut_short = False
            yield False
            self._seconds_each *= 2

    def answers(self, board: Board) -> Iterator[Answer]:
        """Each different answer in this position. An earlier one may have another history."""
        if self._seconds_each is None:
            return self._in_the_first_round(board)
        return self._in_a_later_round(board, self._seconds_each)

    def _in_the_first_round(self, board: Board) -> Iterator[Answer]:
        tally = Tally(board)
        if len(self._tallies) < MOST_TALLIES:
            self._tallies.setdefault(board.key(), tally)
        for _ in range(self._repeats or 1):
            yield from self._if_new(tally)

    def _in_a_later_round(self, board: Board, seconds_each: float) -> Iterator[Answer]:
        if self._time_left() <= 0:
            return
        tally = self._tallies.setdefault(board.key(), Tally(board))
        yield from [*tally.answers.values()]
        while tally.count < max(LEAST_REPEATS, REPEATS_AN_ANSWER * len(tally.answers)):
            expected = tally.seconds / max(1, tally.count)
            if tally.seconds > seconds_each or expected > self._time_left():
                self._is_cut_short = True
                return
            yield from self._if_new(tally)

    def _if_new(self, tally: Tally) -> list[Answer]:
        start = monotonic()
        answer = self.asker.ask(tally.board)
        tally.count += 1
        tally.seconds += monotonic() - start
        if answer.move in tally.answers:
            return []
        tally.answers[answer.move] = answer
        self.has_varied |= len(tally.answers) > 1
        return [answer]

    def _time_left(self) -> float:
        return self._deadline - monotonic()
