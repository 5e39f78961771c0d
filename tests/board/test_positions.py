"""Positions as values: reachability, keys, symmetry and listing."""

import copy
import itertools
import pickle
import random
from collections import Counter

import numpy as np
import pytest

from interrupt import ctrl_c_soon
from reference import Referee, flat, random_referee
from tictactoe_rs import Board, InvalidPositionError, positions

SMALL = [Referee(), Referee(3, 3, 2), Referee(2, 5, 3), Referee(4, 2, 4), Referee(1, 9, 2)]
SMALL += [Referee(2, 2, 1), Referee(1, 1, 1)]


def random_board(seed, longest=8):
    rng = random.Random(seed)
    referee = random_referee(rng, longest)
    game = referee.random_game(rng)
    moves = game[: rng.randint(0, len(game) + 2)]
    return Board.from_moves(moves, **referee.shape, first=referee.first)


@pytest.mark.parametrize("referee", [*SMALL, Referee(first="O"), Referee(3, 4, 3)], ids=str)
@pytest.mark.slow
def test_exactly_the_reachable_fillings_load(referee):
    loaded = {}
    for filling in map("".join, itertools.product("XO.", repeat=len(referee.empty))):
        try:
            board = Board.from_position(filling, **referee.shape, first=referee.first)
        except InvalidPositionError:
            continue
        loaded[filling] = (board.result, board.turn)
    assert loaded == {p: (referee.result(p), referee.turn(p)) for p in referee.reachable()}


def test_the_other_first_is_suggested_only_where_it_helps():
    with pytest.raises(InvalidPositionError, match='pass first="O"'):
        Board.from_position("XXX/OO./O..")
    with pytest.raises(InvalidPositionError) as error:
        Board.from_position("OO./.../...")
    assert "first=" not in str(error.value)


@pytest.mark.parametrize("keep", [lambda b: b, copy.copy, lambda b: pickle.loads(pickle.dumps(b))])
def test_a_loaded_position_plays_on_and_undoes_no_further(keep):
    board = Board.from_position("XO./XO./...")
    assert board.moves == []
    assert board.play(2, 0) == "A"
    board = keep(board)
    assert board.undo() == (2, 0)
    with pytest.raises(IndexError):
        board.undo()
    assert board == Board.from_position("XO./XO./...")


@pytest.mark.slow
def test_repr():
    assert repr(Board()) == "Board()"
    assert repr(Board((4, 5), k=3, first="O")) == "Board((4, 5), k=3, first='O')"
    assert (repr(Board(5)), repr(Board(6, k=6))) == ("Board(5)", "Board(6, k=6)")
    assert repr(Board.from_moves([0, 1, 4, 8])) == "Board.from_position('XO./.X./..O')"
    for board in map(random_board, range(1000)):
        assert eval(repr(board)) == board


def test_a_board_keeps_its_own_settings():
    won = Board.from_moves("a1 b1 a2 b2 a3", 4, k=3, first="O")
    for options in [{}, {"size": 4, "k": 3, "first": "O"}]:
        loaded = Board.from_position(won, **options)
        assert (loaded, loaded.result, loaded.moves) == (won, "A", [])
    for options in [{"size": 3}, {"k": 4}, {"first": "X"}, {"marks": "XO."}]:
        with pytest.raises(ValueError, match=r"pass board\.grid"):
            Board.from_position(won, **options)


def test_as_an_array():
    board = Board.from_position("XO../...X")
    array = np.asarray(board)
    assert (array.dtype, array.tolist()) == (np.int8, [[1, -1, 0, 0], [0, 0, 0, 1]])
    array[0, 0] = 0
    assert board[0, 0] == "X"
    assert np.asarray(board, dtype=float).dtype == float
    with pytest.raises(ValueError, match="copy"):
        board.__array__(copy=False)


def key(array):
    return sum(int(sign) % 3 * 3**cell for cell, sign in enumerate(array.flat))


@pytest.mark.slow
def test_keys_are_base_three():
    assert Board.from_position("XO./.X./..O").key() == 13_210  # users store these
    for board in [random_board(seed, 12) for seed in range(200)]:
        assert board.key() == key(np.asarray(board))
    assert Board.from_moves([999_999, 0], 1000, k=1000).key() == 3**999_999 + 2


@pytest.mark.slow
def test_canonical_is_the_image_with_the_smallest_key():
    for board in [*positions(), *map(random_board, range(500))]:
        array = np.asarray(board)
        images = [np.rot90(side, turns) for side in (array, array.T) for turns in range(4)]
        smallest, cells = board.canonical()
        assert smallest.key() == min(key(i) for i in images if i.shape == array.shape)
        assert (smallest.k, smallest.first, smallest.moves) == (board.k, board.first, [])
        assert (smallest.result, smallest.turn) == (board.result, board.turn)
        assert sorted(cells) == list(range(array.size))
        assert "".join(flat(smallest)[cell] for cell in cells) == flat(board)
        assert smallest != board or cells == sorted(cells)


@pytest.mark.parametrize("referee", SMALL, ids=str)
@pytest.mark.slow
def test_positions_are_those_that_play_reaches(referee):
    boards = list(positions(**referee.shape))
    assert sorted(map(flat, boards)) == sorted(referee.reachable())
    folded = [board for board in boards if board.canonical()[0] == board]
    assert list(positions(**referee.shape, canonical=True)) == folded
    for board in boards:
        position = flat(board)
        assert (board.result, board.moves) == (referee.result(position), [])
        assert board.winning_line == referee.winning_line(position)
        for cell in referee.legal(position):
            assert board.copy().play(cell) == referee.result(referee.after(position, cell))


@pytest.mark.parametrize(
    ("canonical", "counts"),
    [
        (False, [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]),
        (True, [1, 3, 12, 38, 108, 174, 204, 153, 57, 15]),
    ],
)
def test_published_counts_by_number_of_marks(canonical, counts):
    layers = itertools.groupby(positions(canonical=canonical), lambda b: str(b).count("."))
    assert [len(list(layer)) for _, layer in layers] == counts


def test_published_counts_of_finished_positions():
    assert Counter(b.result for b in positions() if b.is_over) == {"A": 626, "B": 316, "Draw": 16}


def test_a_shape_past_the_limit_is_refused_at_once():
    with pytest.raises(ValueError, match="up to 16 cells; 1x17 has 17"):
        positions((1, 17))


def test_listing_can_be_interrupted_and_resumed():
    rest = positions(4)
    with ctrl_c_soon():
        all(rest)
    assert next(rest).rows == 4
