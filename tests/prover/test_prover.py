"""`prove`, and a Proof as a value, a file and a player."""

import os
import pickle
import random
import signal
import subprocess
import sys
import time

import pytest

import child
from hard import hard_board
from interrupt import ctrl_c_soon, hear_ctrl_c
from proofs import bytes_of
from reference import Referee, flat, random_referee
from tictactoe_rs import Board, Engine, Proof, ProofError, Solver, positions, prove, solve
from tictactoe_rs.testing import assert_never_loses

COMMAND = [sys.executable, "-m", "tictactoe_rs"]


def test_every_position_of_3x3():
    for board in positions():
        proof = prove(board)
        assert (proof.board, proof.value) == (board, Referee().value(flat(board)))


def random_boards(count, seed, longest):
    rng = random.Random(seed)
    for _ in range(count):
        referee = random_referee(rng, longest)
        cells = referee.random_game(rng)
        # Early positions of the largest boards would take long.
        played = rng.randint(min(len(cells), referee.rows * referee.cols // 4), len(cells))
        yield Board.from_moves(cells[:played], **referee.shape, first=referee.first)


@pytest.mark.parametrize("threads", [1, 2])
def test_it_proves_what_solve_answers_and_then_plays_it_out(threads):
    rng, solver = random.Random(threads), Solver(threads=threads)
    for board in random_boards(400, threads, longest=8):
        proof = solver.prove(board)
        assert proof.value == solve(board), board
        sides = {1: [board.turn], 0: "XO", -1: "XO".replace(board.turn, "")}[proof.value]
        for side in sides:
            game = board.copy()
            while not game.is_over:
                # A position without its history is covered too.
                seen = rng.choice(
                    [game, Board.from_position(game.grid, game.size, k=game.k, first=game.first)]
                )
                game.play(proof(seen) if game.turn == side else rng.choice(game.legal_moves()))
            assert game.winner == side or (game.winner, proof.value) == (None, 0), game


@pytest.mark.parametrize(
    ("size", "k", "value"),
    [
        (5, 4, 0),
        ((5, 6), 4, 1),
        (6, 5, 0),
        (7, 5, 0),
        (9, 4, 1),
        (15, 4, 1),
        (19, 4, 1),
        ((1, 99), 2, 1),
    ],
)
def test_published_values(size, k, value):
    assert prove(Board(size, k=k)).value == value


@pytest.mark.slow
def test_a_draw_never_loses_against_any_reply():
    assert_never_loses(prove(Board()))
    assert_never_loses(prove(Board(4)), 4, side="O")


@pytest.mark.parametrize(
    "board",
    [
        Board((5, 6), k=4),
        Board(9, k=4).after("e5"),
        Board.from_moves("h8 a1 i9 a15 i7 o1", 15, k=5),
        Board.from_moves("h8 a1 i9 a15 j10", 15, k=5, first="O"),
    ],
    ids=["solver", "loss", "gomoku", "threat"],
)
def test_a_winning_proof_wins_every_game(board):
    proof = Solver(threads=2).prove(board)
    winner = board.turn if proof.value == 1 else board.after(board.legal_moves()[0]).turn
    for seed in range(30):
        game, other = (
            board.copy(),
            Engine(["random", "medium", "best"][seed % 3], nodes=300, seed=seed),
        )
        while not game.is_over:
            game.play(proof(game) if game.turn == winner else other(game))
        assert game.winner == winner


def test_a_large_board_that_is_won():
    over = Board.from_moves("h8 h9 i8 i9 j8 j9 k8 k9 l8", 15, k=5)
    assert (prove(over).value, solve(over)) == (-1, -1)
    over.undo()
    assert prove(over)(over) in [(7, 6), (7, 11)]
    assert solve(over) == 1


@pytest.mark.slow
def test_the_largest_board():
    board = Board.from_moves([500_500, 0, 500_501, 999, 500_502, 9_999], 1000, k=5)
    assert prove(board)(board) in [(500, 499), (500, 503)]


def test_what_it_does_not_cover():
    proof = prove(start := Board.from_moves("a3 b3"))
    strayed = start.after("c2").after("b2")
    for board, words in [
        (Board(4), "size or k"),
        (Board(), "does not follow"),
        (Board.from_position("XO./.../...", first="O"), "does not follow"),
        (start.after(proof(start)), "only for the winner"),
        (strayed, "left the proof's strategy"),
    ]:
        with pytest.raises(ValueError, match=f"does not cover this board: .*{words}"):
            proof(board)
    with pytest.raises(ValueError, match="game is over"):
        proof(Board.from_moves("a3 b3 a2 b2 a1"))
    with pytest.raises(TypeError):
        Proof()


def test_it_says_what_it_proves():
    proof = prove(Board.from_moves("a3 b3 b2"))
    claim = "X wins 3 in a row in this 3x3 position with O to move"
    words = f"{claim}, by a checked proof of {proof.nodes} steps."
    assert (str(proof), repr(proof)) == (words, f"<Proof: {words}>")
    assert "begins" not in proof._repr_html_()
    proof = prove(Board())
    assert str(proof).startswith("Neither side can force 3 in a row on the empty 3x3")
    first = Board().cell_name(proof(Board()))
    assert f"Last move: {first}." in proof._repr_html_()
    assert f"X begins with {first}." in proof._repr_html_()


def test_files_and_pickles(tmp_path):
    proof, path, counts = prove(Board(5, k=4)), tmp_path / "5.proof", []
    proof.save(str(path))
    for again in [Proof.load(path, progress=counts.append), pickle.loads(pickle.dumps(proof))]:
        assert (again.board, again.value, bytes_of(again)) == (proof.board, 0, path.read_bytes())
    assert sum(counts) == proof.nodes
    with pytest.raises(FileNotFoundError, match="nowhere"):
        Proof.load(tmp_path / "nowhere")
    with pytest.raises(OSError, match="not a regular file"):
        proof.save(tmp_path)
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(ProofError, match="wrong length"):
        Proof.load(path)


@child.linux_only
def test_a_save_that_fails_leaves_the_old_file(tmp_path):
    (path := tmp_path / "proof").write_text("old")
    printed = child.run(f"""
        import resource
        from tictactoe_rs import Board, prove
        proof = prove(Board(5, k=4))
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        try:
            proof.save({str(path)!r})
        except OSError as error:
            print(error.strerror)
    """)
    assert (printed, os.listdir(tmp_path), path.read_text()) == ("File too large", ["proof"], "old")


@pytest.mark.parametrize("board", [hard_board(), Board(15, k=5)], ids=["solver", "engine"])
@pytest.mark.parametrize("threads", [1, 2])
def test_it_can_be_stopped(board, threads):
    solver = Solver(threads=threads)
    with pytest.raises(TimeoutError):
        solver.prove(board, timeout=0.05)
    with pytest.raises(ZeroDivisionError):
        solver.prove(board, progress=lambda count: 1 / 0)
    with ctrl_c_soon():
        solver.prove(board)


@pytest.mark.slow
def test_it_fits_a_small_stack():
    printed = child.run("""
        import threading
        from tictactoe_rs import Board, prove
        boards = [Board((6, 9), k=5), Board.from_moves("h8 a1 i9 i8", 15, k=5)]
        threading.stack_size(128 * 1024)
        threading.Thread(target=lambda: print(*(prove(board).value for board in boards))).start()
    """)
    assert printed == "0 1"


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
    assert (status, "not the work on this position" in error, partial.read_text()) == (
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


@child.linux_only
@pytest.mark.parametrize("exists", [True, False])
def test_a_save_goes_through_a_link(tmp_path, exists):
    (tmp_path / "store").mkdir()
    link, target = tmp_path / "link", tmp_path / "store" / "proof"
    link.symlink_to("store/proof")
    if exists:
        target.write_text("old")
        target.chmod(0o600)
    (proof := prove(Board())).save(link)
    assert (link.is_symlink(), target.read_bytes()) == (True, bytes_of(proof))
    assert not target.stat().st_mode & (0o177 if exists else 0o111)


@pytest.mark.slow
@child.linux_only
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_stopped_run_goes_on_where_it_was(tmp_path, stop, status):
    from tictactoe_rs._core import _Journal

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
