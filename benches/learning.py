"""The environments beside PettingZoo and pgx, and loading and labelling batches."""

import random
from functools import partial
from typing import Any

import gymnasium
import jax
import jax.numpy as jnp
import numpy as np
import pettingzoo
import pgx

from measure import compare, fastest, peak_megabytes, report
from tictactoe_rs import Board, batch, move_values
from tictactoe_rs.envs import aec

N = 1_024


def agent_loop(env: Any, games: int = 300) -> None:
    rng = random.Random(0)
    for _ in range(games):
        env.reset()
        for _ in env.agent_iter():
            observation, _, ended, cut, _ = env.last()
            env.step(None if ended or cut else rng.choice(observation["action_mask"].nonzero()[0]))


def two_agents() -> None:
    envs = aec.env(), pettingzoo.make("aec", "classic/tictactoe-v3")
    ours, theirs = fastest(*(partial(agent_loop, env) for env in envs))
    compare("aec.env(), a game by agent_iter", ours / 300, "tictactoe_v3", theirs / 300)


def vector_steps(steps: int = 180) -> None:
    def replay(opponent: str) -> Any:
        """A job of legal random moves, which are chosen beforehand so that they are not timed."""
        env = gymnasium.make_vec("tictactoe_rs/TicTacToe-v0", N, opponent=opponent)
        rng, actions = np.random.default_rng(0), []
        env.reset(seed=0)
        for _ in range(steps):
            actions.append((env.action_masks() + rng.random((N, 9))).argmax(axis=1))
            env.step(actions[-1])

        def job() -> None:
            env.reset(seed=0)
            for action in actions:
                env.step(action)

        return job

    game = pgx.make("tic_tac_toe")
    plies = [jnp.asarray(ply, jnp.int32) for ply in batch.random_games(N, seed=0).T.clip(0)]
    start = jax.jit(jax.vmap(game.init))(jax.random.split(jax.random.key(0), N))
    pgx_step = jax.jit(jax.vmap(game.step))

    def with_pgx() -> None:
        for _ in range(steps // 9):
            state = start
            for ply in plies:
                state = pgx_step(state, ply)
            jax.block_until_ready(state)

    ours, best, theirs = (s / steps for s in fastest(replay("random"), replay("best"), with_pgx))
    compare("a vector step with a random reply, n=1,024", ours, "pgx step, one move", theirs)
    compare("", ours, "the same against best", best)


def encoding() -> None:
    games = batch.random_games(256, 6, k=4, seed=0)
    boards = [Board.from_moves(game[:12], 6, k=4, strict=False) for game in games]

    def one_by_one() -> Any:
        views = (np.asarray(board) * (1 if board.turn == "X" else -1) for board in boards)
        return np.array([np.stack([view == 1, view == -1], axis=-1) for view in views], np.int8)

    def as_batch() -> Any:
        return batch.BoardBatch.from_boards(boards).observations()

    assert (as_batch() == one_by_one()).all()
    repeated = [lambda job=job: [job() for _ in range(50)] for job in (as_batch, one_by_one)]
    ours, theirs = (seconds / 50 for seconds in fastest(*repeated))
    compare("from_boards and observations, 256 of 6x6", ours, "np.asarray on each", theirs)


def label_all() -> int:
    boards = batch.BoardBatch.from_boards(batch.positions(4))
    return min(len(boards.move_values()), len(boards.moves_to_end()))


def labelling() -> None:
    sample = list(batch.BoardBatch.from_boards(batch.positions(4)[::1000]))
    ours, theirs = fastest(label_all, lambda: [move_values(board) for board in sample], rounds=3)
    compare(
        "labelling all of 4x4, a position", ours / 9_722_011, "move_values", theirs / len(sample)
    )
    used = peak_megabytes(
        "from tictactoe_rs import batch\n"
        "boards = batch.BoardBatch.from_boards(grids := batch.positions(4))\n"
        "labels = boards.move_values(), boards.moves_to_end()"
    )
    report("its memory", f"{used:5.0f} MB")


def main() -> None:
    two_agents()
    vector_steps()
    encoding()
    labelling()
