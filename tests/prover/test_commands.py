"""The commands `prove` and `check`, and the journal from which a stopped run goes on."""

import json
import math
import os
import signal
import subprocess
import sys
import time
from base64 import b64decode
from pathlib import Path

import pytest

import child
from hard import unsettled_board
from interrupt import hear_ctrl_c
from tictactoe_rs import Board, Proof, Solver, prove
from tictactoe_rs._core import _Journal

COMMAND = [sys.executable, "-m", "tictactoe_rs"]
SMALL = Board((5, 6), k=4)


def command(*arguments):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], input="", capture_output=True, text=True
    )
    return done.returncode, done.stdout, done.stderr


def test_the_commands(tmp_path):
    path = tmp_path / "a.proof"
    status, printed, _ = command("prove", "a3", "b3", "--output", path, "--threads", 1)
    assert (status, os.listdir(tmp_path)) == (0, ["a.proof"])
    assert command("check", path) == (0, printed, "")
    assert "3  X  O  .  3" in printed
    assert "\nX wins 3 in a row in this 3x3 position with X to move" in printed
    path.write_bytes(path.read_bytes()[:-1] + b"\x7f")
    assert command("check", path) == (
        1,
        "",
        "tictactoe-rs: the proof is refused: the file is damaged\n",
    )
    (partial := tmp_path / "b.proof.partial").write_text("my notes")
    status, _, error = command("prove", "--output", tmp_path / "b.proof")
    assert (status, "is no journal" in error, partial.read_text()) == (
        1,
        True,
        "my notes",
    )


def test_the_command_replaces_only_a_proof_of_the_same_position(tmp_path):
    (game := tmp_path / "g.sgf").write_text(Board.from_moves("b2").to_sgf())
    prove(Board()).save(other := tmp_path / "other.proof")
    for path, words in [(game, "is no proof"), (other, "proof of another position")]:
        old = path.read_bytes()
        status, _, error = command("prove", game, "--output", path)
        assert (status, words in error, path.read_bytes()) == (1, True, old)
    assert len(os.listdir(tmp_path)) == 2
    status, _, error = command("prove", "--output", other)
    assert (status, "will be replaced" in error) == (0, True)


@pytest.mark.slow
@child.linux_only
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_stopped_run_goes_on_where_it_was(tmp_path, stop, status):
    moves, partial = ["h8", "a1", "i9", "i8"], tmp_path / "proof.partial"
    board, arguments = (
        Board.from_moves(moves, 15, k=5),
        ["--size", "15", "-k", "5", "--threads", "1"],
    )

    def work(path):
        counts = []
        proof = Solver()._prove(board, _Journal(path), counts.append)
        return sum(counts) - proof.nodes

    whole, size = work(tmp_path / "whole"), (tmp_path / "whole").stat().st_size
    command = [*COMMAND, "prove", *moves, *arguments, "--output", tmp_path / "proof"]
    run = subprocess.Popen(command, preexec_fn=hear_ctrl_c)
    while not partial.exists() or partial.stat().st_size < size / 2:
        assert run.poll() is None
        time.sleep(0.002)
    run.send_signal(getattr(signal, stop))
    assert run.wait() == status
    # A kill may cut the last record.
    os.truncate(partial, partial.stat().st_size - 3)
    assert work(partial) < 0.8 * whole
    assert work(partial) < 0.2 * whole


def resumed(board, path):
    """The value, and the positions that were searched for it."""
    counts = []
    proof = Solver()._prove(board, _Journal(path), counts.append)
    return proof.value, sum(counts) - proof.nodes


@pytest.mark.parametrize("filler", [b"\0", b"\1", b"\2", b"\3", b"\xff"])
def test_a_damaged_journal_costs_only_time(tmp_path, filler):
    resumed(SMALL, path := tmp_path / "journal")
    whole = path.read_bytes()
    for at in range(30, len(whole), 37):
        for damaged in [
            whole[:at].ljust(len(whole), filler),
            whole[:at] + filler + whole[at + 1 :],
        ]:
            path.write_bytes(damaged)
            assert resumed(SMALL, path)[0] == 1


def search_for_the_value(board, path, most=math.inf):
    """The positions that a run takes before it begins on the strategy, or is stopped."""
    journal, counts = _Journal(path), []

    def count_and_stop(count):
        counts.append(count)
        if sum(counts) > most or not journal.progress(board, 0).startswith("searching"):
            raise LookupError

    with pytest.raises(LookupError):
        Solver(threads=1)._prove(board, journal, count_and_stop)
    return sum(counts)


@pytest.mark.slow
@pytest.mark.parametrize(
    "board", [Board((4, 8), k=4), Board((8, 11), k=6)], ids=["64 bits", "128 bits"]
)
def test_the_solver_goes_on_with_its_search_for_the_value(tmp_path, board):
    whole = search_for_the_value(board, tmp_path / "whole")
    search_for_the_value(board, tmp_path / "stopped", most=whole - 20_000)
    assert search_for_the_value(board, tmp_path / "stopped") < whole - 40_000


def test_a_damaged_finding_is_not_believed(tmp_path):
    board, path = Board(5, k=4), tmp_path / "journal"
    resumed(board, path)
    whole = path.read_bytes()
    # The header ends with five numbers and two sets of four bytes.
    first = len(b"mnk work 2\n") + 5 + 2 * 4
    assert whole[first] == 3
    damaged = whole[: first + 1] + b"\xaa" * 4 + whole[first + 5 :]
    path.write_bytes(damaged)
    assert (resumed(board, path)[0], path.read_bytes()) == (0, whole)


def test_the_journal_of_another_position_is_kept_and_gets_a_remedy(tmp_path):
    resumed(SMALL, path := tmp_path / "a.proof.partial")
    old = path.read_bytes()
    status, _, error = command("prove", "--output", tmp_path / "a.proof")
    assert (status, path.read_bytes()) == (1, old)
    assert "another position. Move it away, or give the proof another name" in error


def test_two_runs_cannot_share_a_journal(tmp_path):
    journal = _Journal(tmp_path / "journal")
    with pytest.raises(OSError, match="another run is using it"):
        _Journal(tmp_path / "journal")
    assert Solver()._prove(SMALL, journal, lambda count: None).value == 1


@child.linux_only
def test_a_journal_that_is_deleted_during_the_run_is_not_missed(tmp_path):
    output, partial = tmp_path / "proof", tmp_path / "proof.partial"
    arguments = ["prove", "--size", "4x8", "-k", "4", "--memory", "50M", "--output", output]
    run = subprocess.Popen([*COMMAND, *arguments], stdin=subprocess.DEVNULL)
    while not partial.exists():
        assert run.poll() is None
        time.sleep(0.002)
    partial.unlink()
    assert (run.wait(), Proof.load(output).value) == (0, 0)


def test_a_journal_of_version_1_keeps_its_lemmas(tmp_path):
    stored = json.loads((Path(__file__).parents[1] / "support" / "journal_1.json").read_text())
    board, path = Board.from_moves(stored["moves"], 15, k=5), tmp_path / "journal"
    path.write_bytes(old := b64decode(stored["journal"]))
    _, from_scratch = resumed(board, tmp_path / "new")
    value, from_the_lemmas = resumed(board, path)
    assert (value, from_the_lemmas < from_scratch) == (-1, True)
    assert path.read_bytes().startswith(old.replace(b"mnk work 1", b"mnk work 2", 1))


@pytest.mark.slow
def test_the_journal_keeps_what_is_refuted(tmp_path):
    searched = []
    for _ in range(2):
        counts = []
        with pytest.raises(ValueError, match="nothing settles"):
            Solver()._prove(unsettled_board(), _Journal(tmp_path / "journal"), counts.append)
        searched.append(sum(counts))
    assert searched[1] < searched[0] / 10


@pytest.mark.slow
def test_the_progress_line_tells_where_the_work_is(tmp_path):
    board, journal = Board(15, k=5), _Journal(tmp_path / "journal")
    assert journal.progress(board, 1234) == "searching, 1,234 positions"

    def stop_at_a_line(count):
        if " at " in (line := journal.progress(board, 7)):
            raise LookupError(line)

    with pytest.raises(LookupError, match=r"0 of 224 replies, .* lemmas?, 7 positions, at h8 "):
        Solver()._prove(board, journal, stop_at_a_line)


@pytest.mark.slow
def test_the_progress_line_moves_where_no_choice_is_costly(tmp_path):
    board, journal, lines = Board((4, 8), k=4), _Journal(tmp_path / "journal"), set()

    def note_the_line(count):
        lines.add(journal.progress(board, 0).partition(" at ")[2])

    Solver()._prove(board, journal, note_the_line)
    assert len(lines) > 2


@pytest.mark.parametrize(
    ("memory", "status"), [("8G", 0), ("1.5gb", 0), ("1000000", 0), ("lots", 2), ("8 X", 2)]
)
def test_memory_as_people_write_it(tmp_path, memory, status):
    assert command("prove", "--memory", memory, "--output", tmp_path / "proof")[0] == status


def test_the_python_checker_runs_alone_and_shows_the_position(tmp_path):
    from tictactoe_rs import check_proof

    (copy := tmp_path / "copy.py").write_bytes(Path(check_proof.__file__).read_bytes())
    prove(Board.from_moves("a3 b3 b2")).save(path := tmp_path / "proof")
    alone = [sys.executable, "-I", "-S", copy, path]
    assert subprocess.check_output(alone, text=True).splitlines() == [
        *["X O .", ". X .", ". . ."],
        "Checked: O, to move, loses from this position of 3x3 with 3 in a row.",
    ]
    path.write_bytes(path.read_bytes()[:-1])
    refused = subprocess.run(alone, capture_output=True, text=True)
    assert (refused.returncode, refused.stdout, refused.stderr[:8]) == (1, "", "Refused:")
