"""A second checker, in plain Python: `python check_proof.py FILE`. proofs.md has the rules."""

import sys
import zlib
from collections.abc import Iterable
from io import BytesIO

# We are the side that the strategy is for. A position is our marks, theirs, and their live lines.
Cells = frozenset[int]
Position = tuple[Cells, Cells, Cells]
# A claim is the zone, the slack of each line that has less than the most, and whether we win.
Claim = tuple[set[int], dict[int, int], bool]
MOST_SLACK = 127


def need(condition: bool, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


class Checker:
    def __init__(self, file: bytes) -> None:
        need(file[:12] == b"mnk proof 1\n", "it is not a proof file of version 1")
        need(file[16:24] == len(file).to_bytes(8, "little"), "the file has the wrong length")
        need(file[12:16] == zlib.crc32(file[24:]).to_bytes(4, "little"), "the file is damaged")
        self.read, self.lemmas = BytesIO(file[24:]).read, list[tuple[Position, Claim]]()
        self.rows, self.cols, self.k = rows, cols, k = [1 + self.number(1000) for _ in range(3)]
        self.mover, self.value = "XO"[self.number(2)], self.number(3) - 1
        self.cells, self.lines = rows * cols, list[Cells]()
        own, other = self.marks()
        grid = {divmod(cell, cols): cell for cell in range(self.cells)}
        for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            for row, col in (at for at in grid if (at[0] - down, at[1] - across) not in grid):
                places = ((row + n * down, col + n * across) for n in range(max(rows, cols)))
                run = [grid[place] for place in places if place in grid]
                self.lines += [frozenset(run[n : n + k]) for n in range(len(run) - k + 1)]
        self.numbers = {line: n for n, line in reversed(list(enumerate(self.lines)))}
        self.lemmas += (self.lemma() for _ in range(self.number(2**28)))
        for ours, theirs, sign in [(own, other, 1), (other, own, -1)]:
            if self.value != -sign:
                _, _, wins = self.steps((ours, theirs, self.live(ours)), our_turn=sign == 1)
                need(wins or self.value == 0, "it does not win")
        need(not self.read(1), "bytes follow the proof")

    def number(self, end: int) -> int:
        number, shift, byte = 0, 0, 128
        while byte > 127 and shift < 28:
            byte = sum(self.bytes(1))
            number, shift = number | (byte & 127) << shift, shift + 7
        need(byte < 128 and number < end, "a number is out of range")
        return number

    def bytes(self, count: int) -> bytes:
        need(len(found := self.read(count)) == count, "the proof ends too soon")
        return found

    def bits(self, count: int) -> Cells:
        found = self.bytes((count + 7) // 8)
        return frozenset(n for n in range(count) if found[n // 8] >> n % 8 & 1)

    def marks(self) -> tuple[Cells, Cells]:
        taken, ours = self.bits(self.cells), self.bits(self.cells)
        return taken & ours, taken - ours

    def live(self, ours: Cells) -> Cells:
        return frozenset(n for n, line in enumerate(self.lines) if not line & ours)

    def free(self, cell: int, taken: Cells) -> Cells:
        need(cell not in taken, "the cell is not free")
        return frozenset([cell])

    def image(self, cells: Iterable[int], symmetry: int) -> Cells:
        places = [divmod(cell, self.cols) for cell in cells]
        places = [(self.rows - 1 - row if symmetry & 1 else row, col) for row, col in places]
        places = [(row, self.cols - 1 - col if symmetry & 2 else col) for row, col in places]
        return frozenset(
            c * self.cols + r if symmetry & 4 else r * self.cols + c for r, c in places
        )

    def steps(self, position: Position, our_turn: bool) -> Claim:
        (ours, theirs, live), zone, slack, lines = position, set[int](), {}, self.lines
        while (kind := self.number(5 + self.cells)) not in (0, 2):
            if kind == 3:  # Play.
                cell = self.free(self.number(self.cells), ours | theirs)
                need(our_turn, "it is not our turn")
                zone, ours, our_turn = zone | cell, ours | cell, False
                live = frozenset(n for n in live if not cell <= lines[n])
            elif kind > 4:  # Pair.
                pair = self.free(kind - 5, ours | theirs)
                pair |= self.free(self.number(self.cells), ours | theirs | pair)
                zone, theirs = zone | pair, theirs | pair
                live = frozenset(n for n in live if not pair <= lines[n])
            else:  # Win, or threat.
                line, gap = lines[self.number(len(lines))], int(kind == 4)
                need(len(line - ours) == gap, "we have the wrong number of marks on it")
                limit(slack, {n: len(lines[n] - theirs) - gap - 1 for n in live})
                zone |= line
                if kind == 1:
                    return zone, slack, True
                theirs, our_turn = theirs | self.free(min(line - ours), theirs), True
        if kind == 0:  # Hold.
            need(not live, "a line is still live")
            return zone, slack, False
        (had, gave, was_live), (needs, spare, wins) = self.lemmas[self.number(len(self.lemmas))]
        symmetry = self.number(8 if self.rows == self.cols else 4)
        ours, extra = self.image(ours, symmetry), self.image(theirs, symmetry) - gave
        need(needs & had <= ours and not needs & extra, "the lemma needs a cell")
        images = {n: self.numbers[self.image(lines[n], symmetry)] if symmetry else n for n in live}
        need(was_live.issuperset(images.values()), "a line is live that the lemma has dead")
        limit(
            slack, {n: spare.get(m, MOST_SLACK) - len(lines[m] & extra) for n, m in images.items()}
        )
        return (
            zone | {c for c in range(self.cells) if self.image([c], symmetry) <= needs},
            slack,
            wins,
        )

    def lemma(self) -> tuple[Position, Claim]:
        (ours, theirs), zone, slack, wins = self.marks(), set[int](), {}, True
        live, left = (
            self.live(ours) - self.bits(len(self.lines)),
            {*range(self.cells)} - ours - theirs,
        )
        for later in reversed(range(1 + self.number(self.cells + 1))):
            moves = [self.number(self.cells) for _ in range(self.number(self.cells + 1))]
            reply = self.free(moves[0], ours | theirs) if moves else frozenset()
            needs, spare, does_win = self.steps((ours, theirs | reply, live), our_turn=True)
            left -= {*moves}
            others = {*moves[1:], *(() if later else left)}
            need(not others & needs, "a move in the zone is not answered")
            limit(slack, {n: spare.get(n, MOST_SLACK) - bool(self.lines[n] & others) for n in live})
            zone, wins = zone | needs, wins and does_win
        return (ours, theirs, live), (zone, slack, wins)


def limit(slack: dict[int, int], other: dict[int, int]) -> None:
    need(min(other.values(), default=0) >= 0, "a line has no slack left")
    slack.update({n: min(spare, slack.get(n, MOST_SLACK)) for n, spare in other.items()})


if __name__ == "__main__":
    with open(sys.argv[1], "rb") as file:
        proof = Checker(file.read())
    result = ["draws", "wins", "loses"][proof.value]
    print(
        f"Checked: {proof.mover}, to move on {proof.rows}x{proof.cols} with k={proof.k}, {result}."
    )
