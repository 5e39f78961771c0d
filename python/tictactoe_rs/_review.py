"""The review of a game, as data, as text and for a notebook. The engine fills it in."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, get_args

from . import _tables
from ._advice import name, rounded
from ._core import Board
from ._graph import score_graph
from ._pictures import figure, fits, image, is_named
from ._types import Mark, RowCol
from ._versioned import Versioned, checked

Verdict = Literal["good", "inaccuracy", "mistake", "blunder"]

# How many of the worst moves the table lists, and how many a notebook draws.
LISTED, DRAWN = 10, 3


@dataclass(frozen=True)
class MoveReview(Versioned):
    """One move: the `mark` that played, its `move`, and the engine's choice, `best`.

    `before` and `after` are scores from -1 to 1, both for the one who moved.

    >>> Engine().review(Board.from_moves("a3 c1")).moves[1]
    MoveReview(mark='O', move=(2, 2), best=(1, 1), before=0.0, after=-1.0, verdict='blunder')
    """

    __module__ = "tictactoe_rs"
    _RESTORED = ("mark", "move", "best", "before", "after", "verdict")

    mark: Mark
    move: RowCol
    best: RowCol
    before: float
    after: float
    verdict: Verdict

    def _restore(self, state: dict[str, Any]) -> dict[str, Any]:
        if state["mark"] not in get_args(Mark) or state["verdict"] not in get_args(Verdict):
            raise ValueError("its mark or its verdict is unknown")
        if not (abs(state["before"]) <= 1 and abs(state["after"]) <= 1):
            raise ValueError("its scores must be from -1 to 1")
        return {field: state[field] for field in self._RESTORED}


@dataclass(frozen=True, repr=False)
class Review(Versioned):
    """What `Engine.review` made of the game on `board`, with a MoveReview for each of its `moves`.

    `turning_point` is the index of the move after which the loser never recovered, or None if
    nobody lost. It prints as a table of the errors, and shows as a graph in a notebook.

    >>> print(Engine().review(Board.from_moves("a3 c1 a1 a2 c3 b2 b3")))
    X won. O never recovered from move 2.
    <BLANKLINE>
    Move  Played  Verdict  Better  Before  After
       2  O c1    blunder  b2       +0.00  -1.00
    """

    __module__ = "tictactoe_rs"
    _RESTORED = ("board", "moves", "turning_point")

    board: Board
    moves: list[MoveReview]
    turning_point: int | None

    def __repr__(self) -> str:
        return f"<Review of {len(self.moves)} moves: {self._summary()}>"

    def __str__(self) -> str:
        rows = [("Move", "Played", "Verdict", "Better", "Before", "After")]
        errors = self._errors()
        for at in sorted(errors[:LISTED]):
            each = self.moves[at]
            played, best = f"{each.mark} {name(self.board, each.move)}", name(self.board, each.best)
            rows.append((f"{at + 1}", played, each.verdict, best, *_scores(each)))
        table = _tables.text(rows, "><<<>>") if errors else "Every move was good."
        more = f"\nAnd {len(errors) - LISTED} smaller errors." if len(errors) > LISTED else ""
        return f"{self._summary()}\n\n{table}{more}"

    def _repr_html_(self) -> str:
        graph = image(score_graph(self.moves)) if self.moves else ""
        worst = sorted(self._errors()[:DRAWN]) if fits(self.board) else []
        pictures = "".join(f'<div style="display:flex">{self._compared(at)}</div>' for at in worst)
        return f"{_tables.paragraph(self._summary())}<div>{graph}</div>{pictures}"

    def _compared(self, at: int) -> str:
        """A move beside the better one."""
        board, each = self.board.copy(), self.moves[at]
        for _ in self.moves[at:]:
            board.undo()
        before, after = _scores(each)
        played = f"{at + 1}. {each.mark} played {name(board, each.move)}: {each.verdict}, {after}"
        better = f"Better was {name(board, each.best)}, {before}"
        return "".join(
            figure(board.after(move).to_svg(coordinates=is_named(board)), [caption])
            for move, caption in [(each.move, played), (each.best, better)]
        )

    def _errors(self) -> list[int]:
        """The indexes of the moves that were not good, the worst first."""
        errors = (at for at, each in enumerate(self.moves) if each.verdict != "good")
        losses = [each.after - each.before for each in self.moves]
        return sorted(errors, key=lambda at: (at != self.turning_point, losses[at]))

    def _summary(self) -> str:
        if not self.board.winner:
            return "A draw." if self.board.is_over else "The game is not over."
        won, loser = f"{self.board.winner} won.", self.board.turn
        if self.turning_point is None:
            return won
        if self.moves[self.turning_point].verdict == "good" and self.turning_point == 0:
            return f"{won} {loser} was behind from the start."
        return f"{won} {loser} never recovered from move {self.turning_point + 1}."

    def _restore(self, state: dict[str, Any]) -> dict[str, Any]:
        moves = [checked(each, MoveReview, "each of moves").move for each in state["moves"]]
        if moves != checked(state["board"], Board, "board").moves:
            raise ValueError("its moves are not those of its board")
        if state["turning_point"] not in (None, *range(len(moves))):
            raise ValueError("its turning point is none of its moves")
        return state


def _scores(each: MoveReview) -> tuple[str, str]:
    return rounded(each.before), rounded(each.after)
