"""The review of a game as data. It only lays out the words and pictures of `src/commentary/`."""

from __future__ import annotations

from dataclasses import astuple, dataclass
from typing import Any

from ._core import Board, _Commentary
from ._move_review import MoveReview as MoveReview
from ._presentation import tables
from ._versioned import Versioned, checked

# How many of the worst moves the text lists, and how many a notebook draws.
LISTED, DRAWN = 10, 3
HEADINGS = ["Move", "Played", "Verdict", "Better", "Before", "After"]


@dataclass(frozen=True, repr=False)
class Review(Versioned):
    """What `Engine.review` made of the game on `board`, with a MoveReview for each of its `moves`.

    `turning_point` is the index of the error from which the loser never recovered. It is 0 if the
    loser made no error, and None if nobody lost. A Review prints as a table of the errors with a
    few words on each, and shows as a graph with pictures in a notebook.

    >>> print(Engine().review(Board.from_moves("b2 a1 b1 c3 b3")))
    X won. O never recovered from move 4.
    <BLANKLINE>
    Move  Played  Verdict  Better  Before  After
       4  O c3    blunder  b3       +0.00  -1.00
    <BLANKLINE>
    4. O c3 does not block X's two on b1 and b2, so X wins at once on b3. Better was b3.
    """

    __module__ = "tictactoe_rs"
    _RESTORED = ("board", "moves", "turning_point")

    board: Board
    moves: list[MoveReview]
    turning_point: int | None

    def __repr__(self) -> str:
        return f"<Review of {len(self.moves)} moves: {self._commentary().summary()}>"

    def __str__(self) -> str:
        commentary = self._commentary()
        parts = [commentary.summary()]
        if listed := sorted(commentary.errors()[:LISTED]):
            parts.append(tables.text([HEADINGS, *map(commentary.row, listed)], "><<<>>"))
        parts += [f"{at + 1}. {commentary.explanation(at)}" for at in listed]
        if rest := commentary.rest(LISTED):
            parts.append(rest)
        return "\n\n".join(parts)

    def _repr_html_(self) -> str:
        commentary = self._commentary()
        parts = [tables.paragraph(commentary.summary()), f"<div>{commentary.graph() or ''}</div>"]
        for at in sorted(commentary.errors()[:DRAWN]):
            parts.append(tables.paragraph(f"{at + 1}. {commentary.explanation(at)}"))
            parts.append(f"<div>{commentary.figure(at)}</div>")
        if rest := commentary.rest(DRAWN):
            advice = " Print the review to see more." if commentary.errors() else ""
            parts.append(tables.paragraph(rest + advice))
        return "".join(parts)

    def _commentary(self) -> _Commentary:
        return _Commentary(self.board, list(map(astuple, self.moves)), self.turning_point)

    def _restore(self, state: dict[str, Any]) -> dict[str, Any]:
        moves = [checked(each, MoveReview, "each of moves").move for each in state["moves"]]
        if moves != checked(state["board"], Board, "board").moves:
            raise ValueError("its moves are not those of its board")
        if state["turning_point"] not in (None, *range(len(moves))):
            raise ValueError("its turning point is none of its moves")
        return state


def from_fields(board: Board, moves: list[Any], turning_point: int | None) -> Review:
    """What `Engine.review` returns, given the fields of each MoveReview."""
    return Review(board, [MoveReview(*fields) for fields in moves], turning_point)
