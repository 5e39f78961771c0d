"""The SVG of `Board.to_svg`, in the other forms that notebooks need."""

import re
from html import escape, unescape
from urllib.parse import quote

GREY = "#7d8590"
FITTING = 'style="max-width:100%;height:auto"'


def image(svg: str) -> str:
    """An `<img>`, which unlike SVG has a text alternative and shows in an untrusted notebook."""
    words = " ".join(re.findall(r"<(?:title|desc)>(.*?)</", svg)).strip()
    source = quote(svg, safe=" /:=,.()-")
    return f'<img alt="{escape(unescape(words))}" src="data:image/svg+xml,{source}" {FITTING}>'


def figure(svg: str, caption: list[str]) -> str:
    """An image with a caption, which wraps to the picture's width but keeps pairs whole."""
    width = max(200, float(re.findall(r'width="([\d.]+)"', svg)[0]))
    lines = (re.sub(r"(?<=\d,) (?=\d)", "&nbsp;", escape(line)) for line in caption)
    return (
        f'<div style="display:inline-block;vertical-align:top;width:{width:.0f}px;max-width:100%;'
        f'margin:0 16px 12px 0">{image(svg)}<div>{"</div><div>".join(lines)}</div></div>'
    )


def captioned(svg: str, lines: list[str]) -> str:
    """The SVG with a few short lines of text under it."""
    width, top = (float(side) for side in re.findall(r'(?:width|height)="([\d.]+)"', svg)[:2])
    texts = (f'<text x="24" y="{top + 16 * n}">{escape(s)}</text>' for n, s in enumerate(lines, 1))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{max(width, 260)}" '
        f'height="{top + 16 * len(lines) + 6}"><title>{escape(" ".join(lines))}</title>{svg}'
        f'<g fill="{GREY}" font-family="system-ui, sans-serif" font-size="12">{"".join(texts)}</g>'
        "</svg>"
    )
