"""`positions()` beside OpenSpiel, and how `Board.from_position` scales."""

from functools import partial

import pyspiel
from open_spiel.python.algorithms.get_all_states import get_all_states

from measure import compare, duration, fastest, peak_megabytes, report
from tictactoe_rs import Board, positions, read_games


def main() -> None:
    all_states = partial(get_all_states, pyspiel.load_game("tic_tac_toe"), to_string=str)
    assert len(all_states()) == len(list(positions())) == 5478
    ours, theirs = fastest(lambda: list(positions()), all_states, rounds=15)
    compare("list(positions()), 5,478 boards", ours, "OpenSpiel get_all_states", theirs)

    (seconds,) = fastest(lambda: sum(1 for _ in positions(4)), rounds=3)
    used = peak_megabytes("from tictactoe_rs import positions\nfor _ in positions(4): pass")
    report("positions(4), 9,722,011 boards", f"{duration(seconds):>8}  {used:.0f} MB in all")

    small, large = fastest(
        *(partial(Board.from_position, str(Board(n, k=n)), k=n) for n in (316, 1000))
    )
    compare("from_position(), 316x316", small, "1000x1000, ten times the cells", large)
    game = Board.from_moves("h8 h9 i8 i9 j8 j9 k8 k9 l8", 15, k=5)
    for suffix, text in [("sgf", game.to_sgf()), ("psq", game.to_psq())]:
        many, few = fastest(*(partial(read_games, text * count) for count in (10_000, 1000)))
        compare(f"read_games, 10,000 games of .{suffix}", many, "1,000 games", few)
