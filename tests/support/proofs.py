"""Proofs as plain values, written from `docs/proofs.md` alone, so that tests can damage them.

A proof is `[rows, cols, k, mover, value, cells, lemmas, strategies]`, with cells as text in which
X is ours. A lemma is `[cells, dead lines, branches]`, a branch `[moves, steps]`, and a step a
list such as `["play", 4]`.
"""

import runpy
import tempfile
import zlib
from pathlib import Path

from tictactoe_rs import Proof, ProofError

CHECK_PROOF = Path(__file__).parents[2] / "python" / "tictactoe_rs" / "check_proof.py"
check = runpy.run_path(str(CHECK_PROOF))["check"]

# Each kind of step, in the order of their numbers, with how many numbers follow.
KINDS = {"hold": 0, "win": 1, "cite": 2, "play": 1, "threat": 1}
ENDS = ("hold", "win", "cite")


def line_count(rows, cols, k):
    down, across = max(0, rows - k + 1), max(0, cols - k + 1)
    return rows * across + down * cols + 2 * down * across


def sealed(body):
    checksum, length = zlib.crc32(body), 24 + len(body)
    return b"mnk proof 1\n" + checksum.to_bytes(4, "little") + length.to_bytes(8, "little") + body


def numbers(*values):
    return b"".join(
        bytes([n]) if n < 128 else bytes([n & 127 | 128]) + numbers(n >> 7) for n in values
    )


def write(proof):
    rows, cols, k, mover, value, start, lemmas, strategies = proof

    def bits(chosen, count):
        return sum(1 << n for n in chosen).to_bytes((count + 7) // 8, "little")

    def cells(text):
        sets = ([n for n, mark in enumerate(text) if mark in marks] for marks in ("XO", "X"))
        return b"".join(bits(chosen, rows * cols) for chosen in sets)

    def steps(listed):
        return b"".join(
            numbers(5 + rest[0], rest[1])
            if kind == "pair"
            else numbers([*KINDS].index(kind), *rest)
            for kind, *rest in listed
        )

    body = numbers(rows - 1, cols - 1, k - 1, "XO".index(mover), value + 1) + cells(start)
    body += numbers(len(lemmas))
    for text, dead, branches in lemmas:
        body += cells(text) + bits(dead, line_count(rows, cols, k)) + numbers(len(branches) - 1)
        body += b"".join(numbers(len(moves), *moves) + steps(rest) for moves, rest in branches)
    return sealed(body + b"".join(map(steps, strategies)))


def read(file):
    rest = iter(file[24:])

    def number():
        return byte if (byte := next(rest)) < 128 else byte & 127 | number() << 7

    def bits(count):
        found = int.from_bytes(bytes(next(rest) for _ in range((count + 7) // 8)), "little")
        return [n for n in range(count) if found >> n & 1]

    def cells():
        taken, ours = bits(rows * cols), bits(rows * cols)
        return "".join("X" if n in ours else "O" if n in taken else "." for n in range(rows * cols))

    def steps():
        if (tag := number()) >= len(KINDS):
            return [["pair", tag - len(KINDS), number()], *steps()]
        kind = [*KINDS][tag]
        return [[kind, *(number() for _ in range(KINDS[kind]))], *([] if kind in ENDS else steps())]

    def lemma():
        position = [cells(), bits(line_count(rows, cols, k))]
        branches = [[[number() for _ in range(number())], steps()] for _ in range(number() + 1)]
        return [*position, branches]

    rows, cols, k = (number() + 1 for _ in range(3))
    mover, value, start = "XO"[number()], number() - 1, cells()
    lemmas = [lemma() for _ in range(number())]
    return [rows, cols, k, mover, value, start, lemmas, [steps() for _ in range(1 + (value == 0))]]


def bytes_of(proof):
    with tempfile.TemporaryDirectory() as folder:
        proof.save(path := Path(folder, "proof"))
        return path.read_bytes()


def verdicts(file):
    """What our checker and the one in the docs make of a file: a Proof or a fault, and a fault."""
    try:
        ours = Proof._open(file)
    except ProofError as error:
        ours = str(error)
    try:
        theirs = check(file) and None
    except ValueError as error:
        theirs = str(error)
    return ours, theirs


def accepted(file):
    """The Proof, or None if it is refused. Both checkers must agree."""
    ours, theirs = verdicts(file)
    # Only ours asks whether a game can reach the position.
    is_unreachable = isinstance(ours, str) and ("no game reaches" in ours or "k is larger" in ours)
    assert is_unreachable or isinstance(ours, Proof) == (theirs is None), (file, ours, theirs)
    return ours if isinstance(ours, Proof) else None
