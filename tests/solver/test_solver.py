import math
import multiprocessing
import os
import random
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

import child
from hard import hard_board
from interrupt import ctrl_c_soon
from reference import Referee
from tictactoe_rs import Board, Solver, best_move, move_values, moves_to_end, solve

QUESTIONS = [solve, move_values, best_move, moves_to_end]


def assert_as_minimax(referee, position):
    board = Board.from_position(position, **referee.shape, first=referee.first)
    assert solve(board) == referee.value(position)
    after = {divmod(c, referee.cols): referee.after(position, c) for c in referee.legal(position)}
    values = {move: -referee.value(child) for move, child in after.items()}
    assert list(move_values(board).items()) == list(values.items())
    assert moves_to_end(board) == referee.moves_to_end(position)
    if not after:
        return
    move = best_move(board)
    assert values[move] == referee.value(position)
    assert referee.moves_to_end(after[move]) == referee.moves_to_end(position) - 1

    def completes_a_line(mark):
        cells = referee.legal(position)
        filled = {divmod(c, referee.cols): position[:c] + mark + position[c + 1 :] for c in cells}
        return [move for move, p in filled.items() if referee.result(p) in ("A", "B")]

    wins, threats = (completes_a_line(mark) for mark in sorted("XO", key=board.turn.__ne__))
    assert move in (wins or threats or after)


@pytest.mark.parametrize("referee", [Referee(), Referee(first="O"), Referee(3, 4, 3)], ids=str)
@pytest.mark.slow
def test_every_position_in_shuffled_order(referee):
    with pytest.raises(TimeoutError):
        solve(hard_board(), timeout=0)
    shuffled = list(referee.reachable())
    random.Random(0).shuffle(shuffled)
    for position in shuffled:
        assert_as_minimax(referee, position)


@pytest.mark.parametrize(
    "shape",
    [(4, 4, 4), (4, 4, 3), (3, 5, 3), (5, 5, 4), (6, 4, 4), (2, 9, 3), (1, 14, 3), (8, 8, 6)],
)
@pytest.mark.parametrize("first", "XO")
@pytest.mark.slow
def test_random_positions_on_larger_boards(shape, first):
    referee, rng, checked = Referee(*shape, first), random.Random(f"{shape}{first}"), 0
    while checked < 6:
        position, free = referee.empty, 7 + checked % 2
        while position.count(".") > free and (legal := referee.legal(position)):
            children = (referee.after(position, cell) for cell in rng.sample(legal, len(legal)))
            position = next((p for p in children if referee.result(p) == "Pending"), None)
            if position is None:
                break
        else:
            assert_as_minimax(referee, position)
            checked += 1


@pytest.mark.parametrize(
    ("rows", "cols", "k", "value"),
    [
        *[(3, 3, 3, 0), (4, 4, 4, 0), (5, 5, 4, 0), (4, 7, 4, 0), (8, 4, 4, 0), (6, 6, 5, 0)],
        *[(7, 7, 5, 0), (1, 64, 3, 0), (8, 8, 8, 0), (1, 1, 1, 1), (8, 8, 1, 1), (8, 8, 2, 1)],
        *[(3, 4, 3, 1), (5, 6, 4, 1), (6, 6, 4, 1), (7, 7, 4, 1), (8, 8, 4, 1), (4, 9, 4, 1)],
        *[(6, 9, 5, 0), (7, 8, 5, 0)],
    ],
)
@pytest.mark.slow
def test_known_values(rows, cols, k, value):
    assert solve(Board((rows, cols), k=k)) == value


@pytest.mark.parametrize(("size", "k", "result"), [(5, 4, "Draw"), ((5, 6), 4, "A"), (8, 4, "A")])
def test_perfect_play_ends_as_solved_and_is_repeatable(size, k, result):
    board = Board(size, k=k)
    while not board.is_over:
        move = best_move(board)
        assert best_move(board.copy()) == move
        board.play(move)
    assert board.result == result


def test_a_win_in_one_and_the_defence_against_a_fork():
    assert best_move(Board.from_position("XO./XX./O.O")) == (1, 2)
    edges, corners = [(0, 1), (1, 0), (1, 2), (2, 1)], [(0, 2), (2, 0)]
    values = move_values(Board.from_position("X../.O./..X"))
    assert values == dict.fromkeys(edges, 0) | dict.fromkeys(corners, -1)


@pytest.mark.parametrize(
    ("position", "k", "moves"),
    [("X.../..../O...", 3, 5), ("XX...X/...O.X/.....O/X.O.../....O./.X..O.", 4, 5)],
)
def test_best_move_hurries(position, k, moves):
    board = Board.from_position(position, k=k)
    assert moves_to_end(board) == moves
    while not board.is_over:
        board.play(best_move(board))
    assert len(board.moves) == moves


@pytest.mark.parametrize(("size", "k"), [(5, 4), (6, 4), ((4, 7), 4)])
def test_best_move_is_the_same_whatever_the_table_holds(size, k):
    rng, warm, small = random.Random(0), Solver(), Solver(memory=100_000)
    for _ in range(8):
        board = Board.from_moves(rng.sample(range(25), 5), size, k=k)
        warm.move_values(board)
        assert warm.best_move(board) == small.best_move(board) == best_move(board)


def searched(question, board, **options):
    counts = []
    question(board, progress=counts.append, **options)
    return sum(counts)


@pytest.mark.parametrize("name", [question.__name__ for question in QUESTIONS])
def test_a_solver_remembers(name):
    question, board = getattr(Solver(), name), Board(5, k=4)
    first = searched(question, board)
    assert searched(question, board) < first / 100
    question(Board(4, k=3))
    assert searched(question, board) == first


def test_a_solver_goes_on_after_a_time_out():
    solver, board = Solver(), Board(5, k=4)
    for _ in range(searched(solve, board) // 10):
        try:
            assert solver.solve(board, timeout=0) == 0
            return
        except TimeoutError:
            pass
    pytest.fail("it starts anew each time")


def test_threads_share_a_solver_and_one_that_waits_can_time_out():
    solver, searching, done = Solver(), threading.Event(), threading.Event()

    def progress(count):
        searching.set()
        done.wait(30)
        raise InterruptedError

    with ThreadPoolExecutor(4) as pool:
        search = pool.submit(solver.solve, hard_board(), progress=progress)
        assert searching.wait(30)
        with pytest.raises(TimeoutError):
            solver.solve(Board(), timeout=0.01)
        done.set()
        assert isinstance(search.exception(), InterruptedError)
        assert list(pool.map(solver.solve, [Board(5, k=4), Board(6, k=4)] * 8)) == [0, 1] * 8


@pytest.mark.parametrize("threads", [2, None, 10**30])
@pytest.mark.slow
def test_more_threads_give_the_same_answers(threads):
    solver = Solver(threads=threads)
    for board in [Board((4, 7), k=4), Board((6, 9), k=5), Board.from_moves([54], 8, k=4)]:
        assert searched(solver.solve, board) > 4000  # enough to start the threads
        assert (solver.solve(board), solver.best_move(board)) == (solve(board), best_move(board))


def usable_cores():
    """A container's quota can allow fewer than the process may run on."""
    root, quotas = Path("/sys/fs/cgroup"), []
    own = Path(Path("/proc/self/cgroup").read_text().rpartition(":")[2].strip().lstrip("/"))
    names = [[f"{folder}/cpu.max"] for folder in [own, *own.parents]]
    for files in [*names, ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]]:
        with suppress(OSError, ValueError):  # no such file, or "max"
            quota, period = map(int, "".join((root / name).read_text() for name in files).split())
            quotas += [max(1, quota // period)] * (quota > 0)
    return min([len(os.sched_getaffinity(0)), *quotas])


@child.linux_only
@pytest.mark.parametrize(
    ("options", "wanted"), [({}, 1), ({"threads": 2}, 2), ({"threads": None}, 99)]
)
@pytest.mark.slow
def test_a_search_has_as_many_threads_as_it_is_given_and_ends_them(options, wanted):
    counts = child.run(f"""
        import contextlib, os, statistics, time
        from tictactoe_rs import *
        counts, threads = [], lambda: len(os.listdir("/proc/self/task"))
        with contextlib.suppress(TimeoutError):
            Solver(**{options}, memory=2**20).solve(
                {hard_board()!r}, timeout=1.2, progress=lambda _: counts.append(threads())
            )
        # The system lists a thread for a moment after its work has ended.
        patience = time.monotonic() + 10
        while threads() > 1 and time.monotonic() < patience:
            time.sleep(0.01)
        print(statistics.mode(counts), threads())
    """)
    during, after = map(int, counts.split())
    assert min(wanted, 2, usable_cores()) <= during <= wanted
    assert after == 1


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("memory", [0, 3000])
def test_a_search_with_next_to_no_table_ends(memory, threads):
    solver = Solver(memory=memory, threads=threads)
    assert [solver.solve(Board(side, k=k), timeout=60) for side, k in [(5, 4), (7, 5)]] == [0, 0]


def test_a_solver_asked_from_its_own_progress_says_so():
    solver = Solver()
    with pytest.raises(RuntimeError, match="its own progress"):
        solver.solve(hard_board(), progress=lambda count: solver.solve(Board()))
    assert solver.solve(Board()) == 0


@pytest.mark.slow
@child.linux_only
def test_memory_bounds_the_table():
    grown = child.run(f"""
        import contextlib
        from tictactoe_rs import *
        before = megabytes("VmRSS")
        with contextlib.suppress(TimeoutError):
            Solver(memory=2**20).solve({hard_board()!r}, timeout=1.4)
        print(megabytes("VmHWM") - before)
    """)
    assert float(grown) < 3


@pytest.mark.parametrize(
    ("options", "kind"),
    [({"memory": -1}, ValueError), ({"memory": 1e9}, TypeError), ({"threads": 0}, ValueError)],
)
def test_bad_options_of_a_solver(options, kind):
    with pytest.raises(kind, match=f"{next(iter(options))} must be"):
        Solver(**options)


def test_a_finished_game_has_no_best_move():
    with pytest.raises(ValueError, match="game is over"):
        best_move(Board.from_moves([0, 3, 1, 4, 2]))


@pytest.mark.parametrize("question", QUESTIONS)
def test_bad_arguments(question):
    if question is not solve:
        with pytest.raises(ValueError, match="up to 128 cells; 3x43 has 129"):
            question(Board((3, 43)))
    for timeout in (-1, math.nan):
        with pytest.raises(ValueError, match="timeout must be"):
            question(Board(), timeout=timeout)
    with pytest.raises(TypeError, match="progress must be callable"):
        question(Board(), progress=1)
    with pytest.raises(TypeError, match="Board"):
        question("XO./.../...")


@pytest.mark.parametrize("question", [*QUESTIONS, Solver(threads=2, memory=2**24).solve])
@pytest.mark.slow
def test_a_search_stops_and_later_answers_are_right(question):
    board = hard_board()
    with pytest.raises(TimeoutError, match=r"no answer after 0\.05 s"):
        question(board, timeout=0.05)
    with pytest.raises(ZeroDivisionError):
        question(board, progress=lambda count: count / 0, timeout=30)
    with ctrl_c_soon():
        question(board, timeout=30)
    assert board == hard_board()
    assert (solve(Board(5, k=4)), solve(Board(8, k=4), timeout=math.inf)) == (0, 1)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.slow
def test_progress_counts_positions_since_its_last_call(threads):
    counts = []
    with pytest.raises(TimeoutError) as error:
        Solver(threads=threads).solve(hard_board(), timeout=0.9, progress=counts.append)
    searched = int(re.search(r"(\d+) positions", str(error.value))[1])
    assert len(counts) > 1
    assert all(type(count) is int and count > 0 for count in counts)
    assert searched / 4 < sum(counts) <= searched


def test_one_thread_may_play_on_a_board_that_another_solves():
    board, started, played = hard_board(), threading.Event(), threading.Event()

    def progress(count):
        started.set()
        if played.is_set():
            raise InterruptedError

    with ThreadPoolExecutor() as pool:
        search = pool.submit(solve, board, progress=progress, timeout=30)
        assert started.wait(30)
        board.play(0)
        played.set()
        assert isinstance(search.exception(), InterruptedError)


def test_threads_solve_at_once():
    board, all_are_searching = hard_board(), threading.Barrier(3, timeout=30)

    def meet(count):
        all_are_searching.wait()
        raise InterruptedError

    with ThreadPoolExecutor(3) as pool:
        searches = [pool.submit(solve, board, progress=meet) for _ in range(3)]
        assert [type(search.exception()) for search in searches] == [InterruptedError] * 3
        assert list(pool.map(solve, [Board(5, k=4), Board(6, k=4)] * 8)) == [0, 1] * 8


def test_python_runs_beside_a_search():
    board, turns = hard_board(), 0
    with ThreadPoolExecutor() as pool:
        search = pool.submit(solve, board, timeout=0.5)
        while not search.done():
            time.sleep(0.001)
            turns += 1
    assert turns > 20  # a held GIL would allow one or two


def solve_on_two_threads(board):
    return Solver(threads=2).solve(board)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork here")
@pytest.mark.parametrize("question", [solve, solve_on_two_threads])
def test_a_forked_child_solves(question):
    assert question(Board((4, 7), k=4)) == 0
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(question, [Board((6, 9), k=5)]).get(60) == 0
