"""The command `tictactoe-rs`. It holds no rule, and imports only what the chosen command needs."""

from __future__ import annotations

import argparse
import re
import sys
from importlib import import_module

from .._core import Board, Engine, __version__
from ._games import names_a_file
from ._streams import exit_status

EXAMPLES = {
    "play": ("play a game in the terminal", "play --size 15 -k 5 --level 3"),
    "judge": ("print the result of a game, or of each line of standard input", "judge b2 a1 c3"),
    "analyse": ("show the best moves of a position", "analyse --position XO./.X./..."),
    "review": ("find the mistakes of a game", "review a3 c1 a1 a2 c3 b2 b3"),
    "prove": ("prove a position, and save the proof", "prove --size 5 -k 4 --output 554.proof"),
    "check": ("check a proof", "check 554.proof"),
}
MOVES = "names such as b2, cell numbers from 0, one JSON list, or an .sgf or .psq file"


def main(arguments: list[str] | None = None) -> int:
    """The exit status: 1 for a bad game or a failure, 2 for bad usage, and 130 after Ctrl-C."""
    return exit_status(
        "tictactoe-rs", lambda: _run(sys.argv[1:] if arguments is None else arguments)
    )


def _run(arguments: list[str]) -> int:
    parser, commands = _parsers()
    # Only a command's own parser can take options between the moves.
    if command := commands.get(arguments[0] if arguments else ""):
        options = command.parse_intermixed_args(arguments[1:])
    else:
        options = parser.parse_args(arguments)
    try:
        # A position or a file brings its own size, for which a row of k cells stands in.
        has_size = options.position is not None or names_a_file(options)
        size = options.size or ((1, max(1, options.k or 1)) if has_size else 3)
        options.empty = Board(size, k=options.k)
    except ValueError as error:
        options.parser.error(str(error))
    status: int = import_module(f"._{options.command}", __name__).run(options)
    return status


def _parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    """The parser of the program, and the parser of each command."""
    examples = "".join(f"\n  tictactoe-rs {example}" for _, example in EXAMPLES.values())
    parser = argparse.ArgumentParser(
        prog="tictactoe-rs",
        description="Tic-tac-toe, gomoku and every m,n,k game.",
        epilog=f"examples:{examples}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, (does, example) in EXAMPLES.items():
        command = commands.add_parser(
            name,
            aliases=["analyze"] * (name == "analyse"),
            help=does,
            description=f"{does.capitalize()}.",
            epilog=f"example:\n  tictactoe-rs {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        command.set_defaults(command=name, parser=command, position=None)
        option = command.add_argument
        if name == "check":
            option("file", metavar="FILE", help="what prove has saved")
            command.set_defaults(size=None, k=None, moves=[])
            continue
        option("--size", type=_size, help="such as 15, or 5x6 for rows and columns (default: 3)")
        option("-k", type=int, help="how many in a row win (default: the shorter side)")
        option("moves", nargs="*", metavar="MOVE", help=MOVES)
        option("--game", type=_count, metavar="N", help="which game of a file, from 1")
        if name == "play":
            levels = "1 to 10, random, easy, medium, best, or none for two people (default: 5)"
            option("--level", type=_level, default=5, help=levels)
            marks = "you (default: who is to move)"
            option("--as", dest="mark", type=str.upper, choices=["X", "O"], help=marks)
            option("--before", type=_count, metavar="N", help="take the game up before move N")
            continue
        if name == "prove":
            option("--output", required=True, metavar="FILE", help="where to save the proof")
            option("--threads", type=_count, metavar="N", help="(default: one for each core)")
            continue
        option("--json", action="store_true", help="print JSON")
        if name == "analyse":
            option("--position", metavar="TEXT", help="a position in place of moves")
        if name != "judge":
            time, each = (1.0, "") if name == "analyse" else (0.1, " for each move")
            option("--time", type=_seconds, default=time, help=f"seconds{each} (default: {time})")
    return parser, commands.choices


def _size(text: str) -> tuple[int, int]:
    if not (sides := re.fullmatch(r"\s*(\d{1,9})(?:\s*[xX\u00d7]\s*(\d{1,9}))?\s*", text)):
        raise argparse.ArgumentTypeError(f"write it as 15 or 5x6, not {text!a}")
    return int(sides[1]), int(sides[2] or sides[1])


def _level(text: str) -> int | str | None:
    try:
        name = text.strip().lower()
        return None if name == "none" else Engine(int(name) if name.isdecimal() else name).level  # type: ignore[arg-type]
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _count(text: str) -> int:
    if not re.fullmatch(r"0*[1-9]\d{0,8}", text):
        raise argparse.ArgumentTypeError(f"write it as a number from 1 on, not {text!a}")
    return int(text)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d{1,9}\.?\d*|\.\d+", text):
        raise argparse.ArgumentTypeError(f"write it as a number of seconds, not {text!a}")
    return float(text)
