import copy
import math
import os
import pickle
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import child
from interrupt import ctrl_c_soon
from reference import random_referee
from tictactoe_rs import (
    Board,
    Engine,
    Solver,
    best_move,
    move_values,
    moves_to_end,
    positions,
    solve,
)

LEVELS = ["random", "easy", "medium", "best"]
OPENING = Board.from_moves([(3, 3), (4, 4), (1, 2)], 15, k=5)

# Users have stored states like these. Never change them; add those of a new version beside them.
VERSION_1 = (1, "easy", 0.5, 1000, 12345)
VERSION_3 = (3, "best", 0.5, None, 12345, 4)


def quick(level="best", nodes=2000, seed=0):
    return Engine(level, time=None, nodes=nodes, seed=seed)


def finished(board, x, o):
    board = board.copy()
    while not board.is_over:
        board.play({"X": x, "O": o}[board.turn](board))
    return board


def after(board, move):
    board = board.copy()
    board.play(move)
    return board


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.slow
def test_every_level_finishes_games_on_any_shape(level):
    rng, engine = random.Random(level), quick(level, 200)
    for referee in [random_referee(rng, longest) for longest in [4, 12] * 20]:
        board = finished(Board(**referee.shape, first=referee.first), engine, engine)
        cells = [row * board.cols + col for row, col in board.moves]
        assert referee.judge(cells) == board.result


@pytest.mark.parametrize("level", LEVELS[1:])
@pytest.mark.parametrize(("size", "k"), [(3, 3), (15, 5), (40, 20), ((2, 1000), 400)])
def test_a_win_in_one_is_taken_and_from_medium_on_blocked(level, size, k):
    moves = [(row, col) for col in range(k - 1) for row in (0, 1)]
    for seed in range(10):
        engine = quick(level, 10, seed)
        assert engine(Board.from_moves(moves, size, k=k)) == (0, k - 1)
        if level != "easy":
            assert engine(Board.from_moves(moves[:-1], size, k=k)) == (0, k - 1)


def test_random_is_uniform():
    engine, board = Engine("random", seed=0), Board.from_moves([4])
    counts = Counter(engine(board) for _ in range(8000))
    assert sorted(counts) == board.legal_moves()
    assert all(abs(count - 1000) < 150 for count in counts.values())


@pytest.mark.parametrize(("size", "k", "games", "least"), [(3, 3, 400, 0.53), (15, 5, 20, 0.8)])
@pytest.mark.parametrize("rank", [1, 2, 3])
@pytest.mark.slow
def test_each_level_beats_the_one_below(rank, size, k, games, least):
    strong, weak, points = quick(LEVELS[rank]), quick(LEVELS[rank - 1], seed=1), 0
    for mark, players in [("X", (strong, weak)), ("O", (weak, strong))] * (games // 2):
        points += {mark: 1, None: 0.5}.get(finished(Board(size, k=k), *players).winner, 0)
    assert points / games > least


def test_medium_falls_for_the_opposite_corners():
    board = Board.from_moves([0, 4, 8])
    assert move_values(board)[quick("medium")(board)] == -1


@pytest.mark.parametrize(("size", "k", "step"), [(3, 3, 1), ((3, 4), 3, 37), ((2, 5), 3, 7)])
@pytest.mark.slow
def test_best_is_perfect_on_small_boards_without_time(size, k, step):
    engine, solver = Engine(time=0, nodes=1), Solver()
    for board in [board for board in positions(size, k=k) if not board.is_over][::step]:
        analysis, value, moves = engine.analyse(board), solve(board), solver.moves_to_end(board)
        assert (analysis.value, analysis.score) == (value, value)
        assert analysis.ends_within == (moves if value else None)
        assert len(analysis.line) == moves
        for move in [analysis.move, engine(board)]:
            then = after(board, move)
            assert (-solver.solve(then), solver.moves_to_end(then)) == (value, moves - 1)


@pytest.mark.parametrize("moves", [[], [4], [0, 4, 8]])
def test_on_3x3_every_move_that_keeps_a_draw_comes(moves):
    engine, board = Engine(seed=0), Board.from_moves(moves)
    drawing = {move for move, value in move_values(board).items() if value == 0}
    assert {engine(board) for _ in range(300)} == drawing


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("size", "k"), [(3, 3), (4, 4), (6, 4), (11, 5)])
def test_a_seed_fixes_the_games_and_they_vary(level, size, k):
    def games(seed):
        engine = quick(level, 300, seed)
        return [tuple(finished(Board(size, k=k), engine, engine).moves) for _ in range(4)]

    assert games(2**70) == games(2**70) != games(2**71)
    assert len(set(games(0))) > 1


def test_engines_without_a_seed_differ():
    assert len({Engine("random")(Board(100, k=100)) for _ in range(5)}) > 1


@pytest.mark.parametrize("duplicate", [copy.copy, lambda e: pickle.loads(pickle.dumps(e))])
@pytest.mark.parametrize("level", LEVELS)
def test_a_copy_plays_on_as_the_engine_does(duplicate, level):
    engine = quick(level, 500)
    finished(OPENING, engine, engine)
    twin = duplicate(engine)
    assert repr(twin) == f"Engine('{level}', time=None, nodes=500)"
    assert finished(OPENING, twin, twin).moves == finished(OPENING, engine, engine).moves


def test_the_state_of_version_1():
    engine = Engine()
    engine.__setstate__(VERSION_1)
    assert engine.__reduce__()[2] == (3, *VERSION_1[1:], 1)
    for state in [None, VERSION_1[:-1], (1, "hard", 0.5, None, 0), (1, "easy", 0.5, None, -1)]:
        with pytest.raises(ValueError, match="damaged Engine pickle"):
            engine.__setstate__(state)
    assert repr(engine) == "Engine('easy', time=0.5, nodes=1000)"


def test_the_state_of_version_3_has_the_threads():
    engine = Engine()
    engine.__setstate__(VERSION_3)
    assert engine.__reduce__()[2] == VERSION_3
    for state in [VERSION_3[:-1], (*VERSION_3[:-1], 0), (1, *VERSION_3[1:])]:
        with pytest.raises(ValueError, match="damaged Engine pickle"):
            engine.__setstate__(state)
    assert repr(engine) == "Engine('best', time=0.5, threads=4)"
    assert (Engine().threads, copy.copy(Engine(threads=None)).threads) == (1, None)


@child.linux_only
@pytest.mark.parametrize("ask", ["analyse", "top_moves"])
def test_a_search_has_helpers_only_if_asked(ask):
    if len(os.sched_getaffinity(0)) == 1:
        pytest.skip("a search has at most one thread for each core")

    def helpers(threads):
        before, seen = set(os.listdir("/proc/self/task")), set()
        look = lambda count: seen.update(os.listdir("/proc/self/task"))  # noqa: E731
        getattr(Engine(time=0.3, threads=threads), ask)(OPENING, progress=look)
        return len(seen - before)

    assert (helpers(1), helpers(2), helpers(None) > 0) == (0, 1, True)


@pytest.mark.parametrize("level", [10, "medium"])
def test_threads_do_not_sway_the_levels(level):
    one, many = (Engine(level, seed=0, threads=threads) for threads in (1, None))
    assert finished(OPENING, one, one).moves == finished(OPENING, many, many).moves


def test_an_analysis():
    engine, counts = quick("easy", 5000), []
    analysis = engine.analyse(OPENING, progress=counts.append)
    assert analysis == engine.analyse(OPENING) == pickle.loads(pickle.dumps(analysis))
    assert analysis.move == analysis.line[0] == quick(nodes=5000)(OPENING)
    assert (analysis.value, analysis.ends_within, analysis.nodes) == (None, None, 5000)
    assert (sum(counts), abs(analysis.score) < 1) == (5000, True)
    assert not Board.from_moves(OPENING.moves + analysis.line, 15, k=5).is_over
    assert repr(analysis).startswith(f"Analysis(move={analysis.move}, value=None, ")


def test_a_forced_or_proven_move_comes_early():
    engine, row = quick(nodes=10**9), [(7, 3), (7, 2), (7, 4), (0, 0), (7, 5), (0, 14), (7, 6)]
    assert engine(Board.from_moves(row, 15, k=5)) == (7, 7)
    win = engine.analyse(Board.from_moves([(7, 7), 0, (7, 8), 14, (8, 8), 224], 15, k=5))
    assert (win.value, win.score, win.nodes < 10**6) == (1, 1, True)


def gomoku(cells):
    return Board.from_moves(map(int, cells.split()), 15, k=5)


def assert_plays_out(board, analysis):
    end = board.copy()
    for move in analysis.line:
        end.play(move)
    assert end.is_over
    assert {board.turn: 1, None: 0}.get(end.winner, -1) == analysis.value
    assert len(analysis.line) <= (analysis.ends_within or len(board.legal_cells()))


def test_an_analysis_uses_its_limits_where_the_move_is_forced():
    board = gomoku("66 98 96 81 80 112 94 52 122")
    analysis = quick(nodes=200_000).analyse(board)
    assert analysis.value == -1
    assert_plays_out(board, analysis)


def test_a_proven_line_plays_out():
    analysis = quick(nodes=200_000).analyse(BY_THREATS)
    assert analysis.value == 1
    assert_plays_out(BY_THREATS, analysis)
    for board in [Board(5, k=4), Board(6, k=4), Board.from_moves([30, 31, 68, 67], (1, 100), k=40)]:
        assert_plays_out(board, quick(nodes=10**5).analyse(board))


def by_fours():
    """X wins in 23 plies, by fours alone."""
    x = "35 52 68 69 78 81 82 85 86 92 98 110 111 112 114 115 127 129 144 156 173 174"
    o = "36 38 39 50 53 64 67 70 83 95 96 99 101 102 113 126 128 130 142 158 159 172"
    return gomoku(" ".join(map(" ".join, zip(x.split(), o.split(), strict=True))))


def test_a_win_by_fours_that_lead_to_no_other():
    analysis = quick(nodes=10_000).analyse(by_fours())
    assert (analysis.value, analysis.ends_within) == (1, 23)
    assert analysis.move in [(5, 5), (7, 3)]


def test_a_double_three_wins_without_a_search_unless_a_four_can_answer():
    cross = "110 0 111 14 82 210 97 224"  # (7, 7) makes two open threes
    analysis = quick(nodes=10).analyse(gomoku(cross))
    assert (analysis.move, analysis.value, analysis.ends_within) == ((7, 7), 1, 5)
    assert_plays_out(gomoku(cross), analysis)
    with_a_three_of_o = "110 0 111 1 82 2 97 224"
    assert quick(nodes=200_000).analyse(gomoku(with_a_three_of_o)).ends_within == 7


BY_THREATS = gomoku("129 130 145 113 161 193 144 114 146 147 143 142 115 157")


@pytest.mark.parametrize(
    "start", [by_fours(), BY_THREATS, Board(7, k=4), Board.from_moves("e5 a1 f5 j1", 10, k=4)]
)
@pytest.mark.parametrize("defence", ["medium", "best"])
def test_an_engine_keeps_to_the_win_that_it_has_proved(start, defence):
    board, engine, rival = start.copy(), quick(), quick(defence, 20_000)
    analysis = engine.analyse(board, nodes=300_000)
    while board.play(analysis.move) == "Pending":
        board.play(rival(board))
        # With a single node, only what it has kept can prove anything.
        bound, analysis = analysis.ends_within, engine.analyse(board, nodes=1)
        assert (analysis.value, analysis.ends_within <= bound - 2) == (1, True)
        assert_plays_out(board, analysis)
    assert board.winner == start.turn


def test_a_few_nodes_are_quick_however_long_a_line_is():
    board = Board(1000, k=1000)
    with ctrl_c_soon(0.1):
        Engine(time=None, nodes=10**6)(board)
    start = time.thread_time()
    assert board.is_legal(quick(nodes=10)(board))
    assert time.thread_time() - start < 5  # finding every pattern would take half a minute


def test_a_board_without_a_live_line_is_a_proven_draw():
    analysis = quick().analyse(Board.from_moves([30, 31, 68, 67], (1, 100), k=40))
    assert (analysis.value, analysis.ends_within, analysis.score) == (0, None, 0)


@pytest.mark.parametrize(("size", "k"), [(5, 4), (6, 4)])
def test_the_solver_answers_where_it_can(size, k):
    analysis = quick(nodes=10**6).analyse(board := Board(size, k=k))
    assert analysis.value == solve(board) == -solve(after(board, analysis.move))
    assert analysis.ends_within == (moves_to_end(board) if analysis.value else None)


@pytest.mark.parametrize(("size", "k"), [(8, 5), (15, 5), (64, 32), (1000, 5), (1000, 500)])
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.slow
def test_the_clock_ends_a_search_and_ctrl_c_does(size, k, threads):
    board = Board.from_moves([0, size + 3], size, k=k)
    start = time.thread_time()
    assert board.is_legal(Engine(time=0.02, threads=threads)(board))
    assert time.thread_time() - start < 1  # without the clock it would take hours
    engine = Engine(time=60, threads=threads)
    with ctrl_c_soon(0.1):
        engine(board)


def test_threads_share_an_engine():
    engine = quick()
    with ThreadPoolExecutor(4) as pool:
        assert all(map(OPENING.is_legal, pool.map(engine, [OPENING] * 16)))


@pytest.mark.slow
@child.linux_only
@pytest.mark.parametrize(("size", "most"), [(15, 70), (1000, 150)])
@pytest.mark.parametrize("threads", [1, 2])
def test_memory_is_bounded(size, most, threads):
    grown = child.run(f"""
        from tictactoe_rs import *
        board = Board.from_moves([0, 3 * {size} + 2], {size}, k=5)
        before = megabytes("VmRSS")
        Engine(time=10**6, nodes=3 * 10**6 // {size} * 15, threads={threads})(board)
        print(megabytes("VmHWM") - before)
    """)
    assert float(grown) < most


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"level": "hard"}, ValueError, 'level must be "random", "easy"'),
        ({"time": -1}, ValueError, "time must be 0 or more"),
        ({"time": math.nan}, ValueError, "time must be 0 or more"),
        ({"time": "1"}, TypeError, "time must be a number"),
        ({"time": None}, ValueError, "needs nodes="),
        ({"nodes": 0}, ValueError, "nodes must be 1 or more"),
        ({"nodes": 1e6}, TypeError, "nodes must be an integer"),
        ({"seed": -(2**70)}, ValueError, "seed must be 0 or more"),
        ({"threads": 0}, ValueError, "threads must be 1 or more"),
        ({"threads": 1.5}, TypeError, "threads must be an integer"),
    ],
)
def test_bad_options(options, kind, message):
    with pytest.raises(kind, match=message):
        Engine(**options)


@pytest.mark.parametrize("ask", [Engine(), Engine("random"), Engine().analyse, best_move])
def test_a_finished_game_and_what_is_no_board(ask):
    with pytest.raises(ValueError, match="game is over"):
        ask(Board.from_moves([0, 3, 1, 4, 2]))
    with pytest.raises(TypeError, match=r"Board\.from_position\(grid\)"):
        ask("X../.../...")


@pytest.mark.parametrize("level", [1, 10, "easy", "medium"])
def test_no_noise_outweighs_a_win_in_one(level):
    board = Board.from_moves([0, 10], (1, 20), k=2)
    assert {Engine(level, seed=seed)(board) for seed in range(3000)} == {(0, 1)}


WON = [Board(6, k=4), BY_THREATS]
ASKS = {
    "analyse": lambda engine, board, **limit: engine.analyse(board, **limit),
    "top_moves": lambda engine, board, **limit: engine.top_moves(board, **limit)[0],
}


@pytest.mark.parametrize("board", WON, ids=["solver", "search"])
@pytest.mark.parametrize("first", ASKS)
@pytest.mark.parametrize("then", ASKS)
def test_a_proof_is_kept_whatever_is_asked_in_between(board, first, then):
    engine = quick(nodes=5)
    proof = ASKS[first](engine, board, nodes=300_000)
    assert (proof.value, ASKS[then](quick(nodes=5), board).value) == (1, None)
    later = board.after(proof.line[0]).after(proof.line[1])
    for position, plies in [(board, 0), (later, 2)]:
        engine.review(position)
        engine.analyse(Board(board.size, k=board.k).after(0))
        kept = ASKS[then](engine, position)
        assert (kept.value, kept.ends_within <= proof.ends_within - plies) == (1, True)


@pytest.mark.parametrize("board", WON, ids=["solver", "search"])
def test_a_new_game_owes_nothing_to_the_last(board):
    engine, start = quick(nodes=5), Board(board.size, k=board.k)
    later = board.after(engine.analyse(board, nodes=300_000).move)
    assert engine.analyse(later, nodes=300_000).value == -1
    engine(start)
    assert board == start or engine.analyse(board).value is None


@pytest.mark.parametrize("ask", ASKS)
def test_what_the_solver_cannot_play_out_in_time_is_left_unproven(ask):
    # Its values take some ten thousand positions, and their lines millions.
    board = Board.from_moves("c1 n4 p4 m2", (4, 16), k=4)
    analysis = ASKS[ask](Engine(time=0.2), board)
    assert analysis.nodes < 1_500_000
    if analysis.value is not None:
        assert_plays_out(board, analysis)
