"""Asking a player for its move."""

import sys

from .._core import Board
from .._errors import IllegalMoveError
from .._types import Move, Player
from . import _reports

__tracebackhide__ = True


def check_player(player: Player, name: str = "player") -> None:
    if not callable(player):
        raise TypeError(f"{name} must be a function from a Board to a move, not {player!r}")


def ask(player: Player, board: Board, who: str = "the player") -> Move:
    """The answer. Whatever is raised meanwhile, by a time-out too, gets the position as a note."""
    try:
        return player(board.copy())
    except BaseException as error:
        if sys.version_info >= (3, 11):
            error.add_note(_reports.while_choosing(who, board))
        raise


def answered(player: Player, board: Board, who: str = "the player") -> Board:
    """The board after the answer, which must be legal."""
    move = ask(player, board, who)
    try:
        return board.after(move)
    except (IllegalMoveError, TypeError) as error:
        raise _reports.illegal(who, board, move, error) from None
