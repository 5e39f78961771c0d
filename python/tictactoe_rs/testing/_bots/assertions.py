"""Playing a bot against every reply."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import SupportsIndex

from ..._arguments import count, sides
from ..._core import Board, Solver, best_move, solve
from ..._types import Level, Mark, Player, Size
from . import reports
from .asking import answered, player_for
from .chance import generator_states

__tracebackhide__ = True

# Up to here every game is played. Beyond it there are too many, so each position is tried once.
EVERY_GAME_CELLS = 9

# In one of this many positions a player is asked twice, to see whether it varies.
ASKED_TWICE = 4
# One that does is asked this often in a position, or this often for each different answer. A move
# that comes a quarter of the time is then missed once in a thousand.
LEAST_REPEATS, REPEATS_AN_ANSWER = 24, 8
# On a board with too many positions for that, it is asked at most this often in all.
MOST_ASKED = 300_000


def assert_never_loses(
    player: Level | Player,
    size: Size = 3,
    *,
    k: SupportsIndex | None = None,
    side: Mark | None = None,
    repeats: SupportsIndex | None = None,
) -> None:
    """Fail if any opponent can beat `player`, as X and as O, or on the one `side` named.

    The player is asked `repeats` times in each position, and each answer is followed up. By
    default that is once, or 24 times and more if it is seen to be random. The PlayerError has the
    shortest lost game in `.moves`. It draws the board at the blunder, and gives the right moves.

    >>> assert_never_loses(Engine(), repeats=2)
    """
    player = player_for(player)
    start, marks, repeats = _checked(size, k, side, repeats)
    # An extra mark never hurts, so only the second player can be lost from the start.
    if "O" in marks and solve(start) == 1:
        while not start.is_over:
            start = answered(player if start.turn == "O" else best_move, start)
        raise reports.lost_by_force(start)
    for board, mark in _positions(player, start, marks, repeats):
        if board.winner not in (None, mark):
            raise reports.lost(board, mark)


def assert_plays_perfectly(
    player: Level | Player,
    size: Size = 3,
    *,
    k: SupportsIndex | None = None,
    side: Mark | None = None,
    repeats: SupportsIndex | None = None,
) -> None:
    """Fail if a move of `player` ever lowers the value of its position, as X or O or on `side`.

    The PlayerError has the shortest way to a blunder, with the blunder, in `.moves`. Only the
    positions that the player's own moves allow are tried; `grade` tries them all.

    >>> assert_plays_perfectly(best_move)
    """
    player = player_for(player)
    start, marks, repeats = _checked(size, k, side, repeats)
    solver = Solver()
    for board, mark in _positions(player, start, marks, repeats):
        if board.turn != mark:
            before = board.copy()
            before.undo()
            value = solver.solve(before)
            if value > -1 and -solver.solve(board) < value:
                raise reports.blundered(board)


def _checked(
    size: Size, k: SupportsIndex | None, side: Mark | None, repeats: SupportsIndex | None
) -> tuple[Board, list[Mark], int | None]:
    start = Board(size, k=k)
    start._require_solvable()
    return start, sides(side), None if repeats is None else count(repeats, "repeats", least=1)


def _positions(
    player: Player, start: Board, marks: list[Mark], repeats: int | None
) -> Iterator[tuple[Board, Mark]]:
    """The board after each move of each game, with the player's mark."""
    every_game, asker = start.rows * start.cols <= EVERY_GAME_CELLS, _Asker(player)
    if repeats is not None:
        yield from _games(lambda board: asker.ask(board, repeats), start, marks, every_game)
        return
    states = generator_states(player)
    yield from _games(asker.ask_once_or_twice, start, marks, every_game)
    if asker.varies or states != generator_states(player):
        yield from _games(_Asker(player).ask_until_sure, start, marks, every_game=False)


def _games(
    answers: Callable[[Board], list[Board]], start: Board, marks: list[Mark], every_game: bool
) -> Iterator[tuple[Board, Mark]]:
    """The boards of each game in which the player gives these `answers`, shortest first."""
    layer = [(start, mark) for mark in marks]
    while layer:
        seen, following = set(), []
        for board, mark in layer:
            for after in (
                answers(board) if board.turn == mark else map(board.after, board.legal_cells())
            ):
                yield after, mark
                key = (after.key(), mark)
                if not after.is_over and (every_game or key not in seen):
                    seen.add(key)
                    following.append((after, mark))
        layer = following


class _Asker:
    """Each method gives the different boards that come of the player's answers."""

    def __init__(self, player: Player) -> None:
        self.player, self.asked, self.varies = player, 0, False

    def ask(self, board: Board, repeats: int) -> list[Board]:
        answers = (answered(self.player, board) for _ in range(repeats))
        return list({after.last_move: after for after in answers}.values())

    def ask_once_or_twice(self, board: Board) -> list[Board]:
        self.asked += 1
        answers = self.ask(board, 1 + (self.asked % ASKED_TWICE == 0 and not self.varies))
        self.varies |= len(answers) > 1
        return answers

    def ask_until_sure(self, board: Board) -> list[Board]:
        answers, before = dict[object, Board](), self.asked
        while self.asked < min(
            MOST_ASKED, before + max(LEAST_REPEATS, REPEATS_AN_ANSWER * len(answers))
        ):
            after, self.asked = answered(self.player, board), self.asked + 1
            answers[after.last_move] = after
        return list(answers.values())
