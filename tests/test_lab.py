"""The picture and the widget as a person meets them."""

import re

import pytest
from playwright.sync_api import expect

from lab import running_notebook

pytestmark = pytest.mark.slow

CELLS = {
    "imports": "from tictactoe_rs import *\nfrom tictactoe_rs.widget import BoardWidget",
    "two people": "BoardWidget()",
    "opponent": "BoardWidget(opponent=best_move, hints=True)",
    "keyboard": "BoardWidget(Board((3, 4)))",
    "failing": "def fails(board): raise ValueError('<b>oops</b>')\nBoardWidget(opponent=fails)",
    "largest": "BoardWidget(Board(64, k=5))",
    "picture": "Board.from_moves([4])",
    "huge": "Board.from_moves([0], 1000)",
}


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    with running_notebook(tmp_path_factory.mktemp("lab"), CELLS.values()) as page:
        expect(page.locator(".ttt")).to_have_count(5, timeout=120_000)
        yield page


class Output:
    def __init__(self, page, name):
        self.root = page.locator(".jp-Cell-outputArea").nth(list(CELLS).index(name))
        self.status = self.root.get_by_role("status")
        self.notice = self.root.get_by_role("alert")
        self.history = self.root.get_by_role("group", name="History").get_by_role("button")

    def cell(self, row, col):
        return self.root.locator(f'button[aria-label^="Row {row}, column {col}:"]')

    def press(self, name):
        self.root.get_by_role("button", name=name).click()

    def expect_cell(self, row, col, content):
        expect(self.cell(row, col)).to_have_accessible_name(re.compile(f": {content}"))

    def play(self, row, col, mark):
        self.cell(row, col).click()
        self.expect_cell(row, col, mark)


def test_a_taken_cell_a_win_and_a_jump_in_history(page):
    game = Output(page, "two people")
    expect(game.status).to_have_text("X to move")
    game.play(0, 0, "X")
    game.cell(0, 0).click()
    expect(game.notice).to_have_text("(0, 0) is already taken by X.")
    expect(game.status).to_have_text("O to move")
    for move in [(1, 0, "O"), (0, 1, "X"), (1, 1, "O"), (0, 2, "X")]:
        game.play(*move)
    expect(game.status).to_have_text("X wins!")
    expect(game.root.get_by_role("button", name="winning line")).to_have_count(3)
    game.cell(2, 2).click()
    expect(game.notice).to_have_text("The game is over.")

    game.press("2. O (1, 0)")
    game.expect_cell(0, 1, "empty")
    game.press("5. X (0, 2)")
    expect(game.status).to_have_text("X wins!")
    game.press("1. X (0, 0)")
    expect(game.status).to_have_text("O to move")
    game.cell(2, 2).dblclick()
    expect(game.history).to_have_text(["Start", "1. X (0, 0)", "2. O (2, 2)"])
    game.press("New game")
    expect(game.history).to_have_text(["Start"])


def test_a_game_against_perfect_play_with_hints(page):
    game = Output(page, "opponent")
    expect(game.cell(1, 1)).to_have_text("draw")
    game.play(0, 0, "X")
    game.expect_cell(1, 1, "O")
    game.play(0, 1, "X")
    game.expect_cell(0, 2, "O")
    expect(game.cell(2, 2)).to_have_text("loss")
    game.play(2, 2, "X")
    expect(game.status).to_have_text("O wins!")
    game.press("Undo")
    expect(game.history).to_have_count(5)
    expect(game.status).to_have_text("X to move")


def test_the_keyboard_alone(page):
    game = Output(page, "keyboard")
    game.cell(0, 0).focus()
    for key in ["ArrowDown", "End", "ArrowRight", "ArrowLeft", "Enter"]:
        page.keyboard.press(key)
    game.expect_cell(1, 2, "X")
    for key in ["ArrowUp", "Space"]:
        page.keyboard.press(key)
    game.expect_cell(0, 2, "O")
    for key in ["Tab", "Enter"]:  # Undo
        page.keyboard.press(key)
    game.expect_cell(0, 2, "empty")
    for key in ["Tab", "Tab", "ArrowUp", "Enter"]:  # Start, in the history
        page.keyboard.press(key)
    game.expect_cell(1, 2, "empty")


def test_an_error_of_the_opponent_stays_text(page):
    game = Output(page, "failing")
    game.play(1, 1, "X")
    expect(game.notice).to_have_text("The opponent failed. ValueError: <b>oops</b>")
    expect(game.root.get_by_role("button", name="Ask O to move")).to_be_visible()


def test_the_largest_widget_plays(page):
    game = Output(page, "largest")
    game.play(63, 63, "X")
    expect(game.status).to_have_text("O to move")


def test_a_board_shows_as_a_picture_or_if_huge_as_text(page):
    image = Output(page, "picture").root.locator("img")
    expect(image).to_have_js_property("naturalWidth", 216)
    expect(Output(page, "huge").root).to_contain_text("Board.from_position('X...")
