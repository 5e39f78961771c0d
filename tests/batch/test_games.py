"""`judge`, `judge_positions` and `random_games`."""

import io
import itertools
import multiprocessing
import pickle
import random
from collections import Counter

import numpy as np
import pandas as pd
import pytest

import child
from interrupt import ctrl_c_soon
from reference import Referee, random_referee
from tictactoe_rs import Board, IllegalMoveError, InvalidPositionError, batch
from tictactoe_rs.batch import _arrays, judge, judge_positions, random_games

INTEGERS = [np.int8, np.int16, np.int32, np.int64, np.uint8, np.uint16, np.uint32, np.uint64]


def names(codes):
    assert codes.dtype == np.int8
    return [batch.RESULTS[code] for code in codes]


def padded(games, length, dtype=np.int8):
    return np.array([[*game, *[-1] * (length - len(game))] for game in games], dtype)


def as_pairs(games, cols):
    return np.where(games[..., None] == -1, -1, np.stack(np.divmod(games, cols), axis=-1))


def verdict(referee, row, strict):
    row = list(row)
    while row and row[-1] == -1:
        row.pop()
    for length in range(len(row) if not strict else 0):
        if (result := referee.judge(row[:length])) != "Pending":
            return result
    return referee.judge(row)


def layouts(array, folder):
    """The same numbers, stored in every awkward way."""
    np.save(folder / "array.npy", array)
    yield np.load(folder / "array.npy", mmap_mode="r")
    yield np.asfortranarray(array)
    yield np.repeat(array, 2, axis=0)[::2]
    yield array[::-1, ::-1].copy()[::-1, ::-1]
    yield array.astype(array.dtype.newbyteorder())
    yield np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)
    yield np.ma.array(array)
    yield array.astype(object)
    yield array.tolist()
    yield pd.DataFrame(array, index=range(len(array), 0, -1))
    yield pd.DataFrame(array).convert_dtypes()


def test_the_codes_index_results():
    codes = [batch.PENDING, batch.A, batch.B, batch.DRAW, batch.ILLEGAL]
    assert [batch.RESULTS[code] for code in codes] == ["Pending", "A", "B", "Draw", "Illegal"]


@pytest.mark.slow
def test_every_game_and_prefix_agrees_with_the_referee():
    games, positions = zip(*Referee().prefixes(), strict=True)
    expected, array = list(map(Referee().result, positions)), padded(games, 9)
    for form in [array, array.astype(int), as_pairs(array, 3), padded(games, 12), games]:
        assert names(judge(form)) == expected


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("strict", [True, False])
@pytest.mark.slow
def test_corrupt_games_agree_with_the_referee(seed, strict):
    rng = random.Random(seed)
    referee = Referee() if seed < 20 else random_referee(rng, 5)._replace(first="X")
    cells = len(referee.empty)
    games = padded([referee.random_game(rng) for _ in range(201 + 2 * seed)], cells + 1)
    for game in games[::2]:
        game[rng.randint(0, cells)] = rng.choice([rng.randint(-2, cells), rng.randint(-128, 127)])
    games = games[:, : rng.choice([cells, cells, rng.randint(0, cells + 1)])]
    expected = [verdict(referee, game, strict) for game in games.tolist()]
    for form in [games, games.astype(int), as_pairs(games, referee.cols), games.tolist()]:
        assert names(judge(form, **referee.shape, strict=strict, errors="mark")) == expected


@pytest.mark.parametrize("dtype", INTEGERS)
def test_any_array_gives_what_its_list_would(dtype, tmp_path):
    games = random_games(333, seed=0).astype(dtype)  # unsigned padding is off the board
    expected = [verdict(Referee(), game, True) for game in games.tolist()]
    for form in layouts(games, tmp_path):
        assert names(judge(form, errors="mark")) == expected


@pytest.mark.parametrize(
    ("move", "dtype"),
    [(260, "i8"), (255, "u1"), (2**64 - 1, "u8"), (2**32 + 4, "i8"), (-2, "i1"), (2**70, "O")],
)
def test_numbers_do_not_wrap(move, dtype):
    with pytest.raises(IllegalMoveError, match=f"cell {move} is off the") as error:
        judge(np.array([[0, 1], [0, move]], dtype))
    assert (error.value.game, error.value.index, error.value.move) == (1, 1, move)


def test_ragged_lists():
    games = [[], [0, 3, 1, 4, 2], [(1, 1), (-1, -1)], np.array([4, -1, -1])]
    for form in [games, iter(games), pd.Series(games)]:
        assert names(judge(form)) == ["Pending", "A", "Pending", "Pending"]


@pytest.mark.parametrize("empty", [[], np.array([]), np.empty((0, 9)), np.empty((0, 9), int)])
def test_no_games(empty):
    assert names(judge(empty)) == names(judge_positions(empty)) == []
    assert names(judge(np.empty((2, 0)))) == ["Pending"] * 2


@pytest.mark.parametrize("convert", [list, np.array])
@pytest.mark.parametrize(
    ("game", "reason", "message"),
    [
        ([4, -1, 0], "game_over", "game 1, moves[2]: cell (0, 0) comes after the padding"),
        ([4, 0, 4], "occupied", "game 1, moves[2]: cell (1, 1) is already taken by X"),
        ([4, 0, 9], "off_board", "game 1, moves[2]: cell 9 is off the 3x3 board"),
    ],
)
def test_the_error_names_the_game(convert, game, reason, message):
    with pytest.raises(IllegalMoveError) as caught:
        judge(convert([[0, 1, 2], game, [0, 0, 0]]))
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.game, error.index, error.reason) == (1, 2, reason)
    assert str(error).startswith(message)


@pytest.mark.parametrize("threads", [None, 1, 2, 3, 1000])
def test_threads_and_chunks_change_nothing(threads, monkeypatch):
    games = random_games(1_000_003, seed=1)
    expected = judge(games[:5000].tolist())
    games[[700_001, 999_999], 0] = 9
    whole = judge(games, errors="mark", threads=1)
    assert (whole[:5000] == expected).all()
    monkeypatch.setattr(_arrays, "CHUNK", 3_000_001)
    for form in [games, games.astype(np.int16)]:
        assert (judge(form, errors="mark", threads=threads) == whole).all()
        with pytest.raises(IllegalMoveError, match="game 700001,"):
            judge(form, threads=threads)
    monkeypatch.setattr(_arrays, "CHUNK", 300_001)
    grids = np.zeros((100_003, 9), np.int16)
    grids[[70_001, 99_999], :2] = 1
    with pytest.raises(InvalidPositionError, match="game 70001:") as error:
        judge_positions(grids, threads=threads)
    assert error.value.game == 70_001


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: judge(np.zeros(9, int)), ValueError, r"\[n, length\].*not \[9\]"),
        (lambda: judge(np.zeros((1, 9, 3), int)), ValueError, r"not \[1, 9, 3\]"),
        (lambda: judge(np.array(1)), ValueError, "must have shape"),
        (lambda: judge(np.array([[0, 1.5]])), TypeError, r"game 0, moves\[1\].* not 1.5"),
        (lambda: judge(np.zeros((1, 9), bool)), TypeError, "integers, not bool"),
        (lambda: judge(np.ma.array([[0, 1]], mask=[[0, 1]])), TypeError, "not None"),
        (lambda: judge([[0], [True]], errors="mark"), TypeError, r"game 1, moves\[0\]"),
        (lambda: judge([0, 4, 8]), TypeError, "game 0: moves must be"),
        (lambda: judge("048"), TypeError, "games must be"),
        (lambda: judge([], errors="ignore"), ValueError, "errors must be"),
        (lambda: judge([], threads=0), ValueError, "threads must be 1 or more"),
        (lambda: judge_positions(np.zeros((1, 8))), ValueError, r"if square.*not \[1, 8\]"),
        (lambda: judge_positions(np.zeros((1, 9), bool)), TypeError, "bools.*marks="),
        (lambda: judge_positions([[True, 0, 0, 0]]), InvalidPositionError, "True is not X"),
        (
            lambda: judge_positions([[*"xobq"]]),
            InvalidPositionError,
            "game 0: row 1, column 1: 'q'",
        ),
        (lambda: judge_positions([[*"xobb", "true"]]), ValueError, "such as the class"),
        (lambda: judge_positions(np.zeros((1, 3, 3, 2))), ValueError, "for observations"),
        (lambda: judge_positions([[1, 0, 0, 0], [1]]), ValueError, "must have shape"),
        (lambda: random_games(-1), ValueError, "n must be 0 or more"),
        (lambda: random_games(2.0), TypeError, "n must be an integer"),
        (lambda: random_games(1, seed=-1), ValueError, "seed must be 0 or more"),
    ],
)
def test_bad_arguments_say_what_was_expected(call, kind, message):
    with pytest.raises(kind, match=message):
        call()


@pytest.mark.parametrize("n", [10**15, 2**62, 10**30])
@pytest.mark.parametrize("size", [3, 1000])
@pytest.mark.parametrize("make", [random_games, batch.BoardBatch])
def test_an_impossible_n_is_an_error(make, size, n):
    with pytest.raises((MemoryError, ValueError)):
        make(n, size)


@pytest.mark.parametrize("referee", [Referee(), Referee(first="O"), Referee(2, 4, 2)], ids=str)
@pytest.mark.slow
def test_every_grid_agrees_with_the_referee(referee):
    fillings = list(map("".join, itertools.product(".XO", repeat=len(referee.empty))))
    expected = [referee.result(p) if p in referee.reachable() else "Illegal" for p in fillings]
    digits = np.array([[".XO".index(mark) for mark in filling] for filling in fillings])
    digits = digits.reshape(-1, referee.rows, referee.cols)
    for grids in [digits, np.where(digits == 2, -1, digits).astype(np.int8), digits / 1]:
        codes = judge_positions(grids, k=referee.k, first=referee.first, errors="mark")
        assert names(codes) == expected


@pytest.mark.parametrize("size", [(8, 8), (5, 13)])
@pytest.mark.slow
def test_grids_of_other_shapes(size):
    referee, rng = Referee(*size, 4), random.Random(0)
    games = [referee.random_game(rng)[: rng.randint(10, 60)] for _ in range(50)]
    grids = np.array([np.asarray(Board.from_moves(game, **referee.shape)) for game in games])
    assert names(judge_positions(grids, k=4)) == list(map(referee.judge, games))
    assert set(names(judge_positions(abs(grids), k=4, errors="mark"))) == {"Illegal"}


@pytest.mark.parametrize("dtype", [*INTEGERS, np.float32, np.float64])
def test_grids_in_any_array(dtype, tmp_path):
    grids = np.array([[1, 1, 1, 2, 2, 0, 0, 0, 0], [0] * 9, [1, 1, 0, 0, 0, 0, 0, 0, 0]], dtype)
    for form in layouts(grids, tmp_path):
        assert names(judge_positions(form, errors="mark")) == ["A", "Pending", "Illegal"]


@pytest.mark.parametrize(
    "number", [257, 0.5, 1.0000001, np.nan, np.inf, 3, 2**64 - 1, 10**400], ids=lambda n: str(n)[:9]
)
def test_a_number_that_is_no_mark(number):
    grids = [[0, 0, 0, 0], [0, 0, number, 0]]
    for form in [grids, np.array(grids)]:
        with pytest.raises(
            InvalidPositionError, match=r"game 1: .*row 1, column 0.* is (not|empty)"
        ):
            judge_positions(form)


@pytest.mark.parametrize(
    ("cells", "marks"),
    [
        ("xob", None),
        (["X", "O", None], None),
        ([b"x", b"o", b"b"], None),
        (["1", "-1", "0"], None),
        ([1.0, -1.0, np.nan], None),
        ([2, 1, 0], (2, 1, 0)),
        ([1, 0, -1], (1, 0, -1)),
        (["cross", "ring", ""], ("cross", "ring", "")),
    ],
)
def test_grids_take_the_cells_that_a_position_does(cells, marks):
    positions = ["XXXOO....", "XO.......", "XX......."]
    rows = [[cells["XO.".index(cell)] for cell in position] for position in positions]
    for form in [rows, np.array(rows), pd.DataFrame(rows)]:
        assert names(judge_positions(form, marks=marks, errors="mark")) == [
            "A",
            "Pending",
            "Illegal",
        ]


@pytest.mark.parametrize("read", [judge_positions, batch.BoardBatch.from_boards])
def test_one_observation_is_not_silently_three_games(read):
    planes = Board.from_moves([0]).observation("X")
    for k in [None, 3]:
        with pytest.raises(ValueError, match="the planes of one observation"):
            read(planes, k=k)
    assert len(read(planes, k=2)) == len(read(planes, k=3, marks=(1, -1, 0))) == 3
    assert len(read([planes[..., 0] - planes[..., 1]])) == 1


def test_boards_keep_their_own_settings():
    won = Board.from_moves("h8 h9 i8 i9 j8 j9 k8 k9 l8", 15, k=5)
    small = Board.from_moves("a1 b1 a2 b2 a3", 4, k=3, first="O")
    assert judge_positions([won, small, Board()]).tolist() == [batch.A, batch.A, batch.PENDING]
    boards = batch.BoardBatch.from_boards([small])
    assert judge_positions(boards).tolist() == [batch.A]
    for given, options in [([small], {"k": 4}), ([small], {"first": "X"}), (boards, {"k": 4})]:
        with pytest.raises(ValueError, match="asks for"):
            judge_positions(given, **options)
    for read in [judge_positions, batch.BoardBatch.from_boards]:
        with pytest.raises(TypeError, match="all positions as Boards"):
            read([small.grid, small])
        with pytest.raises(TypeError, match=r"\[board\]"):
            read(small)


def test_move_lists_as_tables_read_them():
    text = "a,b,c,d,e\n0,3,1,4,2\n4,0,,,\n4,,0,,\n"
    frame = pd.read_csv(io.StringIO(text))
    for form in [
        frame,
        frame.convert_dtypes(),
        frame.values.tolist(),
    ]:
        assert names(judge(form, errors="mark")) == ["A", "Pending", "Illegal"]
        with pytest.raises(IllegalMoveError, match=r"game 2, moves\[2\]: .* after the padding"):
            judge(form)


def test_tables_of_polars():
    polars = pytest.importorskip("polars")
    games, grids = (
        polars.read_csv(text, has_header=False) for text in [b"0,3,1,4,2\n4,0,,,", b"x,o,x,b"]
    )
    assert (names(judge(games)), names(judge_positions(grids))) == (["A", "Pending"], ["A"])


def test_two_codes_for_o_in_one_grid():
    with pytest.raises(InvalidPositionError, match="two codes for O"):
        judge_positions([[1, -1, 2, 1, 0, 0, 0, 0, 0]])


@pytest.mark.parametrize(
    ("size", "k", "dtype"),
    [
        (3, 3, "i1"),
        (1, 1, "i1"),
        ((8, 16), 5, "i1"),
        ((3, 43), 3, "i2"),
        ((128, 256), 2, "i2"),
        (182, 2, "i4"),
    ],
)
def test_random_games_are_finished_and_legal(size, k, dtype):
    games = random_games(31, size, k=k, seed=2)
    assert games.dtype == dtype
    for game, result in zip(games, names(judge(games, size, k=k)), strict=True):
        board = Board.from_moves(game, size, k=k, strict=False)
        assert (board.is_over, board.result, len(game)) == (True, result, board.rows * board.cols)
        assert (game[len(board.moves) :] == -1).all()


@pytest.mark.slow
def test_random_games_are_uniform():
    games = random_games(1_000_000, seed=3)
    # The exact chances of uniform play; the margin is five standard deviations.
    shares = np.bincount(judge(games)) / len(games)
    assert shares == pytest.approx([0, 737 / 1260, 121 / 420, 8 / 63], abs=0.0025)
    openings = Counter(map(bytes, games[:, :2]))
    assert len(openings) == 72
    assert all(abs(count - len(games) / 72) < 600 for count in openings.values())


def test_a_seed_fixes_each_game_however_the_work_is_shared():
    games = random_games(50_001, seed=7)
    assert games[0].tolist() == [3, 0, 1, 7, 6, 4, 8, 2, 5]  # users store seeds
    assert (random_games(50_001, seed=8) != games).any()
    assert (random_games(100) != random_games(100)).any()
    assert (random_games(5_000, seed=7) == games[:5_000]).all()  # too few for a second thread


@child.linux_only
@pytest.mark.parametrize("dtype", ["i1", ">i2"])
@pytest.mark.slow
def test_extra_memory_does_not_grow_with_n(dtype):
    grown = child.run(f"""
        import numpy as np
        from tictactoe_rs.batch import judge
        games = np.tile(np.arange(5, dtype="{dtype}"), (20_000_000, 1))
        before = megabytes("VmRSS")
        codes = judge(games)
        print(megabytes("VmHWM") - before - codes.nbytes / 2**20)
    """)
    assert float(grown) < 40


@pytest.mark.parametrize(
    "call",
    [
        lambda: judge(np.broadcast_to(np.arange(9), (10**9, 9)), strict=False),
        lambda: judge(itertools.repeat([0, 1], 10**9)),
        lambda: judge_positions(np.broadcast_to(0, (10**9, 9))),
        lambda: judge([itertools.repeat(-1)]),
        lambda: judge(np.tile(np.arange(500, dtype="i4"), (4000, 1)), 1000, k=500, threads=1),
        lambda: list(batch.BoardBatch(2 * 10**7)),
        lambda: random_games(10**5, 100, k=50),
    ],
)
def test_ctrl_c_stops_a_long_call(call):
    with ctrl_c_soon():
        call()


@pytest.mark.slow
def test_the_ctrl_c_check_fails_on_a_call_that_ignores_it():
    with pytest.raises(AssertionError, match="ran on"), ctrl_c_soon():
        sum(itertools.repeat(1, 10**9))


def judged_in_threads():
    return int(judge(random_games(500_000, seed=0), threads=2).sum())


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork here")
def test_a_forked_child_uses_threads_too():
    expected = judged_in_threads()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(judged_in_threads).get(60) == expected
