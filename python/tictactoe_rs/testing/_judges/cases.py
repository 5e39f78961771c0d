"""The games that `assert_judges` tries. Each is legal, as each is played on a Board."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal

from ..._core import Board, positions
from ..._types import Mark, RowCol

Distinct = Literal["games", "last moves", "positions"]

# Up to this many cells, everything is tried.
EXHAUSTIVE_CELLS = 9
RANDOM_GAMES = 200
# Filling a board without a line is slow where it fails, as for k=2. It is given up once it has
# failed this many times more than it has worked.
MOST_FAILED_FILLS = 20
DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]
MARKS: tuple[Mark, Mark] = ("X", "O")


def cases(empty: Board, distinct: Distinct) -> Iterator[Board]:
    """Fewest marks first. No two cases are alike in what must be `distinct`."""
    is_small = empty.rows * empty.cols <= EXHAUSTIVE_CELLS
    if is_small and distinct != "last moves":
        return _every_game(empty) if distinct == "games" else positions(empty.size, k=empty.k)
    if is_small:
        pending = (board for board in positions(empty.size, k=empty.k) if not board.is_over)
        return (board.after(cell) for board in pending for cell in board.legal_cells())
    keys: dict[Distinct, Callable[[Board], object]] = {
        "games": lambda board: tuple(board.moves),
        "last moves": lambda board: (str(board), board.last_move),
        "positions": str,
    }
    chosen = sorted(filter(None, _chosen(empty)), key=lambda board: len(board.moves))
    return iter({keys[distinct](board): board for board in chosen}.values())


def samples(empty: Board) -> list[Board]:
    """A few ordinary games, with every result that comes readily, and their starts."""
    return _samples(empty.size, empty.k)


@lru_cache(maxsize=4)
def _samples(size: tuple[int, int], k: int) -> list[Board]:
    empty, rng = Board(size, k=k), random.Random(0)
    line = next(empty.lines())
    # Only one line is won, so that a judge which has forgotten another still gets these right.
    wins = [_game(empty, mark, line, rng) for mark in MARKS * 2]
    ends = [*filter(None, [*wins, _full_board(empty, (), rng)])]
    starts = [end.moves[:count] for end in ends for count in (1, 2, -2, -1)]
    return [*(Board.from_moves(moves, size, k=k) for moves in starts), *ends]


def _every_game(empty: Board) -> Iterator[Board]:
    layer = [empty]
    while layer:
        yield from layer
        layer = [after for board in layer for after in map(board.after, board.legal_cells())]


def _chosen(empty: Board) -> Iterator[Board | None]:
    """None stands for a case that this shape does not allow."""
    rng, failed = random.Random(0), 0
    yield empty
    for number, line in enumerate(empty.lines()):
        for mark in MARKS:
            yield _game(empty, mark, line, rng)
            yield _game(empty, mark, _middle_last(line), rng)
        if failed < MOST_FAILED_FILLS:
            yield (full := _full_board(empty, line if number % 2 else _middle_last(line), rng))
            failed += 1 if full is None else -1
        yield from _near(empty, MARKS[number // 4 % 2], line, number % 4, rng)
    for number, cells in enumerate(_wrapped(empty)):
        yield _game(empty, MARKS[number % 2], cells, rng)
    for _ in range(8):
        yield _full_board(empty, (), rng)
    for _ in range(RANDOM_GAMES):
        cells = rng.sample(empty.legal_moves(), empty.rows * empty.cols)
        yield (game := Board.from_moves(cells, empty.size, k=empty.k, strict=False))
        yield Board.from_moves(game.moves[:-1], empty.size, k=empty.k)


def _near(
    empty: Board, mark: Mark, line: Sequence[RowCol], turn: int, rng: random.Random
) -> Iterator[Board | None]:
    """A line that is too long, and by turns one of these near misses.

    ```text
    too long       one short    with a gap     blocked      bent
    X X X X X X    X X X X .    X X X . X X    X X X X O    X X X X .
                                                            . . . X .
    ```
    """
    if len(line) < 2:
        return
    (row, col), (before_row, before_col) = line[-1], line[-2]
    down, right = row - before_row, col - before_col
    further = [(row + n * down, col + n * right) for n in range(1, 2 + turn % 2 * (len(line) - 2))]
    longer = _middle_last([*line, *filter(empty.is_legal, further)])
    bend = rng.choice([step for step in DIRECTIONS if step != (down, right)])
    yield _game(empty, mark, longer, rng)
    match turn:
        case 0:
            yield _game(empty, mark, line[:-1], rng, spared=line)
        case 2:
            yield _game(empty, mark, longer[:-1], rng, spared=longer)
        case 3:
            bent = [*line[:-1], (before_row + bend[0], before_col + bend[1])]
            yield _game(empty, mark, bent, rng, spared=line)
        case _:
            blocked = _game(empty, mark, _middle_last(line)[:-1], rng, spared=line)
            if blocked is not None and not blocked.is_over:
                yield blocked.after(line[len(line) // 2])


def _wrapped(empty: Board) -> Iterator[list[RowCol]]:
    """Runs of `k` cells that leave one edge, as indexes do in a flat list or when negative."""
    (rows, cols), steps = empty.size, range(empty.k)
    for (row, col), (down, right) in product(empty.legal_moves(), DIRECTIONS):
        straight = [(row + n * down, col + n * right) for n in steps]
        if not empty.is_legal(straight[-1]):
            yield [divmod(r * cols + c, cols) for r, c in straight]
            yield [(r % rows, c % cols) for r, c in straight]


def _middle_last(cells: Sequence[RowCol]) -> list[RowCol]:
    middle = len(cells) // 2
    return [*cells[:middle], *cells[middle + 1 :], cells[middle]]


def _game(
    empty: Board,
    mark: Mark,
    cells: Sequence[RowCol],
    rng: random.Random,
    spared: Sequence[RowCol] = (),
) -> Board | None:
    """`mark` plays `cells` in order, and the other side plays harmless cells elsewhere."""
    board, kept = empty.copy(), {*cells, *spared}
    for cell in cells:
        if board.turn != mark and not _play_elsewhere(board, kept, rng):
            return None
        if not board.is_legal(cell):
            return None
        board.play(cell)
    return board


def _play_elsewhere(board: Board, kept: set[RowCol], rng: random.Random) -> bool:
    count, start = board.rows * board.cols, rng.randrange(board.rows * board.cols)
    cells = (divmod((start + step) % count, board.cols) for step in range(count))
    return any(cell not in kept and _play_quietly(board, cell) for cell in cells)


def _play_quietly(board: Board, cell: RowCol) -> bool:
    """Plays a move unless it is illegal or wins."""
    if not board.is_legal(cell):
        return False
    board.play(cell)
    if wins := board.winner is not None:
        board.undo()
    return not wins


def _full_board(empty: Board, line: Sequence[RowCol], rng: random.Random) -> Board | None:
    """A game whose last free cell completes `line`, or without a line, a draw.

    Each side starts from its half of a tiling in which no three cells in a row are alike:

    ```text
    X X O O X X
    O O X X O O
    X X O O X X
    ```
    """
    winner = MARKS[(empty.rows * empty.cols + 1) % 2]
    for _ in range(20):
        board, shift, across = empty.copy(), rng.randrange(4), rng.choice([1, -1])
        halves: dict[Mark, list[RowCol]] = {"X": [], "O": []}
        for cell in empty.legal_moves():
            if cell not in line:
                row, col = cell[::across]
                halves[MARKS[(row + (col + shift) // 2) % 2]].append(cell)
        for half in halves.values():
            rng.shuffle(half)
        unplayed = list(line[:-1])
        while halves["X"] or halves["O"] or unplayed:
            own, other = halves.values() if board.turn == "X" else reversed(halves.values())
            pools = [unplayed] if unplayed and board.turn == winner else [own, other]
            if not any(_play_one_of(board, pool) for pool in pools):
                break
        else:
            return board.after(line[-1]) if line else board
    return None


def _play_one_of(board: Board, cells: list[RowCol]) -> bool:
    for at in reversed(range(len(cells))):
        if _play_quietly(board, cells[at]):
            del cells[at]
            return True
    return False
