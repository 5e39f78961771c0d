"""`load_script`, and the guide's file for a teacher on a folder as beginners fill it."""

import pickle
import re
from pathlib import Path
from textwrap import dedent
from xml.etree import ElementTree

import pytest

from tictactoe_rs.testing import JudgeError, assert_judges, load_script


def loaded(tmp_path, source, encoding="utf-8", **options):
    (path := tmp_path / "game.py").write_text(dedent(source), encoding)
    return load_script(path, **options)


def test_what_plays_a_game_is_passed_over(tmp_path, capsys):
    script = loaded(
        tmp_path,
        """
        from __future__ import annotations
        import dataclasses, sys
        print("Welcome")
        name = input("Name? ")
        sys.exit()
        exit()
        while True:
            try:
                input()
            except:
                print("Again")
        while True:
            turns = 1
        ratio = 1 / 0
        import no_such_module
        @dataclasses.dataclass
        class Game:
            size: Undefined = 3
        def greet():
            return name
        if __name__ == "__main__":
            Game = None
        """,
        timeout=0.5,
    )
    assert (pickle.loads(pickle.dumps(script.Game())).size, capsys.readouterr().out) == (3, "")
    for name, why in [
        ("name", r"line 5 calls input\(\)"),
        ("ratio", "line 15 raises ZeroDivisionError"),
        ("no_such_module", "line 16 raises ModuleNotFoundError"),
        ("winner", "game.py has no 'winner'$"),
    ]:
        with pytest.raises(AttributeError, match=why):
            getattr(script, name)
    with pytest.raises(JudgeError, match=r"NameError: game.py has no 'name', as .* calls input"):
        assert_judges(lambda moves: script.greet())


@pytest.mark.parametrize(
    ("encoding", "start"), [("utf-8-sig", ""), ("latin-1", "# coding: latin-1\r\n")]
)
def test_a_file_is_decoded_as_python_does(tmp_path, encoding, start):
    assert loaded(tmp_path, f"{start}word = 'é'\r\n", encoding).word == "é"


@pytest.mark.parametrize("fault", ["def f(:", "return 1"])
def test_a_syntax_error_is_raised_before_anything_runs(tmp_path, fault):
    with pytest.raises(SyntaxError) as caught:
        loaded(tmp_path, f"open({str(tmp_path / 'ran')!r}, 'w').close()\n{fault}\n")
    assert (caught.value.lineno, (tmp_path / "ran").exists()) == (2, False)


RIGHT = """
import random

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

def winner(board):
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != " ":
            return board[a]

def score(board, letter):
    other = "O" if letter == "X" else "X"
    if winner(board):
        return -1
    best = -1 if " " in board else 0
    for cell in range(9):
        if board[cell] == " " and best < 1:
            best = max(best, -score(board[:cell] + [letter] + board[cell + 1:], other))
    return best

def computer_move(board, letter):
    other = "O" if letter == "X" else "X"
    free = [cell for cell in range(9) if board[cell] == " "]
    return min(free, key=lambda cell: score(board[:cell] + [letter] + board[cell + 1:], other))
"""
GAME = """
board = [" "] * 9
while not winner(board):
    try:
        board[int(input("Your move: "))] = "X"
    except:
        print("That is no number")
"""
START_OF_BOT = "def computer_move(board, letter):\n"


def with_a_bot_that(line):
    return RIGHT.replace(START_OF_BOT, f"{START_OF_BOT}    {line}\n")


# Each file, and what its two failures must say. None is a pass.
STUDENTS = {
    "right": (RIGHT, None, None),
    "plays_at_import": (RIGHT + GAME, None, None),
    "loops_at_import": (RIGHT + "while True:\n    print('Tic')\n", None, None),
    "prints": (with_a_bot_that("print(board)"), None, None),
    "syntax_error": (RIGHT.replace("in LINES:", "in LINES"), "SyntaxError", "SyntaxError"),
    "no_diagonal": (RIGHT.replace(", (2, 4, 6)", ""), "is wrong on a game that X", "loses as O"),
    "endless_loop": (with_a_bot_that("while board[4] == 'X': pass"), None, "more than 5 s"),
    "asks": (with_a_bot_that("input('Press enter')"), None, "calls input()"),
    "quits": (with_a_bot_that("quit()"), None, "SystemExit"),
    "at_random": (with_a_bot_that("return random.randrange(9)"), None, "the player "),
    "from_1": (RIGHT.replace("return min(", "return 1 + min("), None, "Pass origin=1."),
    "other_name": (RIGHT.replace("winner", "check_win"), "has no 'winner'", None),
}


@pytest.mark.slow
def test_the_guide_marks_a_folder(pytester):
    guide = (Path(__file__).parents[2] / "docs" / "testing.md").read_text(encoding="utf-8")
    pytester.makepyfile(test_marks=re.search(r"```py\n(.*?)```", guide, re.DOTALL)[1])
    folder = pytester.mkdir("submissions")
    for name, (source, *_) in STUDENTS.items():
        (folder / f"{name}.py").write_text(source)
    pytester.runpytest_subprocess("test_marks.py", "--junitxml=marks.xml", timeout=300)

    cases = ElementTree.parse(pytester.path / "marks.xml").iter("testcase")
    messages = {case.get("name"): [part.get("message") for part in case] for case in cases}
    for name, (_, *expected) in STUDENTS.items():
        for test, words in zip(["winner", "computer_move"], expected, strict=True):
            found = messages.pop(f"test_{test}[{name}]")
            assert [words in message for message in found] == [True] if words else not found
    assert not messages
