"""Positions printed in every combination of styles: never silently misread."""

import itertools
import random
from typing import NamedTuple

import pytest

from reference import Referee
from tictactoe_rs import Board, InvalidPositionError, positions

SHAPES = [(3, 3), (3, 3), (3, 3), (4, 4), (5, 5), (3, 4), (4, 3), (5, 3), (2, 5)]


class Style(NamedTuple):
    blank: str
    separator: str
    padding: str
    frame: str
    rule: str
    spacer: bool
    label: str
    wrapping: str

    def draw(self, rows):
        cols, between = len(rows[0]), self.separator

        frames = {"": "{}", "bars": "|{}|", "double": "||{}||", "trailing": "{}" + between}

        def line(cells):
            text = between.join(f"{self.padding}{cell}{self.padding}" for cell in cells)
            return frames[self.frame].format(text)

        def cells(row):
            blanks = (
                range(row * cols + 1, (row + 1) * cols + 1)
                if self.blank == "1"
                else [self.blank] * cols
            )
            return [
                str(blank) if cell == "." else cell
                for cell, blank in zip(rows[row], blanks, strict=True)
            ]

        spacer = line(" " * cols)
        rule = "".join(
            "+" if c == "|" and self.rule == "+" else self.rule.replace("+", "-") for c in spacer
        )
        margin = "  " if self.label else ""
        lines = (
            [margin + line("ABCDE"[:cols] if self.label == "A" else map(str, range(cols)))]
            if self.label
            else []
        )
        for row in range(len(rows)):
            spacers = [margin + spacer] * self.spacer
            lines += [margin + rule] * bool(self.rule and (row or self.frame == "bars"))
            lines += [*spacers, (f"{row + 1} " if self.label else "") + line(cells(row)), *spacers]
        lines += [margin + rule] * bool(self.rule and self.frame == "bars")
        return self.wrapping.format("\n".join(lines))

    @property
    def is_ordinary(self):
        """Bars with any blank but a dash, or a marked blank; and spacers only in a ruled grid."""
        has_bars = self.separator == "|"
        return (
            (self.blank in (".", "1") or (has_bars and self.blank == " "))
            and self.separator != "||"
            and (self.blank != "1" or self.separator != "")
            and (self.frame != "trailing" or self.blank == ".")
            and (self.frame != "bars" or self.separator in "| ")
            and (not self.spacer or (has_bars and self.rule != "" and self.rule != "_"))
        )


STYLES = [
    Style(*choices)
    for choices in itertools.product(
        [".", "-", "_", " ", "1"],
        ["", " ", "|", ",", "\t"],
        ["", " "],
        ["", "bars", "trailing"],
        ["", "-", "+", "=", "─", "_"],
        [False, True],
        ["", "A", "0"],
        ["{}", "Current board:\n{}\n", "```\n{}\n```", "\ufeff{}\r\n\r\nX to move\r\n"],
    )
]
STYLES += [
    Style(blank, "||", padding, frame, rule, False, "", wrapping + "{}")
    for blank, padding, frame, rule in itertools.product(
        ".-_ ", ["", " "], ["", "bars", "double"], ["", "-", "="]
    )
    for wrapping in ["\n" * n + "Board:\n" for n in range(12)]  # each draws another position
]
# Spacers and padding with nothing between the cells just draw a board three times the size.
STYLES = [style for style in STYLES if not style.spacer or style.rule or style.separator.strip(" ")]
# Between such spacers, a rule of blanks cannot be told from a row.
STYLES = [it for it in STYLES if not (it.spacer and it.rule == it.blank and not it.separator)]


def read(text, **options):
    """The board, or None if it is refused."""
    try:
        return Board.from_position(text, **options)
    except InvalidPositionError:
        return None
    except ValueError as misread:  # as a board too small for k
        return misread


def drawn(style):
    rng = random.Random(str(style))
    referee = Referee(*rng.choice(SHAPES), 3)
    game = referee.random_game(rng)
    board = Board.from_moves(game[: rng.randint(1, len(game))], **referee.shape)
    return board, str(board).split(), rng


@pytest.fixture(params=[97, pytest.param(1, marks=pytest.mark.slow)])
def styles(request):
    return STYLES[:: request.param]


def test_with_a_size_a_drawing_reads_right_or_is_refused(styles):
    for style in styles:
        board, rows, _ = drawn(style)
        found = read(text := style.draw(rows), size=board.size, k=3)
        assert found == board or (found is None and not style.is_ordinary), f"{style}\n{text}"


def test_without_a_size_it_reads_right_or_is_refused(styles):
    for style in styles:
        board, rows, _ = drawn(style)
        found = read(text := style.draw(rows), k=3)
        # Empty cells that are decoration can make a square of an oblong, and a square stands.
        is_square = isinstance(found, Board) and found.rows == found.cols
        may_stand = is_square and board.rows != board.cols and (style.spacer or style.blank == " ")
        assert found in (board, None) or may_stand, f"{style}\n{text}"
        if board.rows == board.cols and style.is_ordinary and "." in str(board):
            assert found == board, f"{style}\n{text}"


@pytest.mark.slow
@pytest.mark.parametrize("padding", ["", " "])
@pytest.mark.parametrize("rule", ["", "-"])
def test_no_3x3_position_in_doubled_bars_is_misread(padding, rule):
    style = Style(" ", "||", padding, "double", rule, False, "", "{}")
    for board in positions():
        assert read(text := style.draw(str(board).split())) in (board, None), text


def test_a_stray_letter_in_any_cell_is_refused(styles):
    for style in styles:
        board, rows, rng = drawn(style)
        row, col = rng.randrange(board.rows), rng.randrange(board.cols)
        rows[row] = rows[row][:col] + rng.choice("QZaACe") + rows[row][col + 1 :]
        for options in [{}, {"size": board.size}]:
            with pytest.raises(InvalidPositionError):
                Board.from_position(style.draw(rows), k=3, **options)
