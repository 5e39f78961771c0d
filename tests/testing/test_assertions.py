import itertools
import pickle
import random
import sys
from collections import Counter

import pytest
from hypothesis import find, given
from hypothesis.vendor.pretty import pretty

from reference import Referee
from tictactoe_rs import Board, best_move, move_values, tictactoe
from tictactoe_rs.testing import (
    PlayerError,
    all_games,
    assert_never_loses,
    assert_plays_perfectly,
    boards,
    games,
)

ASSERTIONS = [assert_never_loses, assert_plays_perfectly]


def rule_of_thumb(board):
    """Win if it can, else block, else take centre, corner, edge."""
    for mark in sorted("XO", key=board.turn.__ne__):
        for line in board.lines():
            if Counter(board[cell] for cell in line) == {mark: 2, None: 1}:
                return next(cell for cell in line if board[cell] is None)
    return next(cell for cell in (4, 0, 2, 6, 8, 1, 3, 5, 7) if board.is_legal(cell))


def first_free(board):
    return board.legal_cells()[0]


def failure(assertion, *args, **options):
    with pytest.raises(PlayerError) as error:
        assertion(*args, **options)
    return error.value


@pytest.mark.parametrize("assertion", ASSERTIONS)
@pytest.mark.parametrize(
    "options",
    [{}, {"size": (3, 4), "k": 3, "side": "X"}, {"size": (2, 5), "k": 3}, {"size": 1, "side": "X"}],
)
def test_best_move_passes(assertion, options):
    assert assertion(best_move, **options) is None


def test_the_rule_of_thumb_loses_as_o_with_a_full_report():
    assert_never_loses(rule_of_thumb, side="X")
    error = failure(assert_never_loses, rule_of_thumb)
    assert error.moves == [(0, 0), (1, 1), (2, 1), (0, 2), (2, 0), (2, 2), (1, 0)]
    assert str(error) == (
        f"the player loses as O in 7 moves: {error.moves}\n\n"
        "The blunder is moves[3], with O to move:\n\n"
        "    X..\n    .O.\n    .X.\n\n"
        "It played (0, 2), which turns a draw into a loss.\n"
        "Right moves: (1, 0), (1, 2), (2, 0), (2, 2)\n"
        "To reproduce: Board.from_position('X../.O./.X.')"
    )
    assert pickle.loads(pickle.dumps(error)).moves == error.moves


@pytest.mark.parametrize(
    ("side", "length", "result"), [(None, 5, "A"), ("O", 5, "A"), ("X", 6, "B")]
)
def test_the_lost_game_is_the_shortest_of_either_side(side, length, result):
    moves = failure(assert_never_loses, first_free, side=side).moves
    assert (len(moves), tictactoe(moves)) == (length, result)


def test_the_way_to_a_blunder_ends_with_it():
    assert failure(assert_plays_perfectly, first_free).moves == [(0, 0), (0, 1)]


def test_giving_up_a_win_is_a_blunder_but_no_loss():
    def content_with_a_draw(board):
        values = move_values(board)
        return min((move for move in values if values[move] >= 0), key=values.get)

    assert_never_loses(content_with_a_draw)
    assert "a win into a draw" in str(failure(assert_plays_perfectly, content_with_a_draw))


def test_a_player_that_reads_the_history_is_caught():
    def slips_in_one_order(board):
        return (0, 2) if board.moves == [(2, 2), (1, 1), (0, 0)] else best_move(board)

    assert failure(assert_never_loses, slips_in_one_order).moves[:3] == [(2, 2), (1, 1), (0, 0)]


def test_past_nine_cells_each_position_is_tried_once():
    asked = Counter()

    def counting(board):
        asked[board.key()] += 1
        return best_move(board)

    assert_never_loses(counting, (2, 5), k=3, repeats=1)
    assert set(asked.values()) == {1}


def test_a_side_that_is_lost_by_force_is_named():
    error = failure(assert_never_loses, best_move, 4, k=3)
    assert "O is lost by force" in str(error)
    assert 'side="X"' in str(error)
    assert tictactoe(error.moves, 4, k=3) == "A"
    assert_plays_perfectly(best_move, (3, 4), k=3, side="O")


@pytest.mark.parametrize("assertion", ASSERTIONS)
@pytest.mark.parametrize(("move", "cause"), [(4, "taken"), (9, "off the"), (None, "returned None")])
def test_an_illegal_move_is_a_failure(assertion, move, cause):
    error = failure(assertion, lambda board: move, side="X")
    assert "illegal move as X" in str(error)
    assert cause in str(error)
    assert tictactoe(error.moves) == "Pending"


def test_the_player_gets_a_copy_and_its_errors_come_through():
    def scribbles(board):
        board.play(move := best_move(board))
        return move

    assert_never_loses(scribbles)
    with pytest.raises(TypeError, match="len"):
        assert_never_loses(len)


@pytest.mark.parametrize("assertion", ASSERTIONS)
def test_bad_options(assertion):
    with pytest.raises(ValueError, match="side must be"):
        assertion(best_move, side="A")
    with pytest.raises(ValueError, match="up to 128 cells"):
        assertion(first_free, 12, k=5)


@pytest.mark.slow
def test_pytest_shows_none_of_our_frames(pytester):
    pytester.makepyfile(
        "from tictactoe_rs.testing import assert_never_loses\n"
        "def test_bot(): assert_never_loses(lambda board: board.legal_cells()[0])"
    )
    output = pytester.runpytest_subprocess().stdout.str()
    assert "Right moves" in output
    assert "_assertions.py" not in output


@pytest.mark.parametrize("referee", [Referee(), Referee(2, 3, 2), Referee(1, 1, 1)], ids=str)
@pytest.mark.slow
def test_all_games(referee):
    expected = (
        ([divmod(cell, referee.cols) for cell in cells], referee.result(position))
        for cells, position in referee.prefixes()
        if not referee.legal(position)
    )
    assert all(a == b for a, b in itertools.zip_longest(all_games(**referee.shape), expected))


def test_all_games_can_include_the_unfinished():
    referee = Referee(2, 3, 2)
    expected = [
        ([divmod(c, 3) for c in cells], referee.result(p)) for cells, p in referee.prefixes()
    ]
    assert list(all_games(**referee.shape, unfinished=True)) == expected


@pytest.mark.parametrize("assertion", ASSERTIONS)
def test_repeats_catch_a_rare_blunder(assertion):
    def slips_at_times(board):
        return (0, 1) if board.moves == [(1, 1)] and rng.random() < 0.2 else best_move(board)

    rng = random.Random(0)
    assertion(slips_at_times, repeats=1)
    assert failure(assertion, slips_at_times, repeats=50).moves[:2] == [(1, 1), (0, 1)]
    with pytest.raises(ValueError, match="repeats must be 1 or more"):
        assertion(best_move, repeats=0)


@pytest.mark.skipif(sys.version_info < (3, 11), reason="exceptions have no notes")
@pytest.mark.slow
def test_the_failure_of_a_player_that_raises_or_hangs_shows_the_position(pytester):
    pytester.makepyfile("""
        import time, pytest
        from tictactoe_rs.testing import assert_never_loses

        def test_raises():
            assert_never_loses(lambda board: {}[board.key()], side="O")

        @pytest.mark.timeout(0.2)
        def test_hangs():
            assert_never_loses(lambda board: time.sleep(9), side="O")
    """)
    result = pytester.runpytest_subprocess()
    note = "*To reproduce: Board.from_position('X../.../...')"
    result.stdout.fnmatch_lines(["*KeyError*", note, "*Timeout*", note])


@pytest.mark.slow
def test_a_failing_example_prints_with_its_history(pytester):
    pytester.makepyfile("""
        from hypothesis import given
        from tictactoe_rs.testing import boards

        @given(boards())
        def test_history(board):
            assert len(board.moves) < 2
    """)
    assert (
        "board=Board.from_moves([(0, 0), (0, 1)])" in pytester.runpytest_subprocess().stdout.str()
    )


@pytest.mark.parametrize("start", [Board(), Board((2, 4), first="O"), Board.from_position("X...")])
def test_what_hypothesis_prints_rebuilds_the_game(start):
    for board in [start, start.after(1), start.after(2).after(1)]:
        twin = eval(pretty(board))
        assert (twin, twin.moves) == (board, board.moves)


@given(boards(64, k=64, finished=True))
@pytest.mark.slow
def test_large_finished_boards_pass_the_health_checks(board):
    assert board.is_over


def test_all_games_checks_at_once_and_goes_deep():
    with pytest.raises(ValueError, match="size must be"):
        all_games(0)
    assert len(next(all_games(40, k=40))[0]) > 1000


@given(games((3, 5), k=3, finished=True), boards(finished=False), boards(1, finished=False))
def test_strategies_respect_finished(moves, board, single):
    assert tictactoe(moves, (3, 5), k=3) != "Pending"
    assert not board.is_over
    assert Board.from_moves(board.moves) == board
    assert single == Board(1)


def test_strategies_shrink_toward_short_games():
    assert find(games(), lambda moves: True) == []
    assert len(find(games(), lambda moves: len(moves) >= 3)) == 3
    assert find(boards(), lambda board: board.winner == "O").result == "B"
