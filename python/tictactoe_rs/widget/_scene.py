"""Everything that the page draws, so that the JavaScript decides nothing."""

from typing import Any

from .._core import Board, _cell_in_words
from ._game import Game
from ._reviewing import panel
from ._thought import lingering
from ._timeline import Timeline

# As in the notes to a game of chess.
SIGNS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}


def scene(game: Game) -> dict[str, Any]:
    board, is_due, thinking = game.timeline.board, game.opponent_is_due, game.thinking
    running = sorted({thought.who for thought in [*lingering] if thought.about == "move"})
    return {
        **_board(board),
        **_history(game.timeline),
        **_hints(game),
        "review": _review(game),
        **game.messages.scene(game.wrong_side),
        "status": f"{board.turn} is thinking…" if thinking == "move" else status(board),
        "lingering": " ".join(f"An abandoned call of {who} is still running." for who in running),
        "turning": game.turning,
        "changes": game.changes,
        "thinking": thinking or "",
        "open": not board.is_over and not is_due,
        "can_undo": game.moves_to_undo > 0,
        "can_go_back": game.timeline.original is not None,
        "can_ask": is_due and thinking != "move",
    }


def status(board: Board) -> str:
    if board.winner:
        return f"{board.winner} wins!"
    return "It's a draw." if board.is_over else f"{board.turn} to move"


def _board(board: Board) -> dict[str, Any]:
    row_labels, col_labels = board._axes
    return {
        "rows": board.rows,
        "cols": board.cols,
        "named": board._has_names,
        "row_labels": row_labels,
        "col_labels": col_labels,
        "cells": str(board).replace("\n", ""),
        "turn": board.turn,
        "last": [row * board.cols + col for row, col in board.moves[-1:]],
        "line": [row * board.cols + col for row, col in board._winning_cells],
        "rule": f"{board.k} in a row wins",
    }


def _history(timeline: Timeline) -> dict[str, Any]:
    board, review = timeline.board, timeline.review
    # A loaded position may begin with either side.
    marks = "XO" if (board.turn == "X") == (timeline.at % 2 == 0) else "OX"
    entries = [
        f"{marks[n % 2]} {_cell_in_words(board, move)}" for n, move in enumerate(timeline.moves)
    ]
    verdicts = [each.verdict for each in review.moves] if review else []
    errors = {f"{n}": [v, SIGNS[v]] for n, v in enumerate(verdicts, 1) if v in SIGNS}
    return {"history": ["Start", *entries], "errors": errors, "at": timeline.at}


def _hints(game: Game) -> dict[str, Any]:
    if not (game.wants_hints and game.hints):
        return {"remark": ""}
    hints, board, error = {**game.hints["hints"]}, game.timeline.board, game.own_error
    if error and error.mark != board.turn and game.clicked_board == board:
        # These hints are the next mover's, but a click on the star places the other mark.
        hints.pop(f"{error.best[0] * board.cols + error.best[1]}", None)
    return game.hints | {"hints": hints}


def _review(game: Game) -> dict[str, Any]:
    timeline = game.timeline
    if game.thinking == "review":
        return {"summary": "Reviewing the game…"}
    return {} if timeline.review is None else panel(timeline.review, timeline.focus, game.people)
