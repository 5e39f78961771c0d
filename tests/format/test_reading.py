"""From what people write to cells. The cases in positions.json are model-labelled."""

import enum
import io
import itertools
import json
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from fuzz import fuzz
from reference import Referee, random_referee
from tictactoe_rs import Board, InvalidPositionError

CASES = json.loads(
    (Path(__file__).parents[1] / "support/positions.json").read_text(encoding="utf-8")
)
BOARD = Board.from_moves([0, 1, 4, 8])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_cases(case):
    position, options = case["position"], case.get("options", {})
    if "reads_as" in case:
        board = Board.from_position(position, **options)
        assert str(board) == case["reads_as"].replace("/", "\n")
    else:
        with pytest.raises(InvalidPositionError, match=case["refused"]):
            Board.from_position(position, **options)


def coded(rows, marks):
    return [[marks["XO.".index(cell)] for cell in row] for row in rows]


def flat(rows, marks):
    return [cell for row in coded(rows, marks) for cell in row]


def text(marks="XO.", between="", end="\n", row="{}", rule=None, top=False, whole="{}"):
    """A function that writes rows in one style. `rule(n)` draws a rule for `n` columns."""

    def write(rows):
        lines = [row.format(between.join(cells)) for cells in coded(rows, marks)]
        ruled = f"{end}{rule(len(rows[0]))}{end}" if rule else end
        body = ruled.join(lines)
        return whole.format(f"{ruled}{body}{ruled}".strip(end) if top else body)

    return write


def framed(rows):
    edge = "-" * (2 * len(rows[0]) + 3)
    return text("XO_", " ", row="| {} |", whole=f"{edge}\n{{}}\n{edge}")(rows)


SPELLINGS = {
    "slashes": text(end="/"),
    "bars between rows": text(end="|"),
    "lines": text(),
    "Windows": text(end="\r\n", whole="\ufeff{}\r\n"),
    "lower case": text("xo."),
    "flat, underscores": text("XO_", end=""),
    "flat, dashes": text("XO-", end=""),
    "flat, spaces": text("XO ", end=""),
    "dashes": text("XO-"),
    "triple-quoted": text(row="    {}", whole="\n{}\n    "),
    "parted by spaces": text(between=" "),
    "spaces": text("XO "),
    "no-break spaces": text("XO\N{NO-BREAK SPACE}"),
    "joined spaces": text("XO ", " "),
    "commas": text("xob", ",", ","),
    "commas and spaces": text("xob", ", ", ", "),
    "semicolons": text(["X", "O", ""], ";"),
    "tabs": text(["X", "O", ""], "\t"),
    "bars": text("XO ", "|"),
    "drawn": text("XO ", " | ", row=" {} ", rule=lambda n: "+".join(["---"] * n)),
    "plain rules": text("XO ", "|", rule=lambda n: "-" * (2 * n - 1)),
    "outer bars": text("XO ", "|", row="|{}|"),
    "boxed": text("XO ", " | ", row="| {} |", rule=lambda n: "+---" * n + "+", top=True),
    "framed": framed,
    "rules without bars": text(between=" ", rule=lambda n: "-" * (2 * n - 1)),
    "numbers as text": text(["+1", "-1", "0"], " ", " "),
    "digits": text("120", end="/"),
    "strings": lambda rows: [row.replace(".", " ") for row in rows],
    "nested": lambda rows: coded(rows, ["X", "O", None]),
    "flat list": lambda rows: flat(rows, ["X", "O", ""]),
    "1 and -1": lambda rows: coded(rows, [1, -1, 0]),
    "1 and 2": lambda rows: coded(rows, [1, 2, 0]),
    "floats": lambda rows: flat(rows, [1.0, -1.0, 0.0]),
}


def rows_of(board):
    return str(board).split("\n")


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.slow
def test_every_3x3_position_reads_back(spelling):
    for cells in Referee().reachable().values():
        board = Board.from_moves(cells)
        size = 3 if spelling == "joined spaces" else None
        assert Board.from_position(SPELLINGS[spelling](rows_of(board)), size) == board


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.slow
def test_other_shapes_read_back_or_are_refused_but_never_misread(spelling):
    rng, misread, read = random.Random(spelling), [], 0
    for _ in range(500):
        referee = random_referee(rng)
        game = referee.random_game(rng)
        board = Board.from_moves(game[: rng.randint(0, len(game))], **referee.shape)
        written = SPELLINGS[spelling](rows_of(board))
        # Without `size` a square reading wins, so only a square board can do without.
        for size in [(board.rows, board.cols)] + [None] * (board.rows == board.cols):
            try:
                if Board.from_position(written, size, k=board.k) != board:
                    misread.append((written, size))
                read += 1
            except InvalidPositionError as error:
                # With one column, an empty field is an empty line and a padded one is no cell.
                if "ambiguous" not in str(error) and board.cols > 1:
                    misread.append((written, size, error))
    assert not misread
    assert read > 450


def test_arrays_and_frames():
    table = pd.read_csv(io.StringIO("X,O,\n,X,\n,,O"), header=None)
    numbers = np.asarray(BOARD)
    for position in [
        *[table, table.convert_dtypes(), pd.Series(table.to_numpy().ravel()), BOARD, BOARD.grid],
        *[numbers, numbers.ravel(), np.asfortranarray(numbers, ">f4"), list(numbers)],
        *[np.array(list("XO..X...O")), np.array(rows_of(BOARD)), iter(rows_of(BOARD))],
    ]:
        assert Board.from_position(position) == BOARD


def test_marks_may_be_enum_members():
    marks = list(enum.Enum("Piece", "CROSS NOUGHT FREE"))
    assert Board.from_position(coded(rows_of(BOARD), marks), marks=marks) == BOARD


def test_enum_members_go_by_their_names():
    spiel = enum.IntEnum("CellState", {"EMPTY": 0, "NOUGHT": 1, "CROSS": 2})
    numbered = enum.IntEnum("Cell", {"EMPTY": 0, "HUMAN": 1, "COMPUTER": -1})
    for marks in [[spiel.CROSS, spiel.NOUGHT, spiel.EMPTY], map(numbered, [1, -1, 0])]:
        assert Board.from_position(flat(rows_of(BOARD), list(marks))) == BOARD


def test_bytes_and_one_row_of_a_frame():
    cells = flat(rows_of(BOARD), "xob")
    for position in [np.array(cells, "S1"), pd.DataFrame([cells]), pd.DataFrame([cells]).iloc[0]]:
        assert Board.from_position(position) == BOARD


def test_the_advice_of_a_refusal_works():
    position = [" ", *flat(rows_of(BOARD), "XO ")]
    with pytest.raises(InvalidPositionError, match=r"position\[1:\]"):
        Board.from_position(position)
    assert Board.from_position(position[1:]) == BOARD
    planes = BOARD.observation("X")
    with pytest.raises(InvalidPositionError) as error:
        Board.from_position(planes)
    assert Board.from_position(eval(str(error.value).split("pass ")[1].split(" of")[0])) == BOARD


@pytest.mark.parametrize("position", ["X O . 1\n. X . 2\n. . O 3", "XO0/.X./...", "XO./.Q./..."])
def test_marks_are_not_advised_for_more_than_three_spellings(position):
    with pytest.raises(InvalidPositionError) as refusal:
        Board.from_position(position)
    assert "marks=" not in str(refusal.value)


@pytest.mark.slow
def test_long_marks_cost_no_more_than_their_length():
    long = "a" * 300_000
    with pytest.raises(InvalidPositionError, match="make no square"):  # or it takes hours
        Board.from_position("a" * 999_999, marks=(long + "b", long + "c", "a"))
    assert Board.from_position(f"{long} . . .", marks=(long, "O", ".")) == Board.from_moves([0], 2)


@pytest.mark.slow
def test_a_short_fuzz():
    assert fuzz(1000, seed=0) > 40


@pytest.mark.parametrize("marks", [("X", "O"), ("X", "X", "."), (1, "1", 0), 3, itertools.count()])
def test_marks_must_be_three_different_values(marks):
    with pytest.raises(ValueError, match="marks must be three different values"):
        Board.from_position("XO..", marks=marks)


@pytest.mark.parametrize("position", [None, 5, b"XO..", {"X", "O"}, {0: "X"}])
def test_other_types_are_no_position(position):
    with pytest.raises(TypeError, match="a position is a str"):
        Board.from_position(position)


@pytest.mark.parametrize("spelling", ["lines", "boxed", "flat list"])
@pytest.mark.slow
def test_the_largest_board_reads(spelling):
    board = Board.from_moves([0, 999_999], 1000, k=5)
    assert Board.from_position(SPELLINGS[spelling](rows_of(board)), k=5) == board


@pytest.mark.parametrize(
    "make",
    [
        lambda: "." * 10**8,
        lambda: "." * (10**6 + 1),
        lambda: ".\n" * 1001,
        lambda: "/" * 10**6,
        lambda: ["." * 1001] * 2,
        lambda: itertools.repeat("."),
        lambda: itertools.repeat("." * 10**6),
        lambda: itertools.repeat([]),
        lambda: [itertools.repeat(0)],
        lambda: np.broadcast_to(0, (10**6, 10**6)),
    ],
)
@pytest.mark.slow
def test_input_larger_than_any_board_is_refused(make):
    with pytest.raises(InvalidPositionError, match="larger than the largest board"):
        Board.from_position(make())


def test_a_list_that_contains_itself_is_refused():
    position = []
    position.append(position)
    with pytest.raises(InvalidPositionError, match="a sequence, not a cell"):
        Board.from_position(position)


ANY_TEXT = st.text() | st.text('XOxo._-b 012+e/|,;"\t\r\n\ufeff\xa0é\ud800')


@seed(0)
@settings(max_examples=1500, deadline=None)
@given(ANY_TEXT | st.lists(ANY_TEXT | st.none() | st.floats() | st.integers()))
@pytest.mark.slow
def test_anything_gives_a_board_or_a_refusal(position):
    try:
        board = Board.from_position(position)
    except InvalidPositionError:
        return
    assert eval(repr(board)) == board
