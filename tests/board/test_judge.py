import itertools
import random
from collections import Counter, deque

import numpy as np
import pandas as pd
import pytest

from reference import Referee, random_referee
from tictactoe_rs import Board, IllegalMoveError, tictactoe

WON = [[0, 0], [2, 0], [1, 1], [2, 1], [2, 2]]


@pytest.mark.slow
def test_every_game_and_prefix_agrees_with_the_referee_and_the_published_counts():
    referee, results = Referee(), Counter()
    for cells, position in referee.prefixes():
        expected = referee.result(position)
        assert tictactoe([[cell // 3, cell % 3] for cell in cells]) == expected
        assert tictactoe(cells) == Board.from_moves(cells).result == expected
        results[expected] += 1
    assert results == {"A": 131_184, "B": 77_904, "Draw": 46_080, "Pending": 294_778}


@pytest.mark.parametrize("seed", range(100))
def test_other_shapes_agree_with_the_referee(seed):
    rng = random.Random(seed)
    referee = random_referee(rng)
    game = referee.random_game(rng)
    for length in range(len(game) + 1):
        assert tictactoe(game[:length], **referee.shape) == referee.judge(game[:length])


@pytest.mark.parametrize(
    ("moves", "size", "k"),
    [
        pytest.param([0, 1, 2, 3, 6, 5, 8, 7, 4], 3, 3, id="on the last free cell"),
        pytest.param([[2, 4], [0, 0], [3, 3], [0, 1], [4, 2]], 5, 3, id="diagonal at the edge"),
        pytest.param([[0, 1], [0, 0], [1, 2], [1, 0], [2, 3]], (3, 4), 3, id="oblong"),
        pytest.param([0, 6, 1, 7, 2, 8, 4, 10, 5, 11, 3], (2, 6), 5, id="longer than k"),
        pytest.param([0], 1, None, id="one cell"),
    ],
)
def test_wins_that_are_easy_to_miss(moves, size, k):
    assert tictactoe(moves, size, k=k) == "A"


def test_the_longest_line_wins():
    moves = [(row, col) for col in range(1000) for row in (999, 0)]
    assert tictactoe(moves[:-2], 1000, k=1000) == "Pending"
    assert tictactoe(moves[:-1], 1000, k=1000) == "A"


class Four:
    def __index__(self):
        return 4


@pytest.mark.parametrize(
    "moves",
    [
        tuple(map(tuple, WON)),
        deque(map(deque, WON)),
        [0, (2, 0), Four(), range(2, 0, -1), np.int8(8)],
        list(np.array(WON)),
        [pd.Series(move, index=["row", "col"]) for move in WON],
        np.array(WON, np.uint64),
        np.array([0, 6, 4, 7, 8]),
        np.repeat(WON, 2, axis=0)[::2],
        np.asfortranarray(WON),
        np.array(WON, ">i4"),
        pd.DataFrame(WON),
        pd.Series([0, 6, 4, 7, 8], index=[4, 3, 2, 1, 0]),
    ],
)
def test_any_ordered_iterable_of_moves_is_read(moves):
    assert tictactoe(moves) == "A"
    assert Board.from_moves(moves).moves == list(map(tuple, WON))


def test_without_strict_reading_stops_at_the_end():
    moves = iter([0, 3, 1, 4, 2, "not read"])
    assert tictactoe(moves, strict=False) == "A"
    assert list(moves) == ["not read"]
    with pytest.raises(IllegalMoveError, match="taken"):
        tictactoe([0, 0], strict=False)


@pytest.mark.parametrize("moves", [itertools.count(), np.broadcast_to(0, 10**12)])
def test_endless_moves_end_in_an_error(moves):
    with pytest.raises(IllegalMoveError):
        tictactoe(moves)
