"""The games that a command is about: typed moves, or a file that is named or piped in.

A file is SGF or .psq, or else has the moves of one game on each line.
"""

from __future__ import annotations

import io
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from itertools import chain

from .._core import _MAX_RECORD_BYTES, Board, _is_record, _read_games
from . import _streams
from ._moves import is_mostly_moves, played
from ._options import empty_board, in_options

# Takes a game or its fault, and its place, such as {"line": 3}.
Use = Callable[[Board | str, dict[str, int]], object]

# A file that begins with this many lines of other text is no list of games.
LINES_OF_OTHER_TEXT = 3


def names_a_file(options: Namespace) -> bool:
    """Whether the moves are the name of a file. No move has a dot before two letters."""
    return any(re.search(r"\.[a-zA-Z]{2}\w*$", word) for word in options.moves)


def typed(options: Namespace) -> Board:
    if options.game is not None:
        options.parser.error("--game picks a game of a file")
    return played(empty_board(options), " ".join(options.moves))


def one(options: Namespace, is_optional: bool = False) -> Board:
    """The one game that a command takes. If that `is_optional`, the default is the empty board."""
    if not (names_a_file(options) or (not options.moves and _streams.is_redirected())):
        return typed(options)
    if is_optional and not options.moves and not sys.stdin.seekable():
        _streams.tell("tictactoe-rs: waiting for standard input; an empty one is the empty board")
    games: list[Board | str] = []

    def keep_first(game: Board | str, _place: dict[str, int]) -> None:
        if not games:
            games.append(game)

    count = for_each(options, keep_first)
    if not games:
        return empty_board(options)
    if isinstance(games[0], str):
        raise ValueError(games[0])
    if count > 1 and options.game is None:
        raise ValueError(f"the file has {count} games: pick one with --game 1 to --game {count}")
    return games[0]


def for_each(options: Namespace, use: Use) -> int:
    """Calls `use` with each game of the file, or the one of `--game`. Returns their count."""
    count, last_fault = 0, ""

    def choose(game: Board | str, place: dict[str, int]) -> None:
        nonlocal count, last_fault
        count += 1
        if options.game in (None, count):
            use(game, place)
        last_fault = game if isinstance(game, str) else ""

    if not options.moves:
        _read(_streams.standard_input(), options, choose)
    elif len(options.moves) == 1:
        with open(options.moves[0], encoding="utf-8") as file:
            _read(_streams.without_loss(file), options, choose)
    else:
        options.parser.error("give moves or one file, but not both, and not several files")
    if (options.game or 0) > count:
        raise ValueError(last_fault or f"the file has no game {options.game}, but only {count}")
    return count


def _read(stream: io.TextIOWrapper, options: Namespace, use: Use) -> None:
    """Reads just enough to tell the format, as games on lines are judged as they come."""
    rows, cols = options.size or (3, 3)
    limit = _streams.LINE_LIMIT + _streams.CHARACTERS_A_CELL * rows * cols
    numbered = enumerate(_streams.raw_lines(stream, limit), 1)
    lines = ((number, line) for number, line in numbered if line.strip("\ufeff \t\r\n"))
    head: list[tuple[int, str]] = []
    is_record = any(word.lower().endswith((".sgf", ".psq")) for word in options.moves)
    while not is_record and not stream.isatty():
        if (numbered_line := next(lines, None)) is None:
            is_record = len(head) > 1
            break
        head.append(numbered_line)
        is_record = _is_record(_as_bytes(line for _, line in head))
        line = numbered_line[1]
        if len(line) > limit or "\0" in line or is_mostly_moves(line):
            break
        is_record |= len(head) == LINES_OF_OTHER_TEXT
    if is_record:
        rest = stream.read(_MAX_RECORD_BYTES + 1)
        _read_record(_as_bytes([*(line for _, line in head), rest]), options, use)
    else:
        _read_lines(chain(head, lines), empty_board(options), limit, use)


def _read_record(file: bytes, options: Namespace, use: Use) -> None:
    number = 0

    def each(game: Board | str) -> None:
        nonlocal number
        number += 1
        if isinstance(game, str):
            game = in_options(game)
        elif options.size not in (None, game.size):
            game = f"game {number}: it is on {game.rows}x{game.cols}, so leave out --size"
        use(game, {"game": number})

    _read_games(file, options.k, each)


def _read_lines(lines: Iterable[tuple[int, str]], empty: Board, limit: int, use: Use) -> None:
    for number, line in lines:
        game: Board | str
        if (text := _streams.cleaned(line, number, limit)) is None:
            game = f"line {number}: a line has at most {limit:,} characters on this board"
        else:
            try:
                game = played(empty, text)
            except ValueError as error:
                game = f"line {number}: {error}"
        use(game, {"line": number})


def _as_bytes(texts: Iterable[str]) -> bytes:
    return "".join(texts).encode(errors="surrogateescape")
