"""Looking for the set-up in which a function that has failed would pass.

Only what the call left out is varied, and the kind of board, so that no fault of the function can
be taken for a way of calling it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from time import monotonic
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from .._core import Board
from .._presentation import shown
from ._calling import GRIDS, Calling, Word, same
from ._harness import Halted, Harness

__tracebackhide__ = True

Words = tuple[Word, ...]


class HasCalling(Protocol):
    @property
    def calling(self) -> Calling: ...


Setup = TypeVar("Setup", bound=HasCalling)

# How people write X, O and a blank, the commonest first; None is the default. No coding has the
# sides swapped, as that would excuse a judge that names the wrong winner.
USUAL_MARKS: list[tuple[object, ...] | None] = [
    None,
    *(("X", "O", blank) for blank in [" ", "", "-", "_", ".", 0, str, int]),
    *[(1, 2, 0), (1, -1, 0), (1, 2, None), (1, 0, None), (1, 0, -1)],
    *(("x", "o", blank) for blank in [" ", None, "", "-", "_", ".", "b", str, int]),
]

# A function may loop for ever on arguments that it was not written for. So there is a limit on one
# sample, on all slow tries together, and on one call of a whole test that has no timeout.
SAMPLE_SECONDS = 0.5
SAMPLING_SECONDS = 8.0
CALL_SECONDS = 60.0


class Given(NamedTuple):
    """Which keywords the call had."""

    takes: bool
    marks: bool
    origin: bool


class Fit(NamedTuple):
    """A set-up in which the function makes sense, and how many samples it still gets wrong."""

    setup: Any
    misses: int


class Finding(NamedTuple):
    """The set-up that suits the function best, and whether it then passes the whole test."""

    setup: Any
    passes: bool


class Search(ABC, Generic[Setup]):
    """Most set-ups fail on a few samples, so few get the whole test."""

    def __init__(self, timeout: float | None) -> None:
        self._call_seconds = timeout or CALL_SECONDS
        self._sampling_left = SAMPLING_SECONDS

    @abstractmethod
    def candidates(self) -> Iterable[Setup]:
        """The usual set-ups, the likeliest first."""

    @abstractmethod
    def variants(self, setup: Setup) -> Iterable[Setup]:
        """Those with the same `takes`: a function may get the samples right with another blank."""

    @abstractmethod
    def fit(self, harness: Harness[Any], setup: Setup) -> Fit | None:
        """Tries the samples."""

    @abstractmethod
    def passing(self, harness: Harness[Any], setup: Setup) -> Setup | None:
        """The set-up, perhaps completed, if the function passes the whole test in it."""

    def best(self) -> Finding | None:
        if (likeliest := self._likeliest()) is None:
            return None
        tried = []
        for setup in chain([likeliest.setup], self._as_good(likeliest)):
            if passing := self._confirmed(setup):
                return Finding(passing, passes=True)
            tried.append(setup)
        # The samples may have grown by what each got wrong. The last one came furthest.
        return Finding(next(filter(self._sampled, tried), tried[-1]), passes=False)

    def _as_good(self, likeliest: Fit) -> Iterator[Setup]:
        """With other marks for X and O, a faulty part of the function might simply never run."""
        calling = likeliest.setup.calling
        for other in self.variants(likeliest.setup):
            if same(other.calling, calling) or not same(other.calling.marks[:2], calling.marks[:2]):
                continue
            if (fit := self._sampled(other)) and fit.misses <= likeliest.misses:
                yield fit.setup

    def _sampled(self, setup: Setup) -> Fit | None:
        if self._sampling_left <= 0:
            return None
        harness, start = Harness[Any](SAMPLE_SECONDS), monotonic()
        try:
            return harness.run(lambda: self.fit(harness, setup))
        except Halted:
            return None
        finally:
            # Hundreds of quick tries must not use the time up on a busy machine.
            if (seconds := monotonic() - start) >= SAMPLE_SECONDS:
                self._sampling_left -= seconds

    def _likeliest(self) -> Fit | None:
        fits = []
        for fit in filter(None, map(self._sampled, self.candidates())):
            fits.append(fit)
            if fit.misses == 0:
                break
        return min(fits, key=lambda fit: fit.misses, default=None)

    def _confirmed(self, setup: Setup) -> Setup | None:
        harness = Harness[Any](self._call_seconds)
        try:
            return harness.run(lambda: self.passing(harness, setup))
        except Halted:
            return None


def usual_callings(
    all_words: Sequence[Words],
    calling: Calling,
    given: Given,
    *,
    is_a_bot: bool,
    usual_marks: Sequence[tuple[object, ...] | None] = USUAL_MARKS,
) -> Iterator[Calling]:
    """Each of `all_words` with the usual marks and origins, or those of `calling` if given."""
    for number, marks in enumerate([calling.marks] if given.marks else usual_marks):
        for words in all_words:
            if number > 0 and not {*words} & {*GRIDS, "mark"}:
                continue
            # Strings have a space for a blank, and rows with spaces are the likelier.
            if marks is None and "strings" in words:
                continue
            with suppress(ValueError, ImportError):
                other = Calling.of(words, marks, calling.origin)
                for origin in [calling.origin] if given.origin else _origins(other, is_a_bot):
                    yield Calling(other.words, other.marks, origin)


def _origins(calling: Calling, is_a_bot: bool) -> list[int]:
    """Those that make a difference."""
    has_numbers = calling.numbers_blanks or calling.has("dict", "moves", "row", "col", "cell")
    if not (has_numbers or is_a_bot):
        return [0]
    if calling.has("padded"):
        return [1]
    return [1, 0] if calling.numbers_blanks else [0, 1]


def with_each_board(words: Words, boards: Words) -> list[Words]:
    """The `words` as they are, and with each other kind of board in place of theirs."""
    others = (tuple(board if word in boards else word for word in words) for board in boards)
    return list(dict.fromkeys([words, *others]))


def board_keywords(empty: Board) -> dict[str, object]:
    """The keywords that a call needs for this board."""
    needed: dict[str, object] = {}
    if empty.size != (3, 3):
        needed["size"] = empty.rows if empty.rows == empty.cols else empty.size
    if empty._needs_k:
        needed["k"] = empty.k
    return needed


def written(keywords: dict[str, object]) -> list[str]:
    return [f"{name}={shown.source(value)}" for name, value in keywords.items()]


def call_source(function: str, first: str, keywords: list[str]) -> str:
    """A call to paste, from the code of its arguments."""
    return f"{function}({', '.join([first, *keywords])})"


def is_right(name: str, changes: list[str], call: str) -> str:
    """Says that only the set-up is at fault."""
    to_pass = f"Pass {', '.join(changes)}. " if changes else ""
    headline = f"{name} is right, but the test is not set up for it"
    return f"{headline}\n\n{to_pass}The whole call is:\n\n    {call}"


def is_faulty_too(call: str) -> str:
    return f"It seems to need another set-up, though it has a fault there too:\n\n    {call}"
