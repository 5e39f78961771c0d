"""The command `tictactoe-rs`. It holds no rule, and imports only what the chosen command needs.

Each command is a module with `add_arguments(parser)` and `run(options)`.
"""

from __future__ import annotations

import argparse
import sys
from importlib import import_module

from .._core import __version__
from ._streams import exit_status

# What each command does, and an example.
COMMANDS = {
    "play": ("play a game in the terminal", "play --size 15 -k 5 --level 3"),
    "judge": ("print the result of a game, or of each line of standard input", "judge b2 a1 c3"),
    "analyse": ("show the best moves of a position", "analyse --position XO./.X./..."),
    "review": ("find the mistakes of a game", "review a3 c1 a1 a2 c3 b2 b3"),
    "prove": ("prove a position, and save the proof", "prove --size 5 -k 4 --output 554.proof"),
    "check": ("check a proof", "check 554.proof"),
}
SPELLINGS = {"analyze": "analyse"}


def main(arguments: list[str] | None = None) -> int:
    """The exit status: 1 for a bad game or a failure, 2 for bad usage, and 130 after Ctrl-C."""
    return exit_status(
        "tictactoe-rs", lambda: _run(sys.argv[1:] if arguments is None else arguments)
    )


def _run(arguments: list[str]) -> int:
    first = [SPELLINGS.get(word, word) for word in arguments[:1]]
    name = _program_parser().parse_args(first).command
    does, example = COMMANDS[name]
    parser = argparse.ArgumentParser(
        prog=f"tictactoe-rs {name}",
        description=f"{does.capitalize()}.",
        epilog=f"example:\n  tictactoe-rs {example}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.set_defaults(parser=parser)
    command = import_module(f"._{name}", __name__)
    command.add_arguments(parser)
    status: int = command.run(parser.parse_intermixed_args(arguments[1:]))
    return status


def _program_parser() -> argparse.ArgumentParser:
    """The parser of the first argument. A sub-parser could not take options between the moves."""
    examples = "".join(f"\n  tictactoe-rs {example}" for _, example in COMMANDS.values())
    parser = argparse.ArgumentParser(
        prog="tictactoe-rs",
        description="Tic-tac-toe, gomoku and every m,n,k game.",
        epilog=f"examples:{examples}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, (does, _) in COMMANDS.items():
        commands.add_parser(name, help=does)
    return parser
