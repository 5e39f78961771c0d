"""The exceptions. Rust raises them, and fills in their attributes."""

TYPE_CHECKING = False  # importing `typing` would double the time to import the package
if TYPE_CHECKING:
    from typing import Any, Literal


# "| Any" stands for None, so that code which catches ours need not test for it.
class IllegalMoveError(ValueError):
    """A move that the rules refuse.

    `reason` is "occupied", "off_board" or "game_over", `move` is the move as it was given, and
    `index` is its place in the game's moves, from 0. In a batch, `game` is the number of the
    game. Each is None where it is not known.

    >>> try:
    ...     tictactoe([4, 4])
    ... except IllegalMoveError as error:
    ...     error.reason, error.move, error.index
    ('occupied', 4, 1)
    """

    __module__ = "tictactoe_rs"
    reason: 'Literal["occupied", "off_board", "game_over"] | Any' = None
    move: "Any" = None
    index: "int | Any" = None
    game: int | None = None
    # The message without advice for a caller of the library, and without the move's place too.
    _fault = _cause = ""


class InvalidPositionError(ValueError):
    """A position that cannot be read, or that no game can reach.

    In a batch, `game` is the number of the position; otherwise it is None.

    >>> Board.from_position("XXX/OOO/...")
    Traceback (most recent call last):
    tictactoe_rs.InvalidPositionError: X and O both have a line, but the first ends the game
    """

    __module__ = "tictactoe_rs"
    game: int | None = None
    # The cause alone, without advice for a caller of `from_position`.
    _flaw = ""


class ProofError(ValueError):
    """A proof that the checker refuses. The message names the step at fault, if there is one.

    >>> import sys
    >>> Proof.load(sys.executable)
    Traceback (most recent call last):
    tictactoe_rs.ProofError: the proof is refused: it is not a proof file
    """

    __module__ = "tictactoe_rs"
