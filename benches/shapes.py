"""Checking each shape that a review names against the board, by another method than the review's.

The review looks at runs of cells. This looks at sets: the lines of `Board.lines()`.
"""

import re
from collections.abc import Iterator

from tictactoe_rs import Board, Review

NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NAME = rf"(?:open )?(?:{'|'.join(NUMBERS)})(?:es|s)?\b"
SHAPES = rf"(?:two {NAME} at once|an? {NAME}(?: and an? {NAME} at once)?|\w+ in a row)"
CELL = r"[a-z]\d+"
MADE = re.compile(rf"([XO]) (?:plays |blocks on )?({CELL})(?:, making| makes) ({SHAPES})")
BLOCKS = rf"blocks ([XO])'s ({NAME})"
BETTER = re.compile(rf"Better was ({CELL}), which (?:{BLOCKS})?(?: and )?(?:makes ({SHAPES}))?")
STANDING = re.compile(rf"([XO])'s ({NAME}) on ((?:{CELL}(?:, | and )?)+)")

Cell = tuple[int, int]


class Side:
    """The marks of one side, and the lines that the other has not spoilt."""

    def __init__(self, board: Board, mark: str) -> None:
        self.k, lines = board.k, [*board.lines()]
        self.marks = {cell for line in lines for cell in line if board[cell] == mark}
        self.lines = [{*line} for line in lines if all(board[it] in (None, mark) for it in line)]

    def shapes(self, cell: Cell) -> list[tuple[str, set[Cell]]]:
        """The name and the marks of each line through one of its marks."""
        found = []
        for line in (line for line in self.lines if cell in line):
            held = line & self.marks
            # With all but one of the line's cells, it would have two ways to win.
            is_open = any(
                len(other & line) == self.k - 1 and other & self.marks == held
                for other in self.lines
            )
            found.append((NUMBERS[len(held) - 1], held))
            if is_open:
                found.append((f"open {NUMBERS[len(held) - 1]}", held))
        return found

    def has(self, cell: Cell, words: str) -> bool:
        """Whether the mark on `cell` is part of all the shapes in these `words`."""
        if words.startswith("two ") and words.endswith(" at once"):
            names = [re.sub(r"(?<=x)es$|s$", "", words[4:-8])] * 2
        else:
            names = re.findall(NAME, words)
        first, *second = ([held for name, held in self.shapes(cell) if name == it] for it in names)
        return any(one != other for one in first for other in second[0]) if second else bool(first)


def claims(review: Review, at: int) -> Iterator[bool]:
    """For each shape that is named in the words on an error, whether it is on the board."""
    text, error = review._commentary().explanation(at), review.moves[at]
    before = review._commentary().before(at)
    cell = {before.cell_name(move): move for line in before.lines() for move in line}

    board = before.copy() if error.best_line else before.after(error.move)
    line = iter(error.best_line or error.line)
    for mark, name, words in MADE.findall(text):
        while board[cell[name]] is None:
            board.play(next(line))
        yield board[cell[name]] == mark and Side(board, mark).has(cell[name], words)

    for mark, name, names in STANDING.findall(text):
        marks = {cell[it] for it in re.findall(CELL, names)}
        stands = (name, marks) in Side(before.after(error.move), mark).shapes(min(marks))
        stood = (name, marks) in Side(before, mark).shapes(min(marks))
        yield stood and (stands or "in the wrong place" in text)

    for name, other, blocked, made in BETTER.findall(text):
        after = before.after(name)
        if made:
            yield Side(after, error.mark).has(cell[name], made)
        if blocked:
            was, now = Side(before, other), Side(after, other)
            yield any(
                shape[0] == blocked and shape not in now.shapes(mark)
                for mark in was.marks
                for shape in was.shapes(mark)
            ) or (blocked == NUMBERS[before.k - 2] and len(now.lines) < len(was.lines))
