"""How two boards differ, for the pytest plugin."""

from .._core import Board

NAMED_CELLS = 6
# The most rows and columns that are drawn.
WINDOW = 40


def in_words(left: Board, right: Board) -> list[str]:
    settings = [
        f"{name} differs: {getattr(left, name)!r} != {getattr(right, name)!r}"
        for name in ("size", "k", "first")
        if getattr(left, name) != getattr(right, name)
    ]
    if not (cells := _differing(left, right)):
        return settings
    named = [f"{cell}: {left[cell] or '.'} != {right[cell] or '.'}" for cell in cells[:NAMED_CELLS]]
    more = [f"and {len(cells) - NAMED_CELLS} more"] if len(cells) > NAMED_CELLS else []
    headline = "1 cell differs" if len(cells) == 1 else f"{len(cells)} cells differ"
    return [*settings, f"{headline}: {', '.join(named + more)}"]


def side_by_side(left: Board, right: Board) -> list[str]:
    """Both boards, with != on each row that differs. Of large ones, a part that does."""
    cells = _differing(left, right)
    corner = cells[0] if cells and max(left.size) > WINDOW else (0, 0)
    top, first = (max(0, at - WINDOW // 2) for at in corner)
    sides = [
        [" ".join(row[first:][:WINDOW]) for row in str(board).splitlines()[top:][:WINDOW]]
        for board in (left, right)
    ]
    width, differing = len(sides[0][0]), {row for row, _ in cells}
    lines = [f"From column {first}:"] if first else []
    for at in range(max(map(len, sides))):
        one, other = (rows[at] if at < len(rows) else "" for rows in sides)
        lines.append(
            f"{top + at:>3}  {one:<{width}}  {'!=' if top + at in differing else '  '}  {other}"
        )
    return lines


def _differing(left: Board, right: Board) -> list[tuple[int, int]]:
    if left.size != right.size:
        return []
    pairs = zip(*(str(board).replace("\n", "") for board in (left, right)), strict=True)
    return [divmod(cell, left.cols) for cell, (one, other) in enumerate(pairs) if one != other]
