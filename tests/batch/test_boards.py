import copy
import pickle
import random
from collections import Counter

import numpy as np
import pytest

from hard import hard_board
from interrupt import ctrl_c_soon
from reference import Referee, flat, random_referee
from tictactoe_rs import Board, IllegalMoveError, Solver, batch
from tictactoe_rs import positions as all_positions
from tictactoe_rs.batch import ILLEGAL, PENDING, RESULTS, BoardBatch

RELOADS = [
    lambda boards: boards,
    lambda boards: BoardBatch.from_boards(iter(boards)),
    lambda boards: pickle.loads(pickle.dumps(boards)),
    BoardBatch.from_boards,
    copy.copy,
]

# Users have stored bytes like these. Never change them; add those of a new version beside them.
VERSION_1 = (
    b"ctictactoe_rs.batch\nBoardBatch\n)\x81(K\x01K\x01K\x03K\x02X\x01\x00\x00\x00O"
    b"C\x06\xff\x00\x00\x00\x01\xfftb."
)


def assert_agrees(boards, referee, positions):
    results, turns, keys = boards.results(), boards.turns(), boards.position_keys()
    seen, mask = boards.observations(), boards.legal_mask()
    assert [a.dtype for a in (results, turns, keys, seen, mask)] == ["i1", "i1", "i8", "i1", "?"]
    assert seen.shape == (len(positions), referee.rows, referee.cols, 2)
    assert list(map(flat, boards)) == positions
    assert (np.asarray(boards) == list(map(np.asarray, boards))).all()
    assert (boards.observations(-turns) == seen[..., ::-1]).all()
    assert (boards.observations("O") == [board.observation("O") for board in boards]).all()
    assert (seen == [board.observation() for board in boards]).all()
    assert (mask == [board.legal_mask() for board in boards]).all()
    for game, position in enumerate(positions):
        turn = referee.turn(position)
        planes = [[mark == turn, mark not in (turn, ".")] for mark in position]
        assert RESULTS[results[game]] == boards[game].result == referee.result(position)
        assert (turns[game], keys[game]) == (1 if turn == "X" else -1, boards[game].key())
        assert seen[game].reshape(-1, 2).tolist() == planes
        assert mask[game].tolist() == [c in referee.legal(position) for c in range(len(position))]


@pytest.mark.parametrize("seed", range(24))
def test_random_steps_and_resets_agree_with_the_referee(seed):
    rng = random.Random(seed)
    referee = Referee() if seed < 8 else random_referee(rng, 5)
    referee = referee._replace(first="XO"[seed % 2])
    positions = [referee.empty] * (37 + seed)
    boards = BoardBatch.from_boards([Board(**referee.shape, first=referee.first)] * len(positions))
    for _ in range(25):
        cells = [rng.choice(referee.legal(p) or [-1, 0, 99]) for p in positions]
        pairs = [divmod(cell, referee.cols) for cell in cells]
        moves = rng.choice(
            [cells, pairs, np.array(cells, "i1"), np.array(cells, ">i4"), np.array(pairs)]
        )
        assert (boards.step(moves) == boards.results()).all()
        positions = [
            referee.after(p, c) if referee.legal(p) else p
            for p, c in zip(positions, cells, strict=True)
        ]
        boards = rng.choice(RELOADS)(boards)
        assert_agrees(boards, referee, positions)
        chosen = [rng.random() < 0.05 for _ in positions]
        boards.reset(chosen)
        positions = [
            referee.empty if reset else p for p, reset in zip(positions, chosen, strict=True)
        ]
    boards.reset()
    assert_agrees(boards, referee, [referee.empty] * len(boards))


@pytest.mark.parametrize("size", [3, 4])
@pytest.mark.parametrize("convert", [list, np.array])
@pytest.mark.parametrize(
    ("move", "reason"), [(4, "occupied"), (260, "off_board"), (-1, "off_board")]
)
def test_an_illegal_step_changes_no_game(size, convert, move, reason):
    boards = BoardBatch(4, size)
    boards.step([4] * 4)
    with pytest.raises(IllegalMoveError, match="game 2: cell") as error:
        boards.step(convert([0, 1, move, 4]))
    assert (error.value.game, error.value.index, error.value.move) == (2, 1, move)
    assert error.value.reason == reason
    assert list(boards) == [Board.from_moves([4], size)] * 4


@pytest.mark.parametrize(
    ("use", "kind", "message"),
    [
        (lambda b: b.step(np.zeros(3, int)), ValueError, r"\[2\] or \[2, 2\], not \[3\]"),
        (lambda b: b.step([0]), ValueError, "must hold 2 moves"),
        (lambda b: b.step(np.zeros(2)), TypeError, "integers, not float64"),
        (lambda b: b.step([0, True]), TypeError, "game 1: .* not True"),
        (lambda b: b.step(4), TypeError, "an array or a list"),
        (lambda b: b.reset([0, 1]), TypeError, "booleans"),
        (lambda b: b.reset([True]), ValueError, r"shape \[2\]"),
        (lambda b: b[2], IndexError, "no game 2"),
        (lambda b: b[-3], IndexError, "no game -3"),
        (lambda b: b.position_keys(), ValueError, "up to 39 cells; 5x8 has 40"),
        (lambda b: b.step([0, 0], where=[1, 0]), TypeError, "booleans"),
        (lambda b: b.step([0, 0], errors="ignore"), ValueError, "errors must be"),
        (lambda b: b.step([0, 0.5], errors="mark"), TypeError, "game 1"),
        (lambda b: b.observations([1, 0]), ValueError, "side must be"),
        (lambda b: b.observations("A"), ValueError, "side must be"),
        (lambda b: b.random_moves(-1), ValueError, "seed must be"),
        (
            lambda b: b.__setitem__(0, Board((5, 8), k=4)),
            ValueError,
            "k=4 .* batch is 5x8 with k=5",
        ),
        (lambda b: b.__setitem__(0, Board((5, 8), first="O")), ValueError, "O first, but"),
        (lambda b: b.__setitem__(0, "X"), TypeError, "must be a Board"),
        (lambda b: b.move_values(timeout=-1), ValueError, "timeout must be"),
        (lambda b: BoardBatch(1, 9, k=9).moves_to_end(), ValueError, "up to 64 cells"),
        (lambda b: BoardBatch.from_boards([]), ValueError, "no board gives the shape"),
        (lambda b: BoardBatch.from_boards([Board(), Board(4)]), ValueError, "game 1 is 4x4"),
        (lambda b: BoardBatch.from_boards([Board()], k=2), ValueError, "k= asks for 2"),
        (
            lambda b: BoardBatch.from_boards([[0] * 4, [1] * 4]),
            ValueError,
            "game 1: the mark counts",
        ),
    ],
)
def test_bad_input(use, kind, message):
    boards = BoardBatch(2, (5, 8))
    with pytest.raises(kind, match=message):
        use(boards)
    assert list(boards) == [Board((5, 8))] * 2


def test_what_is_handed_out_is_a_copy():
    boards = BoardBatch(1)
    before = boards.observations()
    boards[-1].play(0)
    boards.step([4])
    assert not before.any()
    assert boards[0] == Board.from_moves([4])


def test_an_empty_batch():
    boards = BoardBatch(0)
    boards.reset(boards.step([]) != PENDING)
    assert (len(boards), boards.observations().shape) == (0, (0, 3, 3, 2))


@pytest.mark.parametrize("convert", [list, lambda moves: np.array(moves, object)])
def test_a_finished_game_ignores_any_entry(convert):
    boards = BoardBatch(2, 2, k=2)
    for moves in [[0, 0], [1, 1], [2, 2]]:
        boards.step(moves)
    boards.reset([False, True])
    assert [RESULTS[code] for code in boards.step(convert([None, 3]))] == ["A", "Pending"]
    with pytest.raises(TypeError, match=r"game 1: .* not None"):
        boards.step(convert([None, None]))


def test_the_pickle_of_version_1_and_damaged_ones():
    boards = pickle.loads(VERSION_1)
    expected = [Board.from_moves(moves, (1, 3), k=2, first="O") for moves in ([0], [2, 1])]
    assert list(boards) == expected
    good = boards.__getstate__()
    assert good == (2, 1, 3, 2, "O", b"\xff\0\0\0\1\xff", 2)
    for at, wrong in [(0, 0), (1, 10**9), (3, None), (4, "X"), (5, b"\0"), (5, b"\7\0\0"), (5, 3)]:
        with pytest.raises(ValueError, match="damaged BoardBatch pickle"):
            boards.__setstate__((*good[:at], wrong, *good[at + 1 :]))
    with pytest.raises(ValueError, match=r"version 3.*upgrade"):
        boards.__setstate__((3,))
    assert list(boards) == expected


@pytest.mark.parametrize("size", [3, 4, 9])
@pytest.mark.parametrize("duplicate", [BoardBatch.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_independent_and_a_board_can_be_put_in(size, duplicate):
    boards, board = BoardBatch(2, size, k=3), Board.from_moves([0, size, 1, size + 1], size, k=3)
    boards[-1] = board
    twin = duplicate(boards)
    assert twin.step([0, 2]).tolist() == [PENDING, batch.A]
    assert list(boards) == [Board(size, k=3), board]


@pytest.mark.parametrize("size", [3, 4])
@pytest.mark.parametrize("convert", [list, np.array])
def test_a_step_of_some_games_that_marks_illegal_moves(size, convert):
    boards, moves = BoardBatch(5, size), convert([4, 0, 99, 99, 1])
    boards.step([4] * 5)
    codes = boards.step(moves, where=[True, True, True, False, False], errors="mark")
    assert codes.tolist() == [ILLEGAL, PENDING, ILLEGAL, PENDING, PENDING]
    assert boards.turns().tolist() == [-1, 1, -1, -1, -1]
    boards.step(moves, where=[False] * 4 + [True])
    assert boards.turns().tolist() == [-1, 1, -1, -1, 1]


@pytest.mark.parametrize("size", [3, (2, 5)])
def test_random_moves_are_uniform_and_follow_the_seed(size):
    board, over = Board.from_moves([4], size), Board.from_moves(range(9), size, strict=False)
    boards = BoardBatch.from_boards([over] + [board] * 9000)
    moves = boards.random_moves(seed=1)
    counts = Counter(moves[1:].tolist())
    assert (moves[0], sorted(counts)) == (-1, board.legal_cells())
    assert all(abs(count - 9000 / len(counts)) < 170 for count in counts.values())
    assert (boards.random_moves(1) == moves).all()
    assert (boards.random_moves(2) != moves).any()
    assert (boards.random_moves() != boards.random_moves()).any()


@pytest.mark.parametrize(
    ("size", "k", "step"), [(3, 3, 1), ((3, 4), 3, 23), ((3, 4), 3, 5000), ((2, 8), 3, 9001)]
)
@pytest.mark.slow
def test_labels_are_the_solvers_with_and_without_a_tablebase(size, k, step):
    boards = BoardBatch.from_boards(batch.positions(size, k=k)[::step], k=k)
    solver, counts = Solver(), []
    values, lengths = boards.move_values(progress=counts.append), boards.moves_to_end()
    assert (values.dtype, sum(counts)) == (np.int8, len(boards))
    for board, row, length in zip(boards, values.tolist(), lengths, strict=True):
        known = solver.move_values(board)
        assert row == [known.get(divmod(cell, board.cols), -2) for cell in range(len(row))]
        assert length == solver.moves_to_end(board)


def test_labels_of_games_that_o_began():
    boards = BoardBatch.from_boards([Board.from_moves([12, 0], 5, k=3, first="O")])
    assert boards.moves_to_end().tolist() == [3]
    assert BoardBatch(0).move_values().shape == (0, 9)


@pytest.mark.parametrize("label", [BoardBatch.move_values, BoardBatch.moves_to_end])
@pytest.mark.slow
def test_long_labelling_stops(label):
    boards = BoardBatch.from_boards([hard_board()] * 4)
    with pytest.raises(TimeoutError):
        label(boards, timeout=0.05)
    with ctrl_c_soon():
        label(boards)
    with pytest.raises(TimeoutError):
        label(BoardBatch(200_000, 4), timeout=0.05)


@pytest.mark.parametrize("canonical", [False, True])
@pytest.mark.parametrize("size", [3, (2, 4)])
def test_positions_as_an_array(size, canonical):
    grids = batch.positions(size, k=3, canonical=canonical)
    assert grids.dtype == np.int8
    assert (grids == list(map(np.asarray, all_positions(size, k=3, canonical=canonical)))).all()


@pytest.mark.parametrize("shape", [(3, 3), (2, 5)])
def test_symmetries_are_the_rotations_and_reflections(shape):
    grid = np.arange(shape[0] * shape[1]).reshape(shape)
    images = [np.rot90(side, turns) for side in (grid, grid.T) for turns in range(4)]
    rows = batch.symmetries(shape).tolist()
    assert rows[0] == grid.ravel().tolist()
    assert sorted(rows) == sorted(i.ravel().tolist() for i in images if i.shape == shape)


def test_a_batch_that_o_begins_and_grids_in_other_marks():
    boards = BoardBatch(2, (3, 4), k=2, first="O")
    boards.step([0, 1])
    assert (boards.size, boards.k, boards[0]) == ((3, 4), 2, Board((3, 4), k=2, first="O").after(0))
    loaded = BoardBatch.from_boards([[["a", "b"], ["?", "?"]]], marks="ab?")
    assert loaded[0] == Board.from_moves([0, 1], 2)
    with pytest.raises(ValueError, match="these are Boards"):
        BoardBatch.from_boards([Board()], marks="ab?")
