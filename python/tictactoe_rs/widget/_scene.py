"""Everything that the page draws, so that the JavaScript decides nothing."""

from typing import Any

from .._core import Board
from ._timeline import Timeline


def scene(timeline: Timeline) -> dict[str, Any]:
    """The cells, the status line and the history."""
    board, played = timeline.board, timeline.board.moves
    # A loaded position may begin with either side.
    marks = "XO" if (board.turn == "X") == (len(played) % 2 == 0) else "OX"
    return {
        "rows": board.rows,
        "cols": board.cols,
        "cells": str(board).replace("\n", ""),
        "turn": board.turn,
        "last": [row * board.cols + col for row, col in played[-1:]],
        "line": [row * board.cols + col for row, col in board.winning_line or ()],
        "status": status(board),
        "rule": f"{board.k} in a row wins",
        "history": ["Start", *(f"{marks[n % 2]} {move}" for n, move in enumerate(timeline.moves))],
        "at": len(played),
    }


def status(board: Board) -> str:
    if board.winner:
        return f"{board.winner} wins!"
    return "It's a draw." if board.is_over else f"{board.turn} to move"
