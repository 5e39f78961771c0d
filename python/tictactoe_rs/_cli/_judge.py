"""`tictactoe-rs judge`."""

from __future__ import annotations

from argparse import Namespace
from contextlib import suppress

from .._core import Board
from ._moves import played
from ._streams import CHARACTERS_A_CELL, LINE_LIMIT, lines, tell


def run(options: Namespace) -> int:
    if options.moves:
        print(_result(played(options.empty, " ".join(options.moves)), options))
        return 0
    status, limit = 0, LINE_LIMIT + CHARACTERS_A_CELL * options.empty.rows * options.empty.cols
    # A reader who leaves does not undo a bad game before that.
    with suppress(BrokenPipeError):
        for number, line in enumerate(lines(limit), 1):
            try:
                if line is None:
                    raise ValueError(f"a line has at most {limit:,} characters on this board")
                if line:
                    # Flushed, so that a program that reads the pipe can wait for each result.
                    print(_result(played(options.empty, line), options, number), flush=True)
            except ValueError as error:
                tell(f"tictactoe-rs: line {number}: {error}")
                status = 1
    return status


def _result(board: Board, options: Namespace, line: int | None = None) -> str:
    if not options.json:
        return board.result
    import json

    fields = {"result": board.result, "winner": board.winner, "winning_line": board.winning_line}
    return json.dumps(fields if line is None else {"line": line, **fields})
