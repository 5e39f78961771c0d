"""A search that lasts on any machine."""

from tictactoe_rs import Board


def hard_board():
    """Of the draws on up to 64 cells, one of the slowest: it takes over six million positions."""
    return Board((5, 12), k=5)


def unsettled_board():
    """A draw past the solver's limit: the 4x4 that is left has ten lines, too many to pair."""
    return Board.from_position(["XXOO" * 8 + "....", "OOXX" * 8 + "...."] * 2, k=4)
