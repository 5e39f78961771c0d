"""Players that move at random, wherever they keep their generator."""

import os
import pickle
import random
from functools import cache

import pytest

from tictactoe_rs import Board, best_move, move_values
from tictactoe_rs.testing import PlayerError, assert_never_loses, assert_plays_perfectly, grade
from tictactoe_rs.testing._bots import sampling

WEAK_SPOT = Board.from_moves([4])


@cache
def values_of(position):
    return move_values(Board.from_position(position))


def right_moves(board):
    values = values_of(str(board))
    return [move for move in values if values[move] == max(values.values())]


def careless(draw):
    """It plays perfectly, but for a quarter of the time in one position."""
    return lambda board: (0, 1) if board == WEAK_SPOT and draw() < 0.25 else right_moves(board)[0]


class Holder:
    rng = random.Random()


def varying(board):
    return random.choice(right_moves(board))


@pytest.mark.parametrize(
    "draw", [lambda: Holder.rng.random(), lambda: os.urandom(1)[0] / 256], ids=["class", "system"]
)
@pytest.mark.slow
def test_a_slip_in_one_position_is_caught(draw):
    caught = 0
    for _ in range(40):
        try:
            assert_never_loses(careless(draw), side="O")
        except PlayerError as error:
            caught += error.moves[:2] == [(1, 1), (0, 1)] and "state" not in str(error)
    assert caught >= 39


@pytest.fixture
def steady_clock(monkeypatch):
    """Time passes only where a test says so."""
    now = [0.0]
    monkeypatch.setattr(sampling, "monotonic", lambda: now[0])
    return now


@pytest.mark.slow
def test_a_grade_finds_it_too_and_says_that_it_is_a_sample(steady_clock):
    result = pickle.loads(pickle.dumps(grade(careless(random.Random(0).random), side="O")))
    assert [blunder.board for blunder in result.blunders] == [WEAK_SPOT]
    for report in [str(result), repr(result), result._repr_html_()]:
        assert "This is a sample" in report
    assert "sample" not in str(grade(best_move, 2))


@pytest.mark.parametrize("assertion", [assert_never_loses, assert_plays_perfectly])
def test_a_pass_says_whether_it_is_a_sample(assertion, capsys):
    assertion(best_move, (2, 3), side="X")
    assert capsys.readouterr().out == ""
    assertion(varying, (2, 3), side="X")
    words = "This is a sample, and no proof: the answers of varying varied.\n"
    assert capsys.readouterr().out == words


def test_a_slow_minimax_takes_little_longer_than_one_round(steady_clock):
    def minimax(board):
        steady_clock[0] += 5 / 8 ** len(board.moves)
        return best_move(board)

    assert_never_loses(minimax, repeats=1)
    once, steady_clock[0] = steady_clock[0], 0.0
    assert_never_loses(minimax)
    assert once < steady_clock[0] <= 1.25 * once


@pytest.mark.slow
def test_pytest_shows_that_a_pass_is_a_sample(pytester):
    pytester.makepyfile("""
        from tictactoe_rs.testing import assert_never_loses

        def test_any():
            assert_never_loses("random", (1, 4), k=4)
    """)
    result = pytester.runpytest_subprocess()
    result.stdout.fnmatch_lines(["*::test_any: This is a sample, and no proof*", "*1 passed*"])
