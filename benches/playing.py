"""How promptly the engine answers, and how its levels score. `match.py` measures its strength."""

import random
import time
from functools import partial
from itertools import islice, pairwise

from match import balanced_openings
from measure import duration, fastest, report, score
from tictactoe_rs import Board, Engine
from tictactoe_rs.testing import play_match

LEVELS = ["random", "easy", "medium", "best"]


def main() -> None:
    engine, empty = Engine(), Board()
    (seconds,) = fastest(lambda: [engine(empty) for _ in range(1000)])
    report("a move on 3x3", f"{duration(seconds / 1000):>8}")
    openings = list(islice(balanced_openings(Board(15, k=5), seed=1), 20))
    for threads in (1, 2):
        start = time.perf_counter()
        nodes = sum(Engine(time=0.1, threads=threads).analyse(each).nodes for each in openings)
        rate = nodes / (time.perf_counter() - start)
        report(f"nodes a second on 15x15, threads={threads}", f"{rate:,.0f}")
    for side, k in [(8, 5), (15, 5), (64, 5), (64, 32), (1000, 5), (1000, 500)]:
        board = Board.from_moves(random.Random(0).sample(range(side**2), 2), side, k=k)
        limits = [0, 0.01, 0.1] * 3
        late = max(fastest(partial(Engine(time=t), board), rounds=1)[0] - t for t in limits)
        report(f"the most past its time, {side}x{side}, k={k}", f"{duration(late):>8}")
    for side, k, games in [(3, 3, 2000), (15, 5, 100)]:
        for weak, strong in pairwise(LEVELS):
            players = (Engine(level, nodes=1000, seed=0) for level in (strong, weak))
            match = play_match(*players, side, k=k, games=games)
            report(f"{strong} against {weak}, {side}x{side}", score(match))
