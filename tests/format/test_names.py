"""Cells by name."""

import pickle

import pytest

from tictactoe_rs import Board, IllegalMoveError, batch, tictactoe
from tictactoe_rs.testing import grade

GAME = [(7, 7), (6, 8), (8, 6)]


@pytest.mark.parametrize("size", [1, 3, 15, (2, 26), (120, 4)])
def test_every_name_leads_back_to_its_cell(size):
    board = Board(size, k=1)
    for row, col in board.legal_moves():
        name = board.cell_name((row, col))
        assert name == f"{'abcdefghijklmnopqrstuvwxyz'[col]}{board.rows - row}"
        assert name == board.cell_name(row, col) == board.cell_name(name.upper())
        after = board.after(name)
        assert (after.last_move, after[name], board.is_legal(name)) == ((row, col), "X", True)


@pytest.mark.parametrize(
    "moves",
    [
        "h8 i9 g7",
        "h8i9g7",
        "H8, I9, G7",
        "1. h8 i9 2. g7",
        "1.h8 1...i9; 2.g7",
        "\ufeffh8\r\n\r\ni9\tg7\n",
        ["h8", " I9 ", "g7"],
        ["h8", (6, 8), 126],
    ],
)
def test_a_game_as_people_write_it(moves):
    assert Board.from_moves(moves, 15, k=5).moves == GAME


def test_names_go_wherever_moves_do():
    assert (tictactoe("a1 b1 a2 b2 a3"), tictactoe("")) == ("A", "Pending")
    assert batch.judge(["a1 b1 a2 b2 a3", ["b2"]]).tolist() == [batch.A, batch.PENDING]
    assert grade(lambda board: board.cell_name(board.legal_cells()[0])).accuracy > 0.5


@pytest.mark.parametrize(
    "bad", ["p1", "a16", "a0", "h", "88", "8h", "é1", "a" + "9" * 30, "\ud800"]
)
def test_a_bad_name_shows_the_range_and_its_place(bad):
    board = Board(15, k=5)
    for moves in [f"h8 {bad} i9", ["h8", bad]]:
        with pytest.raises(IllegalMoveError, match=r"moves\[1\]: .* a1 to o15") as error:
            Board.from_moves(moves, 15, k=5)
        assert (pickle.loads(pickle.dumps(error.value)).reason, error.value.index) == (
            "off_board",
            1,
        )
    for use in [board.play, board.cell_name, board.__getitem__]:
        with pytest.raises(IllegalMoveError, match="a1 to o15"):
            use(bad)
    assert not board.is_legal(bad)
    assert board == Board(15, k=5)


def test_a_taken_cell_is_called_as_it_was_given():
    with pytest.raises(IllegalMoveError, match=r"moves\[1\]: cell b2 is already taken by X"):
        tictactoe("b2 B2")


def test_past_26_columns_there_are_no_names():
    board = Board((2, 27))
    for use in [
        lambda: board.play("a1"),
        lambda: board.cell_name(0),
        lambda: board.to_svg(coordinates=True),
    ]:
        with pytest.raises(ValueError, match="up to 26 columns"):
            use()


def test_a_picture_with_names():
    svg = Board((2, 3)).after("c1").to_svg(coordinates=True)
    labels = [part.rpartition(">")[2] for part in svg.split("</text>")[:-1]]
    assert (labels, "X: c1." in svg) == (["a", "b", "c", "2", "1"], True)
