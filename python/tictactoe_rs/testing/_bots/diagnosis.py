"""Whose fault the failure of a bot is: that of the set-up, of state that it keeps, or its own."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator
from time import monotonic
from typing import Any, NamedTuple

from ..._core import Board, Engine, Proof, move_values
from ..._types import Mark, Player, RowCol
from .. import _setups
from .._calling import GRIDS, Calling, can_take
from .._harness import Halted, Harness
from .._setups import SAMPLE_SECONDS, Fit, Given, Search, Words, usual_callings, with_each_board
from .adapted import Adapted
from .asking import Answer, Asker

__tracebackhide__ = True

USUAL_WORDS: list[Words] = [(grid,) for grid in GRIDS]
USUAL_WORDS += [(grid, "mark") for grid in GRIDS]
USUAL_WORDS += [("mark", grid) for grid in GRIDS]
USUAL_WORDS += [("moves",)]

# A bot that searches is quick only near the end, so the samples are the latest of many games.
SAMPLES, SAMPLE_GAMES, LEAST_FREE_CELLS = 16, 300, 3
# On up to this many cells the solver knows at once which moves of a sample are right.
SOLVED_CELLS = 16
# An answer that comes this often in a row does not come by chance.
SURE, REPLAYS = 24, 5
BRIEF_SECONDS = 2.0

KEEPS_STATE = (
    "The likely cause is that {} keeps state between moves: its answer depends on what it was\n"
    "asked before. A test asks about many games at once, so a bot must work from the board alone."
)


class Check(NamedTuple):
    """A test of a bot, such that it can be made again in another set-up."""

    empty: Board
    marks: list[Mark]
    # The code of the test, from that of its player.
    source: Callable[[str], str]
    # Whether an asker's player passes it. A match has no such thing.
    passes: Callable[[Asker], bool] | None


def diagnosis(asker: Asker, wrong: Answer, check: Check) -> str:
    """What lies behind a `wrong` answer, or nothing if that is a plain fault of the bot."""
    player = asker.player
    if isinstance(player, Engine | Proof):
        return ""
    answers = asker.first_answers
    has_changed = _briefly(player, lambda again: _has_changed_for_good(again, answers[0]))
    if has_changed or _briefly(player, lambda again: _heeds_the_order(again, answers)):
        return KEEPS_STATE.format(asker.who)
    if not isinstance(player, Adapted) and wrong.move is not None:
        return ""
    return BotSearch(asker, wrong, check).advice()


class BriefAsker(Asker):
    """One that gives up after a while, as a diagnosis must not take long."""

    def __init__(self, player: Player) -> None:
        super().__init__(player, Harness(SAMPLE_SECONDS))
        self._deadline = monotonic() + BRIEF_SECONDS

    def ask(self, board: Board) -> Answer:
        if monotonic() > self._deadline:
            raise Halted(board, TimeoutError(), "")
        return super().ask(board)


def _briefly(player: Player, test: Callable[[Asker], bool]) -> bool:
    """False also if the player is too slow to tell."""
    asker = BriefAsker(player)
    try:
        return asker.harness.run(lambda: test(asker))
    except Halted:
        return False


def _has_changed_for_good(asker: Asker, first: Answer) -> bool:
    """As does a bot that notes each cell which it has played, until it has none left."""
    if first.move is None or asker.ask(first.board).move == first.move:
        return False
    asks = len(first.board.legal_cells()) + SURE
    moves = [asker.ask(first.board).move for _ in range(asks)]
    return len({*moves[-SURE:]}) == 1 and moves[-1] != first.move


def _heeds_the_order(asker: Asker, answers: list[Answer]) -> bool:
    """As does a bot with a board of its own, which it clears when a game begins.

    Each time, the same questions get the same `answers`, but others if each is asked twice.
    """
    moves = [answer.move for answer in answers]

    def asked(times: int) -> list[RowCol | None]:
        return [[asker.ask(it.board).move for _ in range(times)][-1] for it in answers]

    if (others := asked(2)) == moves:
        return False
    return all(asked(1) == moves and asked(2) == others for _ in range(REPLAYS))


class BotSearch(Search[Adapted]):
    def __init__(self, asker: Asker, wrong: Answer, check: Check) -> None:
        super().__init__(asker.harness.timeout)
        self._player, self._wrong, self._check = asker.player, wrong, check
        self._samples = _samples(check.empty, check.marks)
        if isinstance(asker.player, Adapted):
            self._bot = asker.player
        else:
            nothing = Given(takes=False, marks=False, origin=False)
            self._bot = Adapted(asker.player, Calling.of("rows", None, 0), nothing)

    def advice(self) -> str:
        makes_sense = _briefly(self._player, self._is_mostly_legal)
        # A slip that comes by chance could stay away by chance in another set-up.
        if makes_sense and not _briefly(self._player, self._repeats_its_mistake):
            return ""
        if (found := self.best()) is None:
            return ""
        name, call = found.setup.__name__, self._check.source(found.setup.source())
        if found.passes:
            old = self._player.keywords() if isinstance(self._player, Adapted) else None
            changes = [] if old is None else [it for it in found.setup.keywords() if it not in old]
            return _setups.is_right(
                f"{name}()" if name.isidentifier() else "the bot", changes, call
            )
        if makes_sense:
            return ""
        if self._check.passes is None:
            return f"It seems to need another set-up:\n\n    {call}"
        return _setups.is_faulty_too(call)

    def candidates(self) -> Iterator[Adapted]:
        function, words = self._bot.function, self._bot.calling.words
        if self._bot.given.takes and can_take(function, len(words)):
            return self._with_words(with_each_board(words, GRIDS))
        return self._with_words([it for it in USUAL_WORDS if can_take(function, len(it))])

    def variants(self, setup: Adapted) -> Iterable[Adapted]:
        return self._with_words([setup.calling.words])

    def fit(self, harness: Harness[Any], setup: Adapted) -> Fit | None:
        asker, misses = Asker(setup, harness), 0
        for board, right in self._samples:
            if (move := asker.ask(board).move) is None:
                return None
            misses += move not in right
        return Fit(setup, misses)

    def passing(self, harness: Harness[Any], setup: Adapted) -> Adapted | None:
        asker, passes = Asker(setup, harness), self._check.passes
        if passes is None or asker.ask(self._wrong.board).move == self._wrong.move:
            return None
        return setup if passes(asker) else None

    def _with_words(self, all_words: list[Words]) -> Iterator[Adapted]:
        bot = self._bot
        for calling in usual_callings(all_words, bot.calling, bot.given, is_a_bot=True):
            yield Adapted(bot.function, calling, bot.given)

    def _is_mostly_legal(self, asker: Asker) -> bool:
        legal = [asker.ask(board).move is not None for board, _ in self._samples]
        return sum(legal) >= 0.75 * len(legal)

    def _repeats_its_mistake(self, asker: Asker) -> bool:
        return all(asker.ask(self._wrong.board).move == self._wrong.move for _ in range(REPLAYS))


def _samples(empty: Board, marks: list[Mark]) -> list[tuple[Board, list[RowCol]]]:
    """Positions with a win in one, each with the moves that are right there."""
    rng, found = random.Random(0), dict[int, Board]()
    cells, is_solved = empty.legal_cells(), empty.rows * empty.cols <= SOLVED_CELLS
    for _ in range(SAMPLE_GAMES if is_solved else SAMPLES):
        game = Board.from_moves(rng.sample(cells, len(cells)), empty.size, k=empty.k, strict=False)
        if game.winner in marks:
            game.undo()
            if len(game.legal_cells()) >= min(LEAST_FREE_CELLS, len(cells) - 2):
                found[game.key()] = game
    latest = sorted(found.values(), key=lambda board: len(board.legal_cells()))[:SAMPLES]

    def right_moves(board: Board) -> list[RowCol]:
        if is_solved:
            return [move for move, value in move_values(board).items() if value == 1]
        return [move for move in board.legal_moves() if board.after(move).winner]

    return [(board, right_moves(board)) for board in latest]
