"""Makes the manual's map of square boards: `python benches/map.py`.

Each board is proven and checked now, unless that takes long and the manual's table of results has
its checked proof. A board that is neither there nor proven in time is open.
"""

import re
from pathlib import Path

from tictactoe_rs import Board, Solver

DOCS = Path(__file__).parents[1] / "docs"
SIDES, KS = range(3, 20), range(3, 10)
SECONDS = 60

# The letter and the fill of each entry. The colours suit light and dark pages.
ENTRIES = {"X wins": ("W", "#2f7fe0"), "Draw": ("D", "#6e7681"), "Open": ("?", "#b86a00")}
UNIT, MARGIN, OBLONG_WIDTH = 30, 44, 150
GREY = "#7d8590"

Shape = tuple[int, int, int]


def listed_results(page: str) -> dict[Shape, str]:
    rows = re.findall(r"(?m)^\| (\d+), (\d+), (\d+) \| (Draw|X wins) \|", page)
    return {(int(rows), int(cols), int(k)): result for rows, cols, k, result in rows}


def proven(side: int, k: int) -> str:
    solver = Solver(threads=None, memory=2 * 10**9)
    try:
        proof = solver.prove(Board(side, k=k), timeout=SECONDS)
    except (TimeoutError, ValueError):
        return "Open"
    return "X wins" if proof.value == 1 else "Draw"


def squares(listed: dict[Shape, str]) -> dict[tuple[int, int], str]:
    """The result for each side and `k`."""
    results = {}
    for k in KS:
        is_within_reach = True
        for side in (side for side in SIDES if side >= k):
            result = listed.get((side, side, k), "Open")
            if result == "Open" and is_within_reach:
                result = proven(side, k)
                # A larger board with the same `k` would only take longer.
                is_within_reach = result != "Open"
            results[side, k] = result
            print(f"{side}, {side}, {k}: {result}", flush=True)
    return results


def table(results: dict[tuple[int, int], str]) -> str:
    lines = [["`k`", *map(str, SIDES)], ["---"] * (1 + len(SIDES))]
    for k in KS:
        letters = (ENTRIES[results[side, k]][0] if side >= k else "" for side in SIDES)
        lines.append([f"{k}", *letters])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def text(x: int, y: int, words: object, fill: str = GREY, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y + 5}" fill="{fill}" text-anchor="{anchor}">{words}</text>'


def tile(x: int, y: int, result: str) -> str:
    """The entry for a `result`, around this centre."""
    (letter, fill), half = ENTRIES[result], UNIT // 2 - 1
    place = f'x="{x - half}" y="{y - half}" width="{2 * half}" height="{2 * half}"'
    return f'<rect {place} rx="4" fill="{fill}"/>{text(x, y, letter, "#fff")}'


def picture(results: dict[tuple[int, int], str], oblongs: dict[Shape, str]) -> str:
    def x_of(side: int) -> int:
        return MARGIN + UNIT // 2 + UNIT * SIDES.index(side)

    def y_of(row: int) -> int:
        return MARGIN + UNIT // 2 + UNIT * row

    right = MARGIN + UNIT * (len(SIDES) + 1)
    parts = [text(MARGIN, 10, "The side of a square board", anchor="start")]
    parts += [text(x_of(side), 32, side) for side in SIDES]
    parts += [text(MARGIN // 2, y_of(row), f"k={k}") for row, k in enumerate(KS)]
    parts += [tile(x_of(side), y_of(KS.index(k)), it) for (side, k), it in results.items()]
    for place, result in enumerate(ENTRIES):
        x, y = x_of(SIDES[4 * place]), y_of(len(KS)) + 10
        parts += [tile(x, y, result), text(x + 20, y, result, anchor="start")]
    parts.append(text(right, 10, "Oblong boards", anchor="start"))
    for row, ((rows, cols, k), result) in enumerate(oblongs.items()):
        words = text(right + UNIT + 6, y_of(row), f"{rows}x{cols}, k={k}", anchor="start")
        parts += [tile(right + UNIT // 2, y_of(row), result), words]

    width, height = right + OBLONG_WIDTH, y_of(max(len(KS) + 1, len(oblongs)))
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    font = 'font-family="system-ui, sans-serif" font-size="14"'
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>', *parts, "</svg>\n"]
    )


def main() -> None:
    page = (DOCS / "proofs.md").read_text(encoding="utf-8")
    listed = listed_results(page)
    results = squares(listed)
    oblongs = {shape: result for shape, result in listed.items() if shape[0] != shape[1]}
    (DOCS / "map.svg").write_text(picture(results, oblongs), encoding="utf-8")
    page = re.sub(r"(?m)^\| `k` \| 3 \|.*\n(\|.*\n)+", table(results), page)
    (DOCS / "proofs.md").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
