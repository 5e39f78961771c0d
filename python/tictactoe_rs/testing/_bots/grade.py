"""Asking a bot in every position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import Any, SupportsIndex, get_args

from ..._arguments import count, reporter, sides
from ..._core import Board, Solver, positions
from ..._presentation import tables
from ..._types import Level, Mark, Player, RowCol, Size
from ..._versioned import Versioned, checked
from . import grid_bots
from .asking import ask, player_for
from .blunder import Blunder, Kind, kind_of

__tracebackhide__ = True

# The least number of blunders that a report draws, if it has that many.
SHOWN = 4
# How many positions make one call of `progress`.
PROGRESS_EVERY = 100


@dataclass(frozen=True, repr=False)
class Grade(Versioned):
    """What `grade` found: in how many `positions` it asked, and the `blunders`, earliest first.

    `critical` is the number of those positions in which some legal move is a blunder. It prints as
    a table with an example of each kind of blunder, and shows so in a notebook.

    >>> print(grade(best_move))
    Critical positions played right  100.0%
    Critical positions                3,191
    All positions                     4,520
    Blunders                              0
    Accuracy over all positions      100.0%
    """

    _RESTORED = ("positions", "blunders", "critical", "_advice")
    _VERSION = 3

    positions: int
    blunders: list[Blunder]
    # None in a grade of the first pickle format, which did not count them.
    critical: int | None = None
    # What to do instead, if the player failed only because it wants a grid.
    _advice: str = field(default="", compare=False)

    @property
    def accuracy(self) -> float:
        """The share of the positions without a blunder."""
        return 1 - len(self.blunders) / max(1, self.positions)

    def __repr__(self) -> str:
        count = f"{len(self.blunders):,} blunders in {self.positions:,} positions"
        return f"<Grade: {f'{self._advice}; as it is, ' * bool(self._advice)}{count}>"

    def __str__(self) -> str:
        examples = (f"Example {n}, {it.kind}:\n\n{it}" for n, it in enumerate(self._examples(), 1))
        parts = [self._advice, tables.text(self._rows()), *examples, *self._rest()]
        return "\n\n".join(filter(None, parts))

    def _repr_html_(self) -> str:
        gallery = "".join(blunder._repr_html_() for blunder in self._examples())
        rest = "".join(map(tables.paragraph, self._rest()))
        advice = self._advice and tables.paragraph(self._advice)
        return f"{advice}{tables.html(self._rows())}<div>{gallery}</div>{rest}"

    def _rows(self) -> tables.Rows:
        kinds = Counter(blunder.kind for blunder in self.blunders)
        failed = sum(_is_critical(blunder.board, blunder.right) for blunder in self.blunders)
        critical = [
            ("Critical positions played right", _share_without(failed, self.critical or 0)),
            ("Critical positions", f"{self.critical or 0:,}"),
        ]
        return [
            *(critical if self.critical else []),
            ("All positions", f"{self.positions:,}"),
            ("Blunders", f"{len(self.blunders):,}"),
            *((f"- {kind}", f"{kinds[kind]:,}") for kind in get_args(Kind) if kinds[kind]),
            ("Accuracy over all positions", _share_without(len(self.blunders), self.positions)),
        ]

    def _examples(self) -> list[Blunder]:
        """The blunders to show: one of each kind before a second of any kind."""
        kinds = [[b for b in self.blunders if b.kind == kind][:SHOWN] for kind in get_args(Kind)]
        examples = [blunder for blunder in chain(*zip_longest(*kinds)) if blunder is not None]
        return examples[: 1 if self._advice else max(SHOWN, sum(map(bool, kinds)))]

    def _rest(self) -> list[str]:
        more = len(self.blunders) - len(self._examples())
        return [f"{more:,} more are in .blunders."] if more > 0 else []

    def _state(self) -> dict[str, Any]:
        return {name.lstrip("_"): getattr(self, name) for name in self._RESTORED}

    def _restore(self, state: dict[str, Any]) -> dict[str, Any]:
        blunders = [checked(blunder, Blunder, "each blunder") for blunder in state["blunders"]]
        asked = count(state["positions"], "positions", least=len(blunders))
        if state["critical"] is not None:
            failed = sum(_is_critical(blunder.board, blunder.right) for blunder in blunders)
            count(state["critical"], "critical", least=failed, most=asked)
        # Version 2 had no advice.
        advice = checked(state.get("advice", ""), str, "advice")
        return {name: state[name] for name in self._RESTORED[:-1]} | {"_advice": advice}

    def _upgrade(self, attributes: dict[str, Any]) -> dict[str, Any]:
        return {name: attributes.pop(name) for name in ("positions", "blunders")} | {
            "critical": None
        }


def _is_critical(board: Board, right: list[RowCol]) -> bool:
    return len(right) < len(board.legal_cells())


def _share_without(failed: int, total: int) -> str:
    # Rounded down, so that 100% means that there is no blunder.
    return f"{min(1 - failed / max(1, total), 0.999) if failed else 1:.1%}"


def grade(
    player: Level | Player,
    size: Size = 3,
    *,
    k: SupportsIndex | None = None,
    side: Mark | None = None,
    repeats: SupportsIndex = 1,
    quickest: bool = False,
    progress: Callable[[int], object] | None = None,
) -> Grade:
    """Ask `player` in every unfinished position of up to 16 cells, and report every blunder.

    A blunder is a move that lowers the value, an illegal move or an exception, and with `quickest`
    also a move that puts off a win. The player is asked up to `repeats` times in each position, or
    only in those where `side` is to move. `progress` is called with the number of positions since
    its last call.

    >>> grade(lambda board: board.legal_moves()[0])
    <Grade: 1,869 blunders in 4,520 positions>
    """
    player = player_for(player)
    marks, repeats, report = sides(side), count(repeats, "repeats", least=1), reporter(progress)
    solver, asked, critical, blunders = Solver(), 0, 0, []
    for board in _unfinished_games(size, k, marks):
        right = _right_moves(board, solver, quickest)
        tries = (_blunder(player, board, right, solver) for _ in range(repeats))
        if blunder := next(filter(None, tries), None):
            blunders.append(blunder)
        asked, critical = asked + 1, critical + _is_critical(board, right)
        if asked % PROGRESS_EVERY == 0:
            report(PROGRESS_EVERY)
    report(asked % PROGRESS_EVERY)
    advice = None
    if first := next((blunder for blunder in blunders if blunder.kind == "error"), None):
        advice = first.error and grid_bots.advice(player, first.board, first.error)
    return Grade(asked, blunders, critical, advice or "")


def _unfinished_games(size: Size, k: SupportsIndex | None, marks: list[Mark]) -> Iterator[Board]:
    """Each position with a history. It has no line, so its marks may come in any order."""
    for board in positions(size, k=k):
        if not board.is_over and board.turn in marks:
            cells = str(board).replace("\n", "")
            held = ([cell for cell, there in enumerate(cells) if there == mark] for mark in "XO")
            moves = (cell for cell in chain(*zip_longest(*held)) if cell is not None)
            yield Board.from_moves(moves, board.size, k=board.k)


def _right_moves(board: Board, solver: Solver, quickest: bool) -> list[RowCol]:
    values = solver.move_values(board)
    best = max(values.values())
    right = [move for move, value in values.items() if value == best]
    if quickest and best == 1:
        rest = solver.moves_to_end(board) - 1
        return [move for move in right if solver.moves_to_end(board.after(move)) == rest]
    return right


def _blunder(player: Player, board: Board, right: list[RowCol], solver: Solver) -> Blunder | None:
    try:
        move = ask(player, board)
    except (Exception, SystemExit) as error:
        return Blunder(board, None, right, _without_frames(error), "error")
    try:
        played = board.after(move).moves[-1]
    except Exception as error:
        return Blunder(board, move, right, _without_frames(error), "illegal")
    if played in right:
        return None
    return Blunder(board, played, right, None, kind_of(board, played, solver))


def _without_frames(error: BaseException) -> BaseException:
    """Drops the error's tracebacks, which would keep all of the player's variables alive."""
    chained, seen = [error], set()
    for each in chained:
        if id(each) not in seen:
            seen.add(id(each))
            BaseException.with_traceback(each, None)
            causes = [each.__cause__, each.__context__, *getattr(each, "exceptions", ())]
            chained += [cause for cause in causes if isinstance(cause, BaseException)]
    return error
