"""The ladder of levels: each against the one below, with the Elo that comes of it."""

import math
import time
from functools import partial

from measure import duration, report, score
from tictactoe_rs import Board, Engine
from tictactoe_rs.testing import play_match

# The side of each board, k, and the games of a match.
BOARDS = [(15, 5, 400), (9, 5, 400), (3, 3, 4000)]


def elo(share: float) -> float:
    """The lead in rating that this share of the points stands for."""
    return 400 * math.log10(share / (1 - share)) if 0 < share < 1 else math.inf * (share - 0.5)


def slowest_move(level: int) -> float:
    engine, slowest = Engine(level, seed=0), 0.0
    for _ in range(5):
        board = Board(15, k=5)
        while not board.is_over:
            start = time.perf_counter()
            board.play(engine(board))
            slowest = max(slowest, time.perf_counter() - start)
    return slowest


def main(seed: int = 1000) -> None:
    for side, k, games in BOARDS:
        play, rating = partial(play_match, size=side, k=k, games=games), 0.0
        match = play(Engine(1, seed=seed), Engine("easy", seed=seed + 1))
        report(f"{side}x{side}: 1 against easy", score(match))
        for level in range(2, 11):
            match = play(Engine(level, seed=seed + level), Engine(level - 1, seed=2 * seed + level))
            rating += elo(match.score)
            report(f"  {level} against {level - 1}", f"{score(match)}  {rating:5.0f} Elo")
    rival = Engine(time=None, nodes=1000, seed=seed)
    match = play_match(Engine(10, seed=seed), rival, 15, k=5, games=400)
    report("15x15: 10 against nodes=1000", score(match))
    report("the slowest move on 15x15", duration(max(map(slowest_move, range(1, 11)))))
