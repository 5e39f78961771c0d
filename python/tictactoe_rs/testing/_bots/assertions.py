"""Playing a bot against every reply."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple, SupportsIndex

from ..._arguments import repeat_count, seconds, sides
from ..._core import Board, Solver, best_move, solve
from ..._presentation import shown
from ..._types import Level, Mark, Player, Size
from .._harness import Halted, Harness
from .._setups import board_keywords, call_source, written
from . import reports
from .asking import Answer, Asker, player_for
from .diagnosis import Check
from .reports import Failure
from .sampling import IS_A_SAMPLE, Sampler

__tracebackhide__ = True

# Up to here every game is played. Beyond it there are too many, so each position is tried once.
EVERY_GAME_CELLS = 9


class Game(NamedTuple):
    """A game under way, the player's mark in it, and its answers so far."""

    board: Board
    mark: Mark
    answers: tuple[Answer, ...]


# What is wrong with a game whose last move has just been made, if anything.
Rule = Callable[[Game, Solver], Failure | None]


def assert_never_loses(
    player: Level | Player,
    size: Size = 3,
    *,
    k: SupportsIndex | None = None,
    side: Mark | None = None,
    repeats: SupportsIndex | None = None,
    timeout: float | None = None,
) -> None:
    """Fail if any opponent can beat `player`, as X and as O, or on the one `side` named.

    The player is asked `repeats` times in each position, and each answer is followed up. By default
    that is once, and then again until the test has taken two seconds, or a quarter longer.
    `timeout` is the seconds for one move. The PlayerError has the shortest lost game in `.moves`.
    It draws the board at the blunder, and gives the right moves.

    >>> assert_never_loses(best_move)
    """
    _assert("assert_never_loses", _if_lost, player, Board(size, k=k), side, repeats, timeout)


def assert_plays_perfectly(
    player: Level | Player,
    size: Size = 3,
    *,
    k: SupportsIndex | None = None,
    side: Mark | None = None,
    repeats: SupportsIndex | None = None,
    timeout: float | None = None,
) -> None:
    """Fail if a move of `player` ever lowers the value of its position, as X or O or on `side`.

    The keywords are as for `assert_never_loses`. The PlayerError has the shortest way to a blunder,
    with the blunder, in `.moves`. Only the positions that the player's own moves allow are tried;
    `grade` tries them all.

    >>> assert_plays_perfectly(best_move)
    """
    _assert("assert_plays_perfectly", _if_blunder, player, Board(size, k=k), side, repeats, timeout)


def _if_lost(game: Game, solver: Solver) -> Failure | None:
    if game.board.winner in (None, game.mark):
        return None
    blunder = next(it for it in reversed(game.answers) if solver.solve(it.board) > -1)
    return Failure(blunder, game.board)


def _if_blunder(game: Game, solver: Solver) -> Failure | None:
    if game.board.turn == game.mark:
        return None
    last = game.answers[-1]
    value = solver.solve(last.board)
    is_blunder = value > -1 and -solver.solve(game.board) < value
    return Failure(last, game.board) if is_blunder else None


def _assert(
    name: str,
    rule: Rule,
    given: Level | Player,
    empty: Board,
    side: Mark | None,
    repeats: SupportsIndex | None,
    timeout: float | None,
) -> None:
    player, marks = player_for(given), sides(side)
    empty._require_solvable()
    times = repeat_count(repeats)
    harness = Harness[Board](seconds(timeout, "timeout"))
    keywords = written(board_keywords(empty) | ({"side": side} if side else {}))
    check = Check(
        empty,
        marks,
        source=lambda other: call_source(name, other, keywords),
        passes=lambda other: _first_failure(Sampler(other, times), rule, empty, marks) is None,
    )

    sampler = Sampler(Asker(player, harness), times)
    # An extra mark never hurts, so only the second player can be lost from the start.
    is_hopeless = rule is _if_lost and "O" in marks and solve(empty) == 1
    failure: Failure | None
    try:
        if is_hopeless:
            failure = harness.run(lambda: _lose_by_force(sampler.asker, empty))
        else:
            failure = harness.run(lambda: _first_failure(sampler, rule, empty, marks))
    except Halted as halt:
        raise reports.halted("the player", halt) from None
    if failure is not None:
        raise reports.error_for(sampler.asker, failure, check)
    if sampler.has_varied:
        print(IS_A_SAMPLE.format(shown.name(player)))


def _lose_by_force(asker: Asker, empty: Board) -> Failure:
    """Raises, unless the player does not even get to the end of the game."""
    board = empty
    while not board.is_over:
        if board.turn == "X":
            board = board.after(best_move(board))
        elif (answer := asker.ask(board)).move is not None:
            board = board.after(answer.move)
        else:
            return Failure(answer, board)
    raise reports.lost_by_force(board)


def _first_failure(sampler: Sampler, rule: Rule, empty: Board, marks: list[Mark]) -> Failure | None:
    solver, is_small = Solver(), empty.rows * empty.cols <= EVERY_GAME_CELLS
    for is_first_round in sampler.rounds():
        for game in _games(sampler, empty, marks, every_game=is_small and is_first_round):
            if game.answers and game.answers[-1].move is None:
                return Failure(game.answers[-1], game.board)
            if failure := rule(game, solver):
                return failure
    return None


def _games(sampler: Sampler, empty: Board, marks: list[Mark], every_game: bool) -> Iterator[Game]:
    """Each game after each of its moves, shortest first."""
    layer = [Game(empty, mark, ()) for mark in marks]
    while layer:
        seen, following = set(), []
        for game in layer:
            for longer in _one_move_on(sampler, game):
                yield longer
                key = (longer.board.key(), longer.mark)
                if not longer.board.is_over and (every_game or key not in seen):
                    seen.add(key)
                    following.append(longer)
        layer = following


def _one_move_on(sampler: Sampler, game: Game) -> Iterator[Game]:
    """An answer that is no move leaves the board as it is."""
    board, mark, answers = game
    if board.turn != mark:
        yield from (Game(board.after(cell), mark, answers) for cell in board.legal_cells())
        return
    for answer in sampler.answers(board):
        after = board if answer.move is None else board.after(answer.move)
        yield Game(after, mark, (*answers, answer._replace(board=board)))
