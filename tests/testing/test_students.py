"""Right code in the shapes that beginners give it, and wrong code that looks like it."""

import random
import re
import sys
from functools import partial

import pytest

from tictactoe_rs import Board, best_move
from tictactoe_rs.testing import (
    JudgeError,
    PlayerError,
    as_player,
    assert_judges,
    assert_never_loses,
    assert_plays_perfectly,
    grade,
    play_match,
)

LINES = [[3 * row + col for row, col in line] for line in Board().lines()]


def owner(cells, blank=" ", first=0):
    for line in LINES:
        a, b, c = (cells[cell + first] for cell in line)
        if a == b == c != blank:
            return a
    return None


def terminal(board):
    cells = [cell for row in board for cell in row]
    return owner(cells, None) is not None or all(cells)


def game_over(board):
    return bool(owner(board)) or " " not in board


def padded_winner(board):
    return owner(board, first=1)


def dict_winner(board):
    return owner([*board.values()]) if sorted(board) == [*range(1, 10)] else "no board"


def numbered_winner(board):
    is_full = not any(str(number) in board for number in range(1, 10))
    return owner(board) or ("Tie" if is_full else None)


@pytest.mark.parametrize(
    ("judge", "keywords"),
    [
        (terminal, "takes='rows', results=(True, True, True, False)"),
        (game_over, "takes='flat', marks=('X', 'O', ' '), results=(True, True, True, False)"),
        (padded_winner, "takes='padded', marks=('X', 'O', ' '), results=('X', 'O', None, None)"),
        (dict_winner, "takes='dict', marks=('X', 'O', ' '), origin=1, results=('X', 'O', None, "),
        (numbered_winner, "takes='flat', marks=('X', 'O', str), origin=1, results=('X', 'O', 'Tie"),
    ],
)
def test_a_right_judge_is_told_so_with_a_line_that_passes(judge, keywords):
    with pytest.raises(JudgeError, match=f"^{judge.__name__}.. is right") as caught:
        assert_judges(judge)
    [line] = re.findall(r"(?m)^    (assert_judges.*)", str(caught.value))
    assert line.startswith(f"assert_judges({judge.__name__}, {keywords}")
    eval(line)


def is_over(board):
    """It forgets draws."""
    return bool(owner(board))


def names_the_loser(rows, row, col):
    return {"X": "O", "O": "X"}.get(owner([cell for row in rows for cell in row], None))


class MinusOne:
    def __init__(self, n):
        self.cells = [0] * n * n

    def move(self, row, col, player):
        self.cells[3 * row + col] = player
        return 0 if owner(self.cells, 0) is None else 1 if player == 1 else -1


@pytest.mark.parametrize(
    ("judge", "options"),
    [
        (is_over, {}),
        (lambda board: is_over(board), {"results": (True, True, True, False)}),
        (names_the_loser, {}),
        (names_the_loser, {"takes": ("rows", "row", "col")}),
        (MinusOne, {}),
        (MinusOne, {"takes": ("row", "col", "mark")}),
        (MinusOne, {"takes": ("row", "col", "mark"), "marks": (1, 2, 0)}),
    ],
)
def test_a_wrong_judge_neither_passes_nor_is_called_right(judge, options):
    with pytest.raises(JudgeError) as caught:
        assert_judges(judge, **options)
    assert "is right" not in str(caught.value)


def exactly_four(rows, if_full):
    for row in range(6):
        for col in range(6):
            for step in [(0, 1), (1, 0), (1, 1), (1, -1)]:
                cells = [(row + n * step[0], col + n * step[1]) for n in range(-1, 5)]
                marks = [rows[r][c] if 0 <= r < 6 and 0 <= c < 6 else None for r, c in cells]
                if marks[1] and marks[0] != marks[1] != marks[5] and len({*marks[1:5]}) == 1:
                    return marks[1]
    return if_full if all(map(all, rows)) else None


@pytest.mark.parametrize("if_full", [None, "X"])
def test_a_judge_that_fails_only_on_long_lines_hears_of_free_style(if_full):
    judge = partial(exactly_four, if_full=if_full)
    with pytest.raises(JudgeError) as caught:
        assert_judges(judge, 6, k=4, takes="rows", results=("X", "O", None, None))
    assert ("free-style" in str(caught.value)) == (if_full is None)


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are evaluated at once")
def test_annotations_may_name_what_is_not_there():
    names = {"terminal": terminal}
    exec("def over(board: OnlyForTypeCheckers) -> Neither: return terminal(board)", names)
    with pytest.raises(JudgeError, match="is right"):
        assert_judges(names["over"])


def perfect(cells, blank=" "):
    """The best cell, from 0. Like most bots it takes all that is no blank for a mark."""
    if blank not in cells:
        return None
    row, col = best_move(Board.from_position(["." if it == blank else it for it in cells]))
    return 3 * row + col


def spaces(board):
    return divmod(perfect([board[row][col] for row in range(3) for col in range(3)]), 3)


def flat(board):
    return perfect([board[cell] for cell in range(9)], None)


def from_1(board):
    return perfect([board[cell] for cell in range(9)]) + 1


def computer_move(board, letter):
    assert letter == "XO"[board.count("X") > board.count("O")]
    return perfect(board[1:10]) + 1


def by_key(board):
    return perfect([board.get(key) for key in range(1, 10)]) + 1


def by_label(board):
    label = board[perfect([" " if cell.isdigit() else cell for cell in board])]
    return label if board[int(label) - 1] == label else None


BOTS = {
    spaces: "marks=('X', 'O', ' ')",
    flat: "takes='flat'",
    from_1: "takes='flat', marks=('X', 'O', ' '), origin=1",
    computer_move: "takes=('padded', 'mark'), marks=('X', 'O', ' '), origin=1",
    by_key: "takes='dict', marks=('X', 'O', ' '), origin=1",
    by_label: "takes='flat', marks=('X', 'O', str), origin=1",
}


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("wrap", [lambda bot: bot, as_player], ids=["bare", "wrapped"])
def test_a_right_bot_is_told_so_with_a_line_that_passes(bot, wrap):
    with pytest.raises(PlayerError, match=f"^{bot.__name__}.. is right") as caught:
        assert_never_loses(wrap(bot), side="O", repeats=1)
    line = f"assert_never_loses(as_player({bot.__name__}, {BOTS[bot]}), side='O')"
    assert f"\n    {line}\n" in str(caught.value)
    assert_never_loses(eval(f"as_player(bot, {BOTS[bot]})"), side="O", repeats=1)


@pytest.mark.parametrize("bot", [spaces, from_1])
@pytest.mark.slow
def test_a_grade_and_a_match_have_that_line_too(bot):
    call = f"as_player({bot.__name__}, {BOTS[bot]})"
    report = str(grade(as_player(bot), repeats=1))
    assert report.startswith(f"{bot.__name__}() is right")
    assert f"\n    grade({call})\n" in report
    with pytest.raises(PlayerError, match=re.escape(f"another set-up:\n\n    {call}\n")):
        play_match(bot, "easy")


def retries(board):
    """With any blank but a space, it never returns."""
    while board[cell := random.randrange(9)] != " ":
        pass
    return cell


@pytest.mark.parametrize(
    "bot",
    [
        lambda board: board.index(" "),
        lambda board: 1 if board.count(" ") == 8 and board[4] == "X" else perfect(board),
        pytest.param(retries, marks=pytest.mark.slow),
    ],
    ids=["first free", "one hole", "retries"],
)
def test_no_set_up_excuses_a_faulty_bot(bot):
    with pytest.raises(PlayerError, match=r"fault there too:\n\n.*marks=\('X', 'O', ' '\)"):
        assert_plays_perfectly(bot)
    with pytest.raises(PlayerError, match=r"^the player blunders"):
        assert_plays_perfectly(as_player(bot, takes="flat", marks="XO "))


def test_an_illegal_answer_from_1_is_shown_as_it_was_given():
    bot = as_player(lambda cells: 0, takes="flat", marks="XO ", origin=1)
    with pytest.raises(PlayerError, match=r"It answered 0: .*the bot counts from 1"):
        assert_never_loses(bot)


class Remembers:
    """It never plays a cell twice, in any game."""

    def __init__(self):
        self.left = [4, 0, 2, 6, 8, 1, 3, 5, 7]

    def __call__(self, board):
        self.left.remove(cell := next(filter(board.is_legal, self.left)))
        return cell


class KeepsItsOwnBoard:
    def __call__(self, board):
        if len(board.moves) < 2:
            self.own = Board()
        for move in board.moves[-1:]:
            self.own.play(move)
        self.own.play(move := best_move(self.own))
        return move


@pytest.mark.parametrize("kind", [Remembers, KeepsItsOwnBoard])
def test_a_bot_that_keeps_state_is_told_that_this_is_the_likely_cause(kind):
    words = "The likely cause is that the player keeps state"
    with pytest.raises(PlayerError, match=f"^{words}"):
        assert_never_loses(kind())
    assert str(grade(kind(), repeats=1)).startswith(words)


def test_errors_lead_a_grade():
    def crashes_where_any_move_would_do(board):
        return {}[0] if len(board.moves) == 8 else best_move(board)

    first_line = str(grade(crashes_where_any_move_would_do, repeats=1)).splitlines()[0]
    assert first_line.split() == ["Errors", "222"]


def test_a_match_tells_of_its_openings():
    def first_or_last(board):
        return random.choice(board.legal_cells()[:2]) if not board.moves else best_move(board)

    assert str(play_match(first_or_last, best_move)).endswith("Pass opening=2, or openings=.")
    assert "random moves" in str(play_match(best_move, best_move, opening=2, seed=0))
    assert str(play_match(best_move, best_move, openings=["b2"])).endswith("Pass more openings.")
