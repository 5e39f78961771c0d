"""A game that can be wound back and forward."""

from .._core import Board
from .._review import MoveReview, Review
from .._types import Move


class Timeline:
    """`board` is the position shown. `moves` also has those that were played after it.

    `review` is that of the moves, and `focus` is the index of the move that its advice is about.
    A move that would cut a reviewed game short puts that game aside, as the `original`.
    """

    def __init__(self, board: Board) -> None:
        # It counts the changes to `moves`, so that a review can tell whether it is still of them.
        self.version = 0
        self.review: Review | None = None
        self.load(board)

    def load(self, board: Board) -> None:
        self.board = board.copy()
        self.original: tuple[Review, int] | None = None
        self._end_here()

    def whole(self) -> Board:
        """The board after all of the moves."""
        board = self.board.copy()
        for move in self.moves[self.at :]:
            board.play(move)
        return board

    @property
    def at(self) -> int:
        """How many of the moves are on the board."""
        return len(self.board.moves)

    @property
    def error(self) -> MoveReview | None:
        """The move in focus, if the review finds fault with it."""
        if self.review is None or not 0 <= self.focus < len(self.moves):
            return None
        return move if (move := self.review.moves[self.focus]).verdict != "good" else None

    def jump(self, to: int) -> None:
        at, self.focus = self.at, to - 1
        for _ in range(to, at):
            self.board.undo()
        for move in self.moves[at:to]:
            self.board.play(move)

    def play(self, move: Move, at: int | None = None) -> None:
        """Replace what followed, unless the move is illegal. `at` goes back to that move first."""
        board = self.board.copy()
        for _ in range(self.at if at is None else at, self.at):
            board.undo()
        board.play(move)
        if self.review and self.original is None and len(board.moves) <= len(self.moves):
            self.original = self.review, self.focus + 1
        self.board = board
        self._end_here()

    def take_back(self, count: int) -> None:
        """Forget the last moves. While looking back, only step back, so that nothing is lost."""
        is_looking_back = self.at < len(self.moves) or self.review is not None
        self.jump(self.at - count)
        # The advice stays with the move that was taken back.
        self.focus += 1
        if not is_looking_back:
            self._end_here()

    def back_to_original(self) -> None:
        if self.original is not None:
            review, at = self.original
            self.load(review.board)
            self.review = review
            self.jump(at)

    def _end_here(self) -> None:
        self.moves, self.version, self.focus = self.board.moves, self.version + 1, -1
        self.review = None
