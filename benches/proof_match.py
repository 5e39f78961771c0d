"""A winning proof plays its side against another player, and must win every game.

OPPONENT is the path of a Gomocup-protocol program, or `far` for random moves far from the play.
"""

import argparse
import random
from contextlib import nullcontext
from functools import partial

import match
from tictactoe_rs import Board, Proof


def far_move(board: Board, rng: random.Random) -> tuple[int, int]:
    """Any cell that is more than two steps from each of the other side's marks, if there is one."""
    marks = [move for move in board.moves if board[move] != board.turn]
    free = board.legal_moves()
    far = [(r, c) for r, c in free if all(max(abs(r - y), abs(c - x)) > 2 for y, x in marks)]
    return rng.choice(far or free)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("proof")
    parser.add_argument("opponent")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--time", type=float, default=1, help="seconds a move of the opponent")
    options = parser.parse_args()

    proof, rng, games = Proof.load(options.proof), random.Random(0), []
    start, other = proof.board, "XO".replace(proof.board.turn, "")
    for _ in range(options.games):
        board = start.after(proof(start))
        if options.opponent == "far":
            opponent = nullcontext(partial(far_move, rng=rng))
        else:
            # A program would play one game over and over, so its first reply is drawn for it.
            (row, col), free = board.last_move, board.legal_moves()
            near = [(r, c) for r, c in free if max(abs(r - row), abs(c - col)) <= 2]
            board.play(rng.choice(near))
            opponent = match.opponent(options.opponent, board, options.time)
        with opponent as rival:
            match.play(board, {start.turn: proof, other: rival}, {proof: [], rival: []})
        games.append(board)
        wins = sum(it.winner == start.turn for it in games)
        different, longest = len({(*it.moves,) for it in games}), max(len(it.moves) for it in games)
        print(f"{wins} wins in {len(games)}; {different} different; to {longest} moves", flush=True)


if __name__ == "__main__":
    main()
