"""Feed damaged positions, pickles, dicts, games and proofs to their readers: `make fuzz`.

Each must give a sound board, a true proof, a ValueError or a TypeError, and never a panic, a crash
or a hang.
"""

import itertools
import json
import random
import sys
import time
from pathlib import Path

import proofs
from tictactoe_rs import Board, prove, read_games, solve

CASES = json.loads(Path(__file__).with_name("positions.json").read_text(encoding="utf-8"))
BOARDS = [Board.from_moves([4, 0, 8]), Board.from_position("OX../....", first="O", k=3).after(5)]
PIECES = [
    *"XOxo._-b 0123e+/|,;:=#[]()'\"\t\r\n\ufeff\ufe0f\xa0é\ud800─│❌\u2212",
    "||",
    "---",
    "None",
    "abc",
]
VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    3,
    9,
    1000,
    2**63,
    1.5,
    float("nan"),
    "",
    "X",
    b"O",
    [],
    {},
    range(10**12),
]


def damaged(value, rng):
    """The value with one small change, at any depth."""
    if isinstance(value, dict) and value:
        key = rng.choice(list(value))
        return value | {key: damaged(value[key], rng)}
    if not isinstance(value, str | list | tuple) or rng.random() < 0.03:
        return rng.choice(VALUES)
    start = rng.randint(0, len(value))
    end = min(len(value), start + rng.choice([0, 1, 1, 2, 10]))
    if isinstance(value, str):
        middle = rng.choice(["", rng.choice(PIECES), 2 * value[start:end]])
    else:
        changed = [damaged(item, rng) for item in value[start:end]]
        middle = type(value)(rng.choice([[], changed, changed, 2 * changed]))
    return value[:start] + middle + value[end:]


RECORDS = [
    "".join(board.to_sgf() for board in BOARDS),
    "(;GM[4]SZ[6:5]RU[0]AB[aa:ab]AW[bb][cc]C[a\\]b](;B[dd];W[ee](;B[fa])(;B[]))(;B[ed]))",
    Board.from_moves("a1 b2 a2 c2 a3 d2 a4 e2 a5", 6, k=5).to_psq() + "1,Freestyle\r\n",
]


def last_game(text):
    board = read_games(text)[-1]
    assert max(board.size) > 52 or read_games(board.to_sgf())[0].to_dict() == board.to_dict(), text
    return board


def unpickled(state):
    board = Board()
    board.__setstate__(state)
    return board


def try_one(rng):
    """Whether a damaged input was read."""
    case, board = rng.choice(CASES), rng.choice(BOARDS)
    options = rng.choice([case.get("options", {}), {"size": 3}, {"k": 2}])
    position = (lambda given: Board.from_position(given, **options), case["position"])
    stored = [(unpickled, board.__reduce__()[2]), (Board.from_dict, board.to_dict())]
    stored += [(last_game, rng.choice(RECORDS))] * 2
    read, given = rng.choice([position] * 4 + stored)
    for _ in range(rng.randint(1, 4)):
        given = damaged(given, rng)
    try:
        board = read(given)
    except (ValueError, TypeError):
        return False
    except BaseException:
        print(f"failed on {given!r} with {options}")
        raise
    assert eval(repr(board)) == board == Board.from_dict(board.to_dict()), given
    return True


PROOFS = [
    proofs.bytes_of(prove(board))[24:]
    for board in [*BOARDS, Board(), Board(4, k=3), Board.from_moves([5, 0], (3, 4), k=3)]
]


def try_proof(rng):
    """Whether a proof was accepted whose bytes were damaged under a good checksum."""
    body = bytearray(rng.choice(PROOFS))
    for _ in range(rng.randint(1, 3)):
        # Damage near the start changes the statement, and so can make it false.
        at = rng.randrange(rng.choice([12, len(body)]))
        byte = rng.choice(
            [rng.randrange(16), rng.randrange(256), sum(body[at : at + 1]) ^ 1 << rng.randrange(8)]
        )
        body[at : at + rng.choice([0, 1, 1, 1, 2])] = [byte] * rng.choice([0, 1, 1, 1])
    proof = proofs.accepted(proofs.sealed(bytes(body)))
    assert proof is None or proof.value == solve(proof.board), body
    return proof is not None


def fuzz(rounds, seed):
    """How many of the inputs were read."""
    rng = random.Random(seed)
    return sum(rng.choice([try_one] * 4 + [try_proof])(rng) for _ in range(rounds))


if __name__ == "__main__":
    end, first, rounds = time.monotonic() + float(sys.argv[1]), random.randrange(2**32), 10_000
    print(f"seeds from {first}")
    seeds = itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(first))
    read = [fuzz(rounds, seed) for seed in seeds]
    print(f"{rounds * len(read):,} inputs, of which {sum(read):,} were read, and no fault")
