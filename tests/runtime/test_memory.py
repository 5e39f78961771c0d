"""Where the system refuses memory, long work makes do with less or raises, and never crashes."""

import numpy as np
import pytest

import child
from hard import hard_board

pytestmark = [pytest.mark.slow, child.linux_only]

SOLVE = "solve(board, timeout=seconds, progress=progress)"
SOLVE_TOGETHER = "Solver(threads=2).solve(board, timeout=seconds, progress=progress)"
PROVE = "prove(board, timeout=seconds, progress=progress)"
THINK = "Engine(time=seconds, nodes=10**8).analyse(board, progress=progress)"
THINK_TOGETHER = THINK.replace("10**8", "10**8, threads=2")


def outcomes(job, spares, setup):
    """How the job ends with each amount of spare megabytes. A crash gives its signal's name."""
    spares = np.linspace(*spares).tolist()
    printed = child.run(f"""
        import mmap, os, signal
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # a process with threads should not fork
        from tictactoe_rs import *
        board, seconds, progress = {hard_board()!r}, 0.05, None
        def take_a_megabyte(count=0):
            mmap.mmap(-1, 2**20).close()
        {setup}
        for spare in {spares}:
            if os.fork() == 0:
                os.close(2)
                allow_more(spare)
                try:
                    {job}
                    outcome = "works"
                except Exception as error:
                    outcome = "works" if type(error) is TimeoutError else type(error).__name__
                print(outcome, flush=True)
                os._exit(0)
            if status := os.waitstatus_to_exitcode(os.wait()[1]):
                print(signal.Signals(-status).name if status < 0 else status, flush=True)
    """)
    return dict(zip(spares, printed.split(), strict=True))


@pytest.mark.parametrize(
    ("job", "setup", "least", "enough"),
    [
        pytest.param(SOLVE, "", 0.5, 4, id="solver"),
        pytest.param(SOLVE_TOGETHER, "", 0.5, 4, id="solver with threads"),
        pytest.param(PROVE, "board, seconds = Board(7, k=5), 1", 0.5, 6, id="proof by the solver"),
        pytest.param(
            PROVE, "board = Board.from_moves('h8 a1', 15, k=5)", 2, 6, id="proof by the engine"
        ),
        pytest.param(THINK, "", 2, 4, id="engine with solver"),
        pytest.param(THINK, "board = Board(19, k=6).after(9, 9)", 2, 4, id="engine"),
        pytest.param(THINK_TOGETHER, "board = Board(100, k=5).after(9, 9)", 2, 5, id="threads"),
        pytest.param(THINK, "board = Board(400, k=5).after(9, 9)", 3, 16, id="large engine"),
    ],
)
def test_a_search_with_little_memory_goes_on_or_says_so(job, setup, least, enough):
    for spare, outcome in outcomes(job, (least, 2.5 * enough, 60), setup).items():
        assert outcome == "works" or (outcome == "MemoryError" and spare < enough), spare


@pytest.mark.parametrize(
    ("job", "board"),
    [(SOLVE, "board"), (SOLVE_TOGETHER, "board"), (THINK, "Board(15, k=5).after(7, 7)")],
    ids=["solver", "solver with threads", "engine"],
)
def test_a_search_leaves_room_that_the_stack_could_grow_into(job, board):
    found = outcomes(job, (4, 9, 11), f"board, seconds, progress = {board}, 0.25, take_a_megabyte")
    assert set(found.values()) == {"works"}, found


def test_a_batch_does_without_a_tablebase_that_would_leave_no_room():
    # This many boards pay for the tablebase of 4x4, which takes 41 MiB.
    setup = (
        "from tictactoe_rs.batch import BoardBatch; "
        "boards = BoardBatch.from_boards([Board.from_moves([0, 4, 1, 5, 2, 6], 4)] * 110_000)"
    )
    found = outcomes("boards.moves_to_end(); take_a_megabyte()", (40, 47, 29), setup)
    assert set(found.values()) == {"works"}, found


@pytest.mark.parametrize(
    "job",
    [
        "Engine(1)(board)",
        "Engine('easy')(board)",
        "Engine(time=0).review(board)",
        "Engine(time=0.01).top_moves(board, 10**6)",
    ],
)
def test_the_largest_board_never_ends_the_process(job):
    found = outcomes(job, (12, 120, 10), "board = Board(1000, k=5).after(5050)")
    assert {"MemoryError"} <= set(found.values()) <= {"MemoryError", "works"}, found


def test_top_moves_share_one_copy_of_their_board():
    job = "Engine(time=0.1).top_moves(Board(1000, k=5).after(5050), 300)"
    assert outcomes(job, (200, 200, 1), "") == {200: "works"}
