import copy
import gc
import inspect
import random
import sys

import pytest

import child
from reference import Referee, flat, random_referee
from tictactoe_rs import Board, IllegalMoveError, tictactoe


def assert_agrees(board, referee, position, cells):
    result, legal = referee.result(position), referee.legal(position)
    assert flat(board) == position
    assert (board.result, board.is_over) == (result, result != "Pending")
    assert board.winner == {"A": referee.first, "B": referee.second}.get(result)
    assert board.winning_line == referee.winning_line(position)
    assert board.turn == referee.turn(position)
    assert board.moves == [divmod(cell, referee.cols) for cell in cells]
    assert (board.last_move, board.size) == ((board.moves or [None])[-1], referee[:2])
    assert board.legal_cells() == legal
    assert board.legal_moves() == [divmod(cell, referee.cols) for cell in legal]
    assert [cell for cell in range(-1, len(position) + 1) if board.is_legal(cell)] == legal
    rows, cols = range(referee.rows), range(referee.cols)
    assert [(r, c) for r in rows for c in cols if board.is_legal(r, c)] == board.legal_moves()
    assert board.grid == [[board[row, col] for col in cols] for row in rows]
    assert "".join(mark or "." for row in board.grid for mark in row) == position


def test_every_3x3_position_agrees_with_the_referee():
    for position, cells in Referee().reachable().items():
        assert_agrees(Board.from_moves(cells), Referee(), position, cells)


@pytest.mark.parametrize("seed", range(200))
def test_random_play_and_undo_agree_with_the_referee(seed):
    rng = random.Random(seed)
    referee = random_referee(rng)
    board = Board(**referee.shape, first=referee.first)
    assert (board.rows, board.cols, board.k, board.first) == referee
    assert list(board.lines()) == referee.lines()
    past, cells = [referee.empty], []
    for _ in range(100):
        legal = referee.legal(past[-1])
        if cells and (not legal or rng.random() < 0.2):
            past.pop()
            assert board.undo() == divmod(cells.pop(), referee.cols)
        else:
            cells.append(rng.choice(legal))
            past.append(referee.after(past[-1], cells[-1]))
            pair = divmod(cells[-1], referee.cols)
            assert board.play(*rng.choice([cells[-1:], [pair], pair])) == referee.result(past[-1])
        assert_agrees(board, referee, past[-1], cells)


def test_after_leaves_the_board_as_it_is():
    board = Board.from_moves([4])
    for after in [board.after(1), board.after((0, 1)), board.after(0, 1)]:
        assert (after.moves, board.moves) == ([(1, 1), (0, 1)], [(1, 1)])
    with pytest.raises(IllegalMoveError, match=r"moves\[1\]: cell \(1, 1\) is already taken"):
        board.after(1, 1)
    assert board.is_legal(move=0)


def test_the_type_aliases_cost_no_import_until_they_are_used():
    printed = child.run("""
        import sys
        known = set(sys.modules)
        import tictactoe_rs
        print("typing" in set(sys.modules) - known, hasattr(tictactoe_rs, "Moves"))
        from tictactoe_rs import Mark, Move, Player, Result
        print(Player.__args__ == (tictactoe_rs.Board, Move), *Mark.__args__, len(Result.__args__))
    """)
    assert printed == "False False\nTrue X O 4"


def test_lines_are_lazy():
    assert next(Board(1000, k=500).lines()) == tuple((0, col) for col in range(500))


def test_str_is_the_rows():
    assert str(Board.from_moves([0, 1, 4, 8])) == "XO.\n.X.\n..O"


def test_equality_ignores_history_and_nothing_else():
    assert Board.from_moves([0, 1, 2]) == Board.from_moves([2, 1, 0])
    others = [Board(k=2), Board(first="O"), Board((1, 9), k=3), Board.from_moves([0]), "..."]
    assert all(Board() != other for other in others)
    with pytest.raises(TypeError, match="unhashable"):
        hash(Board())


@pytest.mark.parametrize("duplicate", [Board.copy, copy.copy, copy.deepcopy])
@pytest.mark.parametrize("size", [3, 9])
def test_a_copy_keeps_the_history_and_is_independent(duplicate, size):
    board = Board.from_moves([0, 1], size, k=3)
    twin = duplicate(board)
    assert (twin, twin.moves) == (board, board.moves)
    twin.undo()
    board.play(2)
    assert (twin.moves, board.moves) == ([(0, 0)], [(0, 0), (0, 1), (0, 2)])


def test_python_code_may_use_a_board_in_the_middle_of_a_call():
    board, undone = Board(50, k=50), []

    class Plays:
        def __index__(self):
            board.play(0)
            return 1

    def play_and_undo(phase, info):
        board.play(2)
        undone.append(board.undo())

    board.play(Plays())
    gc.callbacks.append(play_and_undo)
    try:
        kept = [board.legal_moves() for _ in range(5)]  # enough tuples to start a collection
        assert len(kept[-1]) == 2498
    finally:
        gc.callbacks.remove(play_and_undo)
    assert board.moves == [(0, 0), (0, 1)]
    # From Python 3.12 on, no collection starts in the middle of a call.
    assert set(undone) == {(0, 2)} or sys.version_info >= (3, 12)


def test_help_shows_signatures_and_docstrings():
    assert str(inspect.signature(tictactoe)) == "(moves, size=3, *, k=None, strict=True)"
    assert str(inspect.signature(Board)) == "(size=3, *, k=None, first='X')"
    assert str(inspect.signature(Board().play)) == "(*move)"
    assert all(getattr(Board, name).__doc__ for name in dir(Board) if not name.startswith("_"))
