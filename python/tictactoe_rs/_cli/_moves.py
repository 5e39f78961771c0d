"""Games as they are typed: names, cell numbers, or one JSON list."""

from __future__ import annotations

import re
from itertools import islice

from .._core import Board

TYPE_CHECKING = False  # importing `typing` would slow the start of `judge`
if TYPE_CHECKING:
    from .._types import Moves

NUMBER = re.compile(r"-?\d+")
# A cell number, or names that may follow the number of their move.
MOVES = re.compile(r"-?\d+|(\d+\.+)?([a-zA-Z]\d+)*")
# What no list of numbers has: another character, a stray minus, or more digits than any cell.
NOT_NUMBERS = re.compile(r"[^\d\s,;-]|-(?!\d)|\d-|\d{19}")


def read(text: str, empty: Board) -> Moves:
    """The moves in a form that the library takes. It reads names itself."""
    text = text.strip().removeprefix("\ufeff")
    if text.startswith("["):
        import json

        try:
            moves: Moves = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"that is no JSON list: {error}") from None
        return moves
    if NOT_NUMBERS.search(text):
        return text
    if _could_be_pairs(text, max(empty.size)):
        raise ValueError(
            "those could be pairs or cell numbers: write pairs as one JSON list, such as "
            "[[0,0],[1,1]], and cell numbers with the same separator throughout"
        )
    return (int(number[0]) for number in NUMBER.finditer(text))


def _could_be_pairs(text: str, side: int) -> bool:
    """Whether the separators group the numbers in twos, as in `6, 0; 7, 1` or `6 0, 7 1`."""
    if re.search(r"\d,\d+[\s;]+\d+,\d", text):
        return True
    gaps = [gap[0] for gap in islice(re.finditer(r"(?<=\d)[\s,;]+(?=-?\d)", text), 99)]
    alternate = any(
        len({*each[::2]}) == 1 and each[0] not in each[1::2]
        for each in (gaps, [gap.strip() for gap in gaps])
    )
    fit = (int(number[0]) <= side for number in NUMBER.finditer(text))
    return len(gaps) > 2 and alternate and all(fit)


def played(empty: Board, text: str) -> Board:
    try:
        return Board.from_moves(read(text, empty), empty.size, k=empty.k)
    except (TypeError, ValueError) as error:
        # Its advice is for those who call the library.
        raise ValueError(getattr(error, "_fault", "") or error) from None


def is_mostly_moves(line: str) -> bool:
    """Whether a line is meant as a game, whether or not it is a legal one."""
    start = line[:1000].strip().removeprefix("\ufeff")
    if start.startswith("["):
        return not re.match(r"\[\w+ \"", start)  # That is a tag, as in chess's PGN.
    words = re.split(r"[\s,;]+", start)
    return 2 * sum(bool(MOVES.fullmatch(word)) for word in words) >= len(words)


def as_arguments(board: Board) -> list[str] | None:
    """The options and the moves that give this game, if X began it on an empty board."""
    if Board.from_moves(board.moves, board.size, k=board.k, strict=False) != board:
        return None
    arguments = []
    if board.size != (3, 3):
        is_square = board.rows == board.cols
        arguments += ["--size", f"{board.rows}" if is_square else f"{board.rows}x{board.cols}"]
    if board._needs_k:
        arguments += ["-k", f"{board.k}"]
    return [*arguments, *map(board.cell_name, board.moves)]
