"""Functions that hang, ask for input, print or exit, and the grader's own ways to stop."""

import builtins
import signal
import sys
import threading
import time
import unittest

import pytest

import child
from hard import hard_board
from tictactoe_rs import best_move, solve, tictactoe
from tictactoe_rs.testing import (
    JudgeError,
    PlayerError,
    assert_judges,
    assert_never_loses,
    assert_plays_perfectly,
    grade,
    play_match,
)


def report_of(check, function, **options):
    """What any check says of a function that fails it."""
    if check is grade:
        return str(grade(function, **options))
    others = ["easy"] if check is play_match else []
    with pytest.raises(JudgeError if check is assert_judges else PlayerError) as caught:
        check(function, *others, **options)
    return str(caught.value)


CHECKS = [assert_judges, assert_never_loses, assert_plays_perfectly, grade, play_match]
every_check = pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)


def assert_only_these_go_on(threads):
    for thread in set(threading.enumerate()) - threads:
        thread.join(10)
        assert not thread.is_alive()


def spins(board):
    print("thinking")
    while True:
        pass


def spins_through_exceptions(board):
    while True:
        try:
            while True:
                pass
        except Exception:
            continue


def spins_through_everything(board):
    while True:
        try:  # noqa: SIM105
            spins_through_exceptions(board)
        except:  # noqa: E722
            pass


def searches(board):
    return solve(hard_board())


@every_check
@pytest.mark.parametrize(
    "function", [spins, spins_through_exceptions, spins_through_everything, searches]
)
def test_a_timeout_shows_the_position_and_the_line_and_ends_the_call(check, function):
    threads = set(threading.enumerate())
    report = report_of(check, function, timeout=0.05)
    assert "takes more than 0.05 s" in report
    assert "    ...\n    ...\n    ...\n" in report
    assert f", in {function.__name__}\n" in report.partition("It was stuck at:")[2]
    assert ("It printed:\n\n    thinking" in report) == (function is spins)
    assert_only_these_go_on(threads)


def test_a_function_that_blocks_is_left_behind_and_not_called_again():
    calls, release = [], threading.Event()

    def waits(board):
        calls.append(threading.current_thread())
        if len(calls) == 3:
            release.wait()
        return best_move(board)

    result = grade(waits, timeout=1)
    release.set()
    calls[-1].join(30)
    assert (len(calls), result.positions, type(result.blunders[0].error)) == (3, 3, TimeoutError)
    assert str(result).startswith("The player takes more than 1 s, so grading stopped")
    assert "release.wait()" in str(result)


def test_the_limit_is_for_each_call_and_not_for_a_game():
    naps = [0.3] * 4

    class Slow:
        """It is slow in the first game of four moves."""

        def __init__(self):
            self.heard = []

        def move(self, cell):
            self.heard.append(cell)
            if len(games) == 42:
                time.sleep(naps.pop())
            return tictactoe(self.heard, (1, 4), k=4) in "AB"

    games = []
    assert_judges(
        lambda: games.append(1) or Slow(), (1, 4), k=4, takes="cell", method="move", timeout=1
    )
    assert not naps


def asks(board):
    return int(input("Your move: "))


def asks_until_it_gets_a_number(board):
    while True:
        try:
            while True:
                try:
                    return int(input())
                except:  # noqa: E722
                    print("Try again")
        except:  # noqa: E722
            continue


def reads(board):
    return sys.stdin.readline()


@every_check
@pytest.mark.parametrize("function", [asks, asks_until_it_gets_a_number, reads])
@pytest.mark.parametrize("timeout", [None, 30])
def test_input_fails_with_words_that_say_so(check, function, timeout):
    before = builtins.input, sys.stdin, sys.stdout, sys.gettrace()
    report = report_of(check, function, timeout=timeout)
    assert "calls input()" in report.splitlines()[0]
    assert f", in {function.__name__}\n" in report.partition("It asked at:")[2]
    assert (builtins.input, sys.stdin, sys.stdout, sys.gettrace()) == before


@pytest.mark.parametrize("check", [assert_judges, assert_plays_perfectly, grade])
def test_a_failure_has_its_own_output_alone(check, capsys):
    def judge(moves):
        print("\x1b[2Jcount:", len(moves))
        return "Pending"

    def bot(board):
        print("\x1b[2Jcount:", len(board.moves))
        return board.legal_moves()[0]

    report = report_of(check, judge if check is assert_judges else bot)
    assert report.count("count: ") == (4 if check is grade else 1)
    assert f"It printed:\n\n    \\x1b[2Jcount: {5 if check is assert_judges else 1}" in report
    assert capsys.readouterr() == ("", "")


def test_long_output_is_cut_and_progress_still_prints(capsys):
    result = grade(lambda board: print("x" * 10**5), 1, progress=print)
    assert len(str(result)) < 2000
    assert max(map(len, str(result).splitlines())) < 150
    assert capsys.readouterr().out == "1\n"


@every_check
@pytest.mark.parametrize("timeout", [None, 30])
@pytest.mark.parametrize(
    "error",
    [TimeoutError(), unittest.SkipTest(), pytest.exit.Exception("stop"), KeyboardInterrupt()],
    ids=lambda error: type(error).__name__,
)
def test_what_the_grader_raises_comes_through_at_once(check, error, timeout):
    calls = []

    def function(board):
        calls.append(board)
        raise error

    with pytest.raises(type(error)):
        check(function, *(["easy"] if check is play_match else []), timeout=timeout)
    assert len(calls) == 1


@child.linux_only
@pytest.mark.parametrize("check", [assert_judges, grade])
@pytest.mark.parametrize("timeout", [None, 30])
def test_so_does_an_alarm_of_any_class(check, timeout):
    def ring(*_):
        raise LookupError("time is up")

    def function(board):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGALRM)
        spins(board)

    old, threads = signal.signal(signal.SIGALRM, ring), set(threading.enumerate())
    try:
        with pytest.raises(LookupError, match="time is up"):
            check(function, timeout=timeout)
    finally:
        signal.signal(signal.SIGALRM, old)
    assert_only_these_go_on(threads)


def test_exit_counts_as_sys_exit_and_leaves_standard_input_open():
    printed = child.run("""
        import sys
        from tictactoe_rs.testing import grade
        result = grade(lambda board: exit(), 2)
        print(len(result.blunders), type(result.blunders[0].error).__name__, sys.stdin.closed)
    """)
    assert printed == "17 SystemExit False"


@every_check
@pytest.mark.parametrize(("timeout", "kind"), [(0, ValueError), ("2", TypeError)])
def test_a_bad_timeout(check, timeout, kind):
    with pytest.raises(kind, match="timeout must be"):
        check(tictactoe, *(["easy"] if check is play_match else []), timeout=timeout)
