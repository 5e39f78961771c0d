"""Files of games, in the library and on the command line."""

import json
import random
import shlex
import subprocess
import sys

import pytest

import child
from reference import random_referee
from tictactoe_rs import Board, IllegalMoveError, read_games

GAME = Board.from_moves("h8 h9 i8 i9 j8 j9 k8 k9 l8", 15, k=5)
MOVES = ";B[hh];W[hg];B[ih];W[ig];B[jh];W[jg];B[kh];W[kg];B[lh]"
PSQ = "Piskvorky 15x15, 11:11, 0\n" + "".join(f"{c + 1},{r + 1},120\n" for r, c in GAME.moves)
SIX = "Piskvorky 15x15, 0:0, 0\n1,1\n1,9\n2,1\n3,9\n3,1\n5,9\n5,1\n7,9\n6,1\n9,9\n4,1\n11,9\n"


def sgf(root="", moves=MOVES):
    return f"(;FF[4]GM[4]SZ[15]{root}{moves})"


def test_sgf_keeps_any_board_whole():
    rng = random.Random(0)
    for _ in range(300):
        referee = random_referee(rng, rng.choice([4, 7]))
        cells = referee.random_game(rng)
        loaded, played = sorted(rng.choices(range(len(cells) + 1), k=2))
        start = Board.from_moves(cells[:loaded], **referee.shape, first=referee.first)
        board = Board.from_position(start.grid, **referee.shape, first=referee.first)
        for cell in cells[loaded:played]:
            board.play(cell)
        assert [each.to_dict() for each in read_games(board.to_sgf())] == [board.to_dict()]


def test_columns_come_before_rows_in_both_formats():
    board = Board.from_moves([(0, 29), (5, 1)], (6, 30), k=5)
    assert board.to_sgf() == "(;FF[4]GM[4]SZ[30:6]RU[0]\n;B[Da];W[bf])\n"
    assert board.to_psq() == "Piskvorky 30x6, 0:0, 0\r\n30,1,0\r\n2,6,0\r\n-1\r\n"
    assert [each.moves for each in read_games(board.to_psq() * 2)] == [board.moves] * 2


def test_what_a_format_cannot_hold():
    loaded = Board.from_position(GAME.grid, k=5)
    for board in [Board(), Board(15, k=5, first="O"), loaded]:
        with pytest.raises(ValueError, match="holds only five in a row"):
            board.to_psq()
    with pytest.raises(ValueError, match="up to 52 rows and columns"):
        Board((3, 53)).to_sgf()


@pytest.mark.parametrize(
    "file",
    [
        sgf("C[a comment \\] (;B[aa\\]) \\\\]RU[Free-style]RE[W+R]"),
        sgf(moves=f"({MOVES[:12]}({MOVES[12:]})(;B[aa]))(;B[bb];W[])"),
        "\ufeff \r\n" + sgf().replace(";", "\r\n ;").replace("SZ[15]", "") + "\r\n\x1a",
        *(
            sgf(f"{charset}PB[{name}]PW[{name}]").encode(page)
            for name, page, charset in [
                ("René", "cp1252", ""),
                ("ゾ表①", "cp932", "CA[Shift_JIS]"),
                ("表ゾ(初段)", "cp932", "CA [ sjis ]"),
                ("功也", "big5", "CA[Big5]"),
            ]
        ),
        sgf("CA[Shift_JIS]PB[表]"),
        sgf().encode("utf-16"),
        sgf("C[é\\\\]", MOVES[:6] + "C[é\\\\]" + MOVES[6:]).encode("latin-1"),
        "My games (2020):\n" + sgf() + ")\nSent from my phone",
        sgf().replace("GM[", "GM ["),
        sgf().replace("GM[", "GaMe[").replace("SZ", "SiZe").replace(";B[", ";Black["),
        "Round 1\n" + PSQ,
        PSQ,
        "\ufeff" + PSQ.replace("\n", "\r\n\r\n") + "a.zip\r\n5star.zip\r\n-1\r\n1,Freestyle15_1",
        PSQ.replace("\n", "\r").replace(",120", "") + "0",
        (PSQ + "Jiří\nPiskvorky 2\n-1").encode("cp1250"),
    ],
    ids=lambda file: ascii(file)[-30:],
)
def test_files_as_people_have_them(file, tmp_path):
    (path := tmp_path / "GAME.SGF").write_bytes(file.encode() if isinstance(file, str) else file)
    assert [board.moves for board in read_games(path) + read_games(file)] == [GAME.moves] * 2


def test_a_set_up_position_and_another_k():
    [board] = read_games("(;GM[4]SZ[4:3];AB[aa:ba]AW[ab][cc][dc];AE[dc];W[bb])", k=3)
    assert (str(board), board.first, board.moves) == ("XX..\nOO..\n..O.", "O", [(1, 1)])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("(;GM[1]SZ[19];B[aa])", "game 1: .* a game of Go; .* giving k"),
        ("(;SZ[19];B[aa])", "a game of Go"),
        ("(;GM[11])", "a game of Hex"),
        (sgf() + sgf("RU[4]"), "game 2: its rule is renju"),
        (sgf("RU[1]"), "its rule is exactly five"),
        (sgf("RU[Renju]"), "its rule is renju"),
        (sgf("RU[\x1bodd]"), r'its rule, "\\u\{1b\}odd", is not one that we know; .* giving k'),
        (sgf(moves=";B[hh];W[tt]"), "move 2, .* is a pass"),
        (sgf(moves=";B[hh];B[hi]"), "move 2, .* same side"),
        (sgf(moves=";B[hh];W[hp]"), "move 2, .* is off the 15x15 board"),
        (sgf(moves=";B[hh];W[hh]"), "move 2, .* is h8, which is already taken by X"),
        (sgf(moves=";B[hh];W[h8]"), "move 2, .* not a column and a row"),
        (sgf(moves=";B[hh];AB[aa]"), "sets up stones after move 1"),
        (sgf(moves=";B[hh];Whg];B[aa]"), "not SGF after move 1"),
        (sgf(moves=MOVES + ";W[aa]"), r"move 10, .* after the game is over \(A won\)$"),
        (sgf("AB[aa][ca]", ""), "no game reaches its set-up"),
        (sgf("AB[zz]"), "not on the 15x15 board"),
        (sgf() + sgf()[:33], "game 2: the file is cut short after move 2"),
        (sgf(moves=";B[hh])") + ";W[aa])", "game 2: there are moves outside any game"),
        (";B[aa]" + sgf(), "game 1: there are moves outside any game"),
        (sgf() + "\n" + PSQ, "there are moves outside any game"),
        ("8,8\n" + PSQ, "there are moves outside any game"),
        (PSQ + "-1\n1,1,0\n", "move 10, .* follows a line that is no move"),
        (sgf(moves=";B[hh]C[表];W[aa]").encode("cp932"), "after move 1 runs on past its end"),
        (sgf("CA[GB2312]", ";B[hh]C[甲];W[aa]").encode(), "after move 1 runs on past its end"),
        (sgf("AB" + "[aa]" * 10_001), "at most 10000 moves"),
        ("(;GM[4]SZ[x])", "its SZ cannot be read"),
        ("(;GM[4]SZ[3])", "5 in a row does not fit"),
        (PSQ[:-5], "game 1: move 9, .* is cut short"),
        (PSQ[:-7], "game 1: move 9, .* is cut short"),
        (PSQ[:14], "has no size"),
        (PSQ.replace("9,8,120", "16,8,120"), "move 3, .* is off the 15x15 board"),
        (PSQ.replace("9,8,120", "9;8;120"), "move 3, .* follows a line that is no move"),
        (PSQ.replace("12,8,120", "12,x,120"), "move 9, .* is not column,row"),
        (SIX, "move 12, .* may have had another rule"),
        (SIX + "a\nb\n-1\n2,Standard1\n", "its rule is exactly five"),
        ("games/GAME.PSQ", r"name of a file.*Path\('games/GAME.PSQ'\)"),
        ("h8 h9", "neither SGF"),
    ],
)
def test_what_is_refused_is_named(text, words):
    with pytest.raises(ValueError, match=words):
        read_games(text)


@pytest.mark.parametrize("root", ["GM[1]RU[basicruleFREESTYLE]", "", "GM[4]RU[五子棋]"])
def test_an_explicit_k_vouches_for_go_and_for_an_unknown_rule(root):
    assert read_games(f"(;{root}SZ[15]{MOVES})", k=5) == [GAME]


@pytest.mark.parametrize("root", ["GM[2]", "GM[1]RU[basicruleRENJU]", "GM[4]RU[连珠]", "RU[1]"])
def test_but_not_for_what_is_known_to_differ(root):
    with pytest.raises(ValueError, match=r"Othello|renju|exactly five"):
        read_games(f"(;{root}SZ[15]{MOVES})", k=5)


def test_a_k_that_the_file_contradicts_and_a_files_name_for_moves():
    with pytest.raises(ValueError, match="3 in a row, and not 2"):
        read_games(Board().to_sgf(), k=2)
    with pytest.raises(IllegalMoveError, match="use read_games"):
        Board.from_moves("game.sgf")


@pytest.mark.slow
@child.linux_only
def test_the_limits_hold_on_a_small_stack():
    printed = child.run("""
        import pathlib, threading
        from tictactoe_rs import read_games
        def read():
            root = "(;GM[4]"
            for file in [
                root + ";" * 10**6 + ")",
                root + "(;" * 10**6 + ")" * (10**6 + 1),
                root + "(;" * 10**6,
                root + ";" * 10**6 + "(;)B[aa])",
                "Piskvorky 1000x1000, 0:0, 0\\n" * 10**5,
                pathlib.Path("/dev/zero"),
            ]:
                try:
                    print(len(read_games(file)))
                except ValueError as error:
                    print(error)
        threading.stack_size(128 * 1024)
        threading.Thread(target=read).start()
    """)
    words = ["1", "1", "cut short", "not SGF", "cells in all", "64 MiB"]
    assert all(map(str.__contains__, printed.splitlines(), words)), printed
    assert printed.count("\n") == len(words) - 1


@child.linux_only
def test_memory_follows_the_moves():
    printed = child.run("""
        from tictactoe_rs import read_games
        text = "(;GM[4]" + ";" * 4_000_000 + "B[hh])"
        allow_more(30)
        print(read_games(text)[0].moves)
    """)
    assert printed == "[(7, 7)]"


@pytest.fixture
def run(tmp_path):
    def run(arguments, typed=""):
        command = [sys.executable, "-m", "tictactoe_rs", *shlex.split(arguments)]
        done = subprocess.run(command, input=typed, capture_output=True, text=True, cwd=tmp_path)
        return done.returncode, done.stdout, done.stderr

    return run


def test_judge_prints_a_result_for_each_game(run, tmp_path):
    (tmp_path / "A MATCH.SGF").write_text(text := sgf() + sgf("RU[4]") + sgf(moves=";B[aa]"))
    for arguments, typed in [("judge 'A MATCH.SGF'", ""), ("judge", text)]:
        status, printed, error = run(arguments, typed)
        assert (status, printed, error.count("\n"), "game 2: " in error) == (
            1,
            "A\nPending\n",
            1,
            True,
        )
    assert json.loads(run("judge --json --game 3 'A MATCH.SGF'")[1])["game"] == 3
    assert run("judge", PSQ) == (0, "A\n", "")
    assert "X has won" in run("analyse -k 5 --game 1 'A MATCH.SGF'")[1]
    assert "move 6" in run("review --time 0.01", PSQ)[1].replace("\n6. ", "move 6")


@pytest.mark.parametrize(
    ("arguments", "typed", "status", "words"),
    [
        ("review two.psq", "", 1, "has 2 games: pick one with --game"),
        ("review two.psq --game 3", "", 1, "no game 3"),
        ("judge two.psq --size 9 --game 1", "", 1, "leave out --size"),
        ("judge two.psq h8", "", 2, "not both"),
        ("judge b2 --game 1", "", 2, "--game picks"),
        ("judge none.sgf", "", 1, "No such file or directory: 'none.sgf'"),
        ("play", PSQ, 1, "play takes by name"),
    ],
)
def test_a_bad_use_of_a_file(run, tmp_path, arguments, typed, status, words):
    (tmp_path / "two.psq").write_text(PSQ * 2)
    found, _, error = run(arguments, typed)
    assert (found, error.count(words)) == (status, 1)


@pytest.mark.parametrize("first", ["X", "O"])
def test_the_command_that_ends_a_review_retries_the_turning_point(run, tmp_path, first):
    (tmp_path / "my game.sgf").write_text(Board.from_moves("b2 a1 b1 c3 b3", first=first).to_sgf())
    retry = run("review 'my game.sgf'")[1].rpartition("To try move 4 again: tictactoe-rs ")[2]
    status, printed, _ = run(retry, "b3\nsave retry\n")
    [board] = read_games(tmp_path / "retry.sgf")
    assert (status, board.first, board.moves[:4]) == (0, first, [(1, 1), (2, 0), (2, 1), (0, 1)])
    assert f"You are {'XO'.replace(first, '')}" in printed


def test_after_the_last_move_play_goes_on_asking(run):
    status, printed, _ = run(
        "play --level none b2 a1 b1 c3", "5\nhelp\nb3\na2\nreview\nundo\nb3\nnew\nc2\n"
    )
    assert (status, printed.count("X wins!"), printed.endswith("review c2\n")) == (0, 2, True)
    for words in [
        "its column's letter",
        "save FILE  keep",
        "The game is over.",
        "4. O c3 does not",
    ]:
        assert words in printed


@pytest.mark.parametrize(
    "old",
    [
        "my notes",
        Board.from_moves("b2").to_sgf() * 2,
        Board.from_moves("b2").to_sgf().replace("RU", "PB[Ann]RU"),
        Board.from_moves("b2").to_sgf().replace(")", "C[A good move])"),
        Board.from_moves("b2").to_sgf().replace(";B[bb]", "(;B[bb])(;B[aa])"),
        Board.from_moves("b2 a1 c3").to_sgf(),
        Board.from_moves("a1").to_sgf(),
    ],
    ids=["notes", "two games", "a name", "a comment", "a variation", "more moves", "another game"],
)
def test_save_never_replaces_a_file_that_holds_more(run, tmp_path, old):
    (path := tmp_path / "game.sgf").write_text(old)
    printed = run("play --level none b2 a1", "save game\ny\n")[1]
    assert (path.read_text(), "Type another name." in printed) == (old, True)


def test_save_asks_before_it_replaces_an_earlier_state_of_the_game(run, tmp_path):
    path = tmp_path / "My Game.sgf"
    printed = run("play --level none b2", "save My Game\na1\nsave My Game.sgf\n\n")[1]
    assert (printed.count("Nothing was saved."), read_games(path)[0].moves) == (1, [(1, 1)])
    typed = "save a.psq\nsave no/where\nsave My Game\ny\n"
    status, printed, _ = run("play --level none b2 a1", typed)
    assert (status, printed.count("Nothing was saved: ")) == (0, 2)
    assert read_games(path)[0].moves == [(1, 1), (2, 0)]


def in_shell(script, folder):
    script = script.replace("$T", f"'{sys.executable}' -m tictactoe_rs")
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True, cwd=folder)
    return done.returncode, done.stdout, done.stderr


@child.linux_only
def test_a_save_that_fails_leaves_the_old_game(tmp_path):
    (path := tmp_path / "g.sgf").write_text(old := Board.from_moves("b2").to_sgf())
    script = "ulimit -f 0; printf 'save g\\ny\\n' | $T play --level none b2 a1"
    assert "Nothing was saved: File too large" in in_shell(script, tmp_path)[1]
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], old)


@child.linux_only
@pytest.mark.parametrize(
    ("script", "words", "waits"),
    [
        ("(sleep 0.5; cat g.sgf) | $T prove --output p", "in this 15x15 position", True),
        ("(sleep 0.5; cat g.sgf) | $T analyse", "X has won", True),
        ("echo a3 b3 a2 b2 a1 | $T analyse", "X has won", True),
        ("true | $T prove --output p", "the empty 3x3 board", True),
        ("echo | $T analyse --time 0", "X to move", True),
        ("$T analyse < g.sgf", "X has won", False),
        ("$T analyse <&-", "X to move", False),
        ("(printf '\\357\\273\\277'; sleep 0.5; cat g.sgf) | $T judge", "A\n", False),
        ("(printf '(\\n'; sleep 0.5; tail -c +2 g.sgf) | $T judge", "A\n", False),
        ("(yes 'A title' | head -5; cat g.sgf) | $T judge", "A\n", False),
        ("$T judge -k 5 < g.sgf", "A\n", False),
        ("$T judge < sjis.sgf", "A\n", False),
    ],
)
def test_a_command_waits_for_its_input(tmp_path, script, words, waits):
    (tmp_path / "g.sgf").write_text(sgf())
    (tmp_path / "sjis.sgf").write_bytes(sgf("CA[Shift_JIS]PB[ゾ表]").encode("cp932"))
    status, printed, errors = in_shell(script, tmp_path)
    assert (status, words in printed, errors.count("\n")) == (0, True, waits), errors
    assert ("waiting for standard input" in errors) == waits


@pytest.mark.parametrize("arguments", ["judge", "judge game.txt", "review", "analyse game.txt"])
def test_another_format_gets_one_refusal(run, tmp_path, arguments):
    tags = '[Event "?"]\n[Black "ann"]\n[White "bo"]\n[GameType "61,15"]\n\n'
    (tmp_path / "game.txt").write_text(text := tags + "1. h8 h9 2. i8 i9\n3. j8 j9 1-0\n")
    status, printed, errors = run(arguments, text)
    assert (status, printed, errors.count("\n")) == (1, "", 1)
    assert ("neither SGF" in errors, ".psq" in errors) == (True, True)
