"""Files of games."""

from __future__ import annotations

from os import PathLike
from typing import SupportsIndex

from ._core import _MAX_RECORD_BYTES, Board, _read_games


def read_games(
    source: str | bytes | PathLike[str], *, k: SupportsIndex | None = None
) -> list[Board]:
    """A Board for each game of an SGF or .psq file, which is given as a Path or as its text.

    Every move is checked, and a game that cannot be read raises ValueError. Of an SGF game it takes
    the main line. `k` is 5 unless the file or the call says otherwise. Giving `k` also vouches that
    a game is free-style gomoku where its file calls it Go, or names a rule that we do not know.

    >>> [board.moves for board in read_games("(;GM[4]SZ[15];B[hh];W[ig])")]
    [[(7, 7), (6, 8)]]
    """
    boards = []

    def keep(game: Board | str) -> None:
        if isinstance(game, str):
            raise ValueError(game)
        boards.append(game)

    _read_games(_contents(source), k, keep)
    return boards


def _contents(source: str | bytes | PathLike[str]) -> str | bytes:
    """What a file holds. If it is too large, only enough is read to show that."""
    if isinstance(source, PathLike):
        with open(source, "rb") as file:
            return file.read(_MAX_RECORD_BYTES + 1)
    if isinstance(source, bytes):
        return source
    if not isinstance(source, str):
        raise TypeError(
            f"source must be a Path or the text of a file, not a {type(source).__name__}"
        )
    if "\n" not in source and source.lower().endswith((".sgf", ".psq")):
        raise ValueError(
            f"that is the name of a file, and not its text: pass Path({source[-200:]!a})"
        )
    return source


read_games.__module__ = "tictactoe_rs"
