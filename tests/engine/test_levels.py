"""The engine's numbered levels."""

import pickle

import pytest

from tictactoe_rs import Board, Engine
from tictactoe_rs.testing import grade, play_match

LEVELS = range(1, 11)


def coach(nodes=5000, seed=0):
    return Engine(time=None, nodes=nodes, seed=seed)


def finished(board, player):
    board = board.copy()
    while not board.is_over:
        board.play(player(board))
    return board


@pytest.mark.slow
@pytest.mark.parametrize(("level", "lower"), [(4, 1), (7, 4), (10, 7)])
def test_a_level_beats_one_well_below_it(level, lower):
    assert play_match(level, lower, 15, k=5, games=60, seed=0).interval[0] > 0.5


def test_the_top_level_is_perfect_on_a_small_board_and_the_one_below_is_not():
    assert not grade(Engine(10, seed=0)).blunders
    assert grade(Engine(9, seed=0), repeats=3).blunders


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.slow
def test_a_level_takes_a_win_stays_near_the_play_and_follows_its_seed(level):
    won = Board.from_moves("a1 a3 b1 b3 c1 c3 d1 d3", 15, k=5)
    assert {Engine(level, seed=seed)(won) for seed in range(20)} == {(14, 4)}
    games = [finished(Board(15, k=5), Engine(level, time=0, seed=seed)).moves for seed in (0, 0, 1)]
    assert games[0] == games[1] != games[2]
    for at, (row, col) in enumerate(games[0][1:40], 1):
        assert min(max(abs(row - r), abs(col - c)) for r, c in games[0][:at]) <= 4


@pytest.mark.slow
@pytest.mark.parametrize("level", [1, 5, 10])
def test_games_vary_beyond_mirror_images(level):
    assert play_match(level, coach(100), 15, k=5, games=20, seed=0).distinct > 15


def test_an_engine_shows_its_settings_and_keeps_them_in_a_pickle():
    engine = pickle.loads(pickle.dumps(Engine(7, time=None, nodes=9)))
    assert (engine.level, engine.time, engine.nodes) == (7, None, 9)
    assert (repr(engine), Engine().level, Engine().time) == (
        "Engine(7, time=None, nodes=9)",
        "best",
        1,
    )
    with pytest.raises(AttributeError):
        engine.level = 3


@pytest.mark.parametrize("level", [0, 11, True, 1.0, "7", None])
def test_what_is_no_level(level):
    with pytest.raises(ValueError, match="or 1 to 10"):
        Engine(level)
