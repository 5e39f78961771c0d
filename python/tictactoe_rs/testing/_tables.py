"""Labelled figures as text and as HTML."""

from html import escape

Rows = list[tuple[str, str]]


def text(rows: Rows) -> str:
    left, right = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(f"{label:<{left}}  {figure:>{right}}" for label, figure in rows)


def html(rows: Rows) -> str:
    row = '<tr><th style="text-align:left">{}</th><td style="text-align:right">{}</td></tr>'
    body = "".join(row.format(escape(label), escape(figure)) for label, figure in rows)
    return f'<table style="margin-left:0">{body}</table>'
