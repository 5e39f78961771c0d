"""The engine's advice in words and pictures."""

from __future__ import annotations

from html import escape
from typing import Any

from .._core import Analysis, Board, Proof, _advice_svg
from .._types import RowCol
from . import tables
from .pictures import figure

# The most moves of a line that are written out.
LINE = 12


def name(board: Board | None, move: RowCol) -> str:
    """A cell by its name, where it has one."""
    return board.cell_name(move) if board is not None and board._has_names else str(move)


def rounded(score: float) -> str:
    """The score with two decimals. It shows as 1 only if it is proven."""
    return f"{score if abs(score) == 1 else max(-0.99, min(0.99, score)):+.2f}"


def outlook(analysis: Analysis) -> str:
    """What comes of the move: a proven result, or else the rounded score."""
    if analysis.ends_within is None:
        return "draws" if analysis.value == 0 else rounded(analysis.score)
    moves = (analysis.ends_within + 1) // 2
    word = "wins" if analysis.value == 1 else "loses"
    return f"{word} at once" if moves == 1 else f"{word} within {moves} moves"


def line(moves: list[RowCol], board: Board | None) -> str:
    return " ".join(name(board, move) for move in moves[:LINE]) + " ..." * (len(moves) > LINE)


def headline(analysis: Analysis) -> str:
    mover = "" if (board := analysis._board) is None else f" for {board.turn}"
    score = "scores " if analysis.value is None else ""
    return f"{name(board, analysis.move)} {score}{outlook(analysis)}{mover}"


def analysis_text(analysis: Analysis) -> str:
    return f"{headline(analysis)}\nLine: {line(analysis.line, analysis._board)}"


def analysis_html(analysis: Analysis) -> str:
    if (board := analysis._board) is None or not board._is_drawable:
        return f"<pre>{escape(analysis_text(analysis))}</pre>"
    svg = _advice_svg(board, line=analysis.line, ringed=analysis.move)
    return figure(svg, [headline(analysis)])


class TopMoves(list[Analysis]):
    """The list of `Engine.top_moves`, which prints as a table and draws itself."""

    def __str__(self) -> str:
        return tables.text(rows, "<<<") if (rows := self._rows()) else repr(self)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str | None:
        if not (rows := self._rows()) or (board := self[0]._board) is None:
            return None
        ranked = [("", *rows[0]), *((f"{rank}", *row) for rank, row in enumerate(rows[1:], 1))]
        labels = {each.move: f"{rank}" for rank, each in enumerate(self, 1)}
        caption = [f"{board.turn} to move"]
        picture = figure(_advice_svg(board, labels=labels), caption) if board._is_drawable else ""
        table = tables.html(ranked, "><<<", is_headed=True)
        return f'<div>{picture}<div style="display:inline-block">{table}</div></div>'

    def __reduce__(self) -> tuple[type, tuple[list[Analysis]]]:
        """It is stored as the plain list that it has always been."""
        return list, ([*self],)

    def _rows(self) -> tables.Rows:
        """The rows of the table. There are none if the user has emptied or changed the list."""
        if not self or not all(isinstance(each, Analysis) for each in self):
            return []
        board = self[0]._board
        rows = [(name(board, each.move), outlook(each), line(each.line, board)) for each in self]
        return [("Move", "Outlook", "Line"), *rows]


def proof_text(proof: Proof) -> str:
    board = proof.board
    size, rule = f"{board.rows}x{board.cols}", f"{board.k} in a row"
    is_empty = not any(map(any, board.grid))
    turn = "" if board.is_over else f" with {board.turn} to move"
    place = f"on the empty {size} board" if is_empty else f"in this {size} position{turn}"
    winner = board.turn if proof.value == 1 else "XO"[board.turn == "X"]
    claim = f"{winner} wins {rule}" if proof.value else f"Neither side can force {rule}"
    return f"{claim} {place}, by a checked proof of {proof.nodes:,} step{'s' * (proof.nodes > 1)}."


def proof_start(proof: Proof) -> RowCol | None:
    """The first move, if the proof has a strategy for the side to move."""
    return None if proof.value == -1 or proof.board.is_over else proof(proof.board)


def proof_sentences(proof: Proof) -> list[str]:
    board, move = proof.board, proof_start(proof)
    start = [f"{board.turn} begins with {name(board, move)}."] if move else []
    return [proof_text(proof), *start]


def proof_html(proof: Proof) -> str:
    board, move, sentences = proof.board, proof_start(proof), proof_sentences(proof)
    if not board._is_drawable:
        return f"<div>{escape(' '.join(sentences))}</div>"
    shown = board.after(move) if move else board
    return figure(shown.to_svg(coordinates=board._has_names), sentences)
