"""One object of each class that pickles, and what a user could see of it.

`pickles_N.json` has their bytes in format N, with what `shows` gave at the time. Users have stored
such bytes, so never change those files: add one for each new format.
"""

import gymnasium
import numpy as np

from tictactoe_rs import Analysis, Board, Engine, MoveReview, Review, best_move
from tictactoe_rs.batch import BoardBatch
from tictactoe_rs.envs import aec
from tictactoe_rs.testing import Grade, Match, grade, play_match

ID = "tictactoe_rs/TicTacToe-v0"


def faulty(board):
    if len(board.moves) == 2:
        raise KeyError(7)
    return 0


def in_mid_game(env, *actions):
    env.reset(seed=4)
    for action in actions:
        env.step(action)
    env.unwrapped.note = "a user's attribute"
    return env


def vector(actions, **options):
    return in_mid_game(gymnasium.make_vec(ID, 3, **options), *actions)


MAKERS = {
    "Engine": lambda: Engine("easy", time=0.5, nodes=100, seed=3),
    "Engine, numbered": lambda: Engine(1, seed=3),
    "Review": lambda: Engine(seed=0).review(Board.from_moves("a3 c1 a1 a2 c3 b2 b3")),
    "MoveReview": lambda: Engine(seed=0).review(Board.from_moves("a3 c1")).moves[1],
    "Analysis": lambda: Engine(seed=0).analyse(Board.from_moves([0, 1])),
    "BoardBatch": lambda: BoardBatch.from_boards([Board.from_moves([5], (3, 4), first="O")] * 2),
    "Grade": lambda: grade(faulty, (1, 5), k=2),
    "Match": lambda: play_match(best_move, Engine("easy", seed=0), games=4, opening=1, seed=0),
    "single": lambda: in_mid_game(gymnasium.make(ID, size=4, opponent="easy"), 1),
    "single, not reset": lambda: gymnasium.make(ID, side="X", opponent=best_move),
    "vector": lambda: vector([[8, 8, 8], [8, 7, 6]]),
    "vector, same step": lambda: vector([[0, 1, 2]], size=4, k=3, autoreset_mode="SameStep"),
    "vector, function": lambda: vector([[8, 7, 6]], opponent=best_move),
    "aec": lambda: in_mid_game(aec.env(4, 3), 5, 6, 7),
    "aec, raw": lambda: in_mid_game(aec.raw_env(render_mode="ansi"), 0, 3, 1, 4, 2),
}


class FirstFields:
    """Shows the fields of a MoveReview that every format has."""

    def __init__(self, move):
        self.move = move

    def __repr__(self):
        return f"{repr(self.move).partition(', reason=')[0]})"


def shows(thing):
    """As text: its public attributes, or how it plays on."""
    match thing:
        case Engine():
            seen = [repr(thing), *(thing(Board(9, k=9)) for _ in range(5))]
        case Analysis():
            seen = [thing.value, thing.ends_within, thing.score, thing.line, thing.nodes]
        case Review():
            seen = [thing.board.moves, list(map(FirstFields, thing.moves)), thing.turning_point]
        case MoveReview():
            seen = [FirstFields(thing), thing.reason, thing.line]
        case BoardBatch():
            seen = list(thing)
        case Grade():
            seen = [thing.positions, thing.accuracy]
            seen += [(b.board.moves, b.move, b.right, type(b.error)) for b in thing.blunders]
        case Match():
            seen = [thing.wins, thing.draws, [board.moves for board in thing.boards]]
        case aec.raw_env():
            seen = [thing.note, thing.render(), thing.agent_selection, thing.board.moves]
            thing.step(None if thing.last()[2] else 0)
            seen += [thing.agents, thing.rewards, thing.last()[1:], thing.board.moves]
        case _:
            seen = list(played_on(thing))
    return repr(seen)


def played_on(env):
    game = env.unwrapped
    if not hasattr(game, "note"):
        env.reset(seed=1)
    yield getattr(game, "note", None), env.spec.id
    for _ in range(8):
        observation, reward, ended, _, _ = env.step(game.action_masks().argmax(-1))
        yield np.flatnonzero(observation).tolist(), np.ravel([reward, ended]).tolist()
        if ended is True:
            env.reset()
