"""Failures that read like bug reports."""

from collections.abc import Iterable

from ..._core import Board, move_values, solve
from ..._presentation import shown
from ..._types import Mark, RowCol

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


class GridTypeError(PlayerError, TypeError):
    """A bot's own exception comes through, so one that stands in for it is of its kind too."""


class GridAttributeError(PlayerError, AttributeError):
    """Like GridTypeError, for a bot that raised an AttributeError."""


def not_wrapped(advice: str, board: Board, error: Exception) -> PlayerError:
    """The player raised an `error`, as it wants a grid."""
    kind = GridTypeError if isinstance(error, TypeError) else GridAttributeError
    return kind(f"{advice}\n\nIt raised {shown.exception(error)}", board.moves)


def lost(end: Board, mark: Mark) -> PlayerError:
    """The player, as `mark`, lost a game that it could have held."""
    board = end.copy()
    move = board.undo()
    while board.turn != mark or solve(board) == -1:
        move = board.undo()
    headline = f"the player loses as {mark} in {len(end.moves)} moves: {end.moves}"
    return _failure(end, headline, _blunder(board, move))


def blundered(after: Board) -> PlayerError:
    """The player's last move lowered the value of its position."""
    board = after.copy()
    move = board.undo()
    headline = f"the player blunders as {board.turn} with the last of {after.moves}"
    return _failure(after, headline, _blunder(board, move))


def lost_by_force(end: Board) -> PlayerError:
    """No player could hold this shape as O."""
    return _failure(
        end,
        f"O is lost by force from the start on {end.rows}x{end.cols} with k={end.k}, "
        f"as in {end.moves}",
        'Pass side="X" to check the side that need not lose.',
    )


def illegal(who: str, board: Board, move: object, error: Exception) -> PlayerError:
    """An answer was refused."""
    return _failure(
        board,
        f"{who} makes an illegal move as {board.turn} after {board.moves}",
        f"{drawing(board)}\n\n{shown.refused(move, error)}\nTo reproduce: {board!r}",
    )


def _blunder(board: Board, move: RowCol) -> str:
    values, best = move_values(board), solve(board)
    right = right_moves(other for other, value in values.items() if value == best)
    return (
        f"The blunder is moves[{len(board.moves)}], with {board.turn} to move:\n\n"
        f"{drawing(board)}\n\n{played(board, move)}\n{right}\nTo reproduce: {board!r}"
    )


def played(board: Board, move: RowCol, kind: str = "other") -> str:
    """What a blunder of this kind does."""
    after = board.after(move)
    values = VALUE_NAMES[solve(board)], VALUE_NAMES[-solve(after)]
    return f"It played {move}, which {CONSEQUENCES[kind].format(*values, other=after.turn)}."


def right_moves(moves: Iterable[RowCol]) -> str:
    return f"Right moves: {', '.join(map(str, moves))}"


def while_choosing(who: str, board: Board) -> str:
    """A note for an exception that came out of a player."""
    return (
        f"It came while {who} chose a move as {board.turn} after {board.moves}:\n\n"
        f"{drawing(board)}\n\nTo reproduce: {board!r}"
    )


def drawing(board: Board) -> str:
    return "\n".join(f"    {row}" for row in str(board).splitlines())


def _failure(board: Board, headline: str, details: str) -> PlayerError:
    return PlayerError(f"{headline}\n\n{details}", board.moves)
