"""`tictactoe-rs review`."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from .._core import Engine
from .._review import Review
from . import _games, _options
from ._drawing import numbered
from ._moves import as_arguments
from ._streams import command_line


def add_arguments(parser: ArgumentParser) -> None:
    _options.add_game(parser)
    parser.add_argument(
        "--time", type=_options.seconds, default=0.1, help="seconds for each move (default: 0.1)"
    )
    _options.add_json(parser)


def run(options: Namespace) -> int:
    board = _games.one(options)
    if not options.moves and not board.moves:
        options.parser.error("moves or a file are required")
    review = Engine(time=options.time).review(board)
    if options.json:
        game = {"result": board.result, "turning_point": review.turning_point}
        print(json.dumps({**game, "moves": list(map(asdict, review.moves))}))
    else:
        print(as_text(review, _file_arguments(options)))
    return 0


def as_text(review: Review, file_arguments: list[str]) -> str:
    """The output ends with the command that retries the turning point, or else the worst move."""
    text, board = f"{numbered(review.board)}\n\n{review}", review.board
    commentary = review._commentary()
    if not (errors := commentary.errors()) or not board._has_names:
        return text
    at = errors[0]
    if (game := as_arguments(commentary.before(at))) is None:
        if not file_arguments:
            return text
        game = [*file_arguments, "--before", f"{at + 1}"]
    command = command_line(["tictactoe-rs", "play", "--as", review.moves[at].mark, *game])
    return f"{text}\n\nTo try move {at + 1} again: {command}" if command else text


def _file_arguments(options: Namespace) -> list[str]:
    """The arguments that name the same game again, if it is in a file."""
    if not _games.names_a_file(options):
        return []
    arguments = list(options.moves)
    for name, value in [("-k", options.k), ("--game", options.game)]:
        if value is not None:
            arguments += [name, f"{value}"]
    return arguments
