"""The solver on hard boards: beside the first release, on two threads, and with much memory."""

import json
import random
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from measure import compare, duration, output_and_peak, report

# The Makefile installs commit a4779ab here.
FIRST_RELEASE = Path(__file__).parents[1] / ".venv/first-release"
GIGABYTE = 10**9
SLOW_SECONDS = 0.1

SOLVE = """
import json, sys, time
sys.path[:0] = {path}
import tictactoe_rs
rows, cols, k, *cells = {game}
board = tictactoe_rs.Board((rows, cols), k=k)
for cell in cells:
    board.play(*divmod(cell, cols))
options, times = {options}, []
while len(times) < 5 and sum(times) < 1:
    counts, start = [], time.perf_counter()
    value = (tictactoe_rs.Solver(**options) if options else tictactoe_rs).solve(
        board, progress=counts.append
    )
    times.append(time.perf_counter() - start)
print(json.dumps([value, min(times), sum(counts)]))
"""

# The rows, the columns, k, and then the cells of any opening moves.
Game = tuple[int, ...]


class Run(NamedTuple):
    value: int
    seconds: float
    positions: int
    peak_megabytes: float


def run(game: Game, *, first_release: bool = False, **options: int) -> Run:
    """Solves in a new interpreter, with a `Solver` if it has `options`. Quick runs repeat."""
    path = [str(FIRST_RELEASE)] if first_release else []
    output, peak = output_and_peak(SOLVE.format(path=path, game=game, options=options))
    value, seconds, positions = json.loads(output)
    return Run(value, seconds, positions, peak)


def openings() -> list[Game]:
    rng = random.Random(16)
    boards = [(7, 7, 5), (8, 8, 4)] * 15
    return [
        (rows, cols, k, *rng.sample(range(rows * cols), 1 + number // 2 % 3))
        for number, (rows, cols, k) in enumerate(boards)
    ]


def beside_first_release(game: Game) -> tuple[float, float]:
    """The first release's seconds, and how many times as fast we are."""
    ours, theirs = run(game), run(game, first_release=True)
    assert ours.value == theirs.value
    compare(f"{game} = {ours.value}, {ours.positions:,}", ours.seconds, "a4779ab", theirs.seconds)
    return theirs.seconds, theirs.seconds / ours.seconds


def on_two_threads(game: Game) -> None:
    one, two = (run(game, memory=8 * GIGABYTE, threads=threads) for threads in (1, 2))
    assert one.value == two.value
    describe(f"{game}, one thread", one)
    compare(f"{game}, two threads, {two.positions:,}", two.seconds, "one thread", one.seconds)


def describe(work: str, result: Run) -> None:
    effort = f"{result.positions:,} positions, {result.peak_megabytes / 1000:.2f} GB"
    report(f"{work} = {result.value}", f"{duration(result.seconds):>8}  {effort}")


def main() -> None:
    assert FIRST_RELEASE.is_dir(), "run this through `make bench`, which builds the first release"
    beside_first_release((6, 9, 5))
    results = [beside_first_release(g) for g in [(7, 7, 5), (4, 8, 4), (4, 9, 4), *openings()]]
    slow = [ratio for seconds, ratio in results if seconds > SLOW_SECONDS]
    report(f"geometric mean of {len(results)}", f"{geometric_mean(r for _, r in results):.1f}x")
    report(f"least of the {len(slow)} that took it over {SLOW_SECONDS} s", f"{min(slow):.1f}x")
    for game in [(7, 8, 5), (4, 16, 4), (5, 12, 5), (8, 8, 5)]:
        on_two_threads(game)
