"""The quick ways into the commonest calls, against the usual ways."""

import gc
import random
import sys
import tracemalloc
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference import Referee
from tictactoe_rs import Board, tictactoe


class Int(int):
    pass


class List(list):
    pass


class Tuple(tuple):
    __slots__ = ()


def disguised(value):
    """An equal value with the same repr, of types that no shortcut takes."""
    if type(value) is int:
        return Int(value)
    if type(value) in (list, tuple):
        return (List if type(value) is list else Tuple)(map(disguised, value))
    return value


def answer(function, *arguments, **keywords):
    try:
        return function(*arguments, **keywords)
    except (TypeError, ValueError, IndexError) as error:
        # The words may name a type, or shorten a value by its type.
        facts = [repr(getattr(error, name, None)) for name in ("reason", "index", "move")]
        return type(error), str(error).partition(":")[0], facts


# Each of the large ones would be on the board if only its lowest digit were read.
large = [sign * (2**bits + low) for sign in (1, -1) for bits in (30, 32, 60, 64) for low in (0, 1)]
odd = st.sampled_from([-2, -1, 2**30 - 1, *large, True, False, Int(1), 1.0, None, "1", "b2"])
number = st.one_of(*[st.integers(0, 2)] * 4, odd)
pair = st.tuples(number, number)
move = st.one_of(st.integers(0, 9), pair, pair.map(list), st.lists(number, max_size=3), odd)


@st.composite
def games(draw):
    """Cells in any order and any plain form, perhaps with one move of any kind among them."""
    cells = draw(st.permutations(range(9)))[: draw(st.integers(0, 9))]
    moves = [draw(st.sampled_from([at, divmod(at, 3), list(divmod(at, 3))])) for at in cells]
    if draw(st.booleans()):
        moves.insert(draw(st.integers(0, len(moves))), draw(move))
    return moves


@settings(max_examples=1000, deadline=None)
@given(
    games(), st.sampled_from([{}, {"strict": False}, {"size": 15, "k": 5}, {"size": 30, "k": 2}])
)
def test_the_judge_answers_plain_values_as_it_does_others(moves, keywords):
    assert answer(tictactoe, moves, **keywords) == answer(tictactoe, disguised(moves), **keywords)


@settings(max_examples=500, deadline=None)
@given(games(), st.booleans())
def test_a_board_plays_plain_values_as_it_does_others(moves, spread):
    quick, usual = Board(), Board(3)
    for move in moves:
        arguments = move if spread and type(move) is tuple else (move,)
        assert answer(quick.play, *arguments) == answer(usual.play, *disguised(arguments))
        assert (quick, quick.moves) == (usual, usual.moves)


@pytest.mark.parametrize(("rows", "cols", "k"), [(3, 3, 3), (3, 3, 2), (1, 9, 3), (33, 2, 3)])
def test_legal_cells_and_undo_agree_with_the_referee(rows, cols, k):
    referee, rng = Referee(rows, cols, k), random.Random(0)
    for _ in range(20):
        board, position, played = Board(**referee.shape), referee.empty, []
        while legal := referee.legal(position):
            assert board.legal_cells() == legal
            assert board.legal_moves() == [divmod(cell, cols) for cell in legal]
            cell = rng.choice(legal)
            position = position[:cell] + referee.turn(position) + position[cell + 1 :]
            assert board.play(cell) == referee.result(position)
            played.append(divmod(cell, cols))
        assert board.legal_cells() == []
        assert [board.undo() for _ in played] == played[::-1]
        with pytest.raises(IndexError):
            board.undo()


@settings(max_examples=300, deadline=None)
@given(games(), games(), st.integers(0, 9))
def test_a_list_that_changes_while_it_is_read_is_read_as_python_would(before, after, index):
    def judged(way_in):
        class Changing:
            def __index__(self):
                moves[:] = after
                return 4

            def __repr__(self):
                return "4"

        moves = [*before[:index], Changing(), *before[index:]]
        return answer(tictactoe, way_in(moves))

    # What is added after the call has begun is not read.
    assert judged(lambda moves: moves) == judged(lambda moves: islice(moves, len(moves)))


def test_the_shortcuts_keep_no_object_and_free_none():
    def work():
        for _ in range(1000):
            board = Board()
            board.play(pair), board.play(*other), board.legal_cells(), board.undo()
            tictactoe(game), Board(9, k=5)

    pair, other = [1, 1], (0, 2)
    game = [pair, other]
    watched = [Board, pair, other, game, tictactoe(game), Board.from_moves(game).undo()]
    work()
    gc.collect()
    counts = list(map(sys.getrefcount, watched))
    tracemalloc.start()
    work()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    # Without the GIL each thread counts its references to a class, until a collection sums them.
    gc.collect()
    assert list(map(sys.getrefcount, watched)) == counts
    assert kept < 10_000
