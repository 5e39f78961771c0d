"""`tictactoe_rs.batch` beside Numba and pgx."""

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numba
import numpy as np
import pgx
from numpy.typing import NDArray

from measure import compare, duration, fastest, report
from tictactoe_rs import Board, batch

GAMES = 8_000_000
LINES = [sum(1 << 3 * row + col for row, col in line) for line in Board().lines()]
HAS_LINE = np.array([any(marks & line == line for line in LINES) for marks in range(512)])


def bitboard_loop(games: NDArray[np.int8]) -> NDArray[np.int8]:
    """A judge for Numba that checks nothing."""
    codes = np.empty(len(games), np.int8)
    for game in numba.prange(len(games)):
        mover, waiter, code = 0, 0, 3
        for ply in range(9):
            cell = games[game, ply]
            if cell < 0:
                code = 0
                break
            mover, waiter = waiter, mover | 1 << cell
            if HAS_LINE[waiter]:
                code = 1 + ply % 2
                break
        codes[game] = code
    return codes


def judge() -> None:
    games = batch.random_games(GAMES, seed=0)
    serial, parallel = numba.njit(bitboard_loop), numba.njit(parallel=True)(bitboard_loop)
    assert (batch.judge(games) == serial(games)).all()
    assert (batch.judge(games) == parallel(games)).all()
    words, wide = games.reshape(-1).view(np.int64), games.astype(np.int64)
    grids = np.resize(batch.positions(), (GAMES, 3, 3))
    one, theirs, reading, tenth, widened, summing, positions = fastest(
        partial(batch.judge, games, threads=1),
        partial(serial, games),
        words.sum,
        partial(batch.judge, games[: GAMES // 10], threads=1),
        partial(batch.judge, wide, threads=1),
        wide.sum,
        partial(batch.judge_positions, grids, threads=1),
    )
    compare("judge, 8 million games, one thread", one, "Numba bitboard loop", theirs)
    compare("", one, "only reading the array", reading)
    compare("", one, "judge_positions on as many grids", positions)
    compare("games.sum(), the same games as int64", summing, "judge, one thread", widened)
    compare("judge, 800,000 games, one thread", tenth, "ten times the games", one)
    ours, theirs = fastest(partial(batch.judge, games), partial(parallel, games))
    compare("judge, 8 million games, all cores", ours, "that loop with prange", theirs)


def step(env: Any, n: int) -> None:
    # Finished games ignore their entry in both libraries.
    actions = np.ascontiguousarray(batch.random_games(n, seed=0).T.clip(0), np.int32)
    on_device = [jnp.asarray(ply) for ply in actions]
    start = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.key(0), n))
    pgx_step, boards = jax.jit(jax.vmap(env.step)), batch.BoardBatch(n)
    repeats = 2**17 // n

    def with_batch() -> None:
        for _ in range(repeats):
            boards.reset()
            for ply in actions:
                boards.step(ply)
                boards.observations()
                boards.legal_mask()

    def with_pgx() -> Any:
        for _ in range(repeats):
            state = start
            for ply in on_device:
                state = pgx_step(state, ply)
            jax.block_until_ready(state)
        return state

    assert with_pgx().terminated.all()
    ours, theirs = (seconds / (9 * repeats) for seconds in fastest(with_batch, with_pgx))
    assert (boards.results() != batch.PENDING).all()
    compare(f"step, observations, legal_mask, n={n:,}", ours, "pgx step", theirs)


def playouts(env: Any, n: int = 2**18) -> None:
    @jax.jit
    def with_pgx(key: Any) -> Any:
        def ply(state: Any, key: Any) -> tuple[Any, Any]:
            action = jax.random.categorical(key, jnp.where(state.legal_action_mask, 0.0, -jnp.inf))
            return jax.vmap(env.step)(state, action), action

        start = jax.vmap(env.init)(jax.random.split(key, n))
        return jax.lax.scan(ply, start, jax.random.split(key, 9))[1]

    ours, theirs = fastest(
        partial(batch.random_games, n, seed=0),
        lambda: with_pgx(jax.random.key(0)).block_until_ready(),
    )
    compare(f"random_games, n={n:,}", ours, "pgx random playouts", theirs)


def other_shapes() -> None:
    games = batch.random_games(10_000, 15, k=5, seed=0)
    (gomoku,) = fastest(partial(batch.judge, games, 15, k=5, threads=1))
    report("judge, 15x15 with k=5, a move", f"{duration(gomoku / (games >= 0).sum()):>8}")


def main() -> None:
    judge()
    env = pgx.make("tic_tac_toe")
    step(env, 1_024)
    step(env, 65_536)
    playouts(env)
    other_shapes()
