"""Rows of words and figures, as text and as HTML."""

from collections.abc import Sequence
from html import escape

Rows = Sequence[Sequence[str]]


def text(rows: Rows, aligns: str = "<>") -> str:
    """`aligns` has a "<" or a ">" for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    specs = [f"{align}{width}" for align, width in zip(aligns, widths, strict=True)]
    return "\n".join("  ".join(map(format, row, specs)).rstrip() for row in rows)


def html(rows: Rows) -> str:
    """A label and a figure in each row. The sanitiser of an export would escape `th`."""
    row = '<tr><td style="text-align:left"><b>{}</b></td><td style="text-align:right">{}</td></tr>'
    body = "".join(row.format(escape(label), escape(figure)) for label, figure in rows)
    return f'<table style="margin-left:0">{body}</table>'


def paragraph(text: str) -> str:
    """The sanitiser would escape `p` too."""
    return f'<div style="margin:0.6em 0">{escape(text)}</div>'
