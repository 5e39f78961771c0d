"""One position in which a bot went wrong, and what kind of error that was."""

from __future__ import annotations

import pickle
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from ..._core import Board, Solver, _figure, solve
from ..._presentation import shown
from ..._types import RowCol
from ..._versioned import Versioned, checked
from .reports import CONSEQUENCES, played, right_moves

Kind = Literal[
    "missed win", "missed block", "allowed fork", "slow win", "other", "illegal", "error"
]


@dataclass(frozen=True, repr=False)
class Blunder(Versioned):
    """A position in which a player went wrong.

    `move` is what it played, or None if it raised. `right` has the moves that are no blunder.
    `error` is what it raised, or why its move was refused; otherwise None. `kind` is "missed win",
    "missed block", "allowed fork", "slow win", "other", "illegal" or "error".

    >>> blunder = grade(lambda board: board.legal_moves()[0]).blunders[0]
    >>> blunder.board.moves, blunder.move, blunder.right, blunder.kind
    ([(0, 0)], (0, 1), [(1, 1)], 'other')
    """

    _RESTORED = ("board", "move", "right", "error", "kind", "_what")

    board: Board
    move: Any
    right: list[RowCol]
    error: BaseException | None = None
    kind: Kind = "other"
    # What the player did, as first written, since its answer or exception may not pickle. Any
    # further lines tell what it printed, or where it was stuck.
    _what: str = field(default="", compare=False)

    def __repr__(self) -> str:
        return f"<Blunder: {self.kind} in {self.board!r}>"

    def __str__(self) -> str:
        return f"{shown.indented(str(self.board))}\n\n" + "\n".join(self._sentences())

    def _repr_html_(self) -> str:
        """The move played is the mark with a ring, if there is one. The right ones are labelled."""
        bare = self.board._without_history()
        drawn = bare if self.error is not None else bare.after(self.move)
        labels = {} if solve(self.board) == -1 else dict.fromkeys(self.right, "right")
        return _figure(drawn, labels, [self.kind.capitalize(), *self._sentences()])

    def _sentences(self) -> list[str]:
        if solve(self.board) == -1:
            advice = "The position is lost whatever it plays, but it must still play a free cell."
        else:
            advice = right_moves(self.right)
        deed, *details = self._deed().splitlines()
        return [f"{self.board.turn} to move. {deed}", advice, *details]

    def _deed(self) -> str:
        if self._what:
            return self._what
        if self.error is not None:
            raised = f"It raised {shown.exception(self.error)}"
            return shown.refused(self.move, self.error) if self.kind == "illegal" else raised
        return played(self.board, self.move, self.kind)

    def _state(self) -> dict[str, Any]:
        move, error = self.move, self.error
        if error is not None:
            move = move if _pickles(move) else shown.value(move)
            error = error if _pickles(error) else RuntimeError(shown.exception(error))
        state = {"board": self.board, "move": move, "right": self.right, "error": error}
        return state | {"kind": self.kind, "what": self._what if error is None else self._deed()}

    def _restore(self, state: dict[str, Any]) -> dict[str, Any]:
        board, kind = checked(state["board"], Board, "board"), state["kind"]
        if not (is_played := state["error"] is None):
            checked(state["error"], BaseException, "error")
        if kind not in get_args(Kind) or is_played != (kind in CONSEQUENCES):
            raise ValueError(f"its kind cannot be {kind!r}")
        moves = [*state["right"], state["move"]] if is_played else state["right"]
        if not all(map(board.is_legal, moves)):
            raise ValueError("its moves are illegal")
        checked(state["what"], str, "what")
        return {name: state[name.lstrip("_")] for name in self._RESTORED}

    def _upgrade(self, attributes: dict[str, Any]) -> dict[str, Any]:
        state = {name: attributes.pop(name) for name in ("board", "move", "right", "error")}
        kinds = {"raises an exception": "error", "makes an illegal move": "illegal"}
        board = checked(state["board"], Board, "board")
        kind = kinds.get(attributes.pop("_kind")) or kind_of(board, state["move"], Solver())
        return state | {"kind": kind, "what": ""}


def kind_of(board: Board, move: RowCol, solver: Solver) -> Kind:
    """The kind of a legal move that is a blunder."""
    after = board.after(move)
    before, left = solver.solve(board), -solver.solve(after)
    if left == 1:
        return "slow win"
    if before == 1 and solver.moves_to_end(board) == 1:
        return "missed win"
    kinds: dict[int, Kind] = {1: "missed block", 3: "allowed fork"}
    return kinds.get(solver.moves_to_end(after), "other") if left == -1 else "other"


def _pickles(given: object) -> bool:
    try:
        pickle.loads(pickle.dumps(given))
    except Exception:
        return False
    return True
