import pickle
import re

import numpy as np
import pytest

from tictactoe_rs import Board, IllegalMoveError, InvalidPositionError, batch, tictactoe


@pytest.mark.parametrize("size", [3, (3, 4)])
@pytest.mark.parametrize(
    "move", [[0, 4], [3, 0], [-1, 0], (0, -1), [2**70, 0], (0, 2**64), 12, -1, 2**32, -(2**70)]
)
def test_moves_off_the_board(move, size):
    with pytest.raises(IllegalMoveError, match=r"moves\[1\]: cell .* is off the 3x. board") as e:
        tictactoe([4, move], size)
    assert (e.value.reason, e.value.index) == ("off_board", 1)
    assert e.value.move is move
    assert not Board(size).is_legal(move)


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ([4, 0, 1, [1, 1]], "moves[3]: cell (1, 1) is already taken by X"),
        ([4, 0, 0], "moves[2]: cell (0, 0) is already taken by O"),
        ([[0, 3]], "moves[0]: cell (0, 3) is off the 3x3 board"),
        ([2**70], "moves[0]: cell 1180591620717411303424 is off the 3x3 board"),
        (
            [0, 3, 1, 4, 2, 5],
            "moves[5]: cell (1, 2) comes after the game is over (A won); "
            "pass strict=False to ignore moves after the end",
        ),
    ],
)
@pytest.mark.parametrize("judge", [tictactoe, Board.from_moves])
def test_messages_say_which_move_where_and_why(judge, moves, message):
    with pytest.raises(IllegalMoveError) as error:
        judge(moves)
    assert str(error.value) == message


def test_a_number_too_long_to_print_is_off_the_board():
    with pytest.raises(IllegalMoveError, match="off the"):
        tictactoe([10**5000])


@pytest.mark.parametrize("move", [0, 5, 99])
def test_game_over_goes_before_the_other_reasons(move):
    with pytest.raises(IllegalMoveError) as error:
        Board.from_moves([0, 3, 1, 4, 2]).play(move)
    assert (error.value.reason, error.value.index) == ("game_over", 5)


def test_a_refused_move_changes_nothing():
    board = Board.from_moves([(0, 0)])
    with pytest.raises(IllegalMoveError) as error:
        board.play(0, 0)
    assert (error.value.reason, error.value.move, error.value.index) == ("occupied", (0, 0), 1)
    assert (board.turn, board.moves, board) == ("O", [(0, 0)], Board.from_moves([0]))


def test_errors_survive_pickling():
    with pytest.raises(ValueError, match="taken") as error:
        tictactoe([4, [1, 1]])
    twin = pickle.loads(pickle.dumps(error.value))
    assert (type(twin), twin.args) == (IllegalMoveError, error.value.args)
    assert (twin.reason, twin.move, twin.index) == ("occupied", [1, 1], 1)


@pytest.mark.parametrize(
    "move",
    [
        *[True, np.True_, 1.5, 1.0, np.float64(1), None, b"\0\1", np.array(1.0)],
        *[(), [1], (0, 1, 2), (0, True), [0, 1.0], ("0", "1"), [[0, 1], [1, 1]], np.array([4])],
        *[{0, 1}, {0: 0, 1: 1}, np.array([0.0, 1.0]), np.array([True, False])],
    ],
    ids=repr,
)
def test_what_is_no_move_is_a_type_error(move):
    with pytest.raises(TypeError, match=rf"moves\[1\]: .* not {re.escape(repr(move))}"):
        tictactoe([8, move])
    board = Board()
    for method in (board.play, board.is_legal):
        with pytest.raises(TypeError, match=re.escape(repr(move))):
            method(move)
    assert board == Board()


@pytest.mark.parametrize("pair", [(1, None), (True, 0), ((0, 0), 1)])
def test_row_and_col_must_be_integers(pair):
    with pytest.raises(TypeError, match=re.escape(repr(pair))):
        Board().play(*pair)


def test_a_masked_move_is_not_uncovered():
    with pytest.raises(TypeError, match=r"moves\[1\].*masked"):
        tictactoe(np.ma.array([0, 1], mask=[False, True]))


@pytest.mark.parametrize("moves", [{0, 1}, {0: 1}, {0: 1}.keys(), None, 4, np.array(4)])
def test_moves_must_be_ordered(moves):
    with pytest.raises(TypeError, match="moves must be an ordered iterable"):
        tictactoe(moves)


def test_an_error_of_the_iterable_comes_through():
    with pytest.raises(ZeroDivisionError):
        tictactoe(1 // n for n in (1, 0))


@pytest.mark.parametrize(
    "options",
    [
        *({"size": size} for size in (0, -1, 1001, 10**30, (3, 0), (10**9, 10**9), (3, 3, 3))),
        *({"size": size} for size in (3.0, "3", True, None)),
        *({"k": k} for k in (0, 4, -1, 2**16 + 3, 3.0, True)),
        *({"first": first} for first in ("A", "x", None)),
    ],
    ids=str,
)
def test_bad_options_are_refused_by_name(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} must be"):
        Board(**options)


def test_first_guesses_are_shown_the_way():
    with pytest.raises(TypeError, match=r"positional.*Board\(\(4, 3\)\).*Board\(4, k=3\)"):
        Board(4, 3)
    for position in ["XO.......", ["XO.", "...", "..."]]:
        with pytest.raises(ValueError, match=r"use Board\.from_position"):
            Board(position)


def test_undo_without_a_move_leaves_the_board_usable():
    board = Board()
    with pytest.raises(IndexError, match="no move"):
        board.undo()
    assert (board.play(4), board.turn) == ("Pending", "O")


@pytest.mark.parametrize("key", [(3, 0), (0, 3), (-1, 0), (0, 2**70)])
def test_indexing_off_the_board(key):
    with pytest.raises(IndexError, match="off the 3x3 board"):
        Board()[key]


@pytest.mark.parametrize("use", [lambda b: b[1], lambda b: b[0, :], list, lambda b: "X" in b])
def test_a_board_is_no_sequence(use):
    with pytest.raises(TypeError):
        use(Board())


class BoolTensor:
    """What `torch.tensor(True)` shows of itself."""

    dtype = type("dtype", (), {"__repr__": lambda self: "torch.bool"})()

    def __index__(self):
        return 1


def test_a_boolean_tensor_is_a_bool():
    for move in [BoolTensor(), (0, BoolTensor())]:
        with pytest.raises(TypeError, match="a move is"):
            Board().play(move)
    with pytest.raises(TypeError, match="n must be an integer"):
        batch.random_games(BoolTensor())


def test_anyone_may_make_the_errors():
    error = IllegalMoveError("x")
    assert (error.reason, error.move, error.index, error.game) == (None,) * 4
    assert InvalidPositionError("x").game is None


@pytest.mark.parametrize("moves", [[4, 0, -1, -1], np.array([[1, 1], [0, 0], [-1, -1]])])
def test_the_advice_on_padding_works(moves):
    with pytest.raises(IllegalMoveError, match=r"off the 3x3 board.*padding") as error:
        tictactoe(moves)
    assert Board.from_moves(eval(str(error.value).split("first: ")[1])) == Board.from_moves([4, 0])


def test_bytes_that_spell_names_are_not_played_as_cells():
    for moves in [b"h8i9g7", bytearray(b"1. H8, I9")]:
        with pytest.raises(TypeError, match=r"moves\.decode\(\) for names"):
            Board.from_moves(moves, 15, k=5)
    for cells in [[112, 113, 97], [48, 49, 50], [104, 56, 200], []]:
        assert Board.from_moves(bytes(cells), 15, k=5) == Board.from_moves(cells, 15, k=5)


@pytest.mark.parametrize(
    "position",
    [
        Board().grid,
        [[1, 0, 0]] * 3,
        ["XO.", "...", "..."],
        "XO./.X./...",
        [*"X        "],
        [None] * 9,
    ],
    ids=str,
)
def test_a_position_for_moves_points_to_the_call_that_was_meant(position):
    with pytest.raises(
        (TypeError, ValueError), match=r"use Board\.from_position\(position\)\.result$"
    ):
        tictactoe(position)


def test_a_board_for_moves_does_too():
    with pytest.raises(TypeError, match=r"board\.result"):
        tictactoe(Board())
