import gc
import pickle
import re
import sys
import weakref
from collections import Counter
from dataclasses import dataclass

import pytest

from reference import Referee, flat
from tictactoe_rs import Board, Engine, IllegalMoveError, best_move, moves_to_end, positions, solve
from tictactoe_rs.testing import Match, PlayerError, grade, play_match


def first_free(board):
    return board.legal_cells()[0]


@pytest.mark.parametrize("side", [None, "O"])
@pytest.mark.parametrize("referee", [Referee(), Referee(2, 4, 3)], ids=str)
@pytest.mark.slow
def test_every_blunder_is_found_fewest_marks_first(referee, side):
    def keeps(position, cell):
        return -referee.value(referee.after(position, cell)) == referee.value(position)

    asked = [p for p in referee.reachable() if referee.legal(p) and side in (None, referee.turn(p))]
    wrong = {p for p in asked if not keeps(p, referee.legal(p)[0])}
    counts = []
    result = grade(first_free, **referee.shape, side=side, progress=counts.append)
    assert result.positions == sum(counts) == len(asked)
    assert result.accuracy == pytest.approx(1 - len(wrong) / len(asked))
    assert sorted(flat(blunder.board) for blunder in result.blunders) == sorted(wrong)
    marks = [len(blunder.board.moves) for blunder in result.blunders]
    assert marks == sorted(marks)
    for blunder in result.blunders:
        position = flat(blunder.board)
        right = [divmod(c, referee.cols) for c in referee.legal(position) if keeps(position, c)]
        assert (blunder.right, blunder.error) == (right, None)
        assert blunder.move == blunder.board.legal_moves()[0]
        assert Board.from_moves(blunder.board.moves, **referee.shape) == blunder.board


def test_repeats_ask_again_until_the_first_blunder():
    asked = Counter()

    def tires(board):
        asked[board.key()] += 1
        return best_move(board) if asked[board.key()] < 3 else None

    assert len(grade(tires, 2, repeats=5).blunders) == len(asked) == 17
    # The first position is asked again afterwards, to tell whether the bot keeps state.
    assert set([*asked.values()][1:]) == {3}


@pytest.mark.parametrize(
    ("player", "move", "kind", "words"),
    [
        (lambda board: 9, 9, IllegalMoveError, "It answered 9: "),
        (lambda board: "<a>", "<a>", IllegalMoveError, "names no cell"),
        (lambda board: {}["<a>"], None, KeyError, "It raised KeyError: '<a>'"),
        (lambda board: sys.exit(), None, SystemExit, "It raised SystemExit"),
    ],
)
def test_what_is_no_move_is_a_blunder(player, move, kind, words):
    result = grade(player, 2)
    assert (result.accuracy, result.blunders[0].move) == (0, move)
    assert type(result.blunders[0].error) is kind
    assert words in str(result)
    assert "<a>" not in result._repr_html_()


def test_ctrl_c_is_no_blunder():
    def interrupted(board):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        grade(interrupted)


def test_the_printed_grade():
    result = pickle.loads(pickle.dumps(grade(first_free)))
    table, *examples = str(result).split("\n\nExample ")
    assert re.match(r"Critical positions played right +41.4%\nCritical positions +3,191\n", table)
    kinds = ["missed win", "missed block", "allowed fork", "other"]
    assert (
        re.findall(r"- (.*?)  ", table) == [re.match(r"\d, (.*):", e)[1] for e in examples] == kinds
    )
    assert examples[3] == (
        "4, other:\n\n    X..\n    ...\n    ...\n\n"
        "O to move. It played (0, 1), which turns a draw into a loss.\nRight moves: (1, 1)\n\n"
        "1,865 more are in .blunders."
    )
    page = result._repr_html_()
    # An untrusted notebook shows images, but garbles inline SVG.
    assert (page.count('role="img"'), "<svg" in page, "played (0,\xa01)" in page) == (
        4,
        False,
        True,
    )
    assert "Last move: (0, 1). Values: (1, 1) right." in page


@pytest.mark.parametrize("quickest", [False, True])
@pytest.mark.slow
def test_kinds_and_critical_positions_are_the_referees(quickest):
    referee, result = Referee(), grade(first_free, quickest=quickest)

    def wins_at_once(position):
        afters = (referee.after(position, cell) for cell in referee.legal(position))
        return any(referee.result(after) in "AB" for after in afters)

    def rank(board):
        return solve(board), quickest and solve(board) == -1 and moves_to_end(board)

    pending = [board for board in positions() if not board.is_over]
    critical = [b for b in pending if len({rank(b.after(cell)) for cell in b.legal_cells()}) > 1]
    assert result.critical == len(critical)
    for blunder in result.blunders:
        before, after = flat(blunder.board), flat(blunder.board.after(blunder.move))
        expected = [
            (referee.value(after) == -1, "slow win"),
            (wins_at_once(before), "missed win"),
            (wins_at_once(after), "missed block"),
            (
                referee.value(after) == 1 and moves_to_end(Board.from_position(after)) == 3,
                "allowed fork",
            ),
            (True, "other"),
        ]
        assert blunder.kind == next(kind for applies, kind in expected if applies)
    assert any(blunder.kind == "slow win" for blunder in result.blunders) == quickest


def test_in_a_lost_position_no_move_is_called_right():
    result = grade(lambda board: None if solve(board) == -1 else best_move(board))
    assert re.match(r"Illegal moves +632\nCritical positions played right +100.0%", str(result))
    for report in [str(result), result._repr_html_()]:
        assert ("is lost whatever it plays" in report, "Right moves" in report) == (True, False)
        assert "It returned None" in report
    assert not re.search(r"\w\(", str(grade(lambda board: 1.5, 2)))


@dataclass(frozen=True)
class FrozenError(Exception):
    code: int


class FalsyError(Exception):
    def __bool__(self):
        return False


class TwoArgumentsError(Exception):
    def __init__(self, one, other):
        super().__init__(f"{one} {other}")


class UnprintableError(Exception):
    def __repr__(self):
        raise RuntimeError

    __str__ = __index__ = __repr__


ODD = {
    "frozen": lambda: FrozenError(1),
    "falsy": FalsyError,
    "two arguments": lambda: TwoArgumentsError(1, 2),
    "unprintable": UnprintableError,
    "surrogate": lambda: ValueError("\ud800\x1b[2J"),
    "generator": lambda: ValueError(n for n in ()),
}


@pytest.mark.parametrize("odd", ODD)
@pytest.mark.parametrize("raises", [True, False])
def test_odd_exceptions_and_answers_are_reported_and_pickled(odd, raises):
    def player(board):
        if raises:
            raise ODD[odd]()
        return (n for n in ()) if odd == "generator" else ODD[odd]()

    result = grade(player, 2)
    assert {blunder.kind for blunder in result.blunders} == {"error" if raises else "illegal"}
    assert not raises or type(result.blunders[0].error) is type(ODD[odd]())
    for shown in [str(result), result._repr_html_(), repr(result.blunders)]:
        assert b"\x1b" not in shown.encode()
    assert str(pickle.loads(pickle.dumps(result))) == str(result)
    with pytest.raises(type(ODD[odd]()) if raises else PlayerError):
        play_match(player, first_free)


def test_a_grade_keeps_nothing_that_the_player_held():
    held = weakref.WeakSet()

    def player(board):
        held.add(table := FalsyError())
        try:
            return {}[id(table)]
        except KeyError as error:
            raise ValueError from error

    result = grade(player, 2)
    gc.collect()
    assert (len(result.blunders), len(held)) == (17, 0)


def test_a_match_of_levels_from_listed_openings():
    def match():
        return play_match("medium", 1, 9, k=5, games=5, openings=["e5 f6", [0]], seed=3)

    first = match()
    assert [board.moves[0] for board in first.boards] == [(4, 4), (4, 4), (0, 0), (0, 0), (4, 4)]
    assert {first.boards[game].moves[1] for game in (0, 1, 4)} == {(3, 5)}
    assert first.boards == match().boards
    assert str(first).startswith("level medium against level 1\n")
    assert (
        "&#60;lambda&#62; against first_free"
        in play_match(lambda b: first_free(b), first_free)._repr_html_()
    )


def test_mirror_images_count_once():
    games = [[0, 3, 1, 4, 2], [2, 5, 1, 4, 0], [0, 1, 3, 4, 6], [8, 5, 7, 4, 6], [0, 4, 1, 3, 2]]
    match = Match([Board.from_moves(game) for game in games])
    assert (match.distinct, "hardly vary" in str(match)) == (2, True)
    assert "hardly vary" not in str(play_match("random", "random", seed=0))


def test_the_two_take_x_by_turns_from_shared_openings():
    seen, counts = [], []

    def player(board):
        seen.append((len(counts), board.turn))
        return best_move(board)

    match = play_match(player, first_free, games=41, opening=2, seed=1, progress=counts.append)
    assert set(seen) == {(game, "XO"[game % 2]) for game in range(41)}
    openings = [board.moves[:2] for board in match.boards]
    assert (openings[0:40:2], sum(counts)) == (openings[1::2], 41)
    assert len(set(map(tuple, openings))) > 10
    points = [{"XO"[n % 2]: 1, None: 0.5}.get(b.winner, 0) for n, b in enumerate(match.boards)]
    assert (match.wins, match.draws, match.losses) == tuple(map(points.count, [1, 0.5, 0]))
    assert 0.5 < match.interval[0] < match.score == sum(points) / 41 < match.interval[1]
    assert match == play_match(best_move, first_free, games=41, opening=2, seed=1)
    assert match == pickle.loads(pickle.dumps(match))


def test_players_that_never_vary_give_no_evidence():
    match = play_match(best_move, first_free, games=200)
    assert (match.score, match.distinct) == (1, 2)
    assert match.interval == pytest.approx((0.342, 1), abs=0.001)
    assert "34% to 100%" in match._repr_html_()


def test_an_illegal_move_in_a_match_names_its_maker():
    with pytest.raises(PlayerError, match="the opponent makes an illegal move as O") as error:
        play_match(first_free, lambda board: 0)
    assert error.value.moves == [(0, 0)]


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: grade(first_free, 5), ValueError, "up to 16 cells"),
        (lambda: grade("perfect"), ValueError, "player must be a function"),
        (lambda: play_match(1, 1, opening=1, openings=[[0]]), ValueError, "not both"),
        (lambda: play_match(1, 1, openings=[[0], [1, 1]]), IllegalMoveError, r"openings\[1\]: "),
        (lambda: play_match(1, 1, openings=[[0, 3, 1, 4, 2]]), ValueError, "finished game"),
        (lambda: play_match(1, 1, openings=[]), ValueError, "at least one"),
        (lambda: grade(first_free, progress=1), TypeError, "progress must be callable"),
        (lambda: play_match(Engine(), None), TypeError, "opponent must be a function"),
        (lambda: play_match(len, len, games=0), ValueError, "games must be 1 or more"),
        (lambda: play_match(len, len, opening=9), ValueError, "opening must be at most 8"),
        (lambda: play_match(len, len, k=1, opening=1), ValueError, "smaller opening"),
    ],
)
def test_bad_arguments(call, kind, message):
    with pytest.raises(kind, match=message):
        call()


def test_a_pickle_of_a_later_version_says_to_upgrade():
    with pytest.raises(ValueError, match=r"version 5.*upgrade"):
        grade(first_free, 1).__setstate__((5, {}))
