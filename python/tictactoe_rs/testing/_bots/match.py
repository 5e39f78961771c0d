"""Two players against each other."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any, SupportsIndex

from ..._arguments import count, reporter, seconds
from ..._core import Board
from ..._errors import IllegalMoveError
from ..._presentation import shown, tables
from ..._types import Level, Moves, Player, Size
from ..._versioned import Versioned, checked
from .._harness import Halted, Harness
from . import reports
from .asking import Asker, player_for
from .diagnosis import Check
from .reports import Failure

__tracebackhide__ = True

# This many standard deviations hold 95% of a normal distribution.
Z = 1.96
OPENING_TRIES = 1000
# With fewer different games than this, and than half of all, the report says that they hardly vary.
FEW_GAMES = 30


@dataclass(frozen=True, repr=False)
class Match(Versioned):
    """What `play_match` found, from the side of its `player`.

    `boards` has the finished games. The player was X in the first, and then O and X by turns.
    `names` has what the player and the opponent are called.

    >>> print(play_match(best_move, best_move))
    best_move against best_move
    Wins                     0
    Draws                  100
    Losses                   0
    Score                50.0%
    95% interval     5% to 95%
    Different games          1
    The players hardly vary, so the score says little. Pass opening=2, or openings=.
    """

    _RESTORED = ("boards", "names", "_opening", "_is_listed")
    _VERSION = 3

    boards: list[Board]
    names: tuple[str, str] = field(default=("the player", "the opponent"), compare=False)
    # How many random moves began each game, and whether the games began from a list.
    _opening: int = field(default=0, compare=False)
    _is_listed: bool = field(default=False, compare=False)

    @property
    def wins(self) -> int:
        """The games that the player won."""
        return sum(board.winner == "XO"[game % 2] for game, board in enumerate(self.boards))

    @property
    def draws(self) -> int:
        """The games that nobody won."""
        return sum(board.winner is None for board in self.boards)

    @property
    def losses(self) -> int:
        """The games that the opponent won."""
        return len(self.boards) - self.wins - self.draws

    @property
    def score(self) -> float:
        """The player's share of the points, from 0 to 1. A draw is a half."""
        return (self.wins + self.draws / 2) / len(self.boards)

    @property
    def distinct(self) -> int:
        """The number of different games. Rotations and reflections of a game count as one."""
        return len({(*board._canonical_moves(),) for board in self.boards})

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval around `score`, with a repeated game counted once."""
        score, games = self.score, self.distinct
        middle = (games * score + Z**2 / 2) / (games + Z**2)
        reach = Z * math.sqrt(games * score * (1 - score) + Z**2 / 4) / (games + Z**2)
        # Rounding must not push the ends past 0, 1 or the score.
        return max(0.0, min(middle - reach, score)), min(1.0, max(middle + reach, score))

    def __repr__(self) -> str:
        return f"<Match: {self.wins} wins, {self.draws} draws, {self.losses} losses>"

    def __str__(self) -> str:
        return "\n".join([self._title(), tables.text(self._rows()), *self._advice()])

    def _repr_html_(self) -> str:
        title, *advice = map(tables.paragraph, [self._title(), *self._advice()])
        return title + tables.html(self._rows()) + "".join(advice)

    def _title(self) -> str:
        return " against ".join(self.names)

    def _advice(self) -> list[str]:
        advice = []
        if self._opening and self.draws < len(self.boards):
            advice.append(
                f"Games began with random moves (opening={self._opening}), which can decide one "
                "before a player moves. So even a perfect player may have losses."
            )
        if self.distinct < min(FEW_GAMES, len(self.boards) / 2):
            remedy = "opening=2, or openings="
            if self._opening or self._is_listed:
                remedy = "a longer opening" if self._opening else "more openings"
            advice.append(f"The players hardly vary, so the score says little. Pass {remedy}.")
        return advice

    def _rows(self) -> tables.Rows:
        return [
            ("Wins", f"{self.wins:,}"),
            ("Draws", f"{self.draws:,}"),
            ("Losses", f"{self.losses:,}"),
            ("Score", f"{self.score:.1%}"),
            ("95% interval", "{:.0%} to {:.0%}".format(*self.interval)),
            ("Different games", f"{self.distinct:,}"),
        ]

    def _state(self) -> dict[str, Any]:
        return {name.lstrip("_"): getattr(self, name) for name in self._RESTORED}

    def _restore(self, state: dict[str, Any]) -> dict[str, Any]:
        boards = [checked(board, Board, "each of boards") for board in state["boards"]]
        if not boards or not all(board.is_over for board in boards):
            raise ValueError("boards must be finished games")
        player, opponent = (checked(name, str, "each of names") for name in state["names"])
        # Version 2 did not tell how the games began.
        opening = count(state.get("opening", 0), "opening")
        is_listed = checked(state.get("is_listed", False), bool, "is_listed")
        names = (player, opponent)
        return {"boards": boards, "names": names, "_opening": opening, "_is_listed": is_listed}

    def _upgrade(self, attributes: dict[str, Any]) -> dict[str, Any]:
        return {"boards": attributes.pop("boards"), "names": Match.names}


def play_match(
    player: Level | Player,
    opponent: Level | Player,
    size: Size = 3,
    *,
    k: SupportsIndex | None = None,
    games: SupportsIndex = 100,
    opening: SupportsIndex = 0,
    openings: Iterable[Moves] | None = None,
    seed: SupportsIndex | None = None,
    timeout: float | None = None,
    progress: Callable[[int], object] | None = None,
) -> Match:
    """Play `games` games, in which the two take X by turns, `player` first.

    Each pair of games starts from the same `opening` random moves, or from the next of the move
    lists in `openings`. `seed` fixes those random moves and the choices of a level. An illegal
    move, or one that takes over `timeout` seconds, raises PlayerError. `progress` is called with
    the number of games since its last call.

    >>> play_match(best_move, "random", games=20).losses
    0
    """
    seed = None if seed is None else count(seed, "seed", most=math.inf)
    seeds = [None if seed is None else 2 * seed + seat for seat in (0, 1)]
    harness = Harness[Board](seconds(timeout, "timeout"))
    seats = [
        Asker(player_for(player, "player", seeds[0]), harness, "the player"),
        Asker(player_for(opponent, "opponent", seeds[1]), harness, "the opponent"),
    ]
    empty, report, boards = Board(size, k=k), reporter(progress), list[Board]()
    games = count(games, "games", least=1)
    opening = count(opening, "opening", most=empty.rows * empty.cols - 1)
    if opening and openings is not None:
        raise ValueError("pass opening or openings, but not both")
    listed, rng = None if openings is None else cycle(_loaded(empty, openings)), random.Random(seed)

    def mover(board: Board) -> Asker:
        return seats[(len(boards) + (board.turn == "O")) % 2]

    def play_games() -> Failure | None:
        for game in range(games):
            if game % 2 == 0:
                start = _random_opening(empty, opening, rng) if listed is None else next(listed)
            board = start
            while not board.is_over:
                if (answer := mover(board).ask(board)).move is None:
                    return Failure(answer, board)
                board = board.after(answer.move)
            boards.append(board)
            report(1)
        return None

    try:
        failure = harness.run(play_games)
    except Halted as halt:
        raise reports.halted(mover(halt.subject).who, halt) from None
    if failure is not None:
        check = Check(empty, ["X", "O"], source=str, passes=None)
        raise reports.error_for(mover(failure.game), failure, check)
    return Match(boards, (_name(player), _name(opponent)), opening, listed is not None)


def _name(player: Level | Player) -> str:
    return shown.name(player) if callable(player) else f"level {player}"


def _loaded(empty: Board, openings: Iterable[Moves]) -> list[Board]:
    if isinstance(openings, str):
        raise TypeError(f"openings must be a list of move lists, such as [{openings!r}]")
    boards = []
    for number, moves in enumerate(openings):
        try:
            boards.append(Board.from_moves(moves, empty.size, k=empty.k))
        except (IllegalMoveError, TypeError) as error:
            error.args = (f"openings[{number}]: {getattr(error, '_fault', '') or error}",)
            raise
        if boards[-1].is_over:
            raise ValueError(f"openings[{number}] is a finished game")
    if not boards:
        raise ValueError("openings must hold at least one move list")
    return boards


def _random_opening(empty: Board, moves: int, rng: random.Random) -> Board:
    for _ in range(OPENING_TRIES):
        cells = rng.sample(range(empty.rows * empty.cols), moves)
        if not (board := Board.from_moves(cells, empty.size, k=empty.k, strict=False)).is_over:
            return board
    raise ValueError(f"{moves} random moves nearly always end the game: pass a smaller opening")
