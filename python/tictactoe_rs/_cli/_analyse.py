"""`tictactoe-rs analyse`."""

import json
from argparse import ArgumentParser, Namespace

from .._core import Analysis, Board, Engine
from . import _games, _options
from ._drawing import drawing

FIELDS = ["move", "value", "ends_within", "score", "line"]


def add_arguments(parser: ArgumentParser) -> None:
    _options.add_game(parser)
    parser.add_argument("--position", metavar="TEXT", help="a position in place of moves")
    parser.add_argument("--time", type=_options.seconds, default=1.0, help="seconds (default: 1)")
    _options.add_json(parser)


def run(options: Namespace) -> int:
    board = _games.one(options, is_optional=True) if options.position is None else _loaded(options)
    top = [] if board.is_over else Engine(time=options.time).top_moves(board)
    if options.json:
        moves = [{field: getattr(each, field) for field in FIELDS} for each in top]
        print(json.dumps({"result": board.result, "turn": board.turn, "top_moves": moves}))
    else:
        print(f"{drawing(board)}\n\n{_words(board, top)}")
    return 0


def _loaded(options: Namespace) -> Board:
    if options.moves or options.game:
        options.parser.error("give a game or --position, but not both")
    try:
        return Board.from_position(options.position, options.size, k=options.k)
    except ValueError as error:
        raise ValueError(_options.in_options(str(error))) from None


def _words(board: Board, top: list[Analysis]) -> str:
    if board.is_over:
        return f"{board.winner} has won." if board.winner else "It is a draw."
    return f"{board.turn} to move, and {board.k} in a row wins.\n{top}"
