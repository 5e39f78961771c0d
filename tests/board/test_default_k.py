"""Past a shorter side of 5, nothing that makes a board guesses at `k`."""

import gymnasium
import numpy as np
import pytest

from tictactoe_rs import Board, batch, best_move, positions, testing, tictactoe
from tictactoe_rs.envs import aec

ID = "tictactoe_rs/TicTacToe-v0"
GRIDS = np.zeros((1, 6, 7), int)

CALLS = {
    "Board": Board,
    "from_moves": lambda size: Board.from_moves([], size),
    "from_position": lambda size: Board.from_position(GRIDS[0]),
    "tictactoe": lambda size: tictactoe([], size),
    "positions": positions,
    "judge": lambda size: batch.judge([[]], size),
    "judge_positions": lambda size: batch.judge_positions(GRIDS),
    "random_games": lambda size: batch.random_games(1, size),
    "BoardBatch": lambda size: batch.BoardBatch(1, size),
    "from_boards": lambda size: batch.BoardBatch.from_boards(GRIDS),
    "make": lambda size: gymnasium.make(ID, size=size),
    "make_vec": lambda size: gymnasium.make_vec(ID, size=size),
    "aec": aec.env,
    "all_games": testing.all_games,
    "assert_judges": lambda size: testing.assert_judges(tictactoe, size),
    "assert_never_loses": lambda size: testing.assert_never_loses(best_move, size),
    "grade": lambda size: testing.grade(best_move, size),
    "play_match": lambda size: testing.play_match(1, 2, size),
    "boards": testing.boards,
}


@pytest.mark.parametrize("name", CALLS)
def test_the_refusal_offers_both(name):
    with pytest.raises(ValueError, match=r"on 6x7, .*k=5 for gomoku, or k=6 for a whole row"):
        CALLS[name]((6, 7))


def test_up_to_five_it_is_the_shorter_side():
    assert (Board((4, 30)).k, Board((7, 5)).k, Board(5).k) == (4, 5, 5)


def test_symmetries_need_none():
    assert batch.symmetries(15).shape == (8, 225)
