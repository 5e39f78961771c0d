"""Rows of words and figures, as text and as HTML."""

from collections.abc import Sequence

from .._core import _html_text

Rows = Sequence[Sequence[str]]


def text(rows: Rows, aligns: str = "<>") -> str:
    """`aligns` has a "<" or a ">" for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    specs = [f"{align}{width}" for align, width in zip(aligns, widths, strict=True)]
    return "\n".join("  ".join(map(format, row, specs)).rstrip() for row in rows)


def html(rows: Rows, aligns: str = "<>", is_headed: bool = False) -> str:
    """The first row is bold, or else the first column. An export's sanitiser would escape `th`."""

    def cell(row: int, col: int) -> str:
        text, side = _html_text(rows[row][col]), "left" if aligns[col] == "<" else "right"
        is_bold = (row if is_headed else col) == 0
        return f'<td style="text-align:{side}">{f"<b>{text}</b>" if is_bold else text}</td>'

    lines = ("".join(cell(row, col) for col in range(len(aligns))) for row in range(len(rows)))
    return f'<table style="margin-left:0"><tr>{"</tr><tr>".join(lines)}</tr></table>'


def paragraph(text: str) -> str:
    """The sanitiser would escape `p` too."""
    return f'<div style="margin:0.6em 0">{_html_text(text)}</div>'
