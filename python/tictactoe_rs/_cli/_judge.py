"""`tictactoe-rs judge`."""

from __future__ import annotations

from argparse import Namespace
from contextlib import suppress

from .._core import Board
from . import _games
from ._moves import note_unusual_k, played
from ._streams import CHARACTERS_A_CELL, LINE_LIMIT, lines, tell


def run(options: Namespace) -> int:
    status = 0

    def report(game: Board | str, /, **place: int) -> None:
        nonlocal status
        if isinstance(game, str):
            status = 1
            tell(f"tictactoe-rs: {game}")
        else:
            # Flushed, so that a program that reads the pipe can wait for each result.
            print(_as_json(game, place) if options.json else game.result, flush=True)

    # A reader who leaves does not undo a bad game before that.
    with suppress(BrokenPipeError):
        if (file := _games.record(options)) is not None:
            _games.for_each(file, options, lambda number, game: report(game, game=number))
        elif options.moves:
            report(_games.one(options))
        else:
            note_unusual_k(options.empty, options.k)
            limit = LINE_LIMIT + CHARACTERS_A_CELL * options.empty.rows * options.empty.cols
            for number, line in enumerate(lines(limit), 1):
                if line != "":
                    report(_game_of(line, number, options.empty, limit), line=number)
    return status


def _game_of(line: str | None, number: int, empty: Board, limit: int) -> Board | str:
    """The game on a line of the input, or its fault."""
    if line is None:
        return f"line {number}: a line has at most {limit:,} characters on this board"
    try:
        return played(empty, line)
    except ValueError as error:
        return f"line {number}: {error}"


def _as_json(board: Board, place: dict[str, int]) -> str:
    import json

    fields = {"result": board.result, "winner": board.winner, "winning_line": board.winning_line}
    return json.dumps(place | fields)
