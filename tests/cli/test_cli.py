"""The command line and the Gomocup brain, through their standard streams."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest

import child
from interrupt import hear_ctrl_c
from tictactoe_rs import Board, __version__
from tictactoe_rs._cli import main
from tictactoe_rs._cli._drawing import drawing
from tictactoe_rs._cli._streams import command_line
from tictactoe_rs._cli.brain import Brain

COMMAND = [sys.executable, "-m", "tictactoe_rs"]
BRAIN = [sys.executable, "-m", "tictactoe_rs._cli.brain"]
GAME = "a3 c1 a1 a2 c3 b2 b3"


@pytest.fixture
def run(capsys):
    def run(arguments):
        try:
            status = main(arguments.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def piped(arguments, typed, command=COMMAND):
    done = subprocess.run([*command, *arguments.split()], input=typed, capture_output=True)
    return done.returncode, *(out.decode().replace("\r", "") for out in (done.stdout, done.stderr))


@pytest.mark.parametrize(
    "moves",
    ["a3 a2 b3 b2 c3", "A3,A2,B3,B2,C3", "0 3 1 4 2", "0,3,1,4,2", "[[0,0], [1,0], 1, 4, 2]"],
)
def test_each_form_of_moves(run, moves):
    assert run(f"judge {moves}") == (0, "A\n", "")


def test_judge_streams_lines_and_names_the_bad_ones():
    lines = b"\xef\xbb\xbfa1 b1 a2 b2 a3\r\n\r\n4 4\n[]\n\xff\x1b\n[1.5]\n0,1 2,0\n[[\nb2"
    status, results, errors = piped("judge", lines)
    assert (status, results.split()) == (1, ["A", "Pending", "Pending"])
    assert re.findall(r"^tictactoe-rs: line (\d+): ", errors, re.MULTILINE) == list("35678")
    assert (errors.count("\n"), "\x1b" in errors) == (5, False)
    _, results, _ = piped("judge --json --size 2x4 -k 2", b"\n0 7 1\n")
    assert json.loads(results) == {
        "line": 2,
        "result": "A",
        "winner": "X",
        "winning_line": [[0, 0], [0, 1]],
    }


@child.linux_only
def test_a_closed_pipe_is_no_error():
    script = f"yes b2 | '{sys.executable}' -m tictactoe_rs judge | head -1; echo ${{PIPESTATUS[1]}}"
    assert piped("", b"", ["bash", "-c", script]) == (0, "Pending\n0\n", "")


@child.linux_only
@pytest.mark.parametrize(
    ("script", "status", "error"),
    [
        ("(echo z; yes b2) | $T judge | head -1 >/dev/null; exit ${PIPESTATUS[1]}", 1, "line 1"),
        ("$T judge b2 >/dev/full", 1, "No space left on device"),
        ("echo b2 | $T judge >/dev/full", 1, "No space left on device"),
        ("$T judge b2 >&-", 1, "standard output is closed"),
        ("$T judge <&-", 1, "standard input is closed"),
        ("$T play <&- >/dev/null", 1, "standard input is closed"),
        ("$T judge z 2>&-", 1, ""),
        ("$T judge z 2>/dev/full", 1, ""),
        ("yes ABOUT | $T._cli.brain | head -1 >/dev/null; exit ${PIPESTATUS[1]}", 0, ""),
        ("echo ABOUT | $T._cli.brain >/dev/full", 1, "No space left on device"),
    ],
)
def test_a_stream_that_is_closed_or_full(script, status, error):
    script = script.replace("$T", f"env -u PYTHONUNBUFFERED '{sys.executable}' -m tictactoe_rs")
    found, printed, errors = piped("", b"", ["bash", "-c", script])
    assert (found, printed, error in errors, errors.count("\n")) == (status, "", True, bool(error))


@child.linux_only
def test_ctrl_c_in_a_game():
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(
        [*COMMAND, "play", "--as", "O"], **streams, preexec_fn=hear_ctrl_c
    ) as game:
        printed = b""
        while not printed.endswith(b"O to move: "):
            printed += game.stdout.read(1)
        game.send_signal(signal.SIGINT)
        assert (b"tictactoe-rs review" in game.communicate()[0], game.wait()) == (True, 130)


@pytest.mark.parametrize(
    "between", [(", ", "; "), (" ", ", "), (",", ", "), (" ", "\t"), (";", " ")]
)
def test_pairs_are_never_read_as_cells(between, capsys):
    moves = between[1].join(between[0].join(pair) for pair in ["60", "71", "92"])
    assert main(["judge", "--size", "15", "-k", "5", moves]) == 1
    assert "write pairs as one JSON list" in capsys.readouterr().err
    # On 3x3 these are too large for rows and columns.
    assert (main(["judge", "0 3, 1 4, 2"]), capsys.readouterr().out) == (0, "A\n")


@pytest.mark.parametrize(
    "arguments",
    [
        *(f"{command} --size 15 h8" for command in ["judge", "play", "analyse", "review"]),
        "prove --size 15 --output never",
        f"analyse --position {'.' * 225}",
    ],
)
def test_a_large_board_needs_k(run, arguments):
    status, printed, error = run(arguments)
    assert (status > 0, printed) == (True, "")
    assert "-k 5 for gomoku, or -k 15 for a whole row" in error


@pytest.mark.parametrize(
    ("system", "word", "quoted"),
    [
        ("linux", "my game.sgf", "'my game.sgf'"),
        ("win32", "my game.sgf", '"my game.sgf"'),
        ("win32", "C:\\games\\a.sgf", "C:\\games\\a.sgf"),
        ("win32", "a&b.sgf", '"a&b.sgf"'),
        ("win32", "%PATH%.sgf", None),
        ("linux", "\x1b[2J.sgf", None),
    ],
)
def test_a_command_is_quoted_for_this_system(monkeypatch, system, word, quoted):
    monkeypatch.setattr(sys, "platform", system)
    assert command_line([word]) == quoted


def test_options_between_moves_and_another_spelling(run):
    assert json.loads(run("judge a1 --json b2")[1])["result"] == "Pending"
    assert run(f"analyze {GAME}") == run(f"analyse {GAME}")


@pytest.mark.parametrize(
    "command", [[*COMMAND, "judge"], [*COMMAND, "play"], BRAIN], ids=["judge", "play", "brain"]
)
def test_utf_16_is_refused_once(command):
    status, _, errors = piped("", "b2\r\na1\r\n".encode("utf-16"), command)
    assert (status, errors.count("\n"), "must be UTF-8" in errors) == (1, 1, True)


def test_a_letter_that_the_terminal_cannot_show_does_not_end_a_game(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    status, printed, _ = piped("play --level none", "\u04312\nb2\n".encode())
    assert (status, "'\\u04312' names no cell" in printed, printed[-3:]) == (0, True, "b2\n")


@child.linux_only
def test_a_line_has_a_limit():
    # This is far less memory than such lines once took.
    limited = ["bash", "-c", 'ulimit -v 150000; exec "$@"', "-", *COMMAND]
    status, printed, errors = piped("judge", b"4 " * 10**7 + b"\n4\n", limited)
    assert (status, printed) == (1, "Pending\n")
    assert errors == "tictactoe-rs: line 1: a line has at most 100,288 characters on this board\n"
    assert "already taken" in piped("judge --size 1000 -k 5", b"4 " * 10**6, limited)[2]


@pytest.mark.parametrize(
    ("variables", "system", "is_terminal", "is_coloured"),
    [
        ({"TERM": "xterm"}, "linux", True, True),
        ({"TERM": "dumb"}, "linux", True, False),
        ({"FORCE_COLOR": "1", "TERM": "dumb"}, "linux", False, True),
        ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, "linux", True, False),
        ({}, "win32", True, False),
        ({"WT_SESSION": "1"}, "win32", True, True),
    ],
)
def test_colour(capsys, monkeypatch, variables, system, is_terminal, is_coloured):
    monkeypatch.setattr(os, "environ", variables)
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    assert ("\x1b[" in drawing(Board())) == is_coloured


def test_judge_imports_nothing_heavy():
    code = (
        "from tictactoe_rs._cli import main; main(['judge', '4']); import sys; print(*sys.modules)"
    )
    loaded = set(child.run(code).split())
    assert "Pending" in loaded
    assert not loaded & {"numpy", "anywidget", "tictactoe_rs._review", "json"}


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("", 2, "required"),
        ("judge --size 0 b2", 2, "from 1 to 1000"),
        ("judge --size five b2", 2, "15 or 5x6"),
        ("judge -k 9 b2", 2, "k must be"),
        ("play --level 11", 2, "1 to 10"),
        ("play --size 27 -k 5", 2, "26 columns"),
        ("analyse b2 --position X", 2, "not both"),
        ("analyse --time nan", 2, "number of seconds"),
        ("review", 2, "required"),
        ("analyse --size 0 --position X", 2, "from 1 to 1000"),
        ("analyse -k 0 --position X", 2, "from 1 on"),
        ("analyse --position X,O,,/,X,,/,,O,", 1, "pass --size 3x4 or --size 3x3"),
        ("check a.proof --size 3", 2, "unrecognized arguments"),
        ("prove --threads 0 --output x", 2, "from 1 on"),
        ("prove --output .", 2, "must name a file"),
        ("check no/such", 1, "No such file or directory: 'no/such'"),
        ("judge d4", 1, "a1 to c3"),
        ("judge 0 3 1 4 2 5", 1, "game is over (A won)\n"),
        ("analyse --position XXX/OOO/...", 1, "both have a line"),
    ],
)
def test_bad_input(run, arguments, status, words):
    found, printed, error = run(arguments)
    assert (found, printed, words in error) == (status, "", True)


def test_help_and_version(run, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert run("--version")[:2] == (0, f"tictactoe-rs {__version__}\n")
    for command in ["play", "judge", "analyse", "review", "prove", "check"]:
        assert f"tictactoe-rs {command} " in run("--help")[1].partition("examples:")[2]
        example = run(f"{command} --help")[1].rpartition("tictactoe-rs ")[2]
        assert command == "play" or run(example)[0] == 0


def test_analyse_and_review(run):
    printed = run("analyse --position XX./OO./...")[1]
    assert printed.startswith("   a  b  c\n3  X  X  .  3\n")
    assert re.search(r"\nc3 +wins at once +c3\nc2 +draws ", printed)
    top = json.loads(run("analyse --json --size 15 -k 5 --time 0.02 h8")[1])["top_moves"]
    assert [each["value"] for each in top] == [None] * 3
    assert run(f"analyse {GAME}")[1].endswith("\nX has won.\n")
    printed = run(f"review {GAME}")[1]
    assert printed.startswith("   a  b  c\n3 *X1*X7*X5 3\n2  O4 O6 .  2\n")
    assert printed.endswith("\nTo try move 2 again: tictactoe-rs play --as O a3\n")
    assert "O never recovered from move 2." in printed
    review = json.loads(run(f"review --json {GAME}")[1])
    assert (review["turning_point"], review["moves"][1]["best"]) == (1, [1, 1])


def test_two_people_play_and_get_the_command_to_review_it():
    typed = "undo\nb2\nundo\n\nzz\nA3\na3\nc1\nhint\n" + GAME[6:].replace(" ", "\n")
    status, printed, errors = piped("play --level none", typed.encode())
    assert (status, errors, "\x1b" in printed) == (0, "", False)
    for words in [
        "3 in a row wins",
        "no move to take back",
        "'zz' names no cell",
        "a3 is already taken by X.",
        "3 (X) .  .  3",
        "Hint: ",
        "X wins!",
    ]:
        assert words in printed
    assert printed.endswith(f"tictactoe-rs review {GAME}\n")


@pytest.mark.parametrize("ending", [b"", b"quit\nh8\n"])
def test_against_the_engine_undo_goes_back_to_your_turn(ending):
    status, printed, errors = piped("play --size 15 -k 5 --as o", b"undo\na1\nundo\n" + ending)
    assert (status, errors, printed.count("X plays")) == (0, "", 2)
    assert re.search(r"review --size 15 -k 5 [f-j]\d+\n$", printed)


def talk(*lines):
    typed = "\r\n".join(lines).encode()
    status, printed, errors = piped("", typed, BRAIN)
    assert (status, errors) == (0, "")
    return printed.splitlines()


def test_the_brain_answers_each_command():
    stones = ["13,0,2", "3,1,1", "0,1,1", "12,0,2", "2,1,1", "11,0,2", "1,1,1", "5,5,2"]
    answers = talk(
        *["RECTSTART 14,6", "INFO timeout_turn 50", "INFO folder c:\\x", "", "about"],
        *["BOARD", *stones, "DONE", "TAKEBACK 4,1", "TAKEBACK 5,5", "TURN 4,1"],
        *["RESTART", "BEGIN", "SWAP2BOARD", "7,7", "8,8", "9,7", "DONE", "END", "ABOUT"],
    )
    assert answers[:5] == ["OK", f'name="tictactoe-rs", version="{__version__}"', "4,1", "OK", "OK"]
    assert re.fullmatch(r"\d+,[0-5]", answers[5])
    assert (answers[6:8], answers[8].split()[0], len(answers)) == (["OK", "7,3"], "UNKNOWN", 9)


def test_an_error_changes_nothing():
    bad = ["TURN 7,7", "TURN 15,0", "TURN x", "TAKEBACK 0,0", "BEGIN", "START 4", "START 0"]
    bad += ["BOARD\n1,1,3\n2,2,1\nDONE", "BOARD\n1,1,2\n1,1,1\nDONE"]
    answers = talk("BEGIN", "START 15", "INFO timeout_turn 0", "BEGIN", *bad, "TAKEBACK 7,7")
    assert [answer.split()[0] for answer in answers] == ["ERROR", "OK", "7,7", *["ERROR"] * 9, "OK"]


def test_the_brain_plays_free_style_only():
    answers = talk(
        "START 15", "INFO timeout_turn 0", "INFO rule 4", "BEGIN", "INFO rule 0", "BEGIN"
    )
    assert [answer.split()[0] for answer in answers] == ["OK", "MESSAGE", "ERROR", "7,7"]
    assert "free-style only" in answers[1]


def test_the_brain_takes_what_managers_send():
    four = [f"{x},0,2" for x in range(4)]
    answers = talk(
        *["START 9 7", "INFO\ttimeout_turn\t20", f"INFO max_memory {10**30}", "BEGIN"],
        *["BOARD", *four, "DONE", "BOARD", *(f"{x},3,1" for x in range(5, 9)), "DONE"],
        *["BOARD", *four, "4,0,2", "DONE", "yxboard", *four, "done"],
        *["INFO rule\t2", "BOARD", "1,1,3", "DONE", "RESTART", "BEGIN"],
    )
    assert answers[:5] == ["OK", "4,3", "4,0", "4,3", "ERROR the game is over"]
    assert [each.split()[0] for each in answers[5:]] == [
        "UNKNOWN",
        "MESSAGE",
        "ERROR",
        "OK",
        "ERROR",
    ]


@pytest.mark.parametrize(
    ("lines", "seconds"),
    [
        (["START 15", "INFO timeout_turn 100"], 0.067),
        (["START 15", "INFO timeout_match 9000", "INFO time_left 400"], 0.0094),
        (["START 15", "INFO timeout_match 400"], 0.0094),
        (["INFO time_left 400", "START 15"], 0.0094),
        (["INFO time_left 400", "START 15", "BEGIN", "RESTART"], 4.82),
        (["START 15", "BEGIN", "INFO time_left 400", "RESTART"], 0.0094),
        (["START 15", f"INFO timeout_turn {10**400}", "INFO time_left 20000"], 0.94),
    ],
)
def test_the_brain_keeps_to_its_clocks(lines, seconds, monkeypatch):
    class Watched:
        def _move_within(self, board, seconds, table_bytes):
            self.asked = board, seconds
            return 0, 0

    monkeypatch.setattr("time.monotonic", lambda: 0.0)
    brain = Brain(5)
    brain.engine = Watched()
    for line in [*lines, "BEGIN"]:
        brain.answer(*line.partition(" ")[::2], iter([]))
    assert brain.engine.asked == (Board(15, k=5), pytest.approx(seconds))


@pytest.mark.slow
@child.linux_only
def test_the_brain_keeps_to_its_memory():
    peak = child.run("""
        from tictactoe_rs._cli.brain import Brain
        brain = Brain(5)
        for line in ["START 15", "INFO max_memory 50000000", "INFO timeout_turn 2500", "TURN 7,7"]:
            brain.answer(*line.split(" ", 1), iter([]))
        print(megabytes("VmHWM"))
    """)
    assert float(peak) * 2**20 < 50_000_000
