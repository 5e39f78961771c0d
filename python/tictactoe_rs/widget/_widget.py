"""The game behind the page.

The page sends `{"action", "index", "version"}` and draws `_scene`. The version changes with the
game, so a click on a board that has since changed is dropped.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from traitlets import Bunch

from .._core import Board
from .._errors import IllegalMoveError
from .._types import Mark, Player
from ._scene import hints_for, scene
from ._timeline import Timeline


class _BoardTrait(traitlets.TraitType[Board, Board]):
    """Holds nothing itself, so that no caller or observer shares the widget's own board."""

    def get(self, obj: Any, cls: object = None) -> Board:
        board: Board = obj._timeline.board
        return board.copy()

    def set(self, obj: Any, value: Board) -> None:
        obj._load(value)


# The metaclass is inherited, but type checkers cannot see it through the untyped ipywidgets.
class BoardWidget(anywidget.AnyWidget, metaclass=traitlets.MetaHasTraits):
    """A game to play by clicking or by keyboard, on up to 64 rows and columns.

    `opponent` is a function from a Board to a move, such as `best_move`, or None for two people.
    `human` is the mark of the person who plays against it. `hints` marks each free cell as a
    win, draw or loss for the side to move.

    `widget.board` is a copy of the position shown, with its history. Assign to it to show
    another, and use `widget.observe(handler, "board")` to hear of each change.

    >>> BoardWidget(Board.from_moves([0]), opponent=best_move).board.moves
    [(0, 0), (1, 1)]
    """

    _esm = Path(__file__).with_name("board.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("board.css").read_text(encoding="utf-8")
    _scene = traitlets.Dict().tag(sync=True)
    board = _BoardTrait()

    def __init__(
        self,
        board: Board | None = None,
        *,
        opponent: Player | None = None,
        human: Mark = "X",
        hints: bool = False,
    ) -> None:
        if human not in ("X", "O"):
            raise ValueError(f'human must be "X" or "O", not {human!r}')
        if opponent is not None and not callable(opponent):
            raise TypeError(f"opponent must be a function from a Board to a move, not {opponent!r}")
        self._timeline = _timeline_of(Board() if board is None else board)
        self._opponent, self._human, self._hints = opponent, human, hints
        self._version = 0
        self._solved: dict[str, Any] | None = None
        super().__init__()
        self.on_msg(self._receive)
        self._continue()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the page's changes, but never to the scene, which only the game may change."""
        super().set_state({name: value for name, value in sync_data.items() if name != "_scene"})

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The widget, and a picture for where no widget can run."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        board = self.board
        return {**data, "text/plain": str(board), "image/svg+xml": board.to_svg()}, metadata

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        if not isinstance(message, dict) or message.get("version") != self._version:
            return
        index, old = message.get("index"), self.board
        match message.get("action"):
            case "play" if type(index) is int and 0 <= index < old.rows * old.cols:
                self._play(index)
            case "jump" if type(index) is int and 0 <= index <= len(self._timeline.moves):
                # The opponent waits here, or it would wipe out the moves that follow.
                self._timeline.jump(index)
                self._changed(old, then=self._draw)
            case "undo" if count := self._moves_to_undo():
                self._timeline.take_back(count)
                self._changed(old, then=self._draw)
            case "new":
                self._load(Board((old.rows, old.cols), k=old.k, first=old.first))
            case "ask":
                self._continue()

    def _play(self, cell: int) -> None:
        old = self.board
        if self._opponent_is_due():
            self._draw(f"{old.turn} is the opponent's mark. Ask it to move, or pick another move.")
            return
        try:
            self._timeline.play(cell)
        except IllegalMoveError as error:
            place = divmod(cell, old.cols)
            taken = error.reason == "occupied"
            self._draw(
                f"{place} is already taken by {old[place]}." if taken else "The game is over."
            )
            return
        self._changed(old, then=self._continue)

    def _load(self, board: Board) -> None:
        old, self._timeline = self.board, _timeline_of(board)
        self._changed(old, then=self._continue)

    def _continue(self) -> None:
        """Let the opponent move if it is due, and draw what comes of it."""
        if self._opponent is None or not self._opponent_is_due():
            self._draw()
            return
        old, version = self.board, self._version
        self._show(status=f"{old.turn} is thinking…", can_ask=False)
        try:
            move = self._opponent(old.copy())
            if version != self._version:
                return  # another board was assigned meanwhile
            self._timeline.play(move)
        except (Exception, KeyboardInterrupt) as error:
            self._draw(f"The opponent failed. {type(error).__name__}: {error}")
            return
        self._changed(old, then=self._draw)

    def _opponent_is_due(self) -> bool:
        board = self._timeline.board
        return self._opponent is not None and board.turn != self._human and not board.is_over

    def _moves_to_undo(self) -> int:
        """One, or as many as lead back to the person's turn. Zero if there are too few."""
        count = 2 if self._opponent is not None and self._timeline.board.turn == self._human else 1
        return count if count <= self._timeline.at else 0

    def _changed(self, old: Board, then: Callable[[], None]) -> None:
        self._version += 1
        self._solved = None
        self._show(can_ask=False)  # at once, as observers, the opponent and hints take time
        try:
            self.notify_change(
                Bunch(name="board", old=old, new=self.board, owner=self, type="change")
            )
        finally:
            then()

    def _draw(self, notice: str = "") -> None:
        """Show the game as it waits for the person, with hints if they are wanted."""
        if self._hints and self._solved is None and not self._timeline.board.is_over:
            self._solved = hints_for(self.board)
        self._show(notice=notice, **self._solved or {})

    def _show(self, **details: Any) -> None:
        self._scene = {
            **scene(self._timeline),
            "version": self._version,
            "open": not self._timeline.board.is_over and not self._opponent_is_due(),
            "can_undo": self._moves_to_undo() > 0,
            "can_ask": self._opponent_is_due(),
            **details,
        }


def _timeline_of(board: Board) -> Timeline:
    if not isinstance(board, Board):
        raise TypeError(f"board must be a Board, not {board!r}")
    board.to_svg()  # refuses a board that is too large to draw
    return Timeline(board)
