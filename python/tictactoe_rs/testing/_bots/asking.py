"""Asking a player for its move."""

import sys
from contextlib import suppress

from ..._arguments import level_or_function
from ..._core import Board, Engine
from ..._types import Level, Move, Player
from . import grid_bots, reports

__tracebackhide__ = True


def player_for(given: Level | Player, name: str = "player", seed: int | None = None) -> Player:
    """The player that an argument stands for."""
    player = level_or_function(given, name)
    return player if callable(player) else Engine(player, seed=seed)


def ask(player: Player, board: Board, who: str = "the player") -> Move:
    """The player's answer. Any exception, also a time-out's, gets the position as a note."""
    try:
        return player(board.copy())
    except BaseException as error:
        if sys.version_info >= (3, 11):
            with suppress(Exception):  # a frozen exception takes no note
                error.add_note(reports.while_choosing(who, board))
        raise


def answered(player: Player, board: Board, who: str = "the player") -> Board:
    """The board after the answer, which must be legal."""
    try:
        move = ask(player, board, who)
    except (TypeError, AttributeError) as error:
        if advice := grid_bots.advice(player, board, error):
            raise reports.not_wrapped(advice, board, error) from error
        raise
    try:
        return board.after(move)
    except Exception as error:
        raise reports.illegal(who, board, move, error) from None
