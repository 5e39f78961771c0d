"""Ctrl-C, exit, huge inputs and other threads: never an abort, and never a lost exception."""

import gc
import inspect
import itertools
import sys
import threading
from collections import UserDict, UserList, deque
from contextlib import contextmanager

import numpy as np
import pytest

import child
from interrupt import ctrl_c_soon
from tictactoe_rs import Board, IllegalMoveError, InvalidPositionError, batch, tictactoe
from tictactoe_rs.testing import assert_never_loses, assert_plays_perfectly


class Two:
    def __index__(self):
        return 2

    def __repr__(self):
        return "Two()"


@pytest.mark.parametrize("moves", [np.array([[0, 0], [1, 1]]), [deque([0, 0])], range(5)], ids=repr)
def test_ctrl_c_is_never_swallowed(moves):
    for _ in range(30):
        with ctrl_c_soon(0.001):
            for _ in range(10**6):
                tictactoe(moves)


@pytest.mark.parametrize(
    "call",
    [
        lambda: tictactoe([UserList([Two(), 0]), Two()]),
        lambda: tictactoe(UserList([Two(), Two()])),
        lambda: tictactoe([UserList([Two(), 2**70])]),
        lambda: Board(UserList([Two(), 0])),
        lambda: Board()[UserList([Two(), 3])],
        lambda: Board().to_svg(values=UserDict({0: Two(), 1: UserList()})),
        lambda: Board.from_position(UserList([Two(), UserDict()])),
        lambda: Board().__setstate__((1, Two(), 3, 3, "X", "", UserList([Two(), 2]))),
    ],
)
def test_an_interrupt_in_any_python_code_that_a_call_runs_comes_through(call):
    for victim in itertools.count(1):
        calls = 0

        def interrupt(frame, event, arg, victim=victim):
            nonlocal calls
            # Python itself drops what a generator raises as it is closed.
            if event == "call" and not frame.f_code.co_flags & inspect.CO_GENERATOR:
                calls += 1
                if calls == victim + 1:
                    raise KeyboardInterrupt

        # A collection would call Hypothesis's hook, out of which no exception comes.
        gc.disable()
        sys.setprofile(interrupt)
        try:
            call()
            raised = None
        except (KeyboardInterrupt, ValueError, TypeError, IndexError) as error:
            raised = type(error)
        finally:
            sys.setprofile(None)
            gc.enable()
        if calls <= victim:
            break
        assert raised is KeyboardInterrupt, f"lost in Python call {victim}"
    assert victim > 2


@pytest.mark.slow
def test_python_exits_cleanly_around_daemon_threads_that_run_python_code_for_us():
    code = """
        import collections, threading, time
        from tictactoe_rs import *

        def nap(answer=None):
            time.sleep(0.001)
            return answer

        def napping(name, answer):
            return type("Napping", (), {name: lambda *_: nap(answer)})()

        class Table(collections.UserDict):
            def __getitem__(self, key):
                return nap(self.data[key])

        def loop(job):
            while True:
                try:
                    job()
                except (TypeError, ValueError):
                    pass

        for job in [
            lambda: tictactoe(range(5)),
            lambda: tictactoe(nap(cell) for cell in range(5)),
            lambda: tictactoe([napping("__index__", 4)]),
            lambda: tictactoe([napping("__len__", 3)]),
            lambda: tictactoe([napping("__repr__", "a")]),
            lambda: tictactoe([napping("__getattr__", None)]),
            lambda: tictactoe(napping("__iter__", iter([]))),
            lambda: tictactoe(napping("__array__", [4])),
            lambda: Board.from_position([napping("__float__", 0.0)]),
            lambda: Board.from_position([napping("__repr__", "a")]),
            lambda: Board.from_dict(Table(Board().to_dict())),
            lambda: solve(Board(5, k=4), progress=nap),
            lambda: str(Engine().review(Board.from_moves("b2 b3"))),
        ]:
            threading.Thread(target=loop, args=[job], daemon=True).start()
        time.sleep(0.05)
        # This keeps Python finalizing until every thread has woken.
        sleeper = type("Sleeper", (), {"__del__": lambda _, sleep=time.sleep: sleep(0.05)})()
        import sys
        sys.modules["sleeper"] = sleeper
        del sleeper
    """
    for _ in range(5):
        assert child.run(code) == ""


@child.linux_only
@pytest.mark.parametrize(
    ("call", "outcome"),
    [
        ('Board().__setstate__((1, 3, 3, 3, "X", "", range(10**12)))', "damaged Board pickle"),
        ("Board(1000, k=1000).to_svg(values=itertools.repeat([0] * 1000))", "up to 64 rows"),
        ('"…" in Board(64, k=64).to_svg(values=["a" * 10**6] * 64**2)', "True"),
        ("Board.from_position(Endless())", "larger than the largest board"),
        ("len(next(all_games(110, k=110))[0]) > 10**4", "True"),
    ],
)
@pytest.mark.slow
def test_no_length_from_outside_sizes_an_allocation(call, outcome):
    assert outcome in child.run(f"""
        import itertools
        from tictactoe_rs import *
        from tictactoe_rs.testing import all_games
        class Endless:
            shape = range(10**12)
            def __array__(self):
                return self
        allow_more(100)
        try:
            print({call})
        except ValueError as error:
            print(error)
    """)


@pytest.mark.parametrize("assertion", [assert_never_loses, assert_plays_perfectly])
def test_a_board_past_the_solver_is_refused_before_any_move(assertion):
    with pytest.raises(ValueError, match="up to 128 cells"):
        assertion(lambda board: pytest.fail("it was asked"), 200, k=5, side="O")


@contextmanager
def flickering(array, good, bad):
    """Another thread keeps changing the last number, in NumPy calls that release the GIL."""
    done, values = threading.Event(), np.array([bad, good] * 100_000, array.dtype)
    last = np.lib.stride_tricks.as_strided(array.reshape(-1)[-1:], values.shape, [0])

    def flicker():
        while not done.is_set():
            np.positive(values, out=last)
            np.positive(values[::-1], out=last)

    thread = threading.Thread(target=flicker)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@pytest.mark.parametrize("size", [3, 4])
def test_a_step_is_whole_or_an_error_while_its_moves_change(size):
    moves = np.zeros(20_000, np.int8)
    with flickering(moves, 0, 99):
        for _ in range(150):
            boards = batch.BoardBatch(len(moves), size)
            try:
                boards.step(moves)
                turn = -1
            except (IllegalMoveError, RuntimeError):
                turn = 1
            assert (boards.turns() == turn).all()


def test_no_grid_is_marked_illegal_in_place_of_an_error_while_it_changes():
    grids = np.zeros((2_000, 9), np.int8)
    with flickering(grids, 0, 99):
        for _ in range(300):
            try:
                codes = batch.judge_positions(grids)
            except (InvalidPositionError, RuntimeError):
                continue
            assert (codes == batch.PENDING).all()
