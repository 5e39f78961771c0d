"""Whether a review of gomoku blames the right moves, and how long it takes."""

import random
from itertools import islice

from match import balanced_openings
from measure import duration, fastest, report
from shapes import claims
from tictactoe_rs import Board, Engine, Review

NODES = 20_000


def finished(board: Board, x: Engine, o: Engine) -> Board:
    board = board.copy()
    while not board.is_over:
        board.play((x if board.turn == "X" else o)(board))
    return board


def coach(seed: int = 0, nodes: int = NODES) -> Engine:
    return Engine(time=None, nodes=nodes, seed=seed)


def blames_the_loser(review: Review) -> bool:
    """The turning point is an error of the loser, unless it made none."""
    errors = [each.mark != review.board.winner and each.verdict != "good" for each in review.moves]
    return errors[review.turning_point] or not any(errors)


def between_levels(games: int) -> None:
    rng, reviews = random.Random(1), []
    while len(reviews) < games:
        players = (Engine(rng.randint(1, 10), seed=rng.randrange(2**32)) for _ in "XO")
        if (game := finished(Board(15, k=5), *players)).winner:
            reviews.append(coach().review(game))
    blameless = sum(review.moves[review.turning_point].reason is None for review in reviews)
    figure = f"{sum(map(blames_the_loser, reviews))} of {games}; in {blameless} it made none"
    report("the turning point is the loser's error", figure)

    turning = [(it, it.turning_point) for it in reviews if it.moves[it.turning_point].reason]
    named = sum(any(claims(review, at)) for review, at in turning)
    report("its words name a threat", f"{named} of {len(turning)}")
    errors = ((it, at) for it in reviews for at, each in enumerate(it.moves) if each.reason)
    checks = [is_there for review, at in errors for is_there in claims(review, at)]
    report("a named shape is on the board", f"{sum(checks):,} of {len(checks):,}")


def against_itself(openings: list[Board]) -> None:
    verdicts = []
    for seed, opening in enumerate(openings):
        review = coach().review(finished(opening, coach(2 * seed + 1), coach(2 * seed + 2)))
        verdicts += [each.verdict for each in review.moves[len(opening.moves) :]]
    flagged = 1 - verdicts.count("good") / len(verdicts)
    report(
        f"flagged in {len(openings)} games against itself", f"{flagged:.1%} of {len(verdicts):,}"
    )


def far_moves(openings: list[Board]) -> None:
    rng, found = random.Random(1), 0
    for opening in openings:
        cells = opening.legal_moves()
        far = [
            c
            for c in cells
            if all(max(abs(c[0] - m[0]), abs(c[1] - m[1])) > 3 for m in opening.moves)
        ]
        game = finished(opening.after(rng.choice(far or cells[:1])), coach(1, 3000), coach(2, 3000))
        found += coach().review(game).moves[len(opening.moves)].verdict in ("mistake", "blunder")
    report("a far move is a mistake or a blunder", f"{found} of {len(openings)}")


def main() -> None:
    between_levels(100)
    openings = list(islice(balanced_openings(Board(15, k=5), seed=1), 50))
    against_itself(openings[:20])
    far_moves(openings)
    # Random moves are the slowest to review, as nearly all are errors and few positions are proven.
    game = Board.from_moves(random.Random(0).sample(range(225), 60), 15, k=5)
    (seconds,) = fastest(lambda: Engine(time=0.1).review(game), rounds=1)
    report("60 random moves at time=0.1", duration(seconds))
