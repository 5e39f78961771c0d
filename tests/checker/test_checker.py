"""The checker as a thing that must say no, in Rust and as `check_proof.py`."""

import copy
import json
import random
import re
import zlib
from pathlib import Path

import pytest

import child
import proofs
from proofs import accepted, bytes_of, numbers, sealed, verdicts, write
from reference import Referee, flat
from tictactoe_rs import Board, Proof, ProofError, prove

CHECKER = sorted((Path(__file__).parents[2] / "src" / "checker").glob("*.rs"))
HOLD = ["hold"]


def in_a_row(k, start, value, *strategies, lemmas=()):
    """A proof on one row with X to move, where line `n` begins on cell `n`."""
    return write([1, len(start), k, "X", value, start, lemmas, strategies])


# With three in a row and our mark on cell 4, one more beside it is a fork.
RIGHT = [["play", 5], ["threat", 3], ["play", 6], ["win", 4]]
FORK = ["...XX....", [], [[[5], [["play", 2], ["win", 2]]], [[], [["play", 5], ["win", 3]]]]]
GOOD = in_a_row(3, "O...X....", 1, [["play", 3], ["cite", 0, 0]], lemmas=[FORK])
BLOCKED = [
    "...",
    [],
    [[[0], [["play", 1], HOLD]], [[1], [["play", 0], HOLD]], [[2], [["play", 0], HOLD]]],
]


def with_byte(file, at, byte):
    return file[:at] + bytes([byte]) + file[at + 1 :]


# Each has one flaw, so it would pass if the checker lacked the condition that its words name.
FLAWED = {
    "another magic": (with_byte(GOOD, 0, 0), "not a proof file"),
    "another version": (with_byte(GOOD, 10, ord("2")), "only format version 1"),
    "another length": (with_byte(GOOD, 16, 0), "wrong length"),
    "another checksum": (with_byte(GOOD, 12, GOOD[12] ^ 1), "damaged"),
    "more bytes": (sealed(GOOD[24:] + b"\0"), "bytes follow"),
    "a last step that is missing": (
        sealed(in_a_row(2, "XO", 0, [HOLD], [HOLD])[24:-1]),
        "too soon",
    ),
    "a mover who is neither": (sealed(with_byte(GOOD, 27, 2)[24:]), "out of range"),
    "a number that never ends": (sealed(b"\x80" * 4 + GOOD[25:]), "out of range"),
    "a lemma that cites itself": (
        in_a_row(3, "...", 1, [["cite", 0, 0]], lemmas=[["...", [], [[[], [["cite", 0, 0]]]]]]),
        "step 1, in lemma 0: a number is out of range",
    ),
    "a transposed row": (
        in_a_row(3, "O...X....", 1, [["play", 3], ["cite", 0, 4]], lemmas=[FORK]),
        "out of range",
    ),
    "two moves in a row": (
        in_a_row(2, "..", 1, [["play", 0], ["play", 1], ["win", 0]]),
        "step 2, in a strategy: it is not our turn",
    ),
    "a move on their mark": (in_a_row(2, "XO.", 1, [["play", 1], ["win", 0]]), "not free"),
    "a pair of one cell": (
        in_a_row(2, "...", 0, [["pair", 1, 1], HOLD], [["pair", 1, 1], HOLD]),
        "not free",
    ),
    "a line with a hole": (in_a_row(2, "XO.", 1, [["win", 0]]), "wrong number of marks"),
    "a threat that is too slow": (
        in_a_row(3, "OO..X....X", 1, RIGHT),
        "they complete a line first",
    ),
    "a live line": (in_a_row(2, "...", 0, [HOLD], [HOLD]), "still live"),
    "a hold for a win": (in_a_row(2, "..", 1, [["play", 0], HOLD]), "does not win"),
    "a lemma that only holds": (
        in_a_row(3, "...", 1, [["cite", 0, 0]], lemmas=[BLOCKED]),
        "does not win",
    ),
    "a lemma with a mark that we lack": (
        in_a_row(3, ".........", 1, [["play", 3], ["cite", 0, 0]], lemmas=[FORK]),
        "needs a cell",
    ),
    "their mark in the zone": (
        in_a_row(3, "....XO...", 1, [["play", 3], ["cite", 0, 0]], lemmas=[FORK]),
        "needs a cell",
    ),
    "their marks past the slack": (
        in_a_row(3, "X...X..OO", 1, [["play", 3], ["cite", 0, 0]], lemmas=[FORK]),
        "further along a line",
    ),
    "a line that the lemma has dead": (
        in_a_row(2, "...", 0, *[[["cite", 0, 0]]] * 2, lemmas=[["...", [0, 1], [[[], [HOLD]]]]]),
        "further along a line",
    ),
    "a reply in the zone": (
        in_a_row(
            2,
            "..",
            1,
            [["play", 0], ["cite", 0, 0]],
            lemmas=[["X.", [], [[[], [["play", 1], ["win", 0]]]]]],
        ),
        "in the zone is not answered",
    ),
    "a reply on a line without slack": (
        in_a_row(
            3, "X...X..OO", 1, [["play", 3], ["cite", 0, 0]], lemmas=[["X..XX..OO", *FORK[1:]]]
        ),
        "without slack is not answered",
    ),
}


def test_the_proof_that_the_flawed_ones_come_from():
    assert accepted(GOOD).value == 1


@pytest.mark.parametrize("flaw", FLAWED)
def test_both_checkers_refuse(flaw):
    file, words = FLAWED[flaw]
    ours, theirs = verdicts(file)
    assert words in ours
    assert theirs


# Each is a false proof that a checker without the condition of its name would accept.
PACKED = json.loads((Path(__file__).parents[1] / "support" / "false_proofs.json").read_text())
FORGED = {name: zlib.decompress(bytes.fromhex(packed)) for name, packed in PACKED.items()}


@pytest.mark.parametrize("condition", FORGED)
def test_both_checkers_refuse_a_forged_proof(condition):
    ours, theirs = verdicts(FORGED[condition])
    assert re.match(r"the proof is refused: step \d+, in", ours)
    assert theirs


def test_the_python_checker_needs_each_of_its_conditions():
    source = proofs.CHECK_PROOF.read_text(encoding="utf-8")
    conditions = list(re.finditer(r"(?<!def )require\(", source))
    assert len(conditions) > 12
    for condition in conditions:
        names = {"__name__": __name__, "skip": lambda *_: None}
        exec(f"{source[: condition.start()]}skip({source[condition.end() :]}", names)

        def is_refused(file, check=names["check"]):
            try:
                check(file)
            except (ValueError, LookupError) as error:
                return isinstance(error, ValueError)
            return False

        files = [*(file for file, _ in FLAWED.values()), *FORGED.values()]
        assert not all(map(is_refused, files)), source[condition.start() :].partition("\n")[0]


def changes_of_steps(steps, cells, lines, lemmas):
    """Each list that differs in one step: another in its place, one more or one fewer."""
    others = [HOLD, *([kind, line] for kind in ("win", "threat") for line in range(lines))]
    others += [["play", cell] for cell in range(cells)]
    others += [["pair", a, b] for a in range(cells) for b in range(a, cells)]
    others += [["cite", lemma, symmetry] for lemma in range(lemmas + 1) for symmetry in range(8)]
    for at in range(len(steps)):
        if at + 1 < len(steps):
            yield steps[:at] + steps[at + 1 :]
        for other in others:
            if other[0] in proofs.ENDS:
                yield [*steps[:at], other]
                continue
            yield [*steps[:at], other, *steps[at:]]
            if at + 1 < len(steps):
                yield [*steps[:at], other, *steps[at + 1 :]]


def changes_of_cells(text):
    return (text[:at] + mark + text[at + 1 :] for at in range(len(text)) for mark in "XO.")


def changes(proof):
    """Each proof that differs in one step, move, branch, cell or line."""
    rows, cols, k, _, _, start, lemmas, strategies = proof = copy.deepcopy(proof)
    cells, lines = rows * cols, proofs.line_count(rows, cols, k)

    def each(holder, at, values):
        old = holder[at]
        for holder[at] in values:
            yield proof
        holder[at] = old

    yield from each(proof, 5, changes_of_cells(start))
    for at, steps in enumerate(strategies):
        yield from each(strategies, at, changes_of_steps(steps, cells, lines, len(lemmas)))
    for lemma in lemmas:
        text, dead, branches = lemma
        yield from each(lemma, 0, changes_of_cells(text))
        yield from each(lemma, 1, ({*dead} ^ {line} for line in range(lines)))
        fewer = (branches[:at] + branches[at + 1 :] for at in range(len(branches)))
        yield from each(lemma, 2, filter(None, fewer))
        for branch in branches:
            moves, steps = branch
            yield from each(
                branch, 0, ([*moves[:at], *moves[at + 1 :]] for at in range(len(moves)))
            )
            yield from each(branch, 0, ([cell, *moves[1:]] for cell in range(cells)))
            yield from each(branch, 0, ([*moves, cell] for cell in range(cells)))
            yield from each(branch, 1, changes_of_steps(steps, cells, lines, len(lemmas)))


def truth(board):
    return Referee(*board.size, board.k, board.first).value(flat(board))


def assert_sound(proof, board):
    """Whatever the `proof` of this `board` claims of the moves that it plays must hold too."""
    if board.is_over:
        assert board.winner is None if proof.value == 0 else board.winner
        return
    assert truth(proof.board) == proof.value
    if proof.value >= 0:
        assert truth(board.after(proof(board))) == -proof.value


SMALL = [
    Board.from_moves("b2 a1"),
    Board.from_moves("a3 b3"),
    Board.from_moves("a3 c1 a1"),
    Board((2, 4), k=3),
    Board.from_moves("b2 a1", (3, 4), k=3),
    Board((1, 7), k=3),
]


@pytest.mark.slow
@pytest.mark.parametrize("board", SMALL, ids=flat)
def test_a_changed_proof_is_refused_or_still_true(board):
    kept = refused = 0
    for number, changed in enumerate(changes(proofs.read(bytes_of(prove(board))))):
        file = write(changed)
        try:
            # The checker in Python is slower, so it gets a share of them, and all that pass.
            proof = accepted(file) if number % 8 == 0 else Proof._open(file) and accepted(file)
        except ProofError:
            proof = None
        kept, refused = kept + bool(proof), refused + (not proof)
        if proof:
            assert_sound(proof, proof.board)
    assert refused > kept > 0


@pytest.mark.slow
@pytest.mark.parametrize("board", SMALL, ids=flat)
def test_the_steps_of_one_position_prove_no_falsehood_of_another(board):
    """A change of steps alone leaves the statement true, so here the statement changes."""
    good, passed = proofs.read(bytes_of(prove(board))), 0
    referee = Referee(*board.size, board.k)
    positions = sorted(referee.reachable())
    for position in [flat(board), *random.Random(0).sample(positions, min(len(positions), 3000))]:
        mover = referee.turn(position)
        cells = position if mover == "X" else position.translate(str.maketrans("XO", "OX"))
        for value in (-1, 0, 1):
            strategies = (good[7] * 2)[: 1 + (value == 0)]
            try:
                Proof._open(write([*good[:3], mover, value, cells, good[6], strategies]))
            except ProofError:
                continue
            passed += 1
            assert referee.value(position) == value, position
    assert passed


def test_both_accept_the_proofs_of_the_prover():
    boards = [*SMALL, Board(), Board(4), Board(1), Board((5, 6), k=4), Board(9, k=4), Board(5, k=4)]
    for board in boards:
        file = bytes_of(prove(board))
        assert accepted(file).board == board
        assert write(proofs.read(file)) == file


# Users have stored such files, so never change `proofs_1.json`: add one for each new format.
PINNED = {
    "draw": (Board(), 0),
    "loss": (Board.from_moves("b2", (3, 4), k=3, first="O"), -1),
}


@pytest.mark.parametrize("name", PINNED)
def test_files_of_version_1_still_open(name):
    files = json.loads((Path(__file__).parents[1] / "support" / "proofs_1.json").read_text())
    proof = accepted(bytes.fromhex(files[name]))
    assert (proof.board, proof.value) == PINNED[name]


def test_every_cut_and_every_changed_bit_is_refused():
    file = bytes_of(prove(Board()))
    damaged = [file[:cut] for cut in range(len(file))]
    damaged += [sealed(file[24:cut]) for cut in range(24, len(file))]
    damaged += [with_byte(file, at, file[at] ^ 1 << at % 8) for at in range(len(file))]
    assert not any(map(accepted, damaged))


@child.linux_only
@pytest.mark.slow
def test_absurd_files_are_refused_in_little_memory_and_stack(tmp_path):
    huge, lemma = 1 << 40, b"\0\0\0" + numbers(0, 0) + numbers(5, 1)
    # Each lemma of this chain cites the one before, and only the strategy is wrong.
    chain = [["XO", [], [[[], [["cite", n - 1, 0] if n else HOLD]]]] for n in range(20_000)]
    files = {
        "zeros": (b"", huge),
        "padded": (GOOD, huge),
        "honest about its length": (GOOD[:16] + huge.to_bytes(8, "little"), huge),
        "of very many lemmas": (sealed(numbers(0, 1, 1, 0, 1, 0, 0, 2**28 - 1) + lemma), 0),
        "of a very large board": (sealed(numbers(999, 999, 4, 0, 1) + bytes(99)), 0),
        "deep": (in_a_row(2, "XO", 1, [["cite", len(chain) - 1, 0]], lemmas=chain), 0),
    }
    for name, (start, length) in files.items():
        with open(tmp_path / name, "wb") as file:
            file.write(start)
            file.truncate(length or len(start))
    printed = child.run(f"""
        import pathlib, threading
        from tictactoe_rs import Proof, ProofError
        def load():
            allow_more(20)
            for path in pathlib.Path({str(tmp_path)!r}).iterdir():
                try:
                    Proof.load(path)
                except ProofError:
                    print(path.name)
        threading.stack_size(128 * 1024)
        threading.Thread(target=load).start()
    """)
    assert sorted(printed.splitlines()) == sorted(files)


def test_the_rust_checker_uses_nothing_else_in_the_crate():
    rust = "".join(path.read_text(encoding="utf-8") for path in CHECKER)
    assert ("crate::" in rust, "super::super" in rust) == (False, False)
