"""The review of the widget's game: how it is made, where it opens, and what the page says of it."""

from collections import Counter

from .._core import Board, Engine
from .._presentation import reasons
from .._review import Review
from .._types import RowCol

# The positions for each move, with a `k` of up to QUICK_K. A larger one makes each position slower.
NODES, QUICK_K = 60_000, 6
PLURALS = {"blunder": "blunders", "mistake": "mistakes", "inaccuracy": "inaccuracies"}


def reviewed(game: Board) -> Review:
    """The engine has a seed and no time limit, so that one game always gets the same review."""
    nodes = NODES if game.k <= QUICK_K else NODES * QUICK_K // game.k**2
    return Engine(time=None, nodes=nodes, seed=0).review(game)


def first_to_show(review: Review, people: str) -> int | None:
    """The number of the turning point, or else of the worst move, if one of these marks made it."""
    return next((at + 1 for at in review._errors() if review.moves[at].mark in people), None)


def advice(review: Review, focus: int, people: str) -> tuple[str, list[RowCol]]:
    """The words for the move in `focus`, and the marks of the threat that it overlooked."""
    summary = review._summary() if review.board.winner else ""
    if len(people) == 1:
        other = "XO".replace(people, "")
        counts = f"You made {_count(review, people)}, and {other} {_count(review, other)}."
    else:
        counts = f"X made {_count(review, 'X')}, and O {_count(review, 'O')}."
    if focus not in (errors := review._errors()):
        return f"{summary} {counts}{' Click one in the history.' * bool(errors)}".strip(), []
    board, move = review._before(focus), review.moves[focus]
    opening = [summary, counts] if focus + 1 == first_to_show(review, people) else []
    words = " ".join([*opening, reasons.explanation(board, move)]).strip()
    return words, reasons.threat(board, move)


def _count(review: Review, mark: str) -> str:
    counts = Counter[str](each.verdict for each in review.moves if each.mark == mark)
    found = [f"{n} {word if n == 1 else PLURALS[word]}" for word in PLURALS if (n := counts[word])]
    return reasons.listed(found) or "no error"
