"""The shapes in which students write judges and bots, and whose fault a failure is."""

import enum
import html
import pickle
import re
from functools import partial

import gymnasium
import pytest

import tictactoe_rs.envs  # noqa: F401
from tictactoe_rs import Board, best_move, tictactoe
from tictactoe_rs.testing import (
    JudgeError,
    PlayerError,
    as_player,
    assert_judges,
    assert_never_loses,
    grade,
    play_match,
)
from tictactoe_rs.testing._judges import cases
from tictactoe_rs.widget import BoardWidget

LINES = [[3 * row + col for row, col in line] for line in Board().lines()]


def has_won(board, player):
    return any(all(board[cell // 3][cell % 3] == player for cell in line) for line in LINES)


def flat_has_won(cells, player):
    return any(cells[a] == cells[b] == cells[c] == player for a, b, c in LINES)


def array_has_won(board, player):
    own = board == player
    return own.all(0).any() or own.all(1).any() or own.trace() == 3 or own[::-1].trace() == 3


def anyone_has_won(board, player):
    return has_won(board, "X") or has_won(board, "O")


def made_five(board, row, col, mark=None, *, most=99, first=0):
    def run(down, right):
        r, c, count = row + down, col + right, 0
        while first <= r < len(board) and 0 <= c < len(board[0]) and board[r][c] == own:
            r, c, count = r + down, c + right, count + 1
        return count

    own = mark or board[row][col]
    steps = [(0, 1), (1, 0), (1, 1), (1, -1)]
    return any(5 <= 1 + run(down, right) + run(-down, -right) <= most for down, right in steps)


def winner(cells):
    """Its blank is a space, and it speaks in its own words."""
    for a, b, c in LINES:
        if cells[a] != " " and cells[a] == cells[b] == cells[c]:
            return cells[a]
    return None if " " in cells else "Tie"


def first_line(cells, lines=LINES):
    """With any blank but a space it stops at an empty line, and so misses only some wins."""
    return next((cells[a] for a, b, c in lines if cells[a] == cells[b] == cells[c] != " "), None)


class Solution:
    """It keeps its counters in the object."""

    lines = LINES

    def __init__(self):
        self.counts = [0] * 8

    def tictactoe(self, moves):
        for turn, (row, col) in enumerate(moves):
            for number, line in enumerate(self.lines):
                self.counts[number] += (3 * row + col in line) * (-1) ** turn
                if abs(self.counts[number]) == 3:
                    return "AB"[turn % 2]
        return "Draw" if len(moves) == 9 else "Pending"


class ForgetfulSolution(Solution):
    lines = LINES[:-1]

    def helper(self):
        pass


class TicTacToe:
    def __init__(self, n):
        self.n, self.counts = n, {}

    def move(self, row, col, player):
        for line in self._lines(row, col):
            self.counts[line, player] = self.counts.get((line, player), 0) + 1
        return player if self.n in self.counts.values() else 0

    def _lines(self, row, col):
        return [
            ("row", row),
            ("col", col),
            *["\\"] * (row == col),
            *["/"] * (row + col == self.n - 1),
        ]


class OneDiagonalAMove(TicTacToe):
    def _lines(self, row, col):
        return super()._lines(row, col)[:3]


def is_valid(rows, checks="counts wins"):
    text = "".join(rows)
    lead = text.count("X") - text.count("O")
    is_late = (flat_has_won(text, "X") and lead == 0) or (flat_has_won(text, "O") and lead == 1)
    return lead in (0, 1) and not (is_late and "wins" in checks)


def state(rows, fault=""):
    """It raises for an impossible board of any size."""
    try:
        return Board.from_position(rows, k=4).result
    except ValueError as error:
        if fault and re.search(fault, str(error)):
            return "Pending"
        raise


MADE_FIVE = {"size": 9, "k": 5, "takes": ("rows", "row", "col")}
HEARS = {"size": 5, "takes": ("row", "col", "mark"), "marks": (1, 2, 0), "results": (1, 2, 0, 0)}
VALIDATOR = {"takes": "strings", "results": (True,) * 4, "illegal": False}
STATE = {"size": 6, "k": 4, "takes": "rows", "illegal": ValueError}

# The keywords, a right judge, a faulty one, and the first line of its failure.
SHAPES = {
    "rows and mark": (
        {"takes": ("rows", "mark")},
        has_won,
        anyone_has_won,
        r"anyone_has_won\(\) is wrong about O on a game that X has won",
    ),
    "flat and mark": (
        {"takes": ("flat", "mark")},
        flat_has_won,
        lambda cells, mark: flat_has_won(cells, "X"),
        "the judge is wrong about O",
    ),
    "array and mark": (
        {"takes": ("array", "mark"), "marks": (1, -1, 0)},
        array_has_won,
        lambda board, mark: (board == mark).all(0).any(),
        "the judge is wrong about X",
    ),
    "mark, in words": (
        {"takes": ("rows", "mark"), "results": "yynn"},
        lambda *given: "ny"[has_won(*given)],
        lambda *given: "ny"[anyone_has_won(*given)],
        "the judge is wrong about O",
    ),
    "last move": (
        MADE_FIVE,
        made_five,
        partial(made_five, most=5),
        "the judge is wrong on a game that [XO] has won",
    ),
    "last move and mark": (
        MADE_FIVE | {"takes": ("rows", "row", "col", "mark")},
        made_five,
        partial(made_five, first=-9),
        "the judge is wrong on an unfinished game",
    ),
    "class": (
        {"method": "tictactoe", "size": 3},
        Solution,
        ForgetfulSolution,
        r"ForgetfulSolution.tictactoe\(\) is wrong on a game that X has won",
    ),
    "class that hears moves": (
        HEARS,
        TicTacToe,
        OneDiagonalAMove,
        r"OneDiagonalAMove.move\(\) is wrong on a game that X has won",
    ),
    "validator": (
        VALIDATOR,
        is_valid,
        lambda rows: is_valid(rows, "counts"),
        "the judge is wrong on a position that no game reaches",
    ),
    "any board is valid": (
        VALIDATOR,
        is_valid,
        lambda rows: True,
        "the judge is wrong on a position that no game reaches",
    ),
    **{
        f"large validator, {fault}": (
            STATE,
            state,
            partial(state, fault=fault),
            f"the judge is wrong on a position that no game reaches: .*{fault}",
        )
        for fault in ["counts", "both have a line", "went on", "separate lines"]
    },
}


def failure(judge, **options):
    with pytest.raises(JudgeError) as caught:
        assert_judges(judge, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    "shape", [pytest.param(it, marks=[pytest.mark.slow] * (it == "class")) for it in SHAPES]
)
def test_a_right_judge_passes_and_a_faulty_one_is_not_excused(shape):
    options, right, faulty, headline = SHAPES[shape]
    assert_judges(right, **options)
    message = failure(faulty, **options)
    assert re.match(headline, message)
    assert "assert_judges(" not in message


def test_the_calls_of_a_failure_can_be_pasted():
    lines = failure(OneDiagonalAMove, **HEARS).split("\n\n")[1].splitlines()
    *earlier, last = (line.strip() for line in lines)
    names = {"OneDiagonalAMove": OneDiagonalAMove}
    exec("\n".join(earlier), names)
    assert (earlier[0], eval(last, names)) == ("game = OneDiagonalAMove(5)", 0)


def test_every_unreachable_board_of_3x3_is_tried():
    seen = set()
    assert_judges(lambda rows: seen.add(tuple(rows)) or is_valid(rows), **VALIDATOR)
    assert len(seen) == 3**9


class Outcome(enum.Enum):
    CROSS, NOUGHT, OTHER = range(3)


def outcome(board):
    return Outcome(0 if has_won(board, "X") else 1 if has_won(board, "O") else 2)


def by_sum(board):
    sums = [*board.sum(0), *board.sum(1), board.trace(), board[::-1].trace()]
    return next((total // 3 for total in sums if abs(total) == 3), 0)


def five(board, x, y):
    return made_five(board, y, x)


def last_wins(moves):
    return moves[-1] and tictactoe(moves, 4)


def gomoku_judge(moves):
    return tictactoe(moves, 7, k=5)


@pytest.mark.parametrize(
    ("judge", "options", "words"),
    [
        (has_won, {}, "Pass takes=('rows', 'mark')."),
        (has_won, {"takes": "rows"}, "Pass takes=('rows', 'mark')."),
        (flat_has_won, {"takes": ("rows", "mark")}, "Pass takes=('flat', 'mark')."),
        (winner, {}, "Pass takes='flat', marks=('X', 'O', ' '), results=('X', 'O', 'Tie', None)."),
        (first_line, {}, "Pass takes='flat', marks=('X', 'O', ' '), results="),
        (first_line, {"takes": "flat"}, "Pass marks=('X', 'O', ' '), results="),
        (first_line, {"takes": "flat", "results": ("X", "O", None, None)}, "Pass marks="),
        (outcome, {}, "results=(Outcome.CROSS, Outcome.NOUGHT, Outcome.OTHER, Outcome.OTHER)"),
        (by_sum, {}, "Pass takes='array', marks=(1, -1, 0), results=(1, -1, 0, 0)."),
        (five, {"size": 7, "k": 5}, "Pass takes=('rows', 'col', 'row')."),
        (TicTacToe, {"size": 4}, "'mark'), marks=(1, 2, 0), results=(1, 2, 0, 0)."),
        (is_valid, VALIDATOR | {"takes": "rows"}, "takes='flat'"),
        pytest.param(Solution().tictactoe, {}, "keeps state between calls", marks=pytest.mark.slow),
    ],
)
def test_a_slip_in_the_set_up_gets_the_call_to_paste(judge, options, words):
    message = failure(judge, **options)
    assert re.match(rf"(\w+\.)?({judge.__name__}|move)\(\) is right, but ", message)
    assert words in message
    eval(re.search(r"^    (assert_judges\(.*)", message, re.MULTILINE)[1])


def test_a_judge_that_fails_only_on_the_empty_board():
    message = failure(last_wins, size=4)
    assert message.startswith("last_wins() is wrong on the empty board\n")
    assert message.endswith(
        "pass empty=False:\n\n    assert_judges(last_wins, size=4, empty=False)"
    )
    assert_judges(last_wins, 4, empty=False)


@pytest.mark.parametrize(
    ("judge", "options"),
    [
        (anyone_has_won, {}),
        (lambda cells: {"X": "O", "O": "X"}.get(winner(cells)), {}),
        (lambda cells: cells[4] != " " and winner(cells), {}),
        (partial(first_line, lines=LINES[:-1]), {"takes": "flat"}),
        (first_line, {"takes": "flat", "marks": ("X", "O", None)}),
        (lambda moves: tictactoe(moves, 7, k=4, strict=False), {"size": 7, "k": 5}),
        (gomoku_judge, {"size": 7, "k": 6}),
        (five, MADE_FIVE),
        (ForgetfulSolution().tictactoe, {}),
        (lambda rows: True, {}),
    ],
)
def test_no_set_up_excuses_a_faulty_judge(judge, options):
    assert "is right" not in failure(judge, **options)


def test_a_faulty_judge_in_the_wrong_set_up_hears_of_both():
    call = "assert_judges(judge, takes='flat', marks=('X', 'O', ' '), "
    assert f"has a fault there too:\n\n    {call}" in failure(partial(first_line, lines=LINES[:-1]))


def test_advice_has_no_escape_codes():
    class Red(str):
        def __repr__(self):
            return f"\x1b[31m{self}"

    message = failure(lambda moves: Red(f"{tictactoe(moves, 4)}!"), size=4)
    assert ("Pass results=" in message, "\x1b" in message) == (True, False)


@pytest.mark.parametrize(
    ("judge", "options", "words"),
    [
        (ForgetfulSolution, {}, "method= must name .* 'helper', 'tictactoe'"),
        (Solution, {"method": "judge"}, "method= must name"),
        (TicTacToe(3).move, {"takes": ("row", "col", "mark")}, "pass its class"),
        (TicTacToe, HEARS | {"size": (3, 4)}, "must be square"),
        (has_won, {"takes": "mark"}, "must have a board or a move"),
        (tictactoe, {"illegal": False}, "illegal= is about positions"),
        (is_valid, {"takes": "strings", "marks": (1, 2, 0)}, "must be text"),
    ],
)
def test_a_set_up_that_makes_no_sense(judge, options, words):
    with pytest.raises(ValueError, match=words):
        assert_judges(judge, **options)


def test_full_boards_are_given_up_where_there_are_none(monkeypatch):
    fills = []
    monkeypatch.setattr(cases, "_full_board", lambda *given: fills.append(given))
    assert_judges(lambda moves: tictactoe(moves, 9, k=2), 9, k=2)
    assert len(fills) < 30


def minimax(board):
    """A sound bot that takes rows."""
    return best_move(
        Board.from_position([[board[row][col] for col in range(3)] for row in range(3)])
    )


def numeric_bot(cells, player):
    assert set(cells) <= {1, -1, 0}
    assert player == (-1 if sum(cells) else 1)
    return best_move(Board.from_position(cells))


def test_a_bot_that_takes_a_grid_goes_wherever_a_player_does():
    player = pickle.loads(
        pickle.dumps(as_player(numeric_bot, takes=("flat", "mark"), marks=(1, -1, 0)))
    )
    assert_never_loses(player)
    assert not grade(as_player(minimax)).blunders
    assert play_match(player, "random", games=4).names[0] == "numeric_bot"
    assert BoardWidget(Board().after(0), opponent=player).board.last_move == (1, 1)
    assert (
        gymnasium.make("tictactoe_rs/TicTacToe-v0", opponent=player, side="O").reset()[0].sum() == 1
    )
    with pytest.raises(PlayerError, match="loses as O"):
        assert_never_loses(as_player(lambda cells: cells.index(None), takes="flat"), side="O")


@pytest.mark.parametrize(
    ("bot", "call"),
    [
        (minimax, "as_player(minimax)"),
        (numeric_bot, "as_player(numeric_bot, takes=('flat', 'mark'), marks=(1, -1, 0))"),
    ],
)
def test_a_bot_that_wants_a_grid_is_told_so_once_at_the_top(bot, call):
    graded = pickle.loads(pickle.dumps(grade(bot)))
    with pytest.raises(PlayerError) as caught:
        assert_never_loses(bot)
    for text in [str(graded), repr(graded), graded._repr_html_(), str(caught.value)]:
        assert f"{bot.__name__}() is right, but" in text[:200]
        assert (call in html.unescape(text), text.count("as_player")) == (True, 1)


def test_a_bot_with_a_fault_of_its_own_is_not_told_so():
    assert "as_player" not in str(grade(lambda board: board.legal_move()))
    assert "as_player" in BoardWidget(Board().after(0), opponent=minimax)._scene["notice"]


def test_a_match_does_not_advise_the_opening_that_it_has():
    assert str(play_match(best_move, best_move, opening=2, seed=0)).endswith(
        "Pass a longer opening."
    )


def test_the_picture_of_an_illegal_move_rings_no_other():
    assert "Last move" not in grade(lambda board: 0).blunders[0]._repr_html_()
