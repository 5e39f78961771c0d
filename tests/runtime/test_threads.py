"""Threads that really race on one object, which takes a Python without the GIL to do in full."""

import pickle
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import child
from tictactoe_rs import Board, Engine, IllegalMoveError, Solver, batch, positions, tictactoe


def race(*jobs, rounds=1):
    """What each job last gave, when all run at once."""
    start, interval = threading.Barrier(len(jobs)), sys.getswitchinterval()

    def run(job):
        start.wait()
        return [job() for _ in range(rounds)][-1]

    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(len(jobs)) as pool:
            return list(pool.map(run, jobs))
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="the GIL is built in")
def test_the_gil_stays_off():
    assert child.run("import sys, tictactoe_rs.batch; print(sys._is_gil_enabled())") == "False"


def test_a_move_that_is_edited_while_it_is_judged():
    move = [0, 0]

    def edit():
        move.clear()
        move.extend([int("1000"), int("2000")])  # numbers that are freed with the list's items
        move[:] = [0, 0]

    def judge():
        with suppress(IllegalMoveError, TypeError):
            assert tictactoe([move, 4]) == "Pending"

    race(edit, judge, rounds=30_000)


def test_a_shared_board_is_always_a_game():
    board = Board(5)

    def play(cell):
        board.play(cell)
        board.undo()

    def play_if_free(cell):
        with suppress(IllegalMoveError):
            play(cell)

    def look():
        twin = pickle.loads(pickle.dumps(board))
        assert twin == Board.from_moves(twin.moves, 5)
        assert (board.result, board.size, len(str(board))) == ("Pending", (5, 5), 29)
        assert board != Board()

    race(lambda: play_if_free(0), lambda: play_if_free(1), look, rounds=5000)
    assert board == Board(5)


@pytest.mark.parametrize("make", [lambda: positions((2, 5)), Board(60, k=2).lines])
def test_a_shared_iterator_gives_each_item_once(make):
    shared = make()
    parts = race(*[lambda: list(map(repr, shared))] * 3)
    assert sorted(item for part in parts for item in part) == sorted(map(repr, make()))


@pytest.mark.parametrize("size", [3, 4])
def test_a_shared_batch_steps_whole(size):
    boards = batch.BoardBatch(300, size)

    def step():
        boards.step([4] * 300, errors="mark")
        boards.reset()

    def look():
        assert len(set(boards.position_keys().tolist())) == 1

    race(step, step, look, rounds=300)


def test_a_shared_engine_and_solver():
    engine, solver, board = Engine(nodes=50), Solver(), Board.from_moves([0, 1], 4, k=3)
    jobs = [lambda: solver.solve(board.after(engine(board)))] * 3
    assert race(*jobs, rounds=200) == [-1] * 3


@child.linux_only
def test_everything_works_where_no_thread_can_start():
    printed = child.run("""
        import os
        os.environ["RUST_MIN_STACK"] = str(2**60)  # so that the system refuses each of our threads
        from tictactoe_rs import Board, Engine, batch
        games = batch.random_games(500_000, seed=0)
        boards = batch.BoardBatch.from_boards(batch.positions((3, 4), k=3), k=3)
        print(batch.judge(games, threads=4).sum(), boards.moves_to_end()[0])
        print(Engine(time=None, nodes=5000, threads=2).analyse(Board(15, k=5)).nodes // 1000)
    """)
    assert printed == f"{batch.judge(batch.random_games(500_000, seed=0)).sum()} 7\n5"


@pytest.mark.slow
def test_every_search_works_on_a_stack_as_small_as_musls():
    assert child.run("""
        import threading
        from tictactoe_rs import *
        from tictactoe_rs.batch import BoardBatch
        def searches():
            print(solve(Board((4, 9), k=4)), Solver(threads=2).solve(Board((7, 8), k=5)))
            print(*BoardBatch(500, (3, 4)).moves_to_end()[:1])
            for size, k in [(15, 5), (12, 4), (8, 5)]:
                board, engine = Board(size, k=k), Engine(time=None, nodes=30_000, seed=0)
                while not board.is_over:
                    board.play(engine.analyse(board, progress=lambda count: repr([[count]])).move)
        threading.stack_size(128 * 1024)
        thread = threading.Thread(target=searches)
        thread.start()
        thread.join()
    """).split() == ["1", "0", "7"]


@pytest.mark.slow
@child.linux_only
def test_a_forked_child_may_use_a_solver_that_a_thread_of_its_parent_was_in():
    assert (
        child.run("""
        import os, signal, threading, warnings
        from tictactoe_rs import *
        warnings.simplefilter("ignore", DeprecationWarning)
        solver, searching = Solver(), threading.Event()
        options = {"timeout": 100, "progress": lambda count: searching.set()}
        threading.Thread(target=lambda: solver.solve(Board(8, k=5), **options)).start()
        searching.wait()
        if os.fork() == 0:
            signal.alarm(10)
            print(solver.solve(Board(4, k=3)), flush=True)
        else:
            os.wait()
        os._exit(0)
    """)
        == "1"
    )


@pytest.mark.slow
@child.linux_only
def test_a_forked_child_may_use_an_engine_whose_helpers_were_searching():
    printed = child.run("""
        import os, signal, threading, warnings
        from tictactoe_rs import *
        warnings.simplefilter("ignore", DeprecationWarning)
        engine, searching = Engine(time=100, threads=2), threading.Event()
        board, progress = Board(15, k=5).after(7, 7), lambda count: searching.set()
        threading.Thread(target=lambda: engine.analyse(board, progress=progress)).start()
        searching.wait()
        if os.fork() == 0:
            signal.alarm(10)
            print(engine.analyse(board, nodes=50_000).nodes >= 50_000, flush=True)
        else:
            os.wait()
        os._exit(0)
    """)
    assert printed == "True"
