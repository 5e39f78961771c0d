"""A second checker of proofs, in plain Python: `python check_proof.py FILE`.

It needs nothing but the standard library, so a copy of this file runs anywhere. A strategy is ours,
and is played against them. The manual's page on proofs has the rules, in the same words as the
comments here.
"""

import sys
import zlib
from argparse import ArgumentParser
from collections.abc import Iterable
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

# The most rows, columns or cells of a line.
MAX_SIDE = 1000

# The slack that a line begins with.
MOST_SLACK = 127

# How the row and the column change along a line: right, down, down and right, down and left.
DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]

# A symmetry is a sum of these, which are done in this order.
FLIP_ROWS, FLIP_COLS, TRANSPOSE = 1, 2, 4

# The number that begins each kind of step. That of a pair has its first cell added to it.
HOLD, WIN, CITE, PLAY, THREAT, PAIR = range(6)


def require(condition: bool, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


class Grid:
    """The cells, lines and symmetries of a board."""

    def __init__(self, rows: int, cols: int, k: int) -> None:
        self.rows = rows
        self.cols = cols
        self.k = k
        self.cell_count = rows * cols
        self.symmetry_count = 8 if rows == cols else 4

        self.lines: list[frozenset[int]] = []
        for down, across in DIRECTIONS:
            for cell in range(self.cell_count):
                run = self.run_from(cell, down, across)
                for start in range(len(run) - k + 1):
                    self.lines.append(frozenset(run[start : start + k]))

        self.lines_through: list[set[int]] = [set() for _ in range(self.cell_count)]
        self.line_numbers: dict[frozenset[int], int] = {}
        for line, cells in enumerate(self.lines):
            # With a `k` of 1, four lines have the same cell, and the first stands for them.
            self.line_numbers.setdefault(cells, line)
            for cell in cells:
                self.lines_through[cell].add(line)

    def has(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.cols

    def run_from(self, cell: int, down: int, across: int) -> list[int]:
        """The whole row, column or diagonal that begins on this cell, if one does."""
        row, col = divmod(cell, self.cols)
        if self.has(row - down, col - across):
            return []
        run = []
        while self.has(row, col):
            run.append(row * self.cols + col)
            row += down
            col += across
        return run

    def cell_image(self, cell: int, symmetry: int) -> int:
        row, col = divmod(cell, self.cols)
        if symmetry & FLIP_ROWS:
            row = self.rows - 1 - row
        if symmetry & FLIP_COLS:
            col = self.cols - 1 - col
        if symmetry & TRANSPOSE:
            row, col = col, row
        return row * self.cols + col

    def line_image(self, line: int, symmetry: int) -> int:
        if symmetry == 0:
            return line
        cells = frozenset(self.cell_image(cell, symmetry) for cell in self.lines[line])
        return self.line_numbers[cells]


@dataclass
class Position:
    grid: Grid
    ours: set[int]
    theirs: set[int]
    # The lines that they may yet complete.
    live: set[int]
    is_our_turn: bool

    @classmethod
    def of(cls, grid: Grid, ours: set[int], theirs: set[int], is_our_turn: bool) -> "Position":
        """The position in which every line without a mark of ours is live."""
        live = {line for line, cells in enumerate(grid.lines) if cells.isdisjoint(ours)}
        return cls(grid, set(ours), set(theirs), live, is_our_turn)

    def copy(self) -> "Position":
        return Position(
            self.grid, set(self.ours), set(self.theirs), set(self.live), self.is_our_turn
        )

    def is_free(self, cell: int) -> bool:
        return cell not in self.ours and cell not in self.theirs

    def place(self, cell: int, owner: set[int]) -> None:
        """Adds a free cell to our marks or to theirs."""
        require(self.is_free(cell), "the cell is not free")
        owner.add(cell)

    def gap(self, line: int) -> int:
        return len(self.grid.lines[line] - self.theirs)


@dataclass
class Claim:
    """The strategy works in its position, and we win there or at least hold.

    It still works if they get extra marks outside the zone, with no more on any live line than
    its slack. Of our marks it needs only those in the zone.
    """

    zone: set[int] = field(default_factory=set)
    # The slack of each line that has less than the most.
    lowered: dict[int, int] = field(default_factory=dict)
    wins: bool = True

    def slack(self, line: int) -> int:
        return self.lowered.get(line, MOST_SLACK)

    def lower_slack(self, line: int, bound: int) -> None:
        if bound < self.lowered.get(line, MOST_SLACK):
            require(bound >= 0, "a line has no slack left")
            self.lowered[line] = bound


@dataclass
class Lemma:
    position: Position
    claim: Claim


def play(position: Position, claim: Claim, cell: int) -> None:
    """We move on a free cell."""
    require(position.is_our_turn, "it is not our turn")
    position.place(cell, position.ours)
    position.live -= position.grid.lines_through[cell]
    position.is_our_turn = False
    claim.zone.add(cell)


def pair(position: Position, claim: Claim, a: int, b: int) -> None:
    """From now on we answer either cell with the other, so the lines through both are dead."""
    # Both must be free, and differ: if they are one cell, it is no longer free the second time.
    position.place(a, position.theirs)
    position.place(b, position.theirs)
    position.live -= position.grid.lines_through[a] & position.grid.lines_through[b]
    claim.zone |= {a, b}


def threat(position: Position, claim: Claim, line: int) -> None:
    """They block our line, as after any other move we complete it."""
    lacked = position.grid.lines[line] - position.ours
    require(len(lacked) == 1, "we have the wrong number of marks on it")
    claim.zone |= position.grid.lines[line]
    # The slack of a live line is its gap, less 2, before the block.
    for live in position.live:
        claim.lower_slack(live, position.gap(live) - 2)
    position.place(min(lacked), position.theirs)
    position.is_our_turn = True


def win(position: Position, claim: Claim, line: int) -> None:
    """All of this line is ours, and they have none."""
    require(position.grid.lines[line] <= position.ours, "we have the wrong number of marks on it")
    claim.zone |= position.grid.lines[line]
    # The slack of a live line is its gap, less 1.
    for live in position.live:
        claim.lower_slack(live, position.gap(live) - 1)


def hold(position: Position, claim: Claim) -> None:
    """They can never complete a line."""
    require(not position.live, "a line is still live")
    claim.wins = False


def cite(position: Position, claim: Claim, lemma: Lemma, symmetry: int) -> None:
    """The position's image under the symmetry fits an earlier lemma."""
    grid = position.grid
    extra_marks = set()
    for cell in range(grid.cell_count):
        image = grid.cell_image(cell, symmetry)
        if cell in position.theirs and image not in lemma.position.theirs:
            extra_marks.add(cell)
        if image in lemma.claim.zone:
            # No extra mark is in the lemma's zone, and each mark of ours there is ours here too.
            require(cell not in extra_marks, "they have a cell that the lemma needs")
            if image in lemma.position.ours:
                require(cell in position.ours, "we lack a mark that the lemma needs")
            claim.zone.add(cell)

    for line in position.live:
        image = grid.line_image(line, symmetry)
        require(image in lemma.position.live, "a line is live that the lemma has dead")
        # The slack of a live line is the lemma's, less their extra marks on it.
        claim.lower_slack(line, lemma.claim.slack(image) - len(grid.lines[line] & extra_marks))

    # The claim is a win only if the lemma's is.
    claim.wins = claim.wins and lemma.claim.wins


def add_branch(position: Position, claim: Claim, branch: Claim, other_moves: Iterable[int]) -> None:
    """Weakens the claim of a lemma by a branch, which must also answer each of the other moves."""
    touched = set()
    for cell in other_moves:
        require(cell not in branch.zone, "a move in the zone is not answered")
        touched |= position.grid.lines_through[cell]

    # Each line through any of them loses one slack, once, if it is live in the lemma's position.
    for line in position.live:
        lost = 1 if line in touched else 0
        claim.lower_slack(line, branch.slack(line) - lost)

    claim.zone |= branch.zone
    claim.wins = claim.wins and branch.wins


class Reader:
    """The bytes that follow the header, as values."""

    def __init__(self, file: bytes) -> None:
        magic, checksum, length, body = file[:12], file[12:16], file[16:24], file[24:]
        require(magic == b"mnk proof 1\n", "it is not a proof file of version 1")
        require(length == len(file).to_bytes(8, "little"), "the file has the wrong length")
        require(checksum == zlib.crc32(body).to_bytes(4, "little"), "the file is damaged")
        self.rest = BytesIO(body)

    def read(self, count: int) -> bytes:
        found = self.rest.read(count)
        require(len(found) == count, "the proof ends too soon")
        return found

    def number(self, end: int) -> int:
        """A number below `end`: seven bits a byte, the lowest first, in at most four bytes."""
        number = 0
        for place in range(4):
            goes_on, seven_bits = divmod(self.read(1)[0], 128)
            number += seven_bits * 128**place
            if not goes_on:
                break
        require(not goes_on and number < end, "a number is out of range")
        return number

    def subset(self, count: int) -> set[int]:
        """Some of the numbers below `count`, as one bit for each."""
        found = self.read((count + 7) // 8)
        return {number for number in range(count) if found[number // 8] & (1 << number % 8)}

    def marks(self, cell_count: int) -> tuple[set[int], set[int]]:
        """Our cells and theirs."""
        taken = self.subset(cell_count)
        ours = self.subset(cell_count)
        return taken & ours, taken - ours


def check_steps(reader: Reader, position: Position, earlier: list[Lemma]) -> Claim:
    """Reads a list of steps, takes them in the position, and gives their claim."""
    grid = position.grid
    claim = Claim()
    while True:
        kind = reader.number(PAIR + grid.cell_count)
        if kind == PLAY:
            play(position, claim, reader.number(grid.cell_count))
        elif kind >= PAIR:
            pair(position, claim, kind - PAIR, reader.number(grid.cell_count))
        elif kind == THREAT:
            threat(position, claim, reader.number(len(grid.lines)))
        elif kind == WIN:
            win(position, claim, reader.number(len(grid.lines)))
            return claim
        elif kind == HOLD:
            hold(position, claim)
            return claim
        else:
            lemma = earlier[reader.number(len(earlier))]
            cite(position, claim, lemma, reader.number(grid.symmetry_count))
            return claim


def check_lemma(reader: Reader, grid: Grid, earlier: list[Lemma]) -> Lemma:
    ours, theirs = reader.marks(grid.cell_count)
    # It has our turn, as the steps of a branch follow their move.
    position = Position.of(grid, ours, theirs, is_our_turn=True)
    position.live -= reader.subset(len(grid.lines))
    branch_count = reader.number(grid.cell_count + 1) + 1
    unnamed = set(range(grid.cell_count)) - ours - theirs
    claim = Claim()

    for branch in range(1, branch_count + 1):
        move_count = reader.number(grid.cell_count + 1)
        named = [reader.number(grid.cell_count) for _ in range(move_count)]
        unnamed -= set(named)

        # The steps follow the first named move, which must be free, or a pass if none is named.
        start = position.copy()
        if named:
            start.place(named[0], start.theirs)
        of_branch = check_steps(reader, start, earlier)

        # The other moves are the rest of the named ones. For the last branch they also include
        # every free cell that no branch names.
        other_moves = named[1:]
        if branch == branch_count:
            other_moves += unnamed
        add_branch(position, claim, of_branch, other_moves)
    return Lemma(position, claim)


@dataclass
class Statement:
    """What a proof shows. The side to move is "X" or "O", and has the value 1, 0 or -1."""

    grid: Grid
    mover: str
    value: int
    marks_of_mover: set[int]
    marks_of_other: set[int]


def read_statement(reader: Reader) -> Statement:
    rows = reader.number(MAX_SIDE) + 1
    cols = reader.number(MAX_SIDE) + 1
    k = reader.number(MAX_SIDE) + 1
    mover = "XO"[reader.number(2)]
    value = reader.number(3) - 1
    of_mover, of_other = reader.marks(rows * cols)
    return Statement(Grid(rows, cols, k), mover, value, of_mover, of_other)


def check(file: bytes) -> Statement:
    """What the file proves. A ValueError names the condition that it fails."""
    reader = Reader(file)
    statement = read_statement(reader)
    grid = statement.grid

    lemmas: list[Lemma] = []
    for _ in range(reader.number(128**4)):
        lemmas.append(check_lemma(reader, grid, lemmas))

    # The side to move has a strategy unless it loses, and then the other side unless it loses.
    of_mover, of_other = statement.marks_of_mover, statement.marks_of_other
    starts = []
    if statement.value >= 0:
        starts.append(Position.of(grid, of_mover, of_other, is_our_turn=True))
    if statement.value <= 0:
        starts.append(Position.of(grid, of_other, of_mover, is_our_turn=False))
    for start in starts:
        claim = check_steps(reader, start, lemmas)
        require(claim.wins or statement.value == 0, "it does not win")

    require(not reader.rest.read(1), "bytes follow the proof")
    return statement


def picture(statement: Statement) -> str:
    """The stated position, with a line for each row."""
    grid = statement.grid
    marks = ["."] * (grid.rows * grid.cols)
    for cell in statement.marks_of_mover:
        marks[cell] = statement.mover
    for cell in statement.marks_of_other:
        marks[cell] = "O" if statement.mover == "X" else "X"
    rows = [marks[start : start + grid.cols] for start in range(0, len(marks), grid.cols)]
    return "\n".join(" ".join(row) for row in rows)


def verdict(statement: Statement) -> str:
    grid = statement.grid
    is_empty = not statement.marks_of_mover and not statement.marks_of_other
    place = "the empty board" if is_empty else "this position"
    result = {1: "wins", 0: "draws", -1: "loses"}[statement.value]
    return (
        f"Checked: {statement.mover}, to move, {result} from {place} "
        f"of {grid.rows}x{grid.cols} with {grid.k} in a row."
    )


def main() -> None:
    parser = ArgumentParser(description="Check a proof that tictactoe-rs has saved.")
    parser.add_argument("file", type=Path)
    try:
        statement = check(parser.parse_args().file.read_bytes())
    except (OSError, ValueError) as error:
        sys.exit(f"Refused: {error}")
    print(picture(statement))
    print(verdict(statement))


if __name__ == "__main__":
    main()
