"""`assert_judges`, on a right judge and on each way to spoil it."""

import pickle
from collections import Counter
from functools import partial

import pytest

from tictactoe_rs import Board, tictactoe
from tictactoe_rs.testing import JudgeError, assert_judges

DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]


def judge(rows, k, fault=""):
    """A judge as a student would write it, with at most one fault."""
    height, width = len(rows), len(rows[0])
    is_full = all(map(all, rows))
    if fault == "win on the last cell" and is_full:
        return "Draw"
    if fault == "rows for columns":
        height = width = min(height, width)

    def at(row, col):
        if fault == "wraps round":
            row, col = divmod(row * width + col, width)
        return rows[row][col] if 0 <= row < height and 0 <= col < width else "off"

    for row in range(height):
        for col in range(width):
            if (mark := rows[row][col]) is None and fault != "blanks are a line":
                continue
            for down, right in DIRECTIONS:
                ends = {col, col + (k - 1) * right}
                is_skipped = (
                    {
                        "last column": right == 0 and col == width - 1,
                        "anti-diagonal": right == -1,
                        "diagonal at the edge": down and right and width - 1 in ends,
                        "six in a row": mark
                        in (at(row - down, col - right), at(row + k * down, col + k * right)),
                    }.get(fault)
                    if fault
                    else False
                )
                if not is_skipped and all(
                    at(row + n * down, col + n * right) == mark for n in range(k)
                ):
                    return "A" if (mark == "X") != (fault == "wrong winner") else "B"
    return "Draw" if is_full or fault == "never pending" else "Pending"


def taking(takes, size, k, fault=""):
    def of_moves(moves):
        return judge(Board.from_moves(moves, size, k=k).grid, k, fault)

    def of_cells(cells):
        width = Board(size).cols
        return judge([cells[at : at + width] for at in range(0, len(cells), width)], k, fault)

    return {"moves": of_moves, "rows": partial(judge, k=k, fault=fault), "flat": of_cells}[takes]


@pytest.mark.parametrize(
    ("takes", "size", "k"),
    [
        ("rows", 3, 3),
        ("moves", (2, 3), 2),
        ("moves", 4, 3),
        ("flat", (4, 7), 4),
        ("rows", (1, 12), 2),
        ("rows", 4, 1),
        pytest.param("moves", 15, 5, marks=pytest.mark.slow),
        pytest.param("rows", 19, 5, marks=pytest.mark.slow),
    ],
)
def test_a_right_judge_passes(takes, size, k):
    assert_judges(taking(takes, size, k), size, k=k, takes=takes)


FAULTS = ["win on the last cell", "last column", "anti-diagonal", "diagonal at the edge"]
FAULTS += ["wraps round", "blanks are a line", "never pending", "wrong winner"]


@pytest.mark.parametrize(
    ("takes", "size", "k", "fault"),
    [
        *(("rows", 3, 3, fault) for fault in FAULTS),
        # A win on the last cell would come only after 300,000 shorter games.
        *(("moves", 3, 3, fault) for fault in FAULTS[1:]),
        *(
            (takes, (6, 7), 5, fault)
            for takes in ["moves", "rows"]
            for fault in [*FAULTS, "rows for columns", "six in a row"]
        ),
    ],
)
@pytest.mark.slow
def test_each_fault_is_caught_with_an_input_that_shows_it(takes, size, k, fault):
    faulty = taking(takes, size, k, fault)
    with pytest.raises(JudgeError) as caught:
        assert_judges(faulty, size, k=k, takes=takes)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (
        faulty(error.argument)
        == error.got
        != error.expected
        == taking(takes, size, k)(error.argument)
    )
    _, call, *_ = str(error).split("\n\n")
    assert eval(f"({call.partition('(')[2]}") in (error.argument, (error.argument,))
    assert max(map(len, str(error).splitlines())) < 150
    assert "Pass results=" not in str(error)


@pytest.mark.slow
def test_on_3x3_every_game_and_every_position_is_tried():
    games, boards = Counter(), []
    assert_judges(lambda moves: games.update([result := tictactoe(moves)]) or result)
    assert games == {"A": 131_184, "B": 77_904, "Draw": 46_080, "Pending": 294_778}
    assert_judges(lambda cells: boards.append(cells) or taking("flat", 3, 3)(cells), takes="flat")
    assert len(set(map(tuple, boards))) == 5478


def test_on_a_larger_board_each_line_is_won_in_every_way():
    empty, wins = Board((6, 7), k=4), Counter()

    def watching(moves):
        board = Board.from_moves(moves, (6, 7), k=4)
        for line in empty.lines() if board.winner else ():
            if all(board[cell] == board.winner for cell in line):
                ways = [
                    board.winner,
                    line.index(board.last_move) == 2 and "middle",
                    len(moves) == 42 and "last",
                ]
                wins.update({(line, way): 1 for way in ways if way})
        return board.result

    assert_judges(watching, (6, 7), k=4)
    assert len(wins) == 4 * len(list(empty.lines()))


@pytest.mark.slow
def test_a_failure_is_a_smallest_one_and_is_drawn():
    with pytest.raises(JudgeError) as caught:
        assert_judges(taking("moves", 3, 3, "anti-diagonal"))
    assert str(caught.value) == (
        "of_moves() is wrong on a game that X has won\n\n"
        "    of_moves([[0, 2], [0, 0], [1, 1], [0, 1], [2, 0]])\n\n"
        "    OOX\n    .X.\n    X..\n\nExpected: 'A'\nGot:      'Pending'"
    )
    with pytest.raises(JudgeError) as caught:
        assert_judges(lambda moves: "Draw" if len(moves) > 20 else tictactoe(moves, 6, k=5), 6, k=5)
    assert len(caught.value.argument) == 21


def test_state_kept_between_calls():
    taken = []

    def forgetful(moves):
        taken.extend(move for move in moves if move not in taken)
        return tictactoe(taken, strict=False)

    with pytest.raises(JudgeError, match="keeps state between calls"):
        assert_judges(forgetful)


def test_an_exception_is_a_failure_and_a_changed_argument_is_not():
    with pytest.raises(JudgeError, match="it raised IndexError") as caught:
        assert_judges(lambda moves: moves[0] and "Pending")
    assert (caught.value.argument, caught.value.got) == ([], caught.value.__cause__)

    def destructive(rows):
        result = judge(rows, 3)
        rows[0].clear()
        return result

    assert_judges(destructive, takes="rows")


@pytest.mark.parametrize(
    "words", [("X", "O", None, None), (1, -1, 0, None), ("X", "O", "Draw", "Pending")]
)
@pytest.mark.slow
def test_other_words_are_named_and_then_pass(words):
    def winner(cells):
        rows = [[{1: "X", 2: "O"}.get(cell) for cell in cells[at : at + 3]] for at in (0, 3, 6)]
        return words[["A", "B", "Draw", "Pending"].index(judge(rows, 3))]

    with pytest.raises(JudgeError) as caught:
        assert_judges(winner, takes="flat", marks=(1, 2, 0))
    assert f"Pass results={words!r}." in str(caught.value)
    assert_judges(winner, takes="flat", marks=(1, 2, 0), results=words)


def test_the_wrong_winner_in_other_words_is_not_called_right():
    with pytest.raises(JudgeError) as caught:
        assert_judges(lambda rows: {"A": "O", "B": "X"}.get(judge(rows, 3)), takes="rows")
    assert "Pass results=" not in str(caught.value)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"takes": "board"}, "takes must be"),
        ({"marks": ("X", "X", None)}, "three different"),
        ({"results": ("A", "B")}, "four values"),
        ({"size": 20, "k": 5}, "up to 361 cells"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(ValueError, match=message):
        assert_judges(tictactoe, **options)
