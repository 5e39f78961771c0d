"""The game behind the page: what each action does, and when the opponent and the hints think."""

from __future__ import annotations

import threading
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any, TypeVar

from .._core import Board
from .._errors import IllegalMoveError
from .._types import Mark, Move, Player
from ._hints import hints_for
from ._output import printing_to, report, sendable
from ._scene import scene
from ._thought import Step, Thought
from ._timeline import Timeline

Answer = TypeVar("Answer")

# The most characters of output that the page keeps.
OUTPUT = 10_000
TOO_EARLY = "A click was not played, as the game had changed."


class Game:
    """Whoever calls it holds `lock`. It calls `show` with each scene, and `tell` with each change.

    While `for_page` is set, it serves a click: thinking then goes to the background, and what the
    user's code prints or raises goes under the board. Otherwise it serves a cell, which expects the
    opponent's reply when its statement returns.
    """

    def __init__(
        self,
        board: Board,
        show: Callable[[dict[str, Any]], None],
        tell: Callable[[Board, Board], None],
    ) -> None:
        self.lock, self.timeline = threading.RLock(), Timeline(board)
        self.opponent: Player | None = None
        self.human: Mark = "X"
        self.wants_hints = self.for_page = False
        self.thought: Thought | None = None
        self._show, self._tell = show, tell
        # `turning` counts what a person who clicks quickly could not have foreseen.
        self._turning = self._changes = 0
        self._hints: dict[str, Any] | None = None
        self._notice = self._output = self._thinking = ""

    @property
    def board(self) -> Board:
        return self.timeline.board.copy()

    def play(self, cell: int, turning: object) -> None:
        """A click on a cell, made when the page knew of so many turnings."""
        old = self.board
        if turning != self._turning:
            self._notice = f"{self._notice.removesuffix(TOO_EARLY).strip()} {TOO_EARLY}".strip()
            self.draw()
        elif self._thinking == "move":
            self._refuse(f"It is {old.turn}'s turn, so your click was not played.")
        elif self._opponent_is_due():
            self._refuse(
                f"{old.turn} is the opponent's mark. Ask it to move, or pick another move."
            )
        elif old.is_legal(cell):
            self._notice = self._output = ""
            self.timeline.play(cell)
            self._changed(old, opponent_may_move=True)
        else:
            place = divmod(cell, old.cols)
            self._refuse(
                "The game is over." if old.is_over else f"{place} is already taken by {old[place]}."
            )

    def jump(self, to: int) -> None:
        old, self._notice = self.board, ""
        self.timeline.jump(to)
        # The opponent waits here, or it would wipe out the moves that follow.
        self._changed(old, opponent_may_move=False)

    def undo(self) -> None:
        old, self._notice = self.board, ""
        if count := self._moves_to_undo():
            self.timeline.take_back(count)
            self._changed(old, opponent_may_move=False)

    def load(self, board: Board) -> None:
        old, self.timeline = self.board, Timeline(board)
        self._turning += not self.for_page
        self._notice = self._output = ""
        self._changed(old, opponent_may_move=True)

    def ask(self) -> None:
        if self._thinking != "move":
            self._notice = ""
            self.go_on(opponent_may_move=True)

    def rethink(self) -> None:
        """After a change of opponent or side."""
        self._notice = ""
        self.go_on(opponent_may_move=self.timeline.at == len(self.timeline.moves))

    def show_hints(self, wanted: bool) -> None:
        self.wants_hints = wanted
        if self._thinking != "move":
            self.go_on(opponent_may_move=False)

    def go_on(self, opponent_may_move: bool) -> None:
        """Drop what was being thought, and think of what is needed now."""
        self.abandon()
        board, opponent = self.board, self.opponent
        if opponent is not None and opponent_may_move and self._opponent_is_due():
            self._think("move", lambda: opponent(board), self._answer)
        elif self.wants_hints and self._hints is None and not board.is_over:
            self._think("hints", lambda: hints_for(board), self._take_hints)
        else:
            self.draw()

    def abandon(self) -> None:
        if self.thought and self._thinking:
            self.thought.abandon()
        self._thinking = ""

    def draw(self) -> None:
        board, is_due = self.timeline.board, self._opponent_is_due()
        self._show(
            {
                **scene(self.timeline),
                **({"status": f"{board.turn} is thinking…"} if self._thinking == "move" else {}),
                **(self._hints or {} if self.wants_hints else {}),
                "turning": self._turning,
                "changes": self._changes,
                "thinking": self._thinking,
                "notice": sendable(self._notice),
                "output": sendable(self._output),
                "open": not board.is_over and not is_due,
                "can_undo": self._moves_to_undo() > 0,
                "can_ask": is_due and self._thinking != "move",
            }
        )

    def guarded(self, step: Step) -> None:
        """Take a step for the page. Nobody else would see what an observer prints or raises."""
        was_for_page, self.for_page = self.for_page, True
        try:
            with printing_to(self._print):
                step()
        except BaseException as error:
            self._fail("An observer", error)
        finally:
            self.for_page = was_for_page
            self.draw()

    def _think(
        self, about: str, think: Callable[[], Answer], use: Callable[[Answer], None]
    ) -> None:
        for_page = self.for_page

        def write(text: str) -> None:
            if thought.is_wanted:
                self._print(text)

        def work() -> Step:
            catching: AbstractContextManager[None] = (
                printing_to(write) if for_page else nullcontext()
            )
            try:
                with catching:
                    answer = think()
            except BaseException as error:  # `sys.exit()` must not end the kernel
                who = "The opponent" if about == "move" else "The hints"
                return partial(finish, partial(self._fail, who, error))
            return partial(finish, partial(use, answer))

        def finish(step: Step) -> None:
            with self.lock:
                if thought.is_wanted:
                    self._thinking = ""
                    (partial(self.guarded, step) if for_page else step)()

        self.thought = thought = Thought(work)
        self._thinking = about
        self.draw()
        (thought.start if for_page else thought.run)()

    def _answer(self, move: Move) -> None:
        old = self.board
        try:
            self.timeline.play(move)
        except (IllegalMoveError, TypeError) as error:
            self._fail("The opponent", error)
        else:
            self._turning += 1
            self._changed(old, opponent_may_move=False)

    def _take_hints(self, hints: dict[str, Any]) -> None:
        self._hints = hints
        self.draw()

    def _changed(self, old: Board, opponent_may_move: bool) -> None:
        self.abandon()
        self._changes += 1
        self._hints, changes = None, self._changes
        self.draw()  # at once, as observers take time
        try:
            self._tell(old, self.board)
        finally:
            if changes == self._changes:  # or an observer has assigned another board
                self.go_on(opponent_may_move)

    def _refuse(self, why: str) -> None:
        # Clicks that are already on their way would now get the wrong mark.
        self._turning += 1
        self._notice = why
        self.draw()

    def _fail(self, who: str, error: BaseException) -> None:
        summary = traceback.format_exception_only(error)[-1].strip().removeprefix("tictactoe_rs.")
        self._notice = f"{who} failed. {summary[:200]}"
        self._print(report(error))
        self.draw()

    def _print(self, text: str) -> None:
        self._output = (self._output + text)[-OUTPUT:]

    def _opponent_is_due(self) -> bool:
        board = self.timeline.board
        return self.opponent is not None and board.turn != self.human and not board.is_over

    def _moves_to_undo(self) -> int:
        """One, or as many as lead back to the person's turn. Zero if there are too few."""
        count = 2 if self.opponent is not None and self.timeline.board.turn == self.human else 1
        return count if count <= self.timeline.at else 0
