"""Two threads that judge their own games, beside one. Only a Python without the GIL gains."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

from measure import compare, fastest
from tictactoe_rs import Board, tictactoe


def main() -> None:
    def own_games(seed: int) -> list[list[list[int]]]:
        rng = random.Random(seed)
        boards = (Board.from_moves(rng.sample(range(9), 9), strict=False) for _ in range(2000))
        return [list(map(list, board.moves)) for board in boards]

    def judge(seed: int) -> None:
        games = own_games(seed)
        for _ in range(300):
            for game in games:
                tictactoe(game)

    with ThreadPoolExecutor(2) as pool:
        one, two = fastest(*(lambda n=n: list(pool.map(judge, range(n))) for n in (1, 2)))
    gil = "on" if getattr(sys, "_is_gil_enabled", lambda: True)() else "off"
    compare(f"one thread judging, with the GIL {gil}", one, "two, each as many games", two)
