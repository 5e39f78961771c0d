"""The score through a game, as SVG. Like a board's picture, it suits light and dark pages."""

from __future__ import annotations

from collections.abc import Sequence

from .._move_review import MoveReview
from .pictures import GREY

WIDTH, HEIGHT, LEFT, TOP, BOTTOM = 640, 214, 62, 10, 48
COLOURS = {"X": "#2f7fe0", "O": "#d9690f"}
RADII = {"inaccuracy": 3, "mistake": 4.5, "blunder": 6}


def score_graph(moves: Sequence[MoveReview]) -> str:
    """X's score after each move, with a dot in the mover's colour on each error."""
    signs = [1 if each.mark == "X" else -1 for each in moves]
    scores = [signs[0] * moves[0].before, *(s * m.after for s, m in zip(signs, moves, strict=True))]

    def x(number: int) -> float:
        return round(LEFT + (WIDTH - LEFT - 12) * number / len(moves), 1)

    def y(score: float) -> float:
        return round(TOP + (HEIGHT - TOP - BOTTOM) * (1 - score) / 2, 1)

    def points(values: Sequence[float]) -> str:
        return " ".join(f"{x(number)},{y(value)}" for number, value in enumerate(values))

    parts = []
    for mark, side in [("X", max), ("O", min)]:
        outline = f"{x(0)},{y(0)} {points([side(s, 0) for s in scores])} {x(len(moves))},{y(0)}"
        parts.append(f'<polygon points="{outline}" fill="{COLOURS[mark]}" opacity=".25"/>')
    for score, label in [(1, "X wins"), (0, "Level"), (-1, "O wins")]:
        parts.append(f'<path d="M{LEFT} {y(score)}H{x(len(moves))}" stroke="{GREY}" opacity=".4"/>')
        parts.append(f'<text x="{LEFT - 8}" y="{y(score) + 4}" text-anchor="end">{label}</text>')
    for number in range(0, len(moves) + 1, 1 if len(moves) < 15 else 5 * (1 + len(moves) // 75)):
        parts.append(f'<text x="{x(number)}" y="{HEIGHT - 28}">{number}</text>')
    pen = f'fill="none" stroke="{GREY}" stroke-width="2"'
    parts.append(f'<polyline points="{points(scores)}" {pen}/>')
    errors = [(number, each) for number, each in enumerate(moves, 1) if each.verdict in RADII]
    for number, each in errors:
        centre = f'cx="{x(number)}" cy="{y(scores[number])}"'
        parts.append(f'<circle {centre} r="{RADII[each.verdict]}" fill="{COLOURS[each.mark]}"/>')
    words = " ".join(f"Move {number}: {each.verdict} of {each.mark}." for number, each in errors)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" fill="{GREY}" font-family="system-ui, sans-serif" '
        f'font-size="12" text-anchor="middle"><title>The score after each move.</title>'
        f"<desc>{words}</desc>{''.join(parts)}{_key()}</svg>"
    )


def _key() -> str:
    """A dot's size is the verdict, and its colour is the side that moved."""
    sizes = [(verdict, radius, GREY) for verdict, radius in RADII.items()]
    sides = [(f"by {mark}", RADII["mistake"], colour) for mark, colour in COLOURS.items()]
    entries = (
        f'<circle cx="{LEFT + 6 + 96 * at}" cy="{HEIGHT - 9}" r="{radius}" fill="{colour}"/>'
        f'<text x="{LEFT + 16 + 96 * at}" y="{HEIGHT - 5}">{words}</text>'
        for at, (words, radius, colour) in enumerate(sizes + sides)
    )
    return f'<g text-anchor="start">{"".join(entries)}</g>'
