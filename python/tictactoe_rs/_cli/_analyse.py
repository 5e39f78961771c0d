"""`tictactoe-rs analyse`."""

import json
import warnings
from argparse import Namespace

from .._core import Analysis, Board, Engine
from . import _games
from ._drawing import drawing
from ._moves import note_unusual_k
from ._streams import tell

FIELDS = ["move", "value", "ends_within", "score", "line"]


def run(options: Namespace) -> int:
    if options.position is not None and options.moves:
        options.parser.error("give moves or --position, but not both")
    has_position = options.position is not None
    board = _loaded(options) if has_position else _games.one(options)
    top = [] if board.is_over else Engine(time=options.time).top_moves(board)
    if options.json:
        moves = [{field: getattr(each, field) for field in FIELDS} for each in top]
        print(json.dumps({"result": board.result, "turn": board.turn, "top_moves": moves}))
    else:
        print(f"{drawing(board)}\n\n{_words(board, top)}")
    return 0


def _loaded(options: Namespace) -> Board:
    with warnings.catch_warnings(record=True) as doubts:
        warnings.simplefilter("always")
        board = Board.from_position(options.position, options.size, k=options.k)
    for doubt in doubts:
        tell(f"tictactoe-rs: {doubt.message}")
    note_unusual_k(board, options.k)
    return board


def _words(board: Board, top: list[Analysis]) -> str:
    if board.is_over:
        return f"{board.winner} has won." if board.winner else "It is a draw."
    return f"{board.turn} to move, and {board.k} in a row wins.\n{top}"
