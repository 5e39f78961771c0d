"""What a review says. Each case states its own scores and lines, so no network has a say."""

import random
import runpy
from pathlib import Path

import pytest

from tictactoe_rs import Board, Engine, MoveReview, Review


def review_of(moves, errors, size=15, k=5, turning_point=None):
    """`errors` has, by the number of the move, the fields that differ from a good move's."""
    board, reviews = Board.from_moves(moves, size, k=k), []

    def cells(names):
        return [Board(size, k=k).after(name).last_move for name in names.split()]

    for number, move in enumerate(board.moves, 1):
        fields = {"best": move, "before": 0.0, "after": 0.0, "verdict": "good", "reason": None}
        error = errors.get(number, {})
        fields |= {"verdict": "mistake", "reason": "other"} if error else {}
        fields |= error | {it: cells(error.get(it, "")) for it in ("line", "best_line")}
        fields |= {"best": cells(error["best"])[0]} if "best" in error else {}
        reviews.append(MoveReview("XO"[1 - number % 2], move, **fields))
    return Review(board, reviews, turning_point)


def words(moves, size=15, k=5, **error):
    return str(review_of(moves, {len(moves.split()): error}, size, k)).split("\n\n")[-1]


LOST = {"before": 0.0, "after": -1.0, "reason": "allowed win"}
TWOS = "h8 a1 i8 a15 k10 o1 k11 o15"


def test_a_short_win_is_told_move_by_move():
    assert words(TWOS, best="j8", line="k9 k12 k8 k7 j8 g8 l8", **LOST) == (
        "8. O o15 loses by force. X plays k9, making an open three; after O blocks on k12, X k8 "
        "makes a four and an open three at once, and O cannot stop both. Better was j8, which "
        "blocks X's open two."
    )
    # This line comes to no fork whose win it shows.
    assert "cannot" not in words(TWOS, best="j8", line="k9 k12 k8", **LOST)


def test_a_long_win_is_cut_to_its_first_threat_and_its_deciding_one():
    moves = f"{TWOS} b8 n8 b9 n2 d4 m14 e4 c13"
    line = "b10 b11 f4 g4 k9 k12 k8 k7 j8 g8 l8"
    assert words(moves, best="j8", line=line, **LOST).startswith(
        "16. O c13 loses by force. X plays b10, making an open three; O blocks on b11, and 5 moves "
        "later X k8 makes a four and an open three at once, and O cannot stop both."
    )


def test_a_missed_win_is_told_from_the_move_that_was_missed():
    missed = {"best": "k9", "best_line": "k9 k12 k8 k7 j8 g8 l8", "before": 1.0}
    for after, reason, claim in [
        (0.9, "surer win", "may well win too, so it is no mistake. But there was a surer win"),
        (-0.2, "missed win", "leaves no win that the engine can find. But there was a sure one"),
        (-1.0, "missed win", "gives up a win, and loses by force. X could have won"),
    ]:
        text = words(f"{TWOS} c3", after=after, reason=reason, **missed)
        assert text.startswith(f"9. X c3 {claim}: X plays k9, making an open three; after O")


def test_in_a_lost_game_the_better_move_only_holds_out_longer():
    text = words(TWOS, best="j8", line="k9", **LOST | {"before": -1.0})
    assert text.endswith("O was lost already, but j8 holds out longer.")


@pytest.mark.parametrize(
    ("moves", "best", "line", "expected"),
    [
        (
            "h8 a1 i8 o1",
            "j8",
            "j8",
            "leaves X's open two on h8 and i8 unblocked. X plays j8, making an open three.",
        ),
        ("h8 a1 i8 g8", "j8", "", "blocks X's open two on h8 and i8 in the wrong place."),
        ("h8 a1", "i9", "i9", "makes no threat and blocks none. X plays i9, making an open two."),
    ],
)
def test_where_nothing_is_forced_it_says_what_the_move_left_open(moves, best, line, expected):
    text = words(moves, best=best, line=line, before=0.0, after=-0.5)
    assert f"{moves.split()[-1]} {expected} Better was {best}" in text


@pytest.mark.parametrize(
    ("k", "three", "four"),
    [(4, "two", "three"), (7, "five", "six"), (13, "line of 11", "line of 12")],
)
def test_the_words_fit_any_k(k, three, four):
    letters = "cdefghijklmnop"
    moves = " ".join(f"{letters[n]}8 {letters[n]}{1 + 16 * (n % 2)}" for n in range(k - 2))
    text = words(moves, 17, k, best="b8", line="b8", **LOST)
    assert f"leaves X's open {three} on c8" in text
    assert f"X plays b8, making an open {four}, and O cannot block both ends." in text


@pytest.mark.parametrize(
    ("scores", "later", "summary"),
    [
        ((0.2, -0.8), -0.9, "never recovered from move 2"),
        ((-1.0, -1.0), -1.0, "was lost already by move 2, where it could have held out longer"),
        ((0.9, 0.3), 0.3, "still led after its error on move 2, and lost in small steps"),
        ((0.2, -0.8), 0.1, "recovered from its error on move 2, and then lost in small steps"),
    ],
)
def test_the_summary_says_only_what_is_true_of_the_turning_point(scores, later, summary):
    errors = {2: {"best": "i9", "before": scores[0], "after": scores[1]}}
    errors |= {n: {"verdict": "good", "reason": None, "before": later} for n in (4, 6, 8)}
    review = review_of("h8 h9 i8 i9 j8 j9 k8 k9 l8", errors, turning_point=1)
    assert str(review).startswith(f"X won. O {summary}.\n")


@pytest.mark.slow
def test_two_games_in_which_a_review_must_not_say_too_much():
    coach = Engine(time=None, nodes=60_000, seed=0)
    still_won = coach.review(Board.from_moves("g9 h8 h9 i9 g7 g8 i8 e8 f8 k11 l12", 15, k=5))
    assert (still_won.moves[10].verdict, still_won.moves[10].reason) == ("inaccuracy", "surer win")
    moves = "j9 k9 j8 j10 i11 l8 k10 m7 n6 l11 i8 g6 i10 i9 h11 g12 j11 g11 g8 h8 h9 k12 f7"
    lost = coach.review(Board.from_moves(moves, 15, k=5))
    assert "O was lost already, but k11 holds out longer." in str(lost)
    assert lost.moves[lost.turning_point].before > -0.999


@pytest.mark.parametrize(("size", "k"), [(3, 3), (7, 4), (11, 5), (11, 6)])
@pytest.mark.slow
def test_each_shape_that_is_named_is_on_the_board(size, k):
    claims = runpy.run_path(str(Path(__file__).parents[2] / "benches" / "shapes.py"))["claims"]
    rng, checks = random.Random(k), []
    while len(checks) < 100:
        game, player = (
            Board(size, k=k),
            Engine(rng.choice(["random", 1, 2]), seed=rng.randrange(99)),
        )
        while not game.is_over:
            game.play(player(game))
        review = Engine(time=None, nodes=1000, seed=0).review(game)
        for at in (at for at, move in enumerate(review.moves) if move.reason):
            checks += claims(review, at)
    assert all(checks)
