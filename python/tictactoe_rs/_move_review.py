"""What a review makes of one move. The engine fills it in."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from ._types import Mark, RowCol
from ._versioned import Versioned, checked

Verdict = Literal["good", "inaccuracy", "mistake", "blunder"]
Reason = Literal[
    "missed win", "surer win", "missed block", "ignored threat", "allowed win", "other"
]


@dataclass(frozen=True)
class MoveReview(Versioned):
    """One move: the `mark` that played, its `move`, and the engine's choice, `best`.

    `before` and `after` are scores from -1 to 1, both for the one who moved. An error has a
    `reason`, and a `line` of the moves that punish it. A good move has None and an empty list.
    Where an error passes over a win, `best_line` has the moves of that, from `best` on.

    >>> move = Engine().review(Board.from_moves("a3 c1")).moves[1]
    >>> move.mark, move.move, move.best, move.before, move.after
    ('O', (2, 2), (1, 1), 0.0, -1.0)
    >>> move.verdict, move.reason, len(move.line)
    ('blunder', 'allowed win', 5)
    """

    __module__ = "tictactoe_rs"
    _RESTORED = (
        "mark",
        "move",
        "best",
        "before",
        "after",
        "verdict",
        "reason",
        "line",
        "best_line",
    )
    _VERSION = 4

    mark: Mark
    move: RowCol
    best: RowCol
    before: float
    after: float
    verdict: Verdict
    reason: Reason | None
    line: list[RowCol] = field(hash=False)  # a list has no hash
    best_line: list[RowCol] = field(default_factory=list, hash=False)

    def _restore(self, state: dict[str, Any]) -> dict[str, Any]:
        # Version 2 had none of these, and version 3 no best line.
        reason = None if state["verdict"] == "good" else "other"
        state = {"reason": reason, "line": [], "best_line": []} | state
        if state["mark"] not in get_args(Mark) or state["verdict"] not in get_args(Verdict):
            raise ValueError("its mark or its verdict is unknown")
        if state["reason"] not in (None, *get_args(Reason)):
            raise ValueError("its reason is unknown")
        if not (abs(state["before"]) <= 1 and abs(state["after"]) <= 1):
            raise ValueError("its scores must be from -1 to 1")
        for name in ("line", "best_line"):
            checked(state[name], list, name)
        return {name: state[name] for name in self._RESTORED}
