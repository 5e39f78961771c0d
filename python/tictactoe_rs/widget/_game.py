"""The game behind the page: what each action does, and what is thought of when."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from .._core import Board
from .._errors import IllegalMoveError
from .._presentation import shown
from .._presentation.advice import name
from .._review import MoveReview
from .._types import Mark, Move, Player
from ._hints import hints_for
from ._messages import Messages
from ._output import exit_raising, printing_to
from ._reviewing import first_to_show, reviewed
from ._thought import About, Step, Thought, lingering
from ._timeline import Timeline

WANTS_A_GRID = "It treats its Board as a grid: wrap it in tictactoe_rs.testing.as_player."


class Game:
    """Whoever calls it holds `lock`. It calls `draw` to show itself, and `tell` with each change.

    It is idle, or has one `thought`: of a move, of hints or of a review.

    While `for_page` is set, it serves a click: thinking then goes to the background, and what the
    user's code prints or raises goes under the board. Otherwise it serves a cell, which expects the
    opponent's reply when its statement returns.
    """

    def __init__(self, board: Board, draw: Step, tell: Callable[[Board, Board], None]) -> None:
        self.lock, self.timeline, self.messages = threading.RLock(), Timeline(board), Messages()
        self.opponent: Player | None = None
        self.human: Mark = "X"
        self.wants_hints = self.for_page = False
        self.thought: Thought | None = None
        self.hints: dict[str, Any] | None = None
        # `turning` counts the changes that the person did not make, such as the opponent's moves.
        # A click carries the count that the page knew, so one made before such a change is refused.
        self.turning = self.changes = 0
        self.draw, self._tell = draw, tell
        self._put_off: list[bool] | None = None

    @property
    def board(self) -> Board:
        return self.timeline.board.copy()

    @property
    def thinking(self) -> About | None:
        return self.thought.about if self.thought else None

    @property
    def opponent_is_due(self) -> bool:
        board = self.timeline.board
        return self.opponent is not None and board.turn != self.human and not board.is_over

    @property
    def people(self) -> str:
        """The marks that a person plays."""
        return "XO" if self.opponent is None else self.human

    @property
    def own_error(self) -> MoveReview | None:
        """The error in focus, if a person made it."""
        return error if (error := self.timeline.error) and error.mark in self.people else None

    @property
    def moves_to_undo(self) -> int:
        """One, or as many as lead back to the person's turn. Zero if there are too few."""
        count = 2 if self.opponent is not None and self.timeline.board.turn == self.human else 1
        return count if count <= self.timeline.at else 0

    def play(self, cell: int, turning: object) -> None:
        """A click on a cell, made when the page knew of so many turnings."""
        if turning != self.turning:
            self.messages.too_early()
        elif self._is_retry(cell):
            self._act(
                lambda: self.timeline.play(cell, at=self.timeline.focus), opponent_may_move=True
            )
        elif why := self._why_not(cell):
            # Clicks that are already on their way would now get the wrong mark.
            self.turning, self.messages.refusal = self.turning + 1, why
        else:
            self._act(lambda: self.timeline.play(cell), opponent_may_move=True)

    def jump(self, to: int) -> None:
        # The opponent waits here, or it would wipe out the moves that follow.
        self._act(lambda: self.timeline.jump(to), opponent_may_move=False)

    def back_to_review(self) -> None:
        self._act(self.timeline.back_to_original, opponent_may_move=False)

    def undo(self) -> None:
        if count := self.moves_to_undo:
            self._act(lambda: self.timeline.take_back(count), opponent_may_move=False)

    def load(self, board: Board) -> None:
        self.turning += not self.for_page
        self._act(lambda: self.timeline.load(board), opponent_may_move=True)

    def ask(self) -> None:
        if self.thinking != "move":
            self.messages.clear()
            self.go_on(opponent_may_move=True)

    def rethink(self) -> None:
        """After a change of opponent or side."""
        self.messages.clear()
        self.go_on(opponent_may_move=self.timeline.at == len(self.timeline.moves))

    def show_hints(self, wanted: bool) -> None:
        self.wants_hints = wanted
        if self.thinking in ("move", "review"):
            self.draw()
        else:
            self.go_on(opponent_may_move=False)

    def toggle_review(self) -> None:
        if self.thinking == "review" or not self.timeline.moves:
            self.go_on(opponent_may_move=False)
        else:
            self._think("review", "the review", partial(reviewed, self.timeline.whole()))

    def go_on(self, opponent_may_move: bool) -> None:
        """Drop what was being thought, and think of what is needed now."""
        self.abandon()
        board, opponent = self.board, self.opponent
        if self._put_off is not None:
            self._put_off.append(opponent_may_move)
        elif opponent is not None and opponent_may_move and self.opponent_is_due:
            self._think("move", shown.name(opponent), partial(opponent, board))
        elif self.wants_hints and self.hints is None and not board.is_over:
            self._think("hints", "the hints", partial(hints_for, board))
        else:
            self.draw()

    def abandon(self) -> None:
        if self.thought is not None:
            self.thought.abandon()
        self.thought = None

    @contextmanager
    def in_one_go(self) -> Iterator[None]:
        """Nobody thinks until several changes have all been made."""
        outer, self._put_off = self._put_off, []
        try:
            yield
        finally:
            asked, self._put_off = self._put_off, outer
            if asked:
                self.go_on(opponent_may_move=any(asked))

    def guarded(self, step: Step) -> None:
        """Take a step for the page. Nobody else would see what an observer prints or raises."""
        was_for_page, self.for_page = self.for_page, True
        try:
            with printing_to(self.messages.write), exit_raising():
                step()
        except BaseException as error:
            self.messages.fail("An observer", error)
        finally:
            self.for_page = was_for_page
            self.draw()

    def _is_retry(self, cell: int) -> bool:
        """Whether a click stands in for the error that is shown: on the star, or out of turn."""
        board, error = self.timeline.board, self.own_error
        if error is None or error.mark == board.turn or self.thinking == "move":
            return False
        move = divmod(cell, board.cols)
        return move == error.best or (
            board[move] is None and (self.opponent_is_due or board.is_over)
        )

    def _why_not(self, cell: int) -> str | None:
        board = self.timeline.board
        if self.thinking == "move":
            return f"It is {board.turn}'s turn, so your click was not played."
        if self.opponent_is_due:
            return f"{board.turn} is the opponent's mark. Ask it to move, or pick another move."
        if board.is_over:
            return "The game is over."
        move = divmod(cell, board.cols)
        return board[move] and f"{name(board, move)} is already taken by {board[move]}."

    def _act(self, change: Step, opponent_may_move: bool) -> None:
        """Make a change that the person asked for."""
        old, version = self.board, self.timeline.version
        self.messages.clear()
        change()
        self._changed(old, opponent_may_move, is_a_jump=self.timeline.version == version)

    def _changed(self, old: Board, opponent_may_move: bool, is_a_jump: bool = False) -> None:
        self.changes += 1
        self.hints, self.messages.refusal, changes = None, "", self.changes
        # A review is of all the moves, so looking back and forward leaves it alone.
        if not (is_a_jump and self.thinking == "review"):
            self.abandon()
        self.draw()  # at once, as observers take time
        try:
            self._tell(old, self.board)
        finally:
            # An observer may have assigned another board.
            if changes == self.changes and self.thought is None:
                self.go_on(opponent_may_move)

    def _think(self, about: About, who: str, think: Callable[[], Any]) -> None:
        self.abandon()
        done = partial(self._done, self.for_page)
        self.thought = thought = Thought(about, who, think, done)
        self.draw()
        if self.for_page:
            thought.start(partial(self._write, thought))
        else:
            thought.run()

    def _write(self, thought: Thought, text: str) -> None:
        if thought is self.thought:
            self.messages.write(text)
            thought.redraw_soon(self.draw)

    def _done(self, for_page: bool, thought: Thought) -> None:
        with self.lock:
            lingering.discard(thought)
            if thought is not self.thought:
                self.draw()
            elif for_page:
                self.guarded(partial(self._use, thought))
            else:
                self._use(thought)

    def _use(self, thought: Thought) -> None:
        self.thought = None
        if thought.error is not None:
            who = "The opponent" if thought.about == "move" else thought.who.capitalize()
            wants_a_grid = thought.about == "move" and shown.wants_a_grid(thought.error)
            self.messages.fail(who, thought.error, WANTS_A_GRID * wants_a_grid)
            self.draw()
        elif thought.about == "move":
            self._answer(thought.answer)
        elif thought.about == "hints":
            self.hints = thought.answer
            self.draw()
        else:
            self.timeline.review = thought.answer
            # Clicks that are on their way were meant for another position.
            self.turning += 1
            self.jump(first_to_show(thought.answer, self.people) or self.timeline.at)

    def _answer(self, move: Move) -> None:
        old = self.board
        try:
            self.timeline.play(move)
        except (IllegalMoveError, TypeError) as error:
            self.messages.fail("The opponent", error, shown.refused(move, error))
            self.draw()
        else:
            self.turning += 1
            self._changed(old, opponent_may_move=False)
