"""The review of the widget's game: how it is made, where it opens, and what the page says of it."""

from typing import Any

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


def panel(review: Review, focus: int, people: str) -> dict[str, Any]:
    """What the page says of the game and of the move in `focus`, and draws on the board."""
    commentary = review._commentary()
    x, o = (f"{mark} (you)" if people == mark else mark for mark in "XO")
    counts = f"{x} made {commentary.errors_of('X')}, and {o} {commentary.errors_of('O')}."
    summary = f"{commentary.summary()} {counts}" if review.board.winner else counts
    if focus not in (errors := commentary.errors()):
        return {"summary": summary, "reason": "Click one in the history." if errors else ""}

    number, played, verdict, *_ = commentary.row(focus)
    signs, shaded, side = commentary.diagram(focus)
    retry = " Click the star to play it instead." if review.moves[focus].mark in people else ""
    return {
        "summary": summary,
        "move": f"{number}. {played}: {verdict}",
        "reason": commentary.explanation(focus),
        "key": commentary.key(focus) + retry,
        "signs": {f"{cell}": [text, mark or ""] for cell, text, mark in signs},
        "shaded": shaded,
        "attacker": side,
    }
