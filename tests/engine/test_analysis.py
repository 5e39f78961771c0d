"""`analyse` and `top_moves`."""

import pickle
import random
import re
from urllib.parse import unquote

import pytest

from tictactoe_rs import Board, Engine, Solver, move_values, positions

OPENING = Board.from_moves("h8 i9 g7 i7", 15, k=5)


def coach(nodes=5000, seed=0):
    return Engine(time=None, nodes=nodes, seed=seed)


def played_out(board, analysis):
    return Board.from_moves(board.moves + analysis.line, board.size, k=board.k)


def test_limits_for_one_call():
    engine = Engine(1, time=60, seed=0)
    assert (
        engine.analyse(OPENING, nodes=500).nodes
        == engine.top_moves(OPENING, nodes=500)[0].nodes
        == 500
    )
    assert engine.analyse(OPENING, time=0).nodes < 500
    assert (engine.time, engine.nodes) == (60, None)
    with pytest.raises(ValueError, match="needs nodes="):
        engine.review(OPENING, time=None)
    with pytest.raises(ValueError, match="n must be 1 or more"):
        engine.top_moves(OPENING, 0)


@pytest.mark.parametrize(("size", "k", "step"), [(3, 3, 11), ((3, 4), 3, 997)])
@pytest.mark.slow
def test_on_small_boards_top_moves_are_the_solvers(size, k, step):
    solver = Solver()
    for board in [board for board in positions(size, k=k) if not board.is_over][::step]:
        top = Engine(time=0).top_moves(board, 99)
        assert {each.move: each.value for each in top} == move_values(board)
        rests = [1 + solver.moves_to_end(board.after(each.move)) for each in top]
        assert [len(each.line) for each in top] == rests
        ranks = [each.value * (99 - rest) for each, rest in zip(top, rests, strict=True)]
        assert ranks == sorted(ranks, reverse=True)


@pytest.mark.slow
@pytest.mark.parametrize(("size", "k"), [(15, 5), (10, 4), (7, 4)])
def test_top_moves_are_distinct_and_sorted_and_their_proofs_play_out(size, k):
    engine, proofs = coach(3000), 0
    for seed in range(6):
        # Random moves on a few rows are full of threats, and owe nothing to the network.
        cells = [row * size + col for row in range(5) for col in range(6)]
        game = Board.from_moves(random.Random(seed).sample(cells, 30), size, k=k, strict=False)
        while game.moves and game.undo():
            top = engine.top_moves(game, 4)
            assert len({each.move for each in top}) == min(4, len(game.legal_cells()))
            assert [each.score for each in top] == sorted(
                (each.score for each in top), reverse=True
            )
            for each in top:
                end = played_out(game, each)
                assert (abs(each.score) == 1) == bool(each.value)
                if each.value:
                    assert (end.winner == game.turn, end.is_over) == (each.value == 1, True)
                    assert len(each.line) <= each.ends_within
                    proofs += 1
    assert proofs > 50


def test_beside_a_forced_block_the_other_top_moves_lose():
    top = coach().top_moves(Board.from_moves("d8 c8 e8 a1 f8 a15 g8", 15, k=5))
    assert [(each.value, each.ends_within) for each in top] == [(None, None), (-1, 2), (-1, 2)]
    assert top[0].move == (7, 7)


def test_an_analysis_as_text_and_as_a_picture():
    assert (
        str(Engine().analyse(Board.from_moves("a3 a1 b3 b1"))) == "c3 wins at once for X\nLine: c3"
    )
    analysis = pickle.loads(pickle.dumps(coach().analyse(OPENING)))
    page = analysis._repr_html_()
    assert f"scores {analysis.score:+.2f} for X" in page
    assert f"Moves in order: {', '.join(map(OPENING.cell_name, analysis.line))}." in page


def test_a_search_too_short_for_its_first_depth_does_not_call_a_won_game_level():
    board = Board.from_moves("h8 a1 h9 a15 i9 o1", 15, k=5)
    for nodes in (10, 100):
        assert coach(nodes).analyse(board).score > 0.5
        assert coach(nodes).top_moves(board)[0].score > 0.5


def test_an_analysis_rings_its_first_move_and_numbers_as_its_caption_counts():
    board = Board.from_moves("a3 b3")
    page = (analysis := Engine().analyse(board))._repr_html_()
    assert f"Ringed: {board.cell_name(analysis.move)}." in page
    numbers = re.findall(r'fill="#\w+">(\d)</text>', unquote(page))
    assert (numbers, "wins within 3 moves" in page) == ([*"11223"], True)


def test_top_moves_are_a_list_that_prints_as_a_table_and_draws_one_board():
    top = Engine().top_moves(Board.from_position("XX./OO./..."), 2)
    assert re.fullmatch(r"Move +Outlook +Line\nc3 +wins at once +c3\nc2 +draws +c2 .*", str(top))
    page = top._repr_html_()
    assert (page.count('role="img"'), page.count("<tr>")) == (1, 3)
    assert "Values: c3 1, c2 2." in page
    # A slice prints and draws itself too, and its moves keep their ranks.
    assert (str(top[1:]).split()[3], "Values: c2 2." in top[1:]._repr_html_()) == ("c2", True)
    assert (isinstance(top, list), pickle.loads(pickle.dumps(top))) == (True, top[:])
    top.append("mine")
    assert (str(top), top._repr_html_()) == (repr(top[:]), None)
