"""The game that a command is about: typed moves, or a file that is named or piped in."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable

from .._core import _MAX_RECORD_BYTES, Board, _is_record, _read_games
from . import _streams
from ._moves import note_unusual_k, played


def names_a_file(options: Namespace) -> bool:
    return any(word.lower().endswith((".sgf", ".psq")) for word in options.moves)


def record(options: Namespace) -> bytes | None:
    """The file of games that the command names or, if it has no moves, one that is piped in."""
    if names_a_file(options):
        if len(options.moves) > 1:
            options.parser.error("give moves or one file, but not both, and not several files")
        with open(options.moves[0], "rb") as file:
            return file.read(_MAX_RECORD_BYTES + 1)
    # A command that has something to do without any input must not wait for some.
    may_be_piped = not options.moves and options.command != "play"
    needs_input = options.command in ("judge", "review")
    if may_be_piped and _is_record(_streams.first_bytes(wait=needs_input)):
        return sys.stdin.buffer.read(_MAX_RECORD_BYTES + 1)
    if options.game is not None:
        options.parser.error("--game picks a game of an .sgf or .psq file")
    return None


def for_each(file: bytes, options: Namespace, use: Callable[[int, Board | str], object]) -> int:
    """Calls `use` with each chosen game's number and Board or error. Returns the count of games."""
    count, faults = 0, list[str]()

    def each(game: Board | str) -> None:
        nonlocal count
        count += 1
        if isinstance(game, Board) and options.size not in (None, game.size):
            game = f"game {count}: it is on {game.rows}x{game.cols}, so leave out --size"
        if options.game in (None, count):
            use(count, game)
        elif isinstance(game, str):
            faults[:] = [game]

    _read_games(file, options.k, each)
    if (options.game or 0) > count:
        raise ValueError(
            "".join(faults) or f"the file has no game {options.game}, but only {count}"
        )
    return count


def one(options: Namespace) -> Board:
    if (file := record(options)) is None:
        if options.command != "play":
            note_unusual_k(options.empty, options.k)
        return played(options.empty, " ".join(options.moves))
    games: dict[int, Board | str] = {}
    count = for_each(file, options, lambda number, game: games.setdefault(0, game))
    if count > 1 and options.game is None:
        raise ValueError(f"the file has {count} games: pick one with --game 1 to --game {count}")
    if isinstance(games[0], str):
        raise ValueError(games[0])
    return games[0]
