"""Failures that read like bug reports."""

from collections.abc import Iterable
from typing import NamedTuple

from ..._core import Board, move_values, solve
from ..._presentation import shown
from ..._types import RowCol
from .._harness import Halted, printed
from .asking import Answer, Asker, position
from .diagnosis import Check, diagnosis

__tracebackhide__ = True

VALUE_NAMES = {1: "a win", 0: "a draw", -1: "a loss"}
# These follow "It played (0, 1), which".
CONSEQUENCES = {
    "missed win": "passes over a win in one, and turns {} into {}",
    "missed block": "lets {other} win at once, and so turns {} into {}",
    "allowed fork": "lets {other} threaten two wins at once, and so turns {} into {}",
    "slow win": "still wins, but later than it could",
    "other": "turns {} into {}",
}


class PlayerError(AssertionError):
    """A player failed a check. `moves` is the game that shows it.

    >>> try:
    ...     assert_plays_perfectly(lambda board: board.legal_moves()[0])
    ... except PlayerError as error:
    ...     error.moves
    [(0, 0), (0, 1)]
    """

    def __init__(self, message: str, moves: Iterable[RowCol] = ()) -> None:
        super().__init__(message)
        self.moves: list[RowCol] = list(moves)


class Failure(NamedTuple):
    """The `wrong` answer, and the game that shows it: as far as that answer, or to its loss."""

    wrong: Answer
    game: Board


def error_for(asker: Asker, failure: Failure, check: Check) -> BaseException:
    """What to raise. The player's own exception comes through, unless something lies behind it."""
    wrong = failure.wrong
    cause = diagnosis(asker, wrong, check)
    if wrong.has_raised and wrong.error is not None and not cause:
        asker.note_position(wrong.error, wrong.board, wrong.output)
        return wrong.error
    report = "\n\n".join(filter(None, [_report(asker, failure), printed(wrong.output)]))
    message = f"{cause}\n\nAs it stands, {report}" if cause else report
    error = PlayerError(message, failure.game.moves)
    error.__cause__ = wrong.error if wrong.has_raised else None
    return error


def halted(who: str, halt: Halted) -> PlayerError:
    """The player took too long, or asked for input."""
    board: Board = halt.subject
    return PlayerError(f"{who} {halt.error} {position(board)}\n\n{halt.details}", board.moves)


def lost_by_force(end: Board) -> PlayerError:
    """No player could hold this shape as O."""
    shape = f"{end.rows}x{end.cols} with k={end.k}"
    headline = shown.wrapped(f"O is lost by force from the start on {shape}, as in {end.moves}")
    remedy = 'Pass side="X" to check the side that need not lose.'
    return PlayerError(f"{headline}\n\n{remedy}", end.moves)


def played(board: Board, move: RowCol, kind: str = "other") -> str:
    """What a blunder of this kind does."""
    after = board.after(move)
    values = VALUE_NAMES[solve(board)], VALUE_NAMES[-solve(after)]
    return f"It played {move}, which {CONSEQUENCES[kind].format(*values, other=after.turn)}."


def right_moves(moves: Iterable[RowCol]) -> str:
    return shown.wrapped(f"Right moves: {', '.join(map(str, moves))}")


def _report(asker: Asker, failure: Failure) -> str:
    wrong, game = failure
    board = wrong.board
    if wrong.error is not None and wrong.has_raised:
        return f"{asker.who} raises {position(board)}\nIt raised {shown.exception(wrong.error)}"
    if wrong.move is None:
        return f"{asker.who} makes an illegal move {position(board)}\n{asker.refusal(wrong)}"

    if game.winner:
        headline = f"the player loses as {board.turn} in {len(game.moves)} moves: {game.moves}"
    else:
        headline = f"the player blunders as {board.turn} with the last of {game.moves}"
    values = move_values(board)
    right = right_moves(move for move, value in values.items() if value == max(values.values()))
    return (
        f"{shown.wrapped(headline)}\n\n"
        f"The blunder is moves[{len(board.moves)}], with {board.turn} to move:\n\n"
        f"{shown.indented(str(board))}\n\n"
        f"{played(board, wrong.move)}\n{right}\nTo reproduce: {board!r}"
    )
