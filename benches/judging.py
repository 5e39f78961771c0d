"""`tictactoe()` and `Board` beside plain Python and OpenSpiel, and beside their floor."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

import pyspiel

import floor
import searching
from measure import compare, duration, fastest, peak_megabytes, python, report
from tictactoe_rs import Board, tictactoe

GAMES = 5_000


def plain_counters(moves: list[list[int]]) -> str:
    """The classic solution, which checks nothing."""
    rows, cols = [0, 0, 0], [0, 0, 0]
    diagonal = anti_diagonal = 0
    sign = 1
    for row, col in moves:
        rows[row] += sign
        cols[col] += sign
        if row == col:
            diagonal += sign
        if row + col == 2:
            anti_diagonal += sign
        if 3 * sign in (rows[row], cols[col], diagonal, anti_diagonal):
            return "A" if sign == 1 else "B"
        sign = -sign
    return "Draw" if len(moves) == 9 else "Pending"


def random_game(rng: random.Random, side: int, k: int, most: int) -> list[int]:
    cells = rng.sample(range(side * side), most)
    return cells[: len(Board.from_moves(cells, side, k=k, strict=False).moves)]


def judge(games: list[list[int]]) -> None:
    pairs = [[list(divmod(cell, 3)) for cell in game] for game in games]
    assert list(map(tictactoe, pairs)) == list(map(plain_counters, pairs))

    def judge_all(judge: Callable[[Any], str], games: list[Any]) -> None:
        for game in games:
            judge(game)

    forms = {"lists": pairs, "tuples": [list(map(tuple, game)) for game in pairs], "cells": games}
    jobs = [partial(judge_all, tictactoe, form) for form in forms.values()]
    *ours, theirs = fastest(*jobs, partial(judge_all, plain_counters, pairs), rounds=50)
    for form, seconds in zip(forms, ours, strict=True):
        work = f"tictactoe(), a game of {form}"
        compare(work, seconds / GAMES, "counters in plain Python", theirs / GAMES)


def plain_gomoku(moves: list[list[int]]) -> str:
    """The usual solution, which looks along the lines through each move and checks nothing."""
    marks = {}
    for number, (row, col) in enumerate(moves):
        marks[row, col] = side = number % 2
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            run = 1
            for sign in (1, -1):
                far = sign
                while marks.get((row + far * down, col + far * right)) == side:
                    run, far = run + 1, far + sign
            if run >= 5:
                return "AB"[side]
    return "Draw" if len(moves) == 225 else "Pending"


def judge_gomoku(games: list[list[int]]) -> None:
    pairs = [[list(divmod(cell, 15)) for cell in game] for game in games]

    def judge_all() -> list[str]:
        return [tictactoe(game, 15, k=5) for game in pairs]

    assert judge_all() == list(map(plain_gomoku, pairs))
    ours, theirs = fastest(judge_all, lambda: list(map(plain_gomoku, pairs)))
    compare("tictactoe(), 15x15", ours / len(games), "plain Python", theirs / len(games))


def ask_at_each_node() -> None:
    board, calls = Board.from_moves("h8 i9 g7 i7 i8 g8", 15, k=5), range(2000)
    names = ["legal_cells", "legal_moves", "key", "canonical"]

    def call_often(method: Callable[[], object]) -> None:
        for _ in calls:
            method()

    times = fastest(*(partial(call_often, getattr(board, name)) for name in names), rounds=50)
    for name, seconds in zip(names, times, strict=True):
        report(f"{name}(), 15x15", f"{duration(seconds / len(calls)):>8}")


def play(games: list[list[int]]) -> None:
    spiel = pyspiel.load_game("tic_tac_toe")

    def with_board() -> None:
        for game in games:
            board = Board()
            for cell in game:
                board.play(cell)

    def with_spiel() -> None:
        for game in games:
            state = spiel.new_initial_state()
            for cell in game:
                state.apply_action(cell)

    def with_set() -> None:
        for game in games:
            cells = set()
            for cell in game:
                cells.add(cell)

    ours, theirs, floor = fastest(with_board, with_spiel, with_set, rounds=25)
    compare("Board() and play(), a game", ours / GAMES, "OpenSpiel", theirs / GAMES)
    compare("set() and add(), a game", floor / GAMES, "Board() and play()", ours / GAMES)


def scale(rng: random.Random) -> None:
    def there_and_back(board: Board, games: list[list[int]]) -> None:
        for game in games:
            for cell in game:
                board.play(cell)
            for _ in game:
                board.undo()

    def job(side: int, k: int) -> Callable[[], None]:
        # Eighteen moves cannot make ten in a line, so every board gets as many.
        games = [random_game(rng, side, k, 18) for _ in range(GAMES)]
        return partial(there_and_back, Board(side, k=k), games)

    small, large, short, long = (
        seconds / (18 * GAMES)
        for seconds in fastest(job(10, 10), job(1000, 1000), job(1000, 10), job(1000, 100))
    )
    compare("play() and undo(), 10x10", small, "1000x1000, k=1000", large)
    compare("play() and undo(), 1000x1000, k=10", short, "the same with k=100", long)


def memory() -> None:
    idle = peak_megabytes("import tictactoe_rs")
    for k in (2, 1000):
        # Marks all over the board make its pages resident.
        used = peak_megabytes(
            f"import tictactoe_rs\nboard = tictactoe_rs.Board(1000, k={k})\n"
            "for cell in range(0, 10**6, 7): board.play(cell); board.undo()"
        )
        report(f"memory of 1000x1000, k={k}", f"{used - idle:5.1f} MB")


def imports() -> None:
    timed = "import time; t = time.perf_counter(); import {}; print(time.perf_counter() - t)"
    ours, theirs = (
        min(float(python(timed.format(module))) for _ in range(15))
        for module in ("tictactoe_rs", "pyspiel")
    )
    compare("import", ours, "pyspiel", theirs)


def main() -> None:
    rng = random.Random(0)
    games = [random_game(rng, 3, 3, 9) for _ in range(GAMES)]
    floor.main(games)
    judge(games)
    judge_gomoku([random_game(rng, 15, 5, 225) for _ in range(GAMES // 10)])
    play(games)
    ask_at_each_node()
    searching.main()
    scale(rng)
    memory()
    imports()
