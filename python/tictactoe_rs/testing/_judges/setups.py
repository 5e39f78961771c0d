"""Looking for the set-up in which a judge that has failed would pass.

Only what the call left out is varied, and the kind of board, so that no fault of the judge can be
taken for a way of calling it.
"""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from ..._core import Board
from ..._types import Result
from .._calling import GRIDS, Takes, Word, can_take, same, usual_callings
from .cases import samples
from .trial import RESULTS, Judge, JudgeQuestion, Trial, is_blank

__tracebackhide__ = True

GOMOKU = 5
BOARDS: tuple[Word, ...] = ("moves", *GRIDS)
MOVES: list[tuple[Word, ...]] = [("row", "col"), ("col", "row"), ("cell",)]
MOVES += [(*move, "mark") for move in MOVES] + [("mark", "row", "col")]
USUAL_TAKES: list[tuple[Word, ...]] = [(board,) for board in BOARDS]
USUAL_TAKES += [(board, "mark") for board in GRIDS]
USUAL_TAKES += [("mark", board) for board in GRIDS]
USUAL_TAKES += [(board, *move) for board in GRIDS for move in MOVES] + MOVES


class Given(NamedTuple):
    """Which arguments the call had."""

    takes: bool
    marks: bool
    k: bool


class Finding(NamedTuple):
    """A set-up that suits the judge better, and whether the judge then passes."""

    trial: Trial
    passes: bool


def better_setup(trial: Trial, given: Given, failed: JudgeQuestion) -> Finding | None:
    """Most set-ups fail on a few samples, so few get the whole test."""
    suits = _suited(trial, _samples(trial))
    others = (_suited(other, _samples(other)) for other in _others(trial, given))
    if (found := suits or next(filter(None, others), None)) is None:
        return None
    # A judge that gets the samples right is called in the right way, but may expect another blank.
    # Each set-up begins with the questions missed so far, so a real fault is not sought again.
    likeliest, missed = found, [failed] if suits else []
    for other in _with_usual_marks(found, given, [found.calling.words]):
        if not _suited(other, [*_samples(other), *missed]):
            continue
        likeliest, asked = other, list[JudgeQuestion]()
        if whole := _suited(other, _noting(other.questions(), asked)):
            blank = whole.questions_about(whole.empty)
            is_whole = all(whole.is_right(it, whole.ask(it)) for it in blank)
            return Finding(
                replace(whole, asks_about_empty=whole.asks_about_empty and is_whole), passes=True
            )
        missed += asked
    is_as_given = suits and same(likeliest.calling, trial.calling)
    return None if is_as_given else Finding(likeliest, passes=False)


def _noting(
    questions: Iterable[JudgeQuestion], last: list[JudgeQuestion]
) -> Iterator[JudgeQuestion]:
    """The `questions`, of which `last` keeps the latest."""
    for question in questions:
        last[:] = [question]
        yield question


def with_a_new_object(trial: Trial) -> Trial | None:
    """The trial of a bound method's class, if it passes that."""
    method: Any = trial.judge.given
    if not inspect.ismethod(method) or inspect.isclass(method.__self__):
        return None
    renewed = replace(trial, judge=Judge(type(method.__self__), method.__name__))
    return _suited(renewed, renewed.questions())


def _others(trial: Trial, given: Given) -> Iterator[Trial]:
    empties = [trial.empty]
    if not given.k and trial.empty == Board():
        empties.append(Board(15, k=GOMOKU))
    for empty in empties:
        with suppress(Exception):  # Its constructor may raise.
            all_takes = _all_takes(trial, given, trial.judge.for_a_game(empty.rows))
            yield from _with_usual_marks(replace(trial, empty=empty), given, all_takes)


def _with_usual_marks(trial: Trial, given: Given, all_takes: list[Takes]) -> list[Trial]:
    callings = usual_callings(all_takes, trial.calling.marks if given.marks else None)
    others = (replace(trial, calling=calling) for calling in callings)
    return [other for other in others if other.fault() is None]


def _all_takes(trial: Trial, given: Given, function: Callable[..., object]) -> list[Takes]:
    words = trial.calling.words
    if given.takes and can_take(function, len(words)):
        return [words, *(tuple(board if it in BOARDS else it for it in words) for board in BOARDS)]
    # A has_won that ignores its player would pass as a judge of the last move, so a name must fit.
    names = " ".join(inspect.signature(function).parameters)
    may_be_a_cell = re.search(
        r"(^| |_)(i|idx|index|cell|move|pos|position|square|last)\b",
        names.partition(" ")[2] or names,
    )
    fitting = (takes for takes in USUAL_TAKES if can_take(function, len(takes)))
    return [takes for takes in fitting if may_be_a_cell or "cell" not in takes]


def _samples(trial: Trial) -> Iterator[JudgeQuestion]:
    return (it for board in samples(trial.empty) for it in trial.questions_about(board))


def _suited(trial: Trial, questions: Iterable[JudgeQuestion]) -> Trial | None:
    """The trial, in the judge's own words if need be, if it is right but for the empty board."""
    heard: dict[Result, object] = {}
    is_same = has_one_word_each = True
    for question in questions:
        if is_blank(question.board):
            continue
        got, meanings = trial.ask(question), trial.meanings(question)
        is_right = trial.is_right(question, got)
        is_same &= is_right
        if len(meanings) == 1:
            heard.setdefault(meanings[0], got)
        is_its_word = any(same(got, heard[result]) for result in meanings if result in heard)
        has_one_word_each &= is_its_word if meanings else is_right
        if not is_same and (not has_one_word_each or _is_mistaken(trial, heard)):
            return None
    if is_same:
        return trial
    return replace(trial, results={it: heard.get(it, trial.words[it]) for it in RESULTS})


def _is_mistaken(trial: Trial, heard: dict[Result, object]) -> bool:
    """A judge that gives our word for another result, or the loser's mark, is simply wrong."""
    (x, o, _), words = trial.calling.marks, trial.words
    for result, word in heard.items():
        taken = [ours for ours in words.values() if not same(ours, words[result])]
        # A judge that may answer true or false has no words of ours to mix up.
        taken = [] if trial.is_true_or_false else taken
        taken += {"A": ["O", o], "B": ["X", x]}.get(result, [])
        taken += [heard[win] for win in ("A", "B") if win in heard and win != result]
        if isinstance(word, BaseException) or any(same(word, other) for other in taken):
            return True
    return False
