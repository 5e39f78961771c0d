"""The picture and the widget as a person meets them."""

import re
import shutil
from contextlib import ExitStack
from pathlib import Path

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from lab import SESSION, running_lab

pytestmark = pytest.mark.slow

IMPORTS = """import sys, time
from tictactoe_rs import *
from tictactoe_rs.widget import BoardWidget"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def lab(folder):
    with running_lab(folder) as notebook:
        yield notebook


@pytest.fixture
def show(lab):
    """Runs cells in a new notebook, and gives the page and the output of each."""
    with ExitStack() as stack:

        def show(*cells, **page_options):
            page = stack.enter_context(lab([IMPORTS, *cells], **page_options))
            return page, *(Output(page, number) for number in range(1, len(cells) + 1))

        yield show


class Output:
    def __init__(self, page, number):
        self.root = page.locator(".jp-Cell-outputArea").nth(number)
        self.status = self.root.get_by_role("status")
        self.notice = self.root.get_by_role("alert")
        self.history = self.root.get_by_role("group", name="History").get_by_role("button")

    def cell(self, row, col):
        cols = self.root.locator(".ttt-board").evaluate(
            "node => node.style.getPropertyValue('--ttt-cols')"
        )
        return self.root.locator(f'.ttt-play[data-index="{row * int(cols) + col}"]')

    def press(self, name):
        self.root.get_by_role("button", name=name).click()

    def expect_cell(self, row, col, content):
        expect(self.cell(row, col)).to_have_accessible_name(re.compile(f": {content}"))

    def play(self, row, col, mark):
        self.cell(row, col).click()
        self.expect_cell(row, col, mark)


def test_a_taken_cell_a_win_and_a_jump_in_history(show):
    _, game = show("BoardWidget()")
    expect(game.status).to_have_text("X to move")
    game.play(0, 0, "X")
    game.cell(0, 0).click()
    expect(game.notice).to_have_text("a3 is already taken by X.")
    expect(game.status).to_have_text("O to move")
    for move in [(1, 0, "O"), (0, 1, "X"), (1, 1, "O"), (0, 2, "X")]:
        game.play(*move)
    expect(game.status).to_have_text("X wins!")
    expect(game.root.get_by_role("button", name="winning line")).to_have_count(3)
    game.cell(2, 2).click()
    expect(game.notice).to_have_text("The game is over.")

    game.press("2. O a2")
    game.expect_cell(0, 1, "empty")
    game.press("5. X c3")
    expect(game.status).to_have_text("X wins!")
    game.press("1. X a3")
    expect(game.status).to_have_text("O to move")
    game.cell(2, 2).dblclick()
    expect(game.history).to_have_text(["Start", "1. X a3", "2. O c1"])
    game.press("New game")
    expect(game.history).to_have_text(["Start"])


def test_a_game_against_perfect_play_with_hints(show):
    _, game = show("BoardWidget(opponent=best_move, hints=True)")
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


def test_the_keyboard_alone(show):
    page, game = show("BoardWidget(Board((3, 4)))")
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
    for key in [*["Tab"] * 5, "ArrowUp", "Enter"]:  # Start, in the history
        page.keyboard.press(key)
    game.expect_cell(1, 2, "empty")


def test_what_the_opponent_prints_and_raises_stays_text(show):
    _, game = show(
        "def fails(board): print('<i>\\ud800'); sys.exit('<b>oops</b>')\n"
        "BoardWidget(opponent=fails)"
    )
    game.play(1, 1, "X")
    expect(game.notice).to_have_text("The opponent failed. SystemExit: <b>oops</b>")
    expect(game.root.get_by_role("log")).to_contain_text(
        re.compile(r"<i>\\ud800\s+Traceback.*", re.S)
    )
    expect(game.root.get_by_role("button", name="Ask O to move")).to_be_visible()


def in_the_kernel(page, code):
    """Start some code, as another cell would."""
    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    page.evaluate(f"code => void {kernel}.requestExecute({{code}})", code)


def test_no_plain_key_reaches_the_notebook_and_the_others_do(show):
    page, game = show("BoardWidget(Board((3, 4)))")
    expect(game.status).to_have_text("X to move")
    page.evaluate(
        "jupyterapp.commands.commandExecuted.connect((_, {id}) => (window.ran ??= []).push(id))"
    )
    for part in [game.cell(2, 3), game.status, game.history.first, game.root.get_by_label("Hints")]:
        part.click()
        for key in ["x", "d", "d", "a", "b", "m", "Shift+M", "ArrowDown"]:
            page.keyboard.press(key)
    assert page.evaluate("window.ran ?? []") == []
    expect(page.locator(".jp-Cell")).to_have_count(2)
    for key, command in [
        ("Control+s", "docmanager:save"),
        ("Shift+Enter", "notebook:run-cell-and"),
    ]:
        game.cell(0, 0).focus()
        page.keyboard.press(key)
        page.wait_for_function("name => window.ran?.some(id => id.startsWith(name))", arg=command)
    expect(game.history).to_have_text(["Start"])
    game.cell(0, 0).focus()
    page.keyboard.press("Escape")
    page.keyboard.press("a")  # which now adds a cell
    page.wait_for_function("window.ran.includes('notebook:insert-cell-above')")


def test_clicks_while_another_cell_runs_are_played_in_order(show):
    page, game = show("BoardWidget(Board(5))")
    expect(game.status).to_have_text("X to move")
    in_the_kernel(page, "time.sleep(2.5)")
    for col in range(4):
        game.cell(0, col).click()
    for col, mark in enumerate("XOXO"):
        game.expect_cell(0, col, mark)
    game.press("2. O b5")
    game.press("Undo")
    game.expect_cell(0, 1, "empty")
    expect(game.history).to_have_count(5)
    expect(game.notice).to_have_text("")


def test_the_notebook_works_while_the_opponent_thinks(show):
    _, game, other = show(
        "BoardWidget(Board(15, k=5), opponent=Engine(time=600))", "BoardWidget(Board(5))"
    )
    game.play(0, 0, "X")
    expect(game.status).to_have_text("O is thinking…")
    other.press("New game")
    other.play(4, 4, "X")
    expect(game.root.locator(".ttt-clock")).to_have_text(re.compile(r"\d+ s"))
    game.press("New game")
    expect(game.status).to_have_text("X to move")


def test_five_in_a_row_with_the_settings_of_the_page_in_a_narrow_window(show):
    page, game = show("five = BoardWidget(Board(15, k=5), opponent='medium'); five")
    page.set_viewport_size({"width": 600, "height": 800})
    expect(game.root).to_contain_text("5 in a row wins")
    game.play(7, 14, "X")
    expect(game.history).to_have_count(3)
    assert game.root.locator(".ttt-scroll").evaluate("node => node.scrollWidth <= node.clientWidth")
    game.root.get_by_label("Opponent").select_option("Level 2")
    game.root.get_by_label("You play").select_option("O")
    expect(game.history).to_have_count(4)
    in_the_kernel(page, "five.hints = True")
    expect(game.root.get_by_label("Hints")).to_be_checked()
    expect(game.root).to_contain_text("The engine suggests")


def test_the_largest_widget_plays(show):
    _, game = show("BoardWidget(Board(64, k=5))")
    game.play(63, 63, "X")
    expect(game.status).to_have_text("O to move")


def expect_a_picture(node):
    """Its background is an image that loads, and its text takes no room."""
    expect(node).to_be_visible()
    assert node.evaluate("""async node => {
        const image = new Image();
        image.src = JSON.parse(getComputedStyle(node).backgroundImage.slice(4, -1));
        await image.decode();
        const [box, text] = [node, node.firstChild].map(it => it.getBoundingClientRect());
        const hasItsShape = Math.abs(box.width / box.height - image.width / image.height) < 0.02;
        return hasItsShape && text.top >= box.bottom - 1;
    }""")


def test_a_board_shows_as_a_picture_or_if_huge_as_text(show):
    _, picture, huge = show("Board.from_moves([4])", "Board.from_moves([0], 1000, k=1000)")
    image = picture.root.get_by_role("img")
    expect_a_picture(image)
    assert (image.bounding_box()["width"], round(image.bounding_box()["height"])) == (216, 216)
    expect(image).to_have_accessible_name(re.compile(r"O to move\. X: \(1, 1\)"))
    expect(huge.root).to_contain_text("Board.from_position('X...")


def test_an_export_says_what_it_shows(show):
    page, game = show("BoardWidget(Board.from_moves([0, 3, 1, 4, 2]))")
    expect(game.status).to_have_text("X wins!")
    saved = page.evaluate("jupyterapp.shell.currentWidget.model.toString()")
    exported, _ = HTMLExporter().from_notebook_node(nbformat.reads(saved, as_version=4))
    assert exported.count('aria-label="X wins! As it stood when this cell ran.') == 1


@pytest.mark.parametrize(
    "ending",
    [
        f"{SESSION}.restartKernel()",
        f"{SESSION}.shutdown()",
        # As from another tab, which this one's kernel connection does not hear of.
        f"""(async () => {{
            const {{ baseUrl, token }} = jupyterapp.serviceManager.serverSettings;
            const url = `${{baseUrl}}api/kernels/${{{SESSION}.session.kernel.id}}/restart`;
            const headers = {{ Authorization: `token ${{token}}` }};
            await fetch(url, {{ method: "POST", headers }});
        }})()""",
    ],
    ids=["restart", "shutdown", "restart elsewhere"],
)
def test_without_its_kernel_it_says_so_unasked(show, ending):
    page, game = show("BoardWidget(Board(15, k=5), opponent=Engine(time=600))")
    game.play(0, 0, "X")
    expect(game.status).to_have_text("O is thinking…")
    page.evaluate(ending)
    expect(game.notice).to_have_text("Not connected. Run the cell again to play.")
    expect(game.status).to_have_text("Not connected")


def kernel_says(page, expression):
    ask = f"""async code => {{
        const request = {{ code: "", silent: true, user_expressions: {{ code }} }};
        const reply = await {SESSION}.session.kernel.requestExecute(request).done;
        return reply.content.user_expressions.code.data["text/plain"];
    }}"""
    return page.evaluate(ask, expression)


def run_again(page, number):
    page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {number}")
    page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")


def test_running_the_cell_again_stops_the_old_search_or_says_what_still_runs(show):
    page, ours, theirs = show(
        "ours = globals().setdefault('ours', [])\n"
        "ours.append(BoardWidget(Board(15, k=5), opponent=Engine(time=600))); ours[-1]",
        "def sleepy(board): time.sleep(600)\nBoardWidget(opponent=sleepy)",
    )
    for game in [ours, theirs]:
        game.play(0, 0, "X")
        expect(game.status).to_have_text("O is thinking…")
    kernel_says(page, "(thread := ours[0]._game.thinker.thought.thread)")
    run_again(page, 1)
    expect(ours.status).to_have_text("X to move")
    assert kernel_says(page, "thread.join(20) or thread.is_alive()") == "False"
    run_again(page, 2)
    expect(theirs.root).to_contain_text("An abandoned call of sleepy is still running.")


def test_closing_the_notebooks_tab_stops_the_search(show):
    page, game = show("(widget := BoardWidget(Board(8, k=5), opponent=Engine(time=600)))")
    game.play(5, 2, "X")
    expect(game.status).to_have_text("O is thinking…")
    kernel_says(page, "(thread := widget._game.thinker.thought.thread)")
    path = page.evaluate("jupyterapp.shell.currentWidget.context.path")
    page.locator(".jp-mod-current .lm-TabBar-tabCloseIcon").click()
    page.locator(".jp-Dialog button", has_text="Discard").click()
    expect(page.locator(".jp-NotebookPanel")).to_have_count(0)
    # A console shares the kernel, and shows no widget.
    page.evaluate("path => jupyterapp.commands.execute('console:open', {path})", path)
    page.wait_for_function(f"{SESSION}?.kernelDisplayStatus == 'idle'")
    assert kernel_says(page, "thread.join(20) or thread.is_alive()") == "False"


def test_a_choice_in_an_open_list_is_applied_at_once(show):
    page, game = show("(widget := BoardWidget())")
    game.root.get_by_label("Opponent").focus()
    for key in ["Space", "ArrowDown", "Enter"]:
        page.keyboard.press(key, delay=200)
    expect(game.root.get_by_label("You play")).to_be_enabled()
    assert kernel_says(page, "widget.opponent") == "'random'"


def test_an_opponent_that_logs_displays_and_exits(show):
    page, game = show(
        "import logging; logging.basicConfig()\n"
        "def bot(board):\n"
        "    logging.warning('logged'); display([1, 2])\n"
        "    sys.stdout.writelines(['a', 'b\\n']); exit()\n"
        "BoardWidget(opponent=bot)"
    )
    game.play(0, 0, "X")
    expect(game.notice).to_have_text("The opponent failed. SystemExit")
    expect(game.root.get_by_role("log")).to_contain_text("WARNING:root:logged\n[1, 2]\nab\n")
    assert kernel_says(page, "get_ipython().exit_now") == "False"


def test_a_busy_cell_says_what_it_waits_for(show):
    _, game = show(
        "def slow(board): time.sleep(3); return 4\nBoardWidget(opponent=slow, human='O')"
    )
    expect(game.root).to_contain_text("Waiting for slow.")
    game.expect_cell(1, 1, "X")
    expect(game.root).not_to_contain_text("Waiting for")


def test_prints_show_as_they_come(show):
    _, game = show("def slow(board): print('so far'); time.sleep(600)\nBoardWidget(opponent=slow)")
    game.play(0, 0, "X")
    expect(game.root.get_by_role("log")).to_have_text("so far")


def test_only_the_last_opponent_that_the_keys_pass_is_chosen(show):
    page, game = show(
        "widget = BoardWidget(Board.from_moves([0])); seen = []\n"
        "widget.observe(seen.append, 'opponent'); widget"
    )
    game.root.get_by_label("Opponent").focus()
    for key in [*["ArrowDown"] * 4, "Tab"]:
        page.keyboard.press(key)
    game.expect_cell(1, 1, "O")
    assert kernel_says(page, "[change.new for change in seen]") == "['best']"


@pytest.mark.parametrize("opponent", [None, 5])
def test_a_review_opens_at_the_blunder_which_can_be_tried_again(show, opponent):
    board = "Board.from_moves('h8 h9 i8 i9 j8 j9 k8 k9 l8', 15, k=5)"
    _, game = show(f"BoardWidget({board}, opponent={opponent}, human='O', hints=True)")
    game.press("Review")
    blunder = game.history.filter(has_text="6. O j9 ??")
    expect(game.root).to_contain_text("O never recovered from move")
    expect(game.root.locator('.ttt-history [aria-current="true"]')).to_be_in_viewport()
    expect(game.root.locator('.ttt-history [aria-current="true"]')).to_contain_text("?")
    blunder.click()
    expect(game.root).to_contain_text("O j9 leaves X's open three on h8, i8 and j8 unblocked")
    expect(game.root.locator(".ttt-threat")).to_have_count(4)
    game.press("Undo")
    expect(game.status).to_have_text("O to move")
    expect(game.root).to_contain_text("6. O j9: blunder")
    blunder.click()
    game.expect_cell(6, 9, "O")
    game.root.locator(".ttt-star").click()
    expect(game.history.nth(6)).to_have_text(re.compile("6. O [gk]8$"))
    game.expect_cell(6, 9, "(empty|X)")
    game.press("Back to the review")
    expect(game.history).to_have_count(10)
    expect(blunder).to_have_attribute("aria-current", "true")


def test_a_move_that_loses_is_marked_and_not_suggested(show):
    _, game = show("BoardWidget(Board.from_moves('d8 c8 e8 a1 f8 a15 g8', 15, k=5), hints=True)")
    expect(game.root.locator(".ttt-remark")).to_have_text(re.compile(r"(suggests|try) h8\.$"))
    expect(game.root.locator('[data-hint="loss"]')).to_have_count(2)


def test_on_a_low_screen_the_status_and_the_board_show_together_and_nothing_is_cut(show):
    page, game, hints = show(
        "BoardWidget(Board(15, k=5), opponent=lambda board: 1 / int('long ' * 30))",
        "BoardWidget(Board.from_moves([27, 0], 8, k=4), hints=True)",
        viewport={"width": 1366, "height": 650},
    )
    game.play(14, 14, "X")
    expect(game.notice).to_contain_text("ValueError")
    assert game.root.locator(".ttt-messages").evaluate(
        "node => node.scrollHeight <= node.clientHeight"
    )
    game.press("Undo")
    expect(game.notice).to_have_text("")
    heights = [
        part.bounding_box()["height"]
        for part in (game.root.locator(".ttt-game"), page.locator(".jp-WindowedPanel-outer"))
    ]
    assert heights[0] < heights[1]
    label = hints.root.locator('[data-hint="win"] span').first
    assert label.evaluate("node => getComputedStyle(node).fontSize") == "0px"


def test_a_board_too_wide_to_fit_keeps_its_last_move_in_view(show):
    _, game = show(
        "BoardWidget(Board((3, 64), k=5), opponent=lambda board: 63)",
        viewport={"width": 600, "height": 800},
    )
    game.play(0, 0, "X")
    expect(game.root.locator(".ttt-last[data-mark=O]")).to_be_in_viewport(ratio=1)


def test_the_tour_shows_its_pictures_before_it_is_run(show, folder):
    [page] = show()
    shutil.copy(Path(__file__).parents[2] / "docs" / "tour.ipynb", folder)
    page.evaluate(
        "jupyterapp.commands.execute('docmanager:open', {path: 'tour.ipynb'}).then(() => 0)"
    )
    tour = page.locator(".jp-NotebookPanel").last
    expect(tour.locator("h1")).to_contain_text("A tour")
    pictures = tour.locator('.jp-OutputArea [style*="background-image"]')
    expect_a_picture(pictures.nth(2))
    # The notebook is not trusted, so the role is gone, and a screen reader gets the text.
    expect(pictures.nth(2)).not_to_have_attribute("role", "img")
    assert re.search(r"3x3 board, 3 in a row\. . (has won|to move)", pictures.first.aria_snapshot())
    expect(tour).not_to_contain_text("object>")


def test_jupyterlabs_own_export_shows_each_picture_as_text(show, folder):
    [page] = show()
    shutil.copy(Path(__file__).parents[2] / "docs" / "tour.ipynb", folder / "exported.ipynb")
    exported = page.evaluate("""async () => {
        const { baseUrl, token } = jupyterapp.serviceManager.serverSettings;
        const url = `${baseUrl}nbconvert/html/exported.ipynb?sanitize_html=true`;
        return (await fetch(url, { headers: { Authorization: `token ${token}` } })).text();
    }""")
    outputs = page.evaluate(
        """html => [...new DOMParser().parseFromString(html, "text/html")
            .querySelectorAll('[data-mime-type="text/html"]')].map(it => it.textContent)""",
        exported,
    )
    assert sum(" in a row. " in text for text in outputs) >= 5
    assert not [text for text in outputs if "<" in text or len(text) > 8000]


def test_dollars_in_a_bots_error_are_no_mathematics(show):
    _, formula, report = show(
        "from IPython.display import HTML; HTML('$x$')",
        "from tictactoe_rs.testing import grade\n"
        "def bot(board): raise ValueError(r'$1 or $2, \\(x\\)')\n"
        "grade(bot, 1)",
    )
    expect(formula.root.locator("mjx-container")).to_have_count(1)
    expect(report.root).to_contain_text("$1 or $2")
    expect(report.root.locator("mjx-container")).to_have_count(0)


def gomoku(moves, options=""):
    return f"(widget := BoardWidget(Board.from_moves({moves!r}, 15, k=5), {options}))"


def test_in_a_review_a_hint_is_for_the_mark_that_a_click_places(show):
    _, game = show(gomoku("h8 h9 i8 i9 g9 j9 f10 k9 a1 l9", "opponent=6, hints=True"))
    game.press("Review")
    expect(game.root.locator(".ttt-move")).to_have_text("9. X a1: blunder")
    # X should have blocked on l9, and for O that cell would win at once.
    game.expect_cell(6, 11, "empty, (1st|loss)")
    expect(game.root.locator('[data-hint="win"]')).to_have_count(0)
    game.cell(6, 11).click()
    expect(game.history.nth(9)).to_have_text("9. X l9")


@pytest.mark.parametrize("width", [1400, 600])
def test_a_review_moves_nothing_and_a_taken_cell_does_not_hide_it(show, width):
    widget = gomoku("h8 h9 i8 i9 j8 j9 k8 k9 l8", "opponent=5, human='O'")
    _, game = show(widget, viewport={"width": width, "height": 1100})
    expect(game.status).to_have_text("X wins!")

    def places():
        return game.root.evaluate("""root => {
            const top = root.getBoundingClientRect().top;
            const parts = root.querySelectorAll('.ttt-board, [data-action="review"]');
            return [...parts].map(it => it.getBoundingClientRect()).map(it => [it.x, it.y - top]);
        }""")

    before = places()
    game.press("Review")
    game.history.filter(has_text="6. O j9 ??").click()
    expect(game.root.locator(".ttt-move")).to_have_text("6. O j9: blunder")
    game.cell(7, 7).click()
    expect(game.notice).to_have_text("h8 is already taken by X.")
    expect(game.root.locator(".ttt-reason")).to_contain_text("O j9 leaves X's open three")
    expect(game.root.locator(".ttt-summary")).to_contain_text("and O (you)")
    expect(game.root.get_by_role("button", name="move 1 of the line, by X")).to_have_count(1)
    assert places() == before


def test_a_side_that_the_keys_show_and_then_confirm_takes_effect(show):
    page, game = show("BoardWidget(opponent='best')")
    game.root.get_by_label("You play").focus()
    for key in ["ArrowDown", "Space", "Enter"]:
        page.keyboard.press(key, delay=200)
    expect(game.history).to_have_count(2)


def test_six_in_a_row_are_all_filled_and_input_is_explained(show):
    _, six, asking = show(
        gomoku("a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d8"), "BoardWidget(opponent=lambda board: input())"
    )
    expect(six.root.get_by_role("button", name="winning line")).to_have_count(6)
    asking.play(0, 0, "X")
    expect(asking.notice).to_contain_text("it calls input(), but nobody types here")
