"""What users write on a Board, beside the same on OpenSpiel's states."""

import random
from typing import Any

import pyspiel

from measure import compare, fastest
from tictactoe_rs import Board

PLAYOUTS = 200


def minimax(board: Board, known: dict[int, int]) -> int:
    if board.is_over:
        return -1 if board.winner else 0
    if (key := board.key()) not in known:
        values = []
        for move in board.legal_moves():
            board.play(move)
            values.append(-minimax(board, known))
            board.undo()
        known[key] = max(values)
    return known[key]


def spiel_minimax(state: Any, known: dict[str, int]) -> int:
    if state.is_terminal():
        return -1 if state.returns()[0] else 0
    if (key := str(state)) not in known:
        values, player = [], state.current_player()
        for action in state.legal_actions():
            state.apply_action(action)
            values.append(-spiel_minimax(state, known))
            state.undo_action(player, action)
        known[key] = max(values)
    return known[key]


def playouts() -> int:
    rng, moves = random.Random(0), 0
    for _ in range(PLAYOUTS):
        board = Board(15, k=5)
        while not board.is_over:
            board.play(rng.choice(board.legal_moves()))
        moves += len(board.moves)
    return moves


def spiel_playouts(game: Any) -> int:
    rng, moves = random.Random(0), 0
    for _ in range(PLAYOUTS):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        moves += len(state.history())
    return moves


def main() -> None:
    start = pyspiel.load_game("tic_tac_toe").new_initial_state()
    assert minimax(Board(), {}) == spiel_minimax(start, {}) == 0
    ours, theirs = fastest(lambda: minimax(Board(), {}), lambda: spiel_minimax(start, {}))
    compare("minimax with a dict, 3x3", ours, "OpenSpiel", theirs)

    gomoku = pyspiel.load_game("gomoku")
    assert playouts() == spiel_playouts(gomoku)
    ours, theirs = fastest(playouts, lambda: spiel_playouts(gomoku))
    compare("a random playout, 15x15", ours / PLAYOUTS, "OpenSpiel", theirs / PLAYOUTS)
