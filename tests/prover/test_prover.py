"""`prove`, and a Proof as a value, a file and a player."""

import os
import pickle
import random

import pytest

import child
from hard import hard_board, unsettled_board
from interrupt import ctrl_c_soon
from proofs import bytes_of
from reference import Referee, flat, random_referee
from tictactoe_rs import Board, Engine, Proof, ProofError, Solver, positions, prove, solve
from tictactoe_rs.testing import assert_never_loses, play_match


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
@pytest.mark.parametrize("question", [prove, solve])
def test_what_nothing_settles_gets_no_value(question):
    with pytest.raises(ValueError, match=r"nothing settles this board.*value is unknown"):
        question(unsettled_board())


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


def longest_game(proof, board, winner):
    if board.is_over:
        return 0
    moves = [proof(board)] if board.turn == winner else board.legal_moves()
    return 1 + max(longest_game(proof, board.after(move), winner) for move in moves)


def test_no_game_outlasts_ends_within():
    for board in [*positions(canonical=True), Board((3, 4), k=3)]:
        proof = prove(board)
        if proof.value == 0:
            assert (proof.ends_within, proof.line) == (None, [])
            continue
        winner = board.turn if proof.value == 1 else "XO".replace(board.turn, "")
        assert len(proof.line) <= longest_game(proof, board, winner) <= proof.ends_within
        assert proof.ends_within <= len(board.legal_moves())


@pytest.mark.parametrize("board", [Board(15, k=4), Board(9, k=4).after("e5"), Board((5, 6), k=4)])
def test_the_line_is_a_long_game_against_the_strategy(board):
    proof, game = prove(board), board.copy()
    for move in proof.line:
        assert game.turn == "O" or move == proof(game)
        game.play(move)
    assert game.winner == "X"
    assert proof.ends_within - 2 <= len(proof.line) <= proof.ends_within
    page = proof._repr_html_()
    assert f"ends within {proof.ends_within} moves. This one takes {len(proof.line)}." in page
    assert f"Moves in order: {', '.join(map(board.cell_name, proof.line))}." in page


def test_it_takes_a_win_in_one_though_it_only_has_to_draw():
    proof, rng, chances = prove(Board(4)), random.Random(0), 0
    for _ in range(300):
        game = Board(4)
        while not game.is_over:
            wins = [move for move in game.legal_moves() if game.after(move).winner]
            if game.turn == "X" and wins:
                chances += 1
                assert proof(game) in wins
            game.play(proof(game) if game.turn == "X" else rng.choice(game.legal_moves()))
    assert chances


def test_it_has_a_short_name_in_a_match():
    assert play_match(prove(Board()), "easy", games=2).names == ("Proof", "level easy")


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
