"""Draws past 64 cells: by pairs on any board, and by the solver on up to 128."""

import random

import pytest

from tictactoe_rs import Board, Engine, best_move, move_values, moves_to_end, prove, solve

PAIRED = [(100, 9), (20, 9), ((13, 57), 12), (100, 100), (9, 9), ((1, 65), 65)]
PAIRED += [((1, 100), 3), ((2, 50), 3), (10, 7), (11, 8), (13, 8)]


@pytest.mark.parametrize(("size", "k"), PAIRED)
def test_pairs_draw_an_empty_board(size, k):
    board = Board(size, k=k)
    proof = prove(board)
    # Each side has a step for each of its pairs, and one to hold.
    assert proof.nodes <= board.rows * board.cols + 2
    assert (proof.value, solve(board)) == (0, 0)


@pytest.mark.parametrize("side", "XO")
def test_the_pairs_hold_against_the_engine(side):
    proof, game, engine = prove(Board(12, k=9)), Board(12, k=9), Engine(nodes=200, seed=1)
    while not game.is_over:
        game.play(proof(game) if game.turn == side else engine(game))
    assert game.winner in (side, None)


@pytest.mark.parametrize("seed", range(5))
def test_pairs_draw_a_game_under_way(seed):
    cells = random.Random(seed).sample(range(400), 12)
    assert prove(Board.from_moves(cells, 20, k=10)).value == 0


def test_a_threat_is_no_draw():
    board = Board.from_moves(
        [move for col in range(5, 12) for move in [(9, col), (0, 2 * col - 10)]], 20, k=9
    )
    assert prove(board).value == 1


def test_every_question_takes_128_cells():
    # X has two in a row with both ends open, in the last cells of the bitboard.
    board = Board.from_moves([125, 0, 126, 2], (1, 128), k=3)
    assert move_values(board)[0, 127] == 1
    assert best_move(board) in [(0, 124), (0, 127)]
    assert moves_to_end(board) == 1


@pytest.mark.slow
def test_a_draw_that_takes_a_search():
    assert prove(Board(9, k=6)).value == 0
