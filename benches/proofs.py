"""Making and checking proofs, on all cores, beside the search that only gives the value."""

import json
import random
from statistics import mean
from time import perf_counter

from measure import duration, output_and_peak, report
from tictactoe_rs import Board, Engine, Solver, positions

PROVE = """
import json, os, tempfile, time
from tictactoe_rs import Board, Proof, Solver

def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start

board = Board.from_moves({moves!r}, {size}, k={k})
solver = lambda: Solver(threads=None, memory=2 * 10**9)
solving = board.rows * board.cols <= 64 and timed(lambda: solver().solve(board))[1]
proof, both = timed(lambda: solver().prove(board))
with tempfile.TemporaryDirectory() as folder:
    proof.save(path := os.path.join(folder, "proof"))
    checking = timed(lambda: Proof.load(path))[1]
    print(json.dumps([proof.value, proof.nodes, os.path.getsize(path), solving, both, checking]))
"""

GAMES = [(5, 5, 4), (5, 6, 4), (6, 6, 5), (7, 7, 5), (4, 8, 4), (4, 9, 4), (6, 9, 5), (7, 8, 5)]
GAMES += [(7, 9, 5), (8, 8, 5), (9, 9, 4), (15, 15, 4), (19, 19, 4)]
GAMES += [(6, 10, 5), (9, 9, 6), (10, 10, 6), (10, 10, 7), (11, 11, 7), (11, 11, 8)]
GAMES += [(100, 100, 9)]


def one(rows: int, cols: int, k: int, moves: str = "") -> None:
    output, peak = output_and_peak(PROVE.format(moves=moves, size=(rows, cols), k=k))
    value, steps, size, solving, both, checking = json.loads(output)
    times = f"made in {duration(both - checking)}, checked in {duration(checking)}"
    beside = (
        f"; both take {both / solving:.1f} times solve's {duration(solving)}" if solving else ""
    )
    sizes = f"{steps:,} steps, {size:,} bytes, peak {peak:,.0f} MB"
    report(f"{rows},{cols},{k} {moves} = {value}", f"{sizes}; {times}{beside}")


def many(work: str, boards: list[Board]) -> None:
    times = []
    for board in boards:
        start = perf_counter()
        Solver(threads=None).prove(board)
        times.append(perf_counter() - start)
    report(f"{len(boards):,} {work}", f"mean {duration(mean(times))}, most {duration(max(times))}")


def small_positions() -> list[Board]:
    """The hardest are the earliest, so these are all that have up to three marks, and a sample."""
    shapes = [(3, 3), (4, 3), (4, 4), ((3, 5), 3), ((3, 5), 4), ((2, 8), 3), ((2, 8), 4)]
    return [
        board
        for size, k in shapes
        for number, board in enumerate(positions(size, k=k, canonical=True))
        if number % 1000 == 0 or str(board).count(".") + 3 >= board.rows * board.cols
    ]


def won_positions(count: int) -> list[Board]:
    """From each of some games between levels, the first that the engine proves won."""
    rng, boards = random.Random(0), []
    while len(boards) < count:
        board, seed = Board(15, k=5), rng.randrange(2**32)
        players = {mark: Engine(rng.randint(4, 10), seed=seed) for mark in "XO"}
        history = []
        while board.play(players[board.turn](board)) == "Pending":
            history.append(board.copy())
        # A win is soon proven, so going back from the end is far quicker than going forward.
        won = None
        for position in history[::-2] if board.winner else []:
            if Engine(time=None, nodes=100_000, seed=0).analyse(position).value != 1:
                break
            won = position
        boards += [won] if won else []
    return boards


def main() -> None:
    many("positions of up to 16 cells", small_positions())
    for game in GAMES:
        one(*game)
    many("won positions of 15x15", won_positions(200))
    for reply in ["a1", "a4", "a8"]:
        one(15, 15, 5, f"h8 {reply}")
