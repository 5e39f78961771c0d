"""`tictactoe-rs judge`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from contextlib import suppress

from .._core import Board
from . import _games, _options
from ._streams import tell


def add_arguments(parser: ArgumentParser) -> None:
    _options.add_game(parser)
    _options.add_json(parser)


def run(options: Namespace) -> int:
    status = 0

    def report(game: Board | str, place: dict[str, int]) -> None:
        nonlocal status
        if isinstance(game, str):
            status = 1
            tell(f"tictactoe-rs: {game}")
        else:
            # Flushed, so that a program that reads the pipe can wait for each result.
            print(_as_json(game, place) if options.json else game.result, flush=True)

    # A reader who leaves does not undo a bad game before that.
    with suppress(BrokenPipeError):
        if options.moves and not _games.names_a_file(options):
            report(_games.typed(options), {})
        else:
            _games.for_each(options, report)
    return status


def _as_json(board: Board, place: dict[str, int]) -> str:
    import json

    fields = {"result": board.result, "winner": board.winner, "winning_line": board.winning_line}
    return json.dumps(place | fields)
