"""The arguments that several commands take, and their types."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from .._core import Board

BYTES = {"": 1, "K": 10**3, "M": 10**6, "G": 10**9, "T": 10**12}


def add_game(parser: ArgumentParser) -> None:
    """Adds the arguments that `_games` reads."""
    parser.add_argument(
        "moves",
        nargs="*",
        metavar="MOVE",
        help="names such as b2, cell numbers from 0, one JSON list, or an .sgf or .psq file",
    )
    parser.add_argument(
        "--size", type=size, help="such as 15, or 5x6 for rows and columns (default: 3)"
    )
    parser.add_argument(
        "-k", type=count, help="how many in a row win (default: the shorter side, if at most 5)"
    )
    parser.add_argument("--game", type=count, metavar="N", help="which game of a file, from 1")


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def empty_board(options: Namespace) -> Board:
    """The board of `--size` and `-k`. A position or a file brings its own."""
    try:
        return Board(options.size or 3, k=options.k)
    except ValueError as error:
        parser: ArgumentParser = options.parser
        parser.error(in_options(str(error)))


def in_options(message: str) -> str:
    """A message of the library, with advice on `k` and `size` as a command would take it."""
    message = re.sub(r"\bsize=\((\w+), (\w+)\)", r"--size \1x\2", message)
    return re.sub(r"\bk=(?=\d)", "-k ", message).replace("size=", "--size")


def size(text: str) -> tuple[int, int]:
    if not (sides := re.fullmatch(r"\s*(\d{1,9})(?:\s*[xX\u00d7]\s*(\d{1,9}))?\s*", text)):
        raise ArgumentTypeError(f"write it as 15 or 5x6, not {text!a}")
    try:
        return Board((int(sides[1]), int(sides[2] or sides[1])), k=1).size
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def count(text: str) -> int:
    if not re.fullmatch(r"0*[1-9]\d{0,8}", text):
        raise ArgumentTypeError(f"write it as a number from 1 on, not {text!a}")
    return int(text)


def seconds(text: str) -> float:
    if not re.fullmatch(r"\d{1,9}\.?\d*|\.\d+", text):
        raise ArgumentTypeError(f"write it as a number of seconds, not {text!a}")
    return float(text)


def memory(text: str) -> int:
    if not (parts := re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?([KMGT]?)B?", text.strip().upper())):
        raise ArgumentTypeError(f"write it in bytes, or as 500M or 8G, not {text!a}")
    return int(float(parts[1]) * BYTES[parts[2]])
