"""The SVG of `Board.to_svg`, in the other forms that notebooks need."""

import re
from html import escape, unescape
from urllib.parse import quote


def image(svg: str) -> str:
    """As HTML. Unlike SVG output it has a text alternative, and shows in an untrusted notebook."""
    words = " ".join(re.findall(r"<(?:title|desc)>(.*?)</", svg)).strip()
    source = quote(svg, safe=" /:=,.()-")
    return f'<img alt="{escape(unescape(words))}" src="data:image/svg+xml,{source}">'


def captioned(svg: str, lines: list[str]) -> str:
    """With a few short lines under it."""
    width, top = (float(side) for side in re.findall(r'(?:width|height)="([\d.]+)"', svg)[:2])
    texts = (f'<text x="24" y="{top + 16 * n}">{escape(s)}</text>' for n, s in enumerate(lines, 1))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{max(width, 260)}" '
        f'height="{top + 16 * len(lines) + 6}"><title>{escape(" ".join(lines))}</title>{svg}'
        f'<g fill="#7d8590" font-family="system-ui, sans-serif" font-size="12">{"".join(texts)}</g>'
        "</svg>"
    )
