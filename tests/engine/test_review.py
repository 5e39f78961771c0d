"""The review of a game. A test of a verdict uses a fixed game whose error anyone would see."""

import pickle
import re
from dataclasses import replace

import pytest

from interrupt import ctrl_c_soon
from tictactoe_rs import Board, Engine, MoveReview, Solver

OPENING = Board.from_moves("h8 i9 g7 i7", 15, k=5)


def coach(nodes=5000, seed=0):
    return Engine(time=None, nodes=nodes, seed=seed)


def gomoku(moves):
    return Board.from_moves(moves, 15, k=5)


def finished(board, player):
    board = board.copy()
    while not board.is_over:
        board.play(player(board))
    return board


def before(review, at):
    return Board.from_moves(review.board.moves[:at], review.board.size, k=review.board.k)


@pytest.mark.parametrize("nodes", [1, 300, 20_000])
@pytest.mark.parametrize(
    ("moves", "number", "reason", "words"),
    [
        (
            "h8 h9 i8 i9 j8 j9 k8 k9 l8",
            6,
            "ignored threat",
            "leaves X's open three on h8, i8 and j8 unblocked, and loses by force. X plays ",
        ),
        (
            "k6 h10 k8 g9 k7 k5 k10 f8 k9",
            8,
            "missed block",
            "does not block X's four on k6, k7, k8 and k10, so X wins at once on k9.",
        ),
        (
            "h8 a1 i8 a2 j8 a3 k8 a4 o15 a5",
            9,
            "missed win",
            "gives up a win, and loses by force. X could have won: X plays ",
        ),
    ],
)
def test_a_plain_blunder_and_its_reason(moves, number, reason, words, nodes):
    review = coach(nodes).review(gomoku(moves))
    move = review.moves[number - 1]
    assert (move.verdict, move.reason) == ("blunder", reason)
    assert gomoku(review.board.moves[:number] + move.line).winner == "XO".replace(move.mark, "")
    assert f"{number}. {move.mark} {moves.split()[number - 1]} {words}" in str(review)
    assert all(
        (each.verdict == "good") == (each.reason is None) == (each.line == [])
        for each in review.moves
    )
    turning_point = review.moves[review.turning_point]
    assert (turning_point.mark, turning_point.verdict) == (move.mark, "blunder")


def test_a_quick_loss_is_a_blunder_in_a_game_that_is_lost_anyway():
    # X has a four on row 2, and once that is blocked, a double three on j8.
    moves = "b2 a2 c2 a15 d2 d15 h8 o15 i8 o12 j6 a12 j7 o1 e2 a9"
    move = coach().review(gomoku(moves)).moves[-1]
    assert (move.before, move.verdict, move.reason) == (-1, "blunder", "missed block")
    # Against an open four nothing holds out, and a block of a four is never blamed.
    assert coach().review(gomoku("h8 h9 i8 i9 j8 j9 k8 a1")).moves[-1].verdict == "good"
    assert coach(1).review(gomoku("d8 c8 e8 a1 f8 a15 g8 h8")).moves[-1].verdict == "good"


@pytest.mark.slow
def test_the_better_move_is_searched_before_it_is_advised():
    moves = "i6 h7 j7 k8 i5 j6 i7 i8 i3 i4 g6 j8 l8 k10 g8 j9 l11 i10 l7 h10 l9 l10 j10 k9 k7 m7 g5"
    review, advised = coach(100_000).review(gomoku(moves)), 0
    for at, each in enumerate(review.moves):
        if each.verdict != "good" and each.before > -0.999:
            advised += 1
            assert coach(100_000).analyse(before(review, at).after(each.best)).value != 1, at
    assert advised


@pytest.mark.slow
@pytest.mark.parametrize("nodes", [1, 30, 1000])
def test_a_review_agrees_with_itself_and_blames_the_loser(nodes):
    missed = 0
    for seed in range(30):
        review = coach(nodes).review(finished(Board(15, k=5), Engine(1 + seed % 6, seed=seed)))
        for each, following in zip(review.moves, [*review.moves[1:], None], strict=True):
            assert each.after <= each.before or each.verdict == "good"
            assert each.verdict == "good" or each.best != each.move
            has_missed = each.reason in ("missed win", "surer win")
            assert has_missed == (each.before == 1 > each.after) == bool(each.best_line)
            assert following is None or (abs(each.after) == 1) == (abs(following.before) == 1)
            missed += each.reason == "missed win"
        errors = [
            at
            for at, each in enumerate(review.moves)
            if each.verdict != "good" and each.mark != review.board.winner
        ]
        if errors and review.board.winner:
            assert review.turning_point in errors
            assert f"\n{review.turning_point + 1}. " in str(review)
            assert f">{review.turning_point + 1}. " in review._repr_html_()
    assert missed


def test_only_a_loser_without_an_error_was_behind_from_the_start():
    assert repr(Engine().review(finished(Board(4, k=3), Engine()))).endswith(
        "O was behind from the start.>"
    )


def test_a_notebook_shows_the_threat_a_key_and_what_it_leaves_out():
    page = coach().review(gomoku("h8 h9 i8 i9 j8 j9 k8 k9 l8"))._repr_html_()
    assert re.search(r"Star: .8\. Numbered: .8\. Shaded: (g8, )?h8, i8, j8(, k8)?\.", page)
    assert ("Shaded: X's threat." in page, "%3Einaccuracy%3C" in page) == (True, True)
    page = Engine().review(Board.from_moves("a3 b3 c2 a2 b1 c3 a1"))._repr_html_()
    assert (page.count('<div role="img"'), "smaller error" in page) == (4, True)


def test_a_move_review_compares_by_every_field_and_hashes():
    move = Engine().review(Board.from_moves("a3 c1")).moves[1]
    assert {move} == {MoveReview("O", (2, 2), (1, 1), 0.0, -1.0, "blunder", move.reason, move.line)}
    assert replace(move, reason="other") != move != replace(move, line=[])
    assert repr(move).endswith(f"reason='allowed win', line={move.line}, best_line=[])")
    again = pickle.loads(pickle.dumps(move))
    assert (again.reason, again.line, len(again.line)) == ("allowed win", move.line, 5)


def test_what_a_review_proves_later_it_knows_earlier():
    # After the first of X's fours, every reply is forced. One position is too few to see that.
    moves = "129 130 145 113 161 193 144 114 146 147 143 142 115 157"
    board = gomoku(map(int, moves.split()))
    game = gomoku(board.moves + coach(200_000).analyse(board).line)
    known = [abs(each.before) == 1 for each in coach(1).review(game).moves[14:]]
    alone = [
        bool(coach(1).analyse(gomoku(game.moves[:at])).value) for at in range(14, len(game.moves))
    ]
    assert sum(known) > sum(alone)


@pytest.mark.parametrize(("size", "k"), [(3, 3), ((3, 4), 3), (4, 4)])
def test_on_small_boards_a_review_finds_just_the_solvers_blunders(size, k):
    solver, engine = Solver(), Engine(time=0)
    for seed in range(10):
        game = finished(Board(size, k=k), Engine("random", seed=seed))
        review, board, turn = engine.review(game), Board(size, k=k), 0
        for at, (move, each) in enumerate(zip(game.moves, review.moves, strict=True)):
            values = solver.move_values(board)
            best = max(values.values())
            assert (each.mark, each.move) == (board.turn, move)
            assert (each.before, each.after, values[each.best]) == (best, values[move], best)
            assert each.verdict == ("blunder" if values[move] < best else "good")
            turn = at if board.turn == game.turn and best > -1 else turn
            board.play(move)
        assert review.turning_point == (turn if game.winner else None)


def test_a_review_reports_moves_and_stops_on_ctrl_c():
    counts, game = [], finished(OPENING, coach(300))
    review = coach(300).review(game, progress=counts.append)
    assert sum(counts) == len(review.moves) == len(game.moves)
    assert review == pickle.loads(pickle.dumps(review))
    with ctrl_c_soon():
        Engine(time=60).review(OPENING)


def test_a_review_of_no_moves_and_of_a_loaded_position():
    assert str(Engine().review(Board())) == "The game is not over.\n\nEvery move was good."
    review = Engine().review(Board.from_position("O../.../...", first="O").after("c1"))
    assert ([(each.mark, each.verdict) for each in review.moves], review.turning_point) == (
        [("X", "blunder")],
        None,
    )


def test_a_review_in_a_notebook_is_pictures_that_an_untrusted_one_shows():
    page = Engine().review(Board.from_moves("a3 c1 a1 a2 c3 b2 b3"))._repr_html_()
    assert (page.count('<div role="img"'), "<svg" in page) == (2, False)
    for words in ["Move 2: blunder of O.", "2. O c1 loses by force.", "Last move: c1. Star: b2."]:
        assert words in page
    assert "Every move was good." in Engine().review(Board.from_moves("b2"))._repr_html_()
