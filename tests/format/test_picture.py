import math
import pickle
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from tictactoe_rs import Board, move_values

FORK = Board.from_moves([0, 4, 8])


def parse(svg):
    root = ElementTree.fromstring(svg)
    for node in root.iter():
        node.tag = node.tag.removeprefix("{http://www.w3.org/2000/svg}")
    return root


def labels(board, values):
    return [text.text for text in parse(board.to_svg(values=values)).findall("text")]


def cells_of(root, nodes, x, y):
    """The (row, col) of each node, by the nearest row and column numbers."""
    numbers = root.find("g").findall("text")
    top, left = (min(float(n.get(axis)) for n in numbers) for axis in "yx")

    def nearest(axis, at, edge_axis, edge):
        line = [n for n in numbers if float(n.get(edge_axis)) == edge]
        return int(min(line, key=lambda n: abs(float(n.get(axis)) - at)).text)

    return [(nearest("y", y(node), "x", left), nearest("x", x(node), "y", top)) for node in nodes]


def test_marks_last_move_and_winning_line_are_where_the_numbers_say():
    board = Board.from_moves([1, 0, 11, 4, 6], (3, 4))
    root = parse(board._repr_svg_())
    marks = root.findall("g")[-1]

    def tiles(paint):
        nodes = [rect for rect in marks.findall("rect") if rect.get(paint)]
        half = float(nodes[0].get("width")) / 2
        return cells_of(
            root, nodes, lambda n: float(n.get("x")) + half, lambda n: float(n.get("y")) + half
        )

    circles = marks.findall("circle")
    assert cells_of(root, circles, lambda n: float(n.get("cx")), lambda n: float(n.get("cy"))) == [
        (0, 0),
        (1, 0),
    ]
    assert len(marks.findall("path")) == 3
    assert tiles("fill") == list(board.winning_line)
    assert tiles("stroke") == [(1, 2)]


def test_the_text_alternative():
    root = parse(Board.from_moves([0, 3, 1, 4, 2]).to_svg(values={8: 0.5}))
    assert root.get("role") == "img"
    assert root.findtext("title") == "3x3 board, 3 in a row. X has won."
    assert root.findtext("desc") == (
        "X: (0, 0), (0, 1), (0, 2). O: (1, 0), (1, 1). Last move: (0, 2). "
        "Winning line: (0, 0), (0, 1), (0, 2). Values: (2, 2) 0.50."
    )


def test_nothing_can_leak_to_another_picture():
    nodes = list(parse(FORK.to_svg(values=move_values(FORK))).iter())
    assert not any(node.tag == "style" or {"id", "class"} & set(node.attrib) for node in nodes)


@pytest.mark.parametrize(
    "values",
    [
        range(9),
        np.arange(9.0),
        np.arange(9).reshape(3, 3),
        {c: c for c in range(9)},
        {divmod(c, 3): c for c in range(9)},
    ],
)
def test_values_are_drawn_on_free_cells(values):
    assert labels(FORK, values) == ["1", "2", "3", "5", "6", "7"]


def test_values_are_short():
    values = [-0.0, 0.126, -1, 1234.5, 1e9, 1e-4, -math.inf, math.nan, None]
    assert labels(Board(), values) == ["0", "0.13", "-1", "1234", "1e9", "1e-4", "-inf"]


def test_small_numbers_share_their_decimals_and_get_a_visible_tint():
    values = {0: 0.012, 1: 0.004, 2: 1e-7, 3: pd.NA}
    assert labels(Board(19, k=19), values) == ["0.012", "0.004", "0.000"]
    tiles = parse(Board(19, k=19).to_svg(values=values)).findall("rect")
    assert [tile.get("fill") for tile in tiles] == ["#60d6aa", "#b5dcce", "#dfdfdf"]
    assert labels(Board(), {0: 4e-5, 1: 2e-4}) == ["4e-5", "2e-4"]


def test_played_marks_show_their_numbers():
    root = parse(Board.from_position("X../.../...").after(4).after(2).to_svg(numbers=True))
    texts = root.findall("g")[-1].findall("text")
    assert [text.text for text in texts] == ["1", "2"]
    assert cells_of(root, texts, lambda n: float(n.get("x")), lambda n: float(n.get("y"))) == [
        (1, 1),
        (0, 2),
    ]
    assert "Moves in order: (1, 1), (0, 2)." in root.findtext("desc")


def test_text_stays_text():
    assert labels(Board(2), ["<b>&", "a\0b", "</text><script>", '"']) == [
        "<b>&",
        "a b",
        "</text>…",
        '"',
    ]


@pytest.mark.parametrize(
    ("values", "kind", "message"),
    [
        ([1] * 8, ValueError, "9 values"),
        ([[1] * 3] * 2, ValueError, "3x3 rows"),
        ({(0, 3): 1}, ValueError, r"\(0, 3\) is off the 3x3 board"),
        ({1.5: 1}, TypeError, "a move is"),
        ({1: [1]}, TypeError, "a value is a number"),
        (5, TypeError, "values must be"),
    ],
)
def test_bad_values(values, kind, message):
    with pytest.raises(kind, match=message):
        FORK.to_svg(values=values)


def test_a_board_past_the_limit_shows_as_text():
    assert parse(Board(64, k=64)._repr_svg_()).tag == "svg"
    assert Board((1, 65))._repr_svg_() is None
    with pytest.raises(ValueError, match="up to 64 rows and columns"):
        Board(1000, k=1000).to_svg()


def test_the_text_of_a_picture_is_copied_and_stored_as_plain_text():
    svg = Board().to_svg()
    again = pickle.loads(pickle.dumps(svg))
    assert (again, type(again), svg._repr_html_()) == (svg, str, Board()._repr_html_())
