"""The widget: its traits, and the messages of its page.

The page sends `{"action", "index", "turning"}` and draws `_scene`.
"""

from __future__ import annotations

import os
import reprlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from traitlets import Bunch

from .._arguments import level_or_function
from .._core import Board, Engine, _still
from .._presentation import shown
from .._types import Level, Mark, Player
from ._game import Game
from ._scene import scene, status

LEVELS: dict[str, Level] = {"Random": "random", "Easy": "easy", "Medium": "medium", "Best": "best"}
LEVELS |= {f"Level {number}": number for number in range(1, 11)}
CAPTION = ["As it stood when this cell ran.", "Run the notebook to play."]

# Any of them may have to say that another's opponent is still running.
_on_a_page: WeakSet[BoardWidget] = WeakSet()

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
        game: Game = obj._game
        with game.lock:
            game.load(_drawable(value))


class _Checked(traitlets.Any):
    """Refuses a bad value at once. A `@validate` would wait while notifications are held."""

    def __init__(self, default: object, check: Callable[[Any], object]) -> None:
        super().__init__(default, allow_none=default is None)
        self._check = check

    def validate(self, obj: Any, value: object) -> object:
        return self._check(value)


def _checked_opponent(opponent: Level | Player | None) -> Level | Player | None:
    return None if opponent is None else level_or_function(opponent, "opponent")


def _checked_mark(human: Mark) -> Mark:
    if not isinstance(human, str) or human not in ("X", "O"):
        raise ValueError(f'human must be "X" or "O", not {human!r}')
    return human


# The metaclass is inherited, but type checkers cannot see it through the untyped ipywidgets.
class BoardWidget(anywidget.AnyWidget, metaclass=traitlets.MetaHasTraits):
    """A game to play by clicking or by keyboard, on up to 64 rows and columns.

    `opponent` is a level of `Engine`, a function from a Board to a move, or None for
    two people. `human` is the mark of the person who plays against it. `hints` marks each free
    cell as a win, draw or loss for the side to move, or else the engine's top three moves.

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
    """A copy of the position shown, with its history. Assign a Board to load another game."""
    opponent = _Checked(None, _checked_opponent)
    """A level of `Engine`, a function from a Board to a move, or None for two people."""
    human = _Checked("X", _checked_mark)
    """The mark of the person who plays against the opponent: "X" or "O"."""
    hints = _Checked(False, bool)
    """Whether free cells show their value for the side to move, or the engine's top moves."""

    def __init__(
        self,
        board: Board | None = None,
        *,
        opponent: Level | Player | None = None,
        human: Mark = "X",
        hints: bool = False,
        **traits: Any,
    ) -> None:
        if unknown := set(traits) - set(self.class_trait_names()):
            raise TypeError(f"BoardWidget() got an unexpected keyword argument {unknown.pop()!r}")
        settings = {"opponent": _checked_opponent(opponent), "human": _checked_mark(human)}
        game = Game(_drawable(Board() if board is None else board), self._draw, self._tell)
        self._function: Player | None = None
        self._views: set[str] = set()
        self._heard = 0
        super().__init__(**traits)
        self._game = game
        self.on_msg(self._receive)
        with self.hold_trait_notifications():
            for name, value in (settings | {"hints": hints}).items():
                setattr(self, name, value)
            game.rethink()

    @contextmanager
    def hold_trait_notifications(self) -> Iterator[None]:
        """The opponent also waits until all the assignments are made."""
        with ExitStack() as stack:
            if game := vars(self).get("_game"):
                stack.enter_context(game.lock)
                stack.enter_context(game.in_one_go())
            stack.enter_context(super().hold_trait_notifications())
            yield

    def notify_change(self, change: Bunch) -> None:
        """The game hears of a setting here, and not as an observer that a user could remove."""
        if change["name"] in ("opponent", "human", "hints") and change["type"] == "change":
            with self._game.lock:
                self._apply(change["name"], change["new"])
        super().notify_change(change)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the page's changes, but never to the scene, which only the game may change."""
        super().set_state({name: value for name, value in sync_data.items() if name != "_scene"})

    def close(self) -> None:
        """Close the widget, and stop its thinking."""
        if "_game" in vars(self):
            self._rest()
        super().close()

    def _apply(self, name: str, new: Any) -> None:
        game = self._game
        if name == "hints":
            game.show_hints(new)
            return
        if name == "human":
            game.human = new
        else:
            self._function = new if callable(new) else self._function
            game.opponent = new if new is None or callable(new) else Engine(new)
        game.rethink()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The widget, and a picture for where no widget can run."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        board = self.board
        headline = status(board)
        svg, html = _still(board, [headline if headline[-1] in ".!" else f"{headline}.", *CAPTION])
        still = {
            "text/plain": f"{board}\n{CAPTION[0]}",
            "image/svg+xml": svg,
            "text/html": html,
        }
        return (still if _is_run_without_a_page() else data | still), metadata

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        if isinstance(message, dict):
            with self._game.lock:
                self._heard += 1
                self._game.thinker.for_page(partial(self._act, message))

    def _count_view(self, view: str, is_shown: bool) -> None:
        """A widget that no page shows any more stops thinking, and goes on when one does."""
        (self._views.add if is_shown else self._views.discard)(view)
        if not self._views:
            self._rest()
        elif self not in _on_a_page:
            _on_a_page.add(self)
            if self._game.thinking is None:
                self._game.go_on()

    def _rest(self) -> None:
        game = self._game
        _on_a_page.discard(self)
        game.thinker.abandon()
        if isinstance(game.opponent, Engine):
            game.opponent._forget()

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
            case "back":
                game.back_to_review()
            case "new":
                game.load(Board(board.size, k=board.k, first=board.first))
            case "review":
                game.toggle_review()
            case "shown" | "hidden":
                self._count_view(str(message.get("view")), message["action"] == "shown")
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
        offered: dict[str, Level | Player | None] = {"A person": None, **LEVELS}
        if self._function is not None:
            name = getattr(self._function, "__name__", None) or type(self._function).__name__
            offered[f"{shown.plain(str(name))[:24]}()"] = self._function
        return offered

    def _draw(self) -> None:
        with self._game.lock:
            opponents, own = self._opponents(), self.opponent
            is_level = not callable(own)
            chosen = [other is own or (is_level and other == own) for other in opponents.values()]
            self._scene = scene(self._game) | {
                "id": self.model_id if self.comm else "",
                "heard": self._heard,
                "opponents": list(opponents),
                "opponent": chosen.index(True) if True in chosen else 0,
                "human": self.human,
                "wants_hints": self.hints,
            }
        for other in [*_on_a_page]:
            if other._scene["lingering"] != self._scene["lingering"]:
                other._scene = other._scene | {"lingering": self._scene["lingering"]}

    def _tell(self, old: Board, new: Board) -> None:
        self.notify_change(Bunch(name="board", old=old, new=new, owner=self, type="change"))


def _is_run_without_a_page() -> bool:
    """As by `nbconvert --execute`, whose export would leave a widget's place blank offline.

    Such a runner allows no input. Neither does Voilà, but it has a page.
    """
    request = getattr(get_ipython(), "parent_header", None) or {}
    has_no_input = request.get("content", {}).get("allow_stdin") is False
    return has_no_input and "VOILA_KERNEL_ID" not in os.environ


def _drawable(board: Board) -> Board:
    if not isinstance(board, Board):
        raise TypeError(f"board must be a Board, not {reprlib.repr(board)}")
    if not board._is_drawable:
        raise ValueError(
            f"the widget takes up to 64 rows and columns, not {board.rows}x{board.cols}"
        )
    return board
