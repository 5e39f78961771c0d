"""The review of a game, as data, as text and for a notebook. The engine fills it in."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, get_args

from ._core import Board, _advice_svg
from ._move_review import MoveReview as MoveReview
from ._move_review import Verdict
from ._presentation import reasons, tables
from ._presentation.advice import name, rounded
from ._presentation.graph import score_graph
from ._presentation.pictures import figure, image
from ._versioned import Versioned, checked

# How many of the worst moves the text lists, and how many a notebook draws.
LISTED, DRAWN = 10, 3
# How many moves of the line that punishes an error a picture shows.
SHOWN_LINE = 7


@dataclass(frozen=True, repr=False)
class Review(Versioned):
    """What `Engine.review` made of the game on `board`, with a MoveReview for each of its `moves`.

    `turning_point` is the index of the error from which the loser never recovered. It is 0 if the
    loser made no error, and None if nobody lost. A Review prints as a table of the errors with a
    sentence on each, and shows as a graph with pictures in a notebook.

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
        return f"<Review of {len(self.moves)} moves: {self._summary()}>"

    def __str__(self) -> str:
        rows = [("Move", "Played", "Verdict", "Better", "Before", "After")]
        if not (listed := sorted(self._errors()[:LISTED])):
            return f"{self._summary()}\n\nEvery move was good."
        for at in listed:
            each = self.moves[at]
            played, best = f"{each.mark} {name(self.board, each.move)}", name(self.board, each.best)
            rows.append((f"{at + 1}", played, each.verdict, best, *_scores(each)))
        sentences = "\n".join([*map(self._explanation, listed), *self._left_out(LISTED)])
        return f"{self._summary()}\n\n{tables.text(rows, '><<<>>')}\n\n{sentences}"

    def _repr_html_(self) -> str:
        graph = image(score_graph(self.moves)) if self.moves else ""
        drawn = "".join(map(self._compared, sorted(self._errors()[:DRAWN])))
        rest = [f"{words} Print the review to see more." for words in self._left_out(DRAWN)]
        summary, *rest = map(tables.paragraph, [self._summary(), *rest])
        return f"{summary}<div>{graph}</div>{drawn}{''.join(rest)}"

    def _compared(self, at: int) -> str:
        """The HTML of an error and the line that punishes it, beside the better move."""
        board, each = self._before(at), self.moves[at]
        words = tables.paragraph(reasons.explanation(board, each))
        if not board._is_drawable:
            return words
        # A label such as X2 is that side's second move from here.
        sides = (board.after(each.move).turn, each.mark)
        line = {
            move: f"{sides[n % 2]}{n // 2 + 1}" for n, move in enumerate(each.line[:SHOWN_LINE])
        }
        threat, (before, after) = reasons.threat(board, each), _scores(each)
        played = figure(
            _advice_svg(board.after(each.move), labels=line, ringed=each.move, threat=threat),
            [f"{at + 1}. {each.mark} played {name(board, each.move)}: {each.verdict}, {after}"],
        )
        better = figure(
            _advice_svg(board.after(each.best), ringed=each.best),
            [f"Better was {name(board, each.best)}, {before}"],
        )
        return f'{words}<div style="display:flex">{played}{better}</div>'

    def _before(self, at: int) -> Board:
        board = self.board.copy()
        for _ in self.moves[at:]:
            board.undo()
        return board

    def _explanation(self, at: int) -> str:
        return reasons.explanation(self._before(at), self.moves[at])

    def _errors(self) -> list[int]:
        """The indexes of the moves that were not good: the turning point, and then the worst."""

        def rank(at: int) -> tuple[bool, int, float]:
            each = self.moves[at]
            gravity = get_args(Verdict).index(each.verdict)
            return at != self.turning_point, -gravity, each.after - each.before

        return sorted(
            (at for at, each in enumerate(self.moves) if each.verdict != "good"), key=rank
        )

    def _left_out(self, shown: int) -> list[str]:
        more = len(self._errors()) - shown
        return [f"And {more} smaller error{'s' * (more > 1)}."] * (more > 0)

    def _decisive(self) -> int | None:
        """The turning point, if it is an error of the loser."""
        at = self.turning_point
        is_theirs = at is not None and self.moves[at].mark != self.board.winner
        return at if is_theirs and at in self._errors() else None

    def _summary(self) -> str:
        if not self.board.winner:
            return "A draw." if self.board.is_over else "The game is not over."
        won, loser = f"{self.board.winner} won.", self.board.turn
        if (at := self._decisive()) is not None:
            return f"{won} {loser} never recovered from move {at + 1}."
        own = [each for each in self.moves if each.mark == loser]
        if self.turning_point is None or any(each.verdict != "good" for each in own):
            return won
        if not own or own[0].before < 0:
            return f"{won} {loser} was behind from the start."
        return f"{won} {loser} made no clear error."

    def _restore(self, state: dict[str, Any]) -> dict[str, Any]:
        moves = [checked(each, MoveReview, "each of moves").move for each in state["moves"]]
        if moves != checked(state["board"], Board, "board").moves:
            raise ValueError("its moves are not those of its board")
        if state["turning_point"] not in (None, *range(len(moves))):
            raise ValueError("its turning point is none of its moves")
        return state


def _scores(each: MoveReview) -> tuple[str, str]:
    return rounded(each.before), rounded(each.after)
