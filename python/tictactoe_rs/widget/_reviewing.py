"""The review of the widget's game: how it is made, where it opens, and what the page says of it."""

from .._core import Board, Engine
from .._review import Review

# The positions for each move, with a `k` of up to QUICK_K. A larger one makes each position slower.
NODES, QUICK_K = 60_000, 6


def reviewed(game: Board) -> Review:
    """The engine has a seed and no time limit, so that one game always gets the same review."""
    nodes = NODES if game.k <= QUICK_K else NODES * QUICK_K // game.k**2
    return Engine(time=None, nodes=nodes, seed=0).review(game)


def first_to_show(review: Review, people: str) -> int | None:
    """The number of the turning point, or else of the worst move, if one of these marks made it."""
    errors = review._commentary().errors()
    return next((at + 1 for at in errors if review.moves[at].mark in people), None)


def advice(review: Review, focus: int, people: str) -> tuple[str, list[int]]:
    """The words for the move in `focus`, and the cells of the threat that it overlooked."""
    commentary = review._commentary()
    of_x, of_o = commentary.errors_of("X"), commentary.errors_of("O")
    counts = {
        "X": f"You made {of_x}, and O {of_o}.",
        "O": f"You made {of_o}, and X {of_x}.",
    }.get(people, f"X made {of_x}, and O {of_o}.")
    opening = [commentary.summary(), counts] if review.board.winner else [counts]
    if focus not in (errors := commentary.errors()):
        return " ".join([*opening, "Click one in the history."] if errors else opening), []
    if focus + 1 != first_to_show(review, people):
        opening = []
    return " ".join([*opening, commentary.explanation(focus)]), commentary.threat(focus)
