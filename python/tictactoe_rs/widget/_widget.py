"""The widget: its traits, and the messages of its page.

The page sends `{"action", "index", "turning"}` and draws `_scene`.
"""

from __future__ import annotations

import reprlib
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import anywidget
import traitlets
from traitlets import Bunch

from .._core import Board, Engine
from .._pictures import captioned, image
from .._types import Level, Mark, Player
from ._game import Game
from ._output import sendable

LEVELS = get_args(Level)
CAPTION = ["The start, as the widget was first shown.", "Run the notebook to play."]

if TYPE_CHECKING:
    _TraitOfBoard = traitlets.TraitType[Board, Board]
else:
    _TraitOfBoard = traitlets.TraitType  # Colab's traitlets takes no subscript


class _BoardTrait(_TraitOfBoard):
    """Holds nothing itself, so that no caller or observer shares the widget's own board."""

    def get(self, obj: Any, cls: object = None) -> Board:
        game: Game = obj._game
        with game.lock:
            return game.board

    def set(self, obj: Any, value: Board) -> None:
        with obj._game.lock:
            obj._game.load(_drawable(value))


# The metaclass is inherited, but type checkers cannot see it through the untyped ipywidgets.
class BoardWidget(anywidget.AnyWidget, metaclass=traitlets.MetaHasTraits):
    """A game to play by clicking or by keyboard, on up to 64 rows and columns.

    `opponent` is the name of a level of `Engine`, a function from a Board to a move, or None for
    two people. `human` is the mark of the person who plays against it. `hints` marks each free
    cell as a win, draw or loss for the side to move, or else suggests a move.

    `widget.board` is a copy of the position shown, with its history. It and the other three can be
    assigned, and observed as in `widget.observe(handler, "board")`.

    >>> BoardWidget(Board.from_moves([0]), opponent="best").board.moves
    [(0, 0), (1, 1)]
    """

    _esm = Path(__file__).with_name("board.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("board.css").read_text(encoding="utf-8")
    _scene = traitlets.Dict().tag(sync=True)
    # The page writes this after each move, which is what makes marimo run dependent cells again.
    _seen = traitlets.Int().tag(sync=True)
    # ipywidgets 7 shows a widget by this method, and would pass over `_repr_mimebundle_`.
    _ipython_display_ = None

    board = _BoardTrait()
    opponent = traitlets.Any(None, allow_none=True)
    human = traitlets.Any("X")
    hints = traitlets.Any(False)

    def __init__(
        self,
        board: Board | None = None,
        *,
        opponent: Level | Player | None = None,
        human: Mark = "X",
        hints: bool = False,
    ) -> None:
        self._game = Game(_drawable(Board() if board is None else board), self._show, self._tell)
        self._function: Player | None = None
        self._heard = 0
        super().__init__(
            opponent=_checked_opponent(opponent), human=_checked_mark(human), hints=hints
        )
        self.on_msg(self._receive)
        self.observe(self._apply, ["opponent", "human", "hints"])
        self._game.wants_hints, self._game.human = self.hints, self.human
        self._apply(Bunch(name="opponent", new=opponent))

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the page's changes, but never to the scene, which only the game may change."""
        super().set_state({name: value for name, value in sync_data.items() if name != "_scene"})

    def close(self) -> None:
        """Close the widget, and stop its thinking."""
        if game := vars(self).get("_game"):
            game.abandon()
        super().close()

    @traitlets.validate("opponent", "human", "hints")
    def _validate_setting(self, proposal: Bunch) -> object:
        checks: dict[str, Any] = {
            "opponent": _checked_opponent,
            "human": _checked_mark,
            "hints": bool,
        }
        return checks[proposal["trait"].name](proposal["value"])

    def _apply(self, change: Bunch) -> None:
        game, new = self._game, change.new
        with game.lock:
            if change.name == "hints":
                game.show_hints(new)
                return
            if change.name == "human":
                game.human = new
            else:
                self._function = new if callable(new) else self._function
                game.opponent = Engine(new) if new in LEVELS else new
            game.rethink()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The widget, and a picture for where no widget can run."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        board = self.board
        svg = captioned(board.to_svg(), CAPTION)
        still = {
            "text/plain": f"{board}\n{CAPTION[0]}",
            "image/svg+xml": svg,
            "text/html": image(svg),
        }
        return data | still, metadata

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        if isinstance(message, dict):
            with self._game.lock:
                self._heard += 1
                self._game.guarded(partial(self._act, message))

    def _act(self, message: dict[str, Any]) -> None:
        game, index = self._game, message.get("index")
        board, opponents = game.timeline.board, list(self._opponents().values())
        if type(index) is not int or index < 0:
            return
        match message.get("action"):
            case "play" if index < board.rows * board.cols:
                game.play(index, message.get("turning"))
            case "jump" if index <= len(game.timeline.moves):
                game.jump(index)
            case "undo":
                game.undo()
            case "new":
                game.load(Board(board.size, k=board.k, first=board.first))
            case "ask":
                game.ask()
            case "opponent" if index < len(opponents):
                self.opponent = opponents[index]
            case "human" if index < 2:
                self.human = "XO"[index]
            case "hints":
                self.hints = index > 0

    def _opponents(self) -> dict[str, Level | Player | None]:
        """What the page offers, by name."""
        offered: dict[str, Level | Player | None] = {"A person": None}
        offered |= {level.capitalize(): level for level in LEVELS}
        if self._function is not None:
            name = getattr(self._function, "__name__", None) or type(self._function).__name__
            offered[f"{sendable(str(name))[:24]}()"] = self._function
        return offered

    def _show(self, scene: dict[str, Any]) -> None:
        opponents = self._opponents()
        chosen = [
            other is self.opponent or (other in LEVELS and other == self.opponent)
            for other in opponents.values()
        ]
        self._scene = scene | {
            "id": self.model_id if self.comm else "",
            "heard": self._heard,
            "opponents": list(opponents),
            "opponent": chosen.index(True) if True in chosen else 0,
            "human": self.human,
            "wants_hints": self.hints,
        }

    def _tell(self, old: Board, new: Board) -> None:
        self.notify_change(Bunch(name="board", old=old, new=new, owner=self, type="change"))


def _drawable(board: Board) -> Board:
    if not isinstance(board, Board):
        raise TypeError(f"board must be a Board, not {reprlib.repr(board)}")
    board.to_svg()  # refuses a board that is too large to draw
    return board


def _checked_opponent(opponent: Level | Player | None) -> Level | Player | None:
    if isinstance(opponent, str):
        Engine(opponent)  # refuses a name that is no level
    elif opponent is not None and not callable(opponent):
        rule = "opponent must be a level, a function from a Board to a move, or None"
        raise TypeError(f"{rule}, not {reprlib.repr(opponent)}")
    return opponent


def _checked_mark(human: Mark) -> Mark:
    if human not in ("X", "O"):
        raise ValueError(f'human must be "X" or "O", not {human!r}')
    return human
