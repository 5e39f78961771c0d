"""The judge and the board beside their floor: a C extension for 3x3 alone that checks each move.

`FLOOR` is the path of its source, which has `tictactoe` and a `Board` with `play`, `undo` and
`legal_cells`.
"""

import importlib.util
import os
import subprocess
import sysconfig
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import tictactoe_rs
from measure import duration, fastest, report

ROUNDS = 200


def compiled(source: Path) -> ModuleType:
    with tempfile.TemporaryDirectory() as folder:
        library, headers = Path(folder, "floor.so"), sysconfig.get_path("include")
        flags = ["-O2", "-DNDEBUG", "-shared", "-fPIC", f"-I{headers}"]
        subprocess.run(["cc", *flags, source, "-o", library], check=True)
        spec = importlib.util.spec_from_file_location("floor", library)
        return importlib.util.module_from_spec(spec)


def judge_all(module: Any, games: list[Any]) -> None:
    judge = module.tictactoe
    for game in games:
        judge(game)


def play_all(module: Any, games: list[list[int]]) -> None:
    new_board = module.Board
    for game in games:
        board = new_board()
        for cell in game:
            board.play(cell)


def walk_all(module: Any, openings: list[list[int]]) -> None:
    def walk(board: Any) -> None:
        for cell in board.legal_cells():
            board.play(cell)
            walk(board)
            board.undo()

    for opening in openings:
        board = module.Board()
        for cell in opening:
            board.play(cell)
        walk(board)


def own_copy(work: Callable[..., None]) -> Callable[..., None]:
    """The function with code of its own, as Python tunes each call to the type that it meets."""
    constants = [
        each.replace() if hasattr(each, "co_code") else each for each in work.__code__.co_consts
    ]
    return type(work)(work.__code__.replace(co_consts=tuple(constants)), work.__globals__)


def main(games: list[list[int]]) -> None:
    if not (source := Path(os.environ.get("FLOOR", ""))).is_file():
        report("beside the floor", "FLOOR names no file")
        return
    floor = compiled(source)
    pairs = [[list(divmod(cell, 3)) for cell in game] for game in games]
    assert list(map(floor.tictactoe, pairs)) == list(map(tictactoe_rs.tictactoe, pairs))
    for name, work, given in [
        ("tictactoe(), a game", judge_all, pairs),
        ("Board() and play(), a game", play_all, games),
        ("a walk from three moves on", walk_all, [game[:3] for game in games[:10]]),
    ]:
        jobs = (partial(own_copy(work), module, given) for module in (tictactoe_rs, floor))
        ours, theirs = (seconds / len(given) for seconds in fastest(*jobs, rounds=ROUNDS))
        report(
            name, f"{duration(ours):>8}  {ours / theirs:.2f} times the floor's {duration(theirs)}"
        )
