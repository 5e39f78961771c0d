"""The game behind the page: what each action does, and what must be thought of next."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from .._core import Board, Proof, _cell_in_words
from .._errors import IllegalMoveError
from .._presentation import shown
from .._review import MoveReview
from .._types import Mark, Move, Player
from ._hints import hints_for
from ._messages import Messages
from ._reviewing import first_to_show, reviewed
from ._thinker import Thinker
from ._thought import About, Step, Thought
from ._timeline import Timeline

WANTS_A_GRID = "If it takes a grid and not a Board, wrap it in tictactoe_rs.testing.as_player."


class Game:
    """Whoever calls it holds `lock`. It calls `draw` to show itself, and `tell` with each change.

    Each action changes the timeline or a setting, and says whether the opponent may now move. Then
    `go_on` decides from that state alone what the `thinker` does next.
    """

    def __init__(self, board: Board, draw: Step, tell: Callable[[Board, Board], None]) -> None:
        self.timeline, self.messages = Timeline(board), Messages()
        self.thinker = Thinker(self.messages, draw, self._use)
        self.lock, self._draw, self._tell = self.thinker.lock, draw, tell
        self.opponent: Player | None = None
        self.human: Mark = "X"
        self.wants_hints = self._opponent_may_move = False
        self.hints: dict[str, Any] | None = None
        # `turning` counts the changes that the person did not make, such as the opponent's moves.
        # A click carries the count that the page knew, so one made before such a change is refused.
        self.turning = self.changes = 0
        # Within `in_one_go`, the number of calls of `go_on` that wait for its end.
        self._put_off: int | None = None

    @property
    def board(self) -> Board:
        return self.timeline.board.copy()

    @property
    def thinking(self) -> About | None:
        return thought.about if (thought := self.thinker.thought) else None

    @property
    def opponent_is_due(self) -> bool:
        board = self.timeline.board
        has_opponent = self.opponent is not None and not self.wrong_side
        return has_opponent and board.turn != self.human and not board.is_over

    @property
    def people(self) -> str:
        """The marks that a person plays."""
        return "XO" if self.opponent is None else self.human

    @property
    def wrong_side(self) -> str:
        """Which side to take, if the person has the only one that the opponent can play."""
        proof = self.opponent
        if not isinstance(proof, Proof) or proof.value == 0:
            return ""
        if (proof.board.turn == self.human) != (proof.value == 1):
            return ""
        other = "O" if self.human == "X" else "X"
        return f'The proof can only play {self.human}, which wins. Choose {other} under "You play".'

    @property
    def own_error(self) -> MoveReview | None:
        """The error in focus, if a person made it."""
        return error if (error := self.timeline.error) and error.mark in self.people else None

    @property
    def clicked_board(self) -> Board | None:
        """The position in which a click would move, if it would. Hints are for this one."""
        board, error = self.board, self.own_error
        if not (board.is_over or self.opponent_is_due):
            return board
        if error is None or error.mark == board.turn:
            return None
        # The click stands in for the error that is shown.
        board.undo()
        return board

    @property
    def moves_to_undo(self) -> int:
        """One, or as many as lead back to the person's turn. Zero if there are too few."""
        count = 2 if self.opponent is not None and self.timeline.board.turn == self.human else 1
        return count if count <= self.timeline.at else 0

    def play(self, cell: int, turning: object) -> None:
        """A click on a cell, made when the page knew of `turning` turnings."""
        if turning != self.turning:
            self.messages.too_early()
        elif self._is_retry(cell):
            self._act(partial(self.timeline.play, cell, self.timeline.focus), then_reply=True)
        elif why := self._why_not(cell):
            # Clicks that are already on their way would now get the wrong mark.
            self.turning, self.messages.refusal = self.turning + 1, why
        else:
            self._act(partial(self.timeline.play, cell), then_reply=True)

    def jump(self, to: int) -> None:
        # The opponent waits here, or it would wipe out the moves that follow.
        self._act(partial(self.timeline.jump, to))

    def back_to_review(self) -> None:
        self._act(self.timeline.back_to_original)

    def undo(self) -> None:
        if count := self.moves_to_undo:
            self._act(partial(self.timeline.take_back, count))

    def load(self, board: Board) -> None:
        self.turning += not self.thinker.is_for_page
        self._act(partial(self.timeline.load, board), then_reply=True)

    def ask(self) -> None:
        if self.thinking != "move":
            self.rethink(is_asked=True)

    def rethink(self, is_asked: bool = False) -> None:
        """After a change of opponent or side. While looking back, the opponent must be asked."""
        self.messages.clear()
        self.hints = None
        self._opponent_may_move = is_asked or self.timeline.at == len(self.timeline.moves)
        self.go_on()

    def show_hints(self, wanted: bool) -> None:
        self.wants_hints = wanted
        return self._draw() if self.thinking in ("move", "review") else self.go_on()

    def toggle_review(self) -> None:
        self._opponent_may_move = False
        if self.thinking == "review" or not self.timeline.moves:
            self.go_on()
        else:
            self.thinker.think("review", "the review", partial(reviewed, self.timeline.whole()))

    def go_on(self) -> None:
        """Drop what was being thought, and think of what is needed now."""
        self.thinker.abandon()
        board, opponent = self.board, self.opponent
        if self._put_off is not None:
            self._put_off += 1
        elif opponent is not None and self._opponent_may_move and self.opponent_is_due:
            self.thinker.think("move", shown.name(opponent), partial(opponent, board))
        elif self.wants_hints and self.hints is None and (clicked := self.clicked_board):
            self.thinker.think("hints", "the hints", partial(hints_for, clicked))
        else:
            self._draw()

    @contextmanager
    def in_one_go(self) -> Iterator[None]:
        """Nobody thinks until several changes have all been made."""
        outer, self._put_off = self._put_off, 0
        try:
            yield
        finally:
            calls, self._put_off = self._put_off, outer
            if calls:
                self.go_on()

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
        if self.wrong_side:
            return self.wrong_side
        if self.thinking == "move":
            return f"It is {board.turn}'s turn, so your click was not played."
        move = divmod(cell, board.cols)
        if board.is_over and self.own_error is None:
            return "The game is over."
        if board[move]:
            return f"{_cell_in_words(board, move)} is already taken by {board[move]}."
        if self.opponent_is_due:
            return f"{board.turn} is the opponent's mark. Ask it to move, or pick another move."
        return None

    def _act(self, change: Step, then_reply: bool = False) -> None:
        """Make a change that the person asked for."""
        old, version, self._opponent_may_move = self.board, self.timeline.version, then_reply
        self.messages.clear()
        change()
        # A review is of all the moves, so looking back and forward leaves it alone.
        if self.thinking != "review" or self.timeline.version != version:
            self.thinker.abandon()
        self._changed(old)

    def _changed(self, old: Board) -> None:
        self.hints, self.messages.refusal, self.changes = None, "", self.changes + 1
        self._draw()  # at once, as observers take time
        try:
            self._tell(old, self.board)
        finally:
            # An observer may have assigned another board, and so started a thought.
            if self.thinking is None:
                self.go_on()

    def _use(self, thought: Thought) -> None:
        self._opponent_may_move &= thought.about != "move"
        if thought.error is not None:
            who = "The opponent" if thought.about == "move" else thought.who.capitalize()
            may_want_a_grid = thought.about == "move" and isinstance(thought.error, TypeError)
            self.messages.fail(who, thought.error, advice=WANTS_A_GRID if may_want_a_grid else "")
            self._draw()
        elif thought.about == "move":
            self._answer(thought.answer)
        elif thought.about == "hints":
            self.hints = thought.answer
            self._draw()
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
            self.messages.fail("The opponent", error, summary=shown.refused(move, error))
            self._draw()
        else:
            self.turning += 1
            self._changed(old)
