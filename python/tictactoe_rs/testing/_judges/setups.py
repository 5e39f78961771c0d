"""The usual set-ups of a judge, and the words of its own in which it may answer."""

from __future__ import annotations

import inspect
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from ..._core import Board, _is_bool
from ..._types import Result
from .._calling import GRIDS, can_take, same, signature
from .._harness import Crash, Halted, Harness
from .._setups import (
    SAMPLE_SECONDS,
    USUAL_MARKS,
    Fit,
    Given,
    Search,
    Words,
    usual_callings,
    with_each_board,
)
from .cases import samples
from .judge import Judge
from .trial import RESULTS, Question, Trial

__tracebackhide__ = True

GOMOKU = Board(15, k=5)
BOARDS: Words = ("moves", *GRIDS)
MOVES: list[Words] = [("row", "col"), ("col", "row"), ("cell",)]
MOVES += [(*move, "mark") for move in MOVES] + [("mark", "row", "col")]
USUAL_WORDS: list[Words] = [(board,) for board in BOARDS]
USUAL_WORDS += [(board, "mark") for board in GRIDS]
USUAL_WORDS += [("mark", board) for board in GRIDS]
USUAL_WORDS += [(board, *move) for board in GRIDS for move in MOVES] + MOVES
# A class that hears moves only hands its marks back. With more codings, one would fit its mistake.
MARKS_OF_MOVES: list[tuple[object, ...] | None] = [(1, 2, 0), None]

NAMES_A_CELL = re.compile(r"(^| |_)(i|idx|index|cell|move|pos|position|square|last)\b")
NAMES_A_DRAW = re.compile(r"\b(tie|draw|cat)", re.IGNORECASE)
NAMES_THE_END = re.compile(r"terminal|over|end(ed)?\b|finish|done", re.IGNORECASE)


class JudgeSearch(Search[Trial]):
    """`failed` is the question that the `trial` got wrong."""

    def __init__(
        self, trial: Trial, given: Given, is_k_given: bool, failed: Question, timeout: float | None
    ) -> None:
        super().__init__(timeout)
        self._trial, self._given = trial, given
        self._may_be_gomoku = not is_k_given and trial.empty == Board()
        # Each set-up begins with the questions missed so far, so a real fault is not sought again.
        self._missed: dict[Words, list[Question]] = {}
        self._failed = failed

    def candidates(self) -> Iterator[Trial]:
        yield self._trial
        for empty in [self._trial.empty, GOMOKU] if self._may_be_gomoku else [self._trial.empty]:
            if function := _made(self._trial.judge, empty):
                yield from self._with_words(
                    replace(self._trial, empty=empty), self._words(function)
                )

    def variants(self, setup: Trial) -> Iterable[Trial]:
        unanswered = replace(setup, results=self._trial.results)
        return self._with_words(unanswered, [setup.calling.words])

    def fit(self, harness: Harness[Any], setup: Trial) -> Fit | None:
        suited = _suited(harness, setup, self._first_questions(setup))
        return None if suited is None else Fit(suited, misses=0)

    def passing(self, harness: Harness[Any], setup: Trial) -> Trial | None:
        asked = deque[Question](maxlen=1)

        def questions() -> Iterator[Question]:
            failed = [self._failed] if self._is_as_given(setup) else []
            for question in chain(self._first_questions(setup), failed, setup.questions()):
                asked.append(question)
                yield question

        # The samples may lack a result, so its words are heard anew.
        suited = _suited(harness, replace(setup, results=self._trial.results), questions())
        if suited is None:
            self._missed.setdefault(setup.calling.words, []).extend(asked)
            return None
        about_empty = suited.questions_about([suited.empty])
        if all(suited.is_right(it, suited.ask(harness, it)) for it in about_empty):
            return suited
        return replace(suited, asks_about_empty=False)

    def _first_questions(self, setup: Trial) -> list[Question]:
        missed = self._missed.get(setup.calling.words, [])
        return [*setup.questions_about(samples(setup.empty)), *missed]

    def _is_as_given(self, setup: Trial) -> bool:
        return setup.empty == self._trial.empty and setup.calling.words == self._trial.calling.words

    def _words(self, function: Callable[..., object]) -> list[Words]:
        words = self._trial.calling.words
        if self._given.takes and can_take(function, len(words)):
            return with_each_board(words, BOARDS)
        # A has_won that ignores its player would pass as a judge of the last move. So the name of
        # its argument must fit too.
        names = [*found.parameters] if (found := signature(function)) else []
        may_take_a_cell = NAMES_A_CELL.search(" ".join(names[1:] or names))
        fitting = (words for words in USUAL_WORDS if can_take(function, len(words)))
        return [words for words in fitting if may_take_a_cell or "cell" not in words]

    def _with_words(self, trial: Trial, all_words: list[Words]) -> Iterator[Trial]:
        with_a_board = [words for words in all_words if {*words} & {*BOARDS}]
        without = [words for words in all_words if words not in with_a_board]
        for some_words, marks in [(without, MARKS_OF_MOVES), (with_a_board, USUAL_MARKS)]:
            for calling in usual_callings(
                some_words, trial.calling, self._given, is_a_bot=False, usual_marks=marks
            ):
                if (other := replace(trial, calling=calling)).fault() is None:
                    yield other


def with_a_new_object(harness: Harness[Question], trial: Trial) -> Trial | None:
    """The trial of a bound method's class, if it passes that."""
    method: Any = trial.judge.given
    if not inspect.ismethod(method) or inspect.isclass(method.__self__):
        return None
    renewed = replace(trial, judge=Judge(type(method.__self__), method.__name__))
    return _suited(harness, renewed, renewed.questions())


def _made(judge: Judge, empty: Board) -> Callable[..., object] | None:
    """The function that judges a game, unless a constructor fails."""
    harness = Harness[None](SAMPLE_SECONDS)
    try:
        function = harness.run(lambda: harness.call(None, judge.maker(empty.rows)))
    except Halted:
        return None
    return function if callable(function) else None


def _suited(
    harness: Harness[Question], trial: Trial, questions: Iterable[Question]
) -> Trial | None:
    """The trial, in the judge's own words if need be, if it is right but for the empty board."""
    heard: dict[Result, object] = {}
    is_right_as_it_is = has_one_word_each = True
    for question in questions:
        if question.board == trial.empty:
            continue
        got, meanings = trial.ask(harness, question), trial.meanings(question)
        if meanings and meanings[0] in heard and got is heard[meanings[0]]:
            # That word has been weighed already.
            continue
        is_right_as_it_is = is_right_as_it_is and trial.is_right(question, got)
        if len(meanings) == 1 and meanings[0] not in heard:
            heard[meanings[0]] = got
            has_one_word_each &= not _is_mistaken(trial, heard)
        elif meanings:
            has_one_word_each &= any(same(got, heard[it]) for it in meanings if it in heard)
        else:
            has_one_word_each &= trial.is_right(question, got)
        if not is_right_as_it_is and not has_one_word_each:
            return None

    in_its_words = replace(trial, results={it: heard.get(it, trial.words[it]) for it in RESULTS})
    # A class that hears moves is held to the marks that it hands back.
    if trial.hears_moves and trial.is_true_or_false and not _is_bool(heard.get("A", True)):
        return in_its_words if has_one_word_each else None
    return trial if is_right_as_it_is else in_its_words


def _is_mistaken(trial: Trial, heard: dict[Result, object]) -> bool:
    """Whether a judge with these words is simply wrong, and does not just speak differently."""
    if any(isinstance(word, Crash) for word in heard.values()):
        return True
    wins = {result: word for result, word in heard.items() if result in ("A", "B")}
    if any(trial.names_loser(word, result) for result, word in wins.items()):
        return True

    if isinstance(unfinished := heard.get("Pending"), str) and NAMES_A_DRAW.match(unfinished):
        return True

    # A judge that may answer true or false has no words of ours to mix up.
    for result, word in [] if trial.is_true_or_false else heard.items():
        ours = trial.words
        if not same(word, ours[result]) and any(same(word, other) for other in ours.values()):
            return True

    if wins and all(_is_bool(word) and word for word in wins.values()):
        # It says that the game is won, or that it is over. Its name tells which it should be.
        tells_the_end = NAMES_THE_END.search(trial.judge.name.rpartition(".")[2])
        forgets_draws = tells_the_end and not same(heard.get("Draw", True), True)
        return bool(forgets_draws) or same(heard.get("Pending"), True)
    if trial.hears_moves and trial.calling.has("mark"):
        marks = dict(zip(RESULTS, trial.calling.marks, strict=False))
        return not all(same(word, marks[result]) for result, word in wins.items())
    return any(
        same(word, heard[other]) for win, word in wins.items() for other in heard if other != win
    )
