"""The solver from the empty board with a cold table, beside OpenSpiel and easyAI."""

import sys
from collections.abc import Callable
from functools import partial
from subprocess import TimeoutExpired
from time import perf_counter

import easyAI
import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search

from measure import compare, duration, fastest, peak_megabytes, python, report
from tictactoe_rs import Board, Solver, best_move, move_values, solve

SMALL = {(3, 3, 3): 0, (4, 4, 3): 1, (4, 4, 4): 0}
LARGE = {(5, 5, 4): 0, (5, 6, 4): 1, (6, 6, 4): 1, (7, 7, 4): 1, (8, 8, 4): 1, (6, 6, 5): 0}
LARGE |= {(7, 7, 5): 0, (4, 8, 4): 0, (4, 9, 4): 1}


class EasyGame(easyAI.TwoPlayerGame):
    """An m,n,k game for easyAI, on bit masks so that the peer gets fast rules."""

    def __init__(self, board: Board) -> None:
        self.cells = board.legal_cells()
        lines = [sum(1 << row * board.cols + col for row, col in line) for line in board.lines()]
        self.through = [[line for line in lines if line >> cell & 1] for cell in self.cells]
        self.mover = self.waiter = 0
        self.lost = False
        self.current_player = 1

    def possible_moves(self) -> list[int]:
        taken = self.mover | self.waiter
        return [cell for cell in self.cells if not taken >> cell & 1]

    def make_move(self, cell: int) -> None:
        self.mover, self.waiter = self.waiter, self.mover | 1 << cell
        self.lost = any(self.waiter & line == line for line in self.through[cell])

    def unmake_move(self, cell: int) -> None:
        self.mover, self.waiter, self.lost = self.waiter ^ 1 << cell, self.mover, False

    def is_over(self) -> bool:
        return self.lost or (self.mover | self.waiter).bit_count() == len(self.cells)

    def scoring(self) -> int:
        return -self.lost

    def ttentry(self) -> tuple[int, int]:
        return self.mover, self.waiter


def by_easyai(board: Board) -> int:
    depth = board.rows * board.cols
    negamax = easyAI.Negamax(depth, win_score=1, tt=easyAI.TranspositionTable())
    negamax(EasyGame(board))
    return round(negamax.alpha)


def by_open_spiel(board: Board) -> int:
    game = pyspiel.load_game("mnk", {"m": board.cols, "n": board.rows, "k": board.k})
    return round(alpha_beta_search(game)[0])


def searched(question: Callable[..., object], board: Board) -> tuple[object, str]:
    counts: list[int] = []
    return question(board, progress=counts.append), f"{sum(counts):,} positions"


def beside_peers(shape: tuple[int, int, int], value: int) -> None:
    board = Board(shape[:2], k=shape[2])

    def check(solver: Callable[[Board], int], times: int = 1) -> None:
        for _ in range(times):
            assert solver(board) == value

    peers = {"easyAI Negamax with a table": by_easyai, "OpenSpiel alpha-beta": by_open_spiel}
    if shape == (4, 4, 4) and not finishes_in_a_minute(board):
        report(f"solve {shape}", "OpenSpiel alpha-beta gives no answer in 60 s")
        del peers["OpenSpiel alpha-beta"]
    jobs = [partial(check, peer) for peer in peers.values()]
    ours, *theirs = fastest(partial(check, solve, 100), *jobs, rounds=3)
    for peer, seconds in zip(peers, theirs, strict=True):
        compare(f"solve {shape}, {searched(solve, board)[1]}", ours / 100, peer, seconds)


def finishes_in_a_minute(board: Board) -> bool:
    code = f"import sys; sys.path[:0] = {sys.path}; from solving import *; by_open_spiel({board!r})"
    try:
        python(code, timeout=60)
    except TimeoutExpired:
        return False
    return True


def repeated_question() -> None:
    board, solver = Board(5, k=4), Solver()
    first, again = fastest(
        partial(best_move, board), lambda: [solver.best_move(board) for _ in range(100)]
    )
    compare("Solver.best_move (5, 5, 4), asked again", again / 100, "asked first", first)


def main() -> None:
    repeated_question()
    for shape, value in SMALL.items():
        beside_peers(shape, value)
    for shape, value in LARGE.items():
        board = Board(shape[:2], k=shape[2])
        answer, count = searched(solve, board)
        assert answer == value
        (seconds,) = fastest(partial(solve, board), rounds=2)
        report(f"solve {shape} = {value}", f"{duration(seconds):>8}  {count}")
    board = Board(5, k=4)
    (seconds,) = fastest(partial(move_values, board), rounds=2)
    report("move_values (5, 5, 4)", f"{duration(seconds):>8}  {searched(move_values, board)[1]}")
    start = perf_counter()
    used = peak_megabytes("import tictactoe_rs as t; assert t.solve(t.Board(8, k=5)) == 0")
    report("solve (8, 8, 5) = 0", f"{duration(perf_counter() - start):>8}  {used:.0f} MB")
