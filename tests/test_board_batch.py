import copy
import random

import numpy as np
import pytest

from reference import Referee, flat, random_referee
from tictactoe_rs import Board, IllegalMoveError
from tictactoe_rs.batch import PENDING, RESULTS, BoardBatch


def assert_agrees(boards, referee, positions):
    results, turns, keys = boards.results(), boards.turns(), boards.position_keys()
    seen, mask = boards.observations(), boards.legal_mask()
    assert [a.dtype for a in (results, turns, keys, seen, mask)] == ["i1", "i1", "i8", "i1", "?"]
    assert seen.shape == (len(positions), referee.rows, referee.cols, 2)
    assert list(map(flat, boards)) == positions
    for game, position in enumerate(positions):
        turn = referee.turn(position)
        planes = [[mark == turn, mark not in (turn, ".")] for mark in position]
        assert RESULTS[results[game]] == boards[game].result == referee.result(position)
        assert (turns[game], keys[game]) == (1 if turn == "X" else -1, boards[game].key())
        assert seen[game].reshape(-1, 2).tolist() == planes
        assert mask[game].tolist() == [c in referee.legal(position) for c in range(len(position))]


@pytest.mark.parametrize("seed", range(24))
def test_random_steps_and_resets_agree_with_the_referee(seed):
    rng = random.Random(seed)
    referee = Referee() if seed < 8 else random_referee(rng, 5)._replace(first="X")
    positions = [referee.empty] * (37 + seed)
    boards = BoardBatch(len(positions), **referee.shape)
    for _ in range(25):
        cells = [rng.choice(referee.legal(p) or [-1, 0, 99]) for p in positions]
        pairs = [divmod(cell, referee.cols) for cell in cells]
        moves = rng.choice(
            [cells, pairs, np.array(cells, "i1"), np.array(cells, ">i4"), np.array(pairs)]
        )
        assert (boards.step(moves) == boards.results()).all()
        positions = [
            referee.after(p, c) if referee.legal(p) else p
            for p, c in zip(positions, cells, strict=True)
        ]
        assert_agrees(boards, referee, positions)
        chosen = [rng.random() < 0.05 for _ in positions]
        boards.reset(chosen)
        positions = [
            referee.empty if reset else p for p, reset in zip(positions, chosen, strict=True)
        ]
    boards.reset()
    assert_agrees(boards, referee, [referee.empty] * len(boards))


@pytest.mark.parametrize("size", [3, 4])
@pytest.mark.parametrize("convert", [list, np.array])
@pytest.mark.parametrize(
    ("move", "reason"), [(4, "occupied"), (260, "off_board"), (-1, "off_board")]
)
def test_an_illegal_step_changes_no_game(size, convert, move, reason):
    boards = BoardBatch(4, size)
    boards.step([4] * 4)
    with pytest.raises(IllegalMoveError, match="game 2: cell") as error:
        boards.step(convert([0, 1, move, 4]))
    assert (error.value.game, error.value.index, error.value.move) == (2, 1, move)
    assert error.value.reason == reason
    assert list(boards) == [Board.from_moves([4], size)] * 4


@pytest.mark.parametrize(
    ("use", "kind", "message"),
    [
        (lambda b: b.step(np.zeros(3, int)), ValueError, r"\[2\] or \[2, 2\], not \[3\]"),
        (lambda b: b.step([0]), ValueError, "must hold 2 moves"),
        (lambda b: b.step(np.zeros(2)), TypeError, "integers, not float64"),
        (lambda b: b.step([0, True]), TypeError, "game 1: .* not True"),
        (lambda b: b.step(4), TypeError, "an array or a list"),
        (lambda b: b.reset([0, 1]), TypeError, "booleans"),
        (lambda b: b.reset([True]), ValueError, r"shape \[2\]"),
        (lambda b: b[2], IndexError, "no game 2"),
        (lambda b: b[-3], IndexError, "no game -3"),
        (lambda b: b.position_keys(), ValueError, "up to 39 cells; 5x8 has 40"),
        (copy.copy, TypeError, "cannot be copied"),
    ],
)
def test_bad_input(use, kind, message):
    boards = BoardBatch(2, (5, 8))
    with pytest.raises(kind, match=message):
        use(boards)
    assert list(boards) == [Board((5, 8))] * 2


def test_what_is_handed_out_is_a_copy():
    boards = BoardBatch(1)
    before = boards.observations()
    boards[-1].play(0)
    boards.step([4])
    assert not before.any()
    assert boards[0] == Board.from_moves([4])


def test_an_empty_batch():
    boards = BoardBatch(0)
    boards.reset(boards.step([]) != PENDING)
    assert (len(boards), boards.observations().shape) == (0, (0, 3, 3, 2))


@pytest.mark.parametrize("convert", [list, lambda moves: np.array(moves, object)])
def test_a_finished_game_ignores_any_entry(convert):
    boards = BoardBatch(2, 2, k=2)
    for moves in [[0, 0], [1, 1], [2, 2]]:
        boards.step(moves)
    boards.reset([False, True])
    assert [RESULTS[code] for code in boards.step(convert([None, 3]))] == ["A", "Pending"]
    with pytest.raises(TypeError, match=r"game 1: .* not None"):
        boards.step(convert([None, None]))
