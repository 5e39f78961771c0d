"""Telling that a bot wants a grid and not a Board, and finding the `as_player` that suits it."""

from collections.abc import Callable
from contextlib import suppress

from ..._core import Board
from ..._presentation import shown
from ..._types import Move
from .._calling import GRIDS, Adapted, Takes, can_take, keywords, usual_callings
from .._judges.cases import samples

USUAL_TAKES: list[Takes] = [*GRIDS, *((grid, "mark") for grid in GRIDS)]
# A bot that searches is quick only near the end of a game, so it is tried in the latest positions.
TRIED = 4


def advice(bot: Callable[..., Move], board: Board, error: BaseException) -> str | None:
    """What to do, if the `error` that a bot raised on a `board` shows that it wants a grid."""
    if isinstance(bot, Adapted) or not isinstance(error, TypeError | AttributeError):
        return None
    is_plain = shown.wants_a_grid(error)
    if not (is_plain or "Board" in shown.message(error) or not can_take(bot, 1)):
        return None
    name = shown.name(bot) if shown.name(bot).isidentifier() else "bot"
    if adapted := _best_fit(bot, Board(board.size, k=board.k)):
        needed = [
            f"{key}={shown.source(it)}" for key, it in keywords(adapted.calling, "rows").items()
        ]
    elif is_plain:
        needed = ["takes=...", "marks=..."]
    else:
        return None
    return f"{name}() treats its Board as a grid. Wrap it: as_player({', '.join([name, *needed])})"


def _best_fit(bot: Callable[..., Move], empty: Board) -> Adapted | None:
    """Of the usual ways to call it that give legal moves, the one with which it wins most."""
    pending = (board for board in samples(empty) if not board.is_over)
    boards = sorted(pending, key=lambda board: len(board.legal_cells()))[:TRIED]
    all_takes = [
        takes for takes in USUAL_TAKES if can_take(bot, 1 if isinstance(takes, str) else 2)
    ]
    wins: dict[Adapted, int] = {}
    for adapted in (Adapted(bot, calling) for calling in usual_callings(all_takes, None)):
        with suppress(Exception, SystemExit):
            wins[adapted] = sum(board.after(adapted(board)).winner is not None for board in boards)
    return max(wins, key=wins.__getitem__, default=None)
