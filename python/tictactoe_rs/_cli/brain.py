"""`pbrain-tictactoe-rs`: the engine as a brain that speaks the Gomocup protocol.

A manager writes a command on each line. A cell is `x,y`, from 0 at the top left.
"""

from __future__ import annotations

import argparse
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, takewhile, zip_longest

from .._core import Board, Engine, __version__
from .._types import RowCol
from . import _streams

# Seconds kept back from each move, for the pipe and for a busy machine.
RESERVE = 0.03
# Under a clock for the whole game, a move gets the time that is left, divided by this.
PARTS = 20
# The bytes that Python and the engine need beside the table.
BASE_MEMORY = 40 << 20
OWN, OTHER = "1", "2"
# The lines that follow these commands, up to DONE, are part of them. The last is Yixin-Board's.
WITH_LINES = ("BOARD", "SWAP2BOARD", "YXBOARD")


class Brain:
    """`stones` has OWN or OTHER for each taken cell, in the order in which they came."""

    def __init__(self, k: int) -> None:
        self.k, self.engine = k, Engine()
        self.size: tuple[int, int] | None = None
        self.stones: dict[RowCol, str] = {}
        # The protocol's times are in milliseconds. For the match and the memory, 0 is no limit.
        self.info = {"timeout_turn": 5000, "timeout_match": 0, "max_memory": 0}
        # Whether it has moved since the manager last said how much time is left.
        self.has_moved = False

    def answer(self, command: str, rest: str, lines: Iterator[str]) -> str | None:
        match command:
            case "START" | "RECTSTART":
                # Yixin-Board gives START both sides too, with a space between them.
                parts = rest.split() if command == "START" else []
                sides = _numbers(",".join(parts) or rest, count=1 if len(parts) == 1 else 2)
                self._begin(Board((sides[-1], sides[0]), k=self.k))
                # The first search builds tables that every later one shares.
                Engine(time=None, nodes=1)(Board(9, k=5))
                return "OK"
            case "RESTART":
                self._begin(self._empty())
                return "OK"
            case "BEGIN":
                if self.stones:
                    raise ValueError("the game has begun: send RESTART first")
                return self._move(self.stones)
            case "TURN":
                return self._move(self.stones | self._stone(self.stones, rest, OTHER))
            case "BOARD":
                stones: dict[RowCol, str] = {}
                for line in lines:
                    cell, _, owner = line.rpartition(",")
                    stones |= self._stone(stones, cell, owner.strip())
                return self._move(stones)
            case "TAKEBACK":
                if self.stones.pop(self._cell(rest), None) is None:
                    raise ValueError(f"there is no stone on {rest!a}")
                return "OK"
            case "INFO":
                return self._note(*_split(rest.lower()))
            case "ABOUT":
                return f'name="tictactoe-rs", version="{__version__}"'
        return f"UNKNOWN this brain has no command {command!a}"

    def _begin(self, empty: Board) -> None:
        self.size, self.stones = empty.size, {}
        # A time that has been drawn on is the last game's. One that has just come is this one's.
        if self.has_moved:
            self.info.pop("time_left", None)

    def _note(self, key: str, value: str) -> str | None:
        """INFO gets no answer, but a MESSAGE may come at any time."""
        with suppress(ValueError):
            self.info[key] = max(-sys.maxsize, min(int(value), sys.maxsize))
            self.has_moved &= key != "time_left"
        if key == "rule" and self.info.get("rule"):
            return "MESSAGE this brain plays free-style only: the first five or more in a row win"
        return None

    def _empty(self) -> Board:
        if self.size is None:
            raise ValueError("there is no board yet: send START first")
        return Board(self.size, k=self.k)

    def _cell(self, text: str) -> RowCol:
        col, row = _numbers(text, count=2)
        if not self._empty().is_legal(row, col):
            raise ValueError(f"{col},{row} is off the board")
        return row, col

    def _stone(self, stones: dict[RowCol, str], text: str, owner: str) -> dict[RowCol, str]:
        """A new stone to add to `stones`, once its cell and owner are checked."""
        if owner not in (OWN, OTHER):
            raise ValueError(f"a stone is 1 for own or 2 for the other's, not {owner!a}")
        if (cell := self._cell(text)) in stones:
            raise ValueError(f"{text!a} is already taken")
        return {cell: owner}

    def _move(self, stones: dict[RowCol, str]) -> str:
        """Nothing changes unless there is a move to make."""
        start, empty = time.monotonic(), self._empty()
        if self.info.get("rule"):
            raise ValueError("this brain plays free-style only: send INFO rule 0")
        own, other = ([c for c in stones if stones[c] == owner] for owner in (OWN, OTHER))
        if (board := _position(empty, own, other)) is None or board.is_over:
            raise ValueError("the game is over")
        spare = self.info["max_memory"] and max(1, self.info["max_memory"] - BASE_MEMORY)
        seconds = max(0.0, self._seconds() - (time.monotonic() - start))
        row, col = self.engine._move_within(board, seconds, spare or None)
        self.stones, self.has_moved = stones | {(row, col): OWN}, True
        if self.info["timeout_match"] or "time_left" in self.info:
            # A manager need not say again how much is left.
            self.info["time_left"] = self._left() - round(1000 * (time.monotonic() - start))
        return f"{col},{row}"

    def _left(self) -> int:
        return self.info.get("time_left", self.info["timeout_match"] or sys.maxsize)

    def _seconds(self) -> float:
        turn = min(self.info["timeout_turn"], self._left() / PARTS) / 1000
        return max(0.0, 0.97 * turn - min(RESERVE, turn / 2))


def _position(empty: Board, own: list[RowCol], other: list[RowCol]) -> Board | None:
    """The board with us to move, and a history if the counts allow. None if the game is over."""
    if len(other) - len(own) not in (0, 1):
        return empty._set_up(*([row * empty.cols + col for row, col in it] for it in (own, other)))
    sides = (own, other) if len(own) == len(other) else (other, own)
    moves = [cell for cell in chain(*zip_longest(*sides)) if cell is not None]
    return Board.from_moves(moves, empty.size, k=empty.k, strict=False)


def _split(line: str) -> list[str]:
    """The first word, and the rest."""
    return [*line.split(maxsplit=1), "", ""][:2]


def _numbers(text: str, count: int) -> list[int]:
    parts = text.split(",")
    if len(parts) != count or not all(part.strip().isdecimal() for part in parts):
        raise ValueError(f"expected {'a number' if count == 1 else 'x,y'}, not {text!a}")
    return list(map(int, parts))


def main(arguments: list[str] | None = None) -> int:
    """Answers each line of standard input, up to END."""
    parser = argparse.ArgumentParser(prog="pbrain-tictactoe-rs", description=__doc__)
    parser.add_argument("-k", type=int, default=5, help="how many in a row win (default: 5)")
    return _streams.exit_status(parser.prog, lambda: _serve(Brain(parser.parse_args(arguments).k)))


def _serve(brain: Brain) -> int:
    typed = ("(too long)" if line is None else line for line in _streams.lines() if line != "")
    lines = takewhile(lambda line: _split(line.upper())[0] != "END", typed)
    for line in lines:
        command, rest = _split(line)
        more = takewhile(
            lambda line: line.upper() != "DONE", lines if command.upper() in WITH_LINES else ()
        )
        try:
            answer = brain.answer(command.upper(), rest, more)
        except (ValueError, MemoryError) as error:
            answer = f"ERROR {error}"
        for _ in more:
            pass  # A command that is refused gets one answer, and only once it is whole.
        if answer is not None:
            print(answer, flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
