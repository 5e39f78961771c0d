"""In real notebook kernels, whose streams, event loops and caches are not pytest's."""

import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest
from nbconvert import HTMLExporter
from nbconvert.filters import clean_html

from tictactoe_rs import Board, Engine, prove
from tictactoe_rs.testing import grade, play_match

pytestmark = pytest.mark.slow

CLICKS = """
import asyncio
from tictactoe_rs.widget import BoardWidget

def chatty(board):
    for line in range(5000):
        print("line", line, "of", 5000)
    return board.legal_cells()[0]

for _ in range(20):
    widget = BoardWidget(opponent=chatty)
    widget._handle_custom_msg({"action": "play", "index": 4, "turning": 0}, [])
    while len(widget.board.moves) < 2:
        widget._handle_custom_msg({"action": "ask", "index": 0}, [])
        await asyncio.sleep(0)
print(widget._scene["output"].splitlines()[-1])
"""


def test_an_opponent_may_print_while_clicks_come():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CLICKS)])
    [printed] = nbclient.execute(notebook, timeout=120).cells[0].outputs
    assert printed.text == "line 4999 of 5000\n"


MARIMO = """
import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo
    from tictactoe_rs import Board, solve
    from tictactoe_rs.batch import BoardBatch
    return Board, BoardBatch, mo, solve

@app.cell
def _(Board, BoardBatch, mo, solve):
    @mo.cache
    def value(board):
        return solve(board)

    @mo.cache
    def length(boards):
        return boards.k

    print([value(Board(4, k=k)) for k in (3, 4, 3)], value.cache_info().hits)
    print([length(BoardBatch(1, 4, k=k)) for k in (3, 4)])

app.run()
"""


def test_marimos_cache_tells_boards_of_another_k_apart(tmp_path):
    (script := tmp_path / "notebook.py").write_text(MARIMO)
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, cwd=tmp_path)
    assert done.stdout == "[1, 0, 1] 1\n[3, 4]\n", done.stderr


NOTEBOOKS = sorted(Path(__file__).parents[2].glob("docs/*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
@pytest.mark.slow
def test_the_manuals_notebooks_run_and_show_their_pictures_untrusted(path):
    def outputs(notebook):
        return [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", [])]

    def pages(shown):
        return [data.get("text/html", data.get("text/plain", "")) for data in shown]

    saved = outputs(nbformat.read(path, as_version=4))
    fresh = outputs(nbclient.execute(nbformat.read(path, as_version=4), timeout=300))
    for shown in (saved, fresh):
        assert any("data:image/svg+xml" in page for page in pages(shown))
        # Until a notebook is trusted, Jupyter hides SVG output and garbles SVG in HTML.
        assert not any("<svg" in page for page in pages(shown))
        assert all("text/html" in data for data in shown if "image/svg+xml" in data)
    # The other notebook's outputs depend on the versions of NumPy and Matplotlib.
    is_current = path.name != "tour.ipynb" or pages(saved) == pages(fresh)
    assert is_current, "run `make notebooks`"


def test_an_exports_sanitiser_leaves_text_and_no_markup():
    game = Board.from_moves("a3 c1 a1 a2 c3 b2 b3")
    top = Engine().top_moves(Board(), 3)
    pictured = [
        game,
        game.to_svg(numbers=True),
        Engine().review(game),
        top,
        top[1:],
        top[0],
        prove(Board(4, k=3)),
    ]
    for shown in [*pictured, grade(lambda board: 0, 2)]:
        page = clean_html(shown._repr_html_())
        assert ("&lt;" in page, "svg" in page, "<pre>" in page) == (False, False, True)
    assert "&lt;" not in clean_html(play_match(1, 2, games=2)._repr_html_())
    assert "<pre>    0   1   2\n 0  X  (X)  X\n" in clean_html(game._repr_html_())


def test_an_executed_export_has_the_still_picture_of_a_widget():
    code = "from tictactoe_rs.widget import BoardWidget\nBoardWidget()"
    notebook = nbclient.execute(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]))
    exported, _ = HTMLExporter().from_notebook_node(notebook)
    assert 'aria-label="X to move. As it stood when this cell ran.' in exported


MISBEHAVING = """
from tictactoe_rs.testing import assert_judges, grade, play_match

def spins(board):
    while True:
        pass

print(len(grade(lambda board: exit(), 2).blunders))
for check in [
    lambda: assert_judges(lambda moves: quit()),
    lambda: play_match(lambda board: exit(), "easy"),
    lambda: play_match(lambda board: input(), "easy"),
    lambda: assert_judges(spins, timeout=0.1),
]:
    try:
        check()
    except BaseException as error:
        print(type(error).__name__, str(error).partition("\\n")[0][:28])
"""


def test_no_function_under_test_ends_or_hangs_the_kernel():
    cells = list(map(nbformat.v4.new_code_cell, [MISBEHAVING, "import time; time.sleep(1)", "1"]))
    first, _, last = nbclient.execute(nbformat.v4.new_notebook(cells=cells), timeout=120).cells
    assert "".join(output.text for output in first.outputs).splitlines() == [
        "17",
        "JudgeError the judge is wrong on the em",
        "SystemExit ",
        "PlayerError the player calls input() as ",
        "JudgeError spins() takes more than 0.1 ",
    ]
    assert last.outputs[0].data["text/plain"] == "1"
