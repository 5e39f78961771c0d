"""Asking a player for its move."""

from __future__ import annotations

import sys
from contextlib import suppress
from typing import Any, NamedTuple

from ..._arguments import level_or_function
from ..._core import Board, Engine
from ..._presentation import shown
from ..._types import Level, Player, RowCol
from .._harness import Crash, Harness, printed, raise_if_the_graders
from .adapted import Adapted

__tracebackhide__ = True

# How many of a player's first answers are kept, to tell later whether it keeps state.
REMEMBERED = 50


class Answer(NamedTuple):
    """What a player did on a `board`, and printed meanwhile.

    `move` is None if it raised the `error`, or if that refused what it `returned`.
    """

    board: Board
    move: RowCol | None
    output: str
    returned: Any = None
    error: BaseException | None = None
    has_raised: bool = False


def player_for(given: Level | Player, name: str = "player", seed: int | None = None) -> Player:
    """The player that an argument stands for."""
    player = level_or_function(given, name)
    return player if callable(player) else Engine(player, seed=seed)


class Asker:
    """`who` is what a message calls the player."""

    def __init__(self, player: Player, harness: Harness[Board], who: str = "the player") -> None:
        self.player, self.harness, self.who = player, harness, who
        self.first_answers: list[Answer] = []

    def ask(self, board: Board) -> Answer:
        try:
            answer = self._answer(board)
        except BaseException as error:
            # Such as the grader's own time-out.
            self.note_position(error, board)
            raise
        if len(self.first_answers) < REMEMBERED:
            self.first_answers.append(answer)
        return answer

    def _answer(self, board: Board) -> Answer:
        player, harness = self.player, self.harness
        # A message should show what the bot itself returned, so its move is converted here.
        if isinstance(player, Adapted):
            arguments = player.calling.arguments(board, board.turn)
            returned = harness.call(board, player.function, *arguments)
        else:
            returned = harness.call(board, player, board.copy())
        if isinstance(returned, Crash):
            return Answer(board, None, harness.output, error=returned.error, has_raised=True)
        try:
            move = player.calling.move(returned) if isinstance(player, Adapted) else returned
            return Answer(board, board.after(move).last_move, harness.output)
        except Exception as error:
            raise_if_the_graders(error)
            return Answer(board, None, harness.output, returned, error)

    def note_position(self, error: BaseException, board: Board, output: str = "") -> None:
        """Tells an `error` that comes through where it came, and what was printed meanwhile."""
        note = f"It came while {self.who} chose a move {position(board)}\n\n{printed(output)}"
        if sys.version_info >= (3, 11):
            with suppress(Exception):  # A frozen exception takes no note.
                error.add_note(note.rstrip())

    def refusal(self, answer: Answer) -> str:
        """Why an `answer` that did not raise is no move."""
        assert answer.error is not None
        why = shown.refused(answer.returned, answer.error)
        counts_from_1 = isinstance(self.player, Adapted) and self.player.calling.origin
        if counts_from_1 and answer.returned is not None:
            return f"{why} (the bot counts from 1, and this message from 0)"
        return why


def position(board: Board) -> str:
    """The end of a sentence about a move on the `board`, a drawing, and the code for it."""
    moves = shown.wrapped(f"as {board.turn} after {board.moves}:")
    return f"{moves}\n\n{shown.indented(str(board))}\n\nTo reproduce: {board!r}"
