"""A game that can be wound back and forward."""

from .._core import Board
from .._types import Move


class Timeline:
    """`board` is the position shown. `moves` also has those that were played after it."""

    def __init__(self, board: Board) -> None:
        self.board = board.copy()
        self.moves = board.moves

    @property
    def at(self) -> int:
        """How many of the moves are on the board."""
        return len(self.board.moves)

    def jump(self, to: int) -> None:
        at = self.at
        for _ in range(to, at):
            self.board.undo()
        for move in self.moves[at:to]:
            self.board.play(move)

    def play(self, move: Move) -> None:
        """Replace what followed, unless the move is illegal."""
        self.board.play(move)
        self.moves = self.board.moves

    def take_back(self, count: int) -> None:
        """Forget the last moves. While looking back, only step back, so that nothing is lost."""
        is_looking_back = self.at < len(self.moves)
        self.jump(self.at - count)
        if not is_looking_back:
            self.moves = self.board.moves
