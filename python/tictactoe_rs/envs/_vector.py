"""Many agents at once, for Gymnasium. Game `i` goes as a single one seeded with `seed + i`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._arguments import count
from .._types import Level, Mark, Player, Size
from .._versioned import Versioned
from ..batch import ILLEGAL, PENDING, A, B, BoardBatch
from . import _settings
from ._rendering import render
from ._single import Observation, TicTacToeEnv

Flags = NDArray[np.bool_]
Info = dict[str, Any]

# The reward, by the code of a result times the agent's mark. A negative index counts from the end.
REWARDS = np.zeros(2 * ILLEGAL + 1)
REWARDS[[A, -B]], REWARDS[[-A, B, ILLEGAL]] = 1, -1


def make(
    num_envs: int = 1,
    size: Size = 3,
    k: SupportsIndex | None = None,
    opponent: Level | Player = "random",
    side: Mark | None = None,
    render_mode: str | None = None,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
) -> VectorEnv[Any, Any, Any]:
    n, mode = count(num_envs, "num_envs", least=1), AutoresetMode(autoreset_mode)
    if not callable(opponent):
        return TicTacToeVectorEnv(n, size, k, opponent, side, render_mode, mode)
    # A Python player is asked one Board at a time, with its history, so a batch would gain nothing.
    games = [lambda: TicTacToeEnv(size, k, opponent, side, render_mode)] * n
    return OneByOne(games, autoreset_mode=mode)


class OneByOne(Versioned, SyncVectorEnv):
    def action_masks(self) -> Flags:
        return np.array(self.call("action_masks"))

    def __getstate__(self) -> tuple[int, Info]:
        version, attributes = super().__getstate__()
        return version, {**attributes, "env_fns": []}  # they have done their job


class TicTacToeVectorEnv(Versioned, VectorEnv[Observation, ArrayLike, Any]):
    """`boards` has the games, and `marks` the agent's side in each: 1 for X and -1 for O."""

    def __init__(
        self,
        n: int,
        size: Size,
        k: SupportsIndex | None,
        level: Level,
        side: Mark | None,
        render_mode: str | None,
        mode: AutoresetMode,
    ) -> None:
        empty = _settings.empty_board(size, k, level, side)
        self.num_envs, self.boards = n, BoardBatch(n, size, k=k)
        self.marks = np.full(n, -1 if side == "O" else 1, np.int8)
        self.metadata = {**_settings.METADATA, "autoreset_mode": mode}
        self.render_mode = _settings.checked_render_mode(render_mode)
        self._level, self._side, self._mode = level, side, mode
        self._cells = empty.rows * empty.cols
        self._chances, self._seeded = np.zeros(n, np.uint64), np.zeros(n, bool)
        self._ended, self._ready = np.zeros(n, bool), False
        self.single_observation_space = _settings.planes(empty)
        self.single_action_space = spaces.Discrete(self._cells)
        self.observation_space = batch_space(self.single_observation_space, n)
        self.action_space = batch_space(self.single_action_space, n)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        everywhere = np.ones(self.num_envs, bool)
        mask = (options or {}).get("reset_mask", everywhere)
        chosen = self.boards._flags(mask).astype(bool)
        if not self._ready and not chosen.all():
            raise ResetNeeded("the first reset must be of every game")
        self._seed(seed, chosen)
        self._ready = False
        self._begin(chosen)
        self._reply(chosen)
        self._ended, self._ready = self._ended & ~chosen, True
        return self._observe(), self._info(~everywhere, chosen)

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], Flags, Flags, Info]:
        cells, starting = self._checked(actions), self._ended
        if not self._ready or (self._mode is AutoresetMode.DISABLED and starting.any()):
            raise ResetNeeded("a game is not running: call reset()")
        self._ready = False  # in case Ctrl-C comes between the two sides' moves
        illegal = self.boards._step_array(cells, (~starting).view(np.uint8), mark=True) == ILLEGAL
        self._begin(starting)
        codes = self._reply(~illegal) * self.marks
        codes[illegal] = ILLEGAL
        rewards, ended = REWARDS.take(codes), codes != PENDING
        nowhere, final = np.zeros(self.num_envs, bool), {}
        if self._mode is AutoresetMode.SAME_STEP and ended.any():
            final = self._final(illegal, ended)
            self._begin(ended)
            self._reply(ended)
            illegal = nowhere.copy()
        elif self._mode is not AutoresetMode.SAME_STEP:
            self._ended = ended.copy()
        self._ready = True
        return self._observe(), rewards, ended, nowhere, self._info(illegal) | final

    def action_masks(self) -> Flags:
        """`[n, cells]`: the legal actions."""
        return self.boards.legal_mask()

    def render(self) -> tuple[Any, ...]:
        return tuple(render(board, self.render_mode) for board in self.boards)

    def _seed(self, seed: int | Sequence[int | None] | None, chosen: Flags) -> None:
        seeds: Sequence[int | None] = [None] * self.num_envs
        if isinstance(seed, Sequence):
            seeds = seed
        elif seed is not None:
            seeds = range(first := count(seed, "seed", most=np.inf), first + self.num_envs)
            super().reset(seed=first)
        if len(seeds) != self.num_envs:
            raise ValueError(f"seed must hold {self.num_envs} seeds, not {len(seeds)}")
        chances = self._chances.copy()
        for game in np.flatnonzero(chosen & (seed is not None or ~self._seeded)).tolist():
            if (own := seeds[game]) is not None or not self._seeded[game]:
                chances[game] = _core._chance(
                    self.np_random.integers(2**63) if own is None else own
                )
        self._chances, self._seeded = chances, self._seeded | chosen

    def _checked(self, actions: ArrayLike) -> NDArray[Any]:
        cells = np.asarray(actions)
        if cells.shape != (self.num_envs,) or cells.dtype.kind not in "iu":
            expected = f"[{self.num_envs}] integers"
            raise ValueError(
                f"actions must be {expected}, not {list(cells.shape)} of {cells.dtype}"
            )
        # A negative number is a huge one without its sign.
        if cells.astype(np.uint64).max() >= self._cells:
            game = np.flatnonzero((cells < 0) | (cells >= self._cells))[0]
            raise ValueError(f"action {game} must be 0 to {self._cells - 1}, not {cells[game]}")
        return cells

    def _begin(self, chosen: Flags) -> None:
        flags = chosen.view(np.uint8)
        self.boards._boards.reset(flags)
        if self._side is None:
            _core._toss(flags, self._chances, self.marks)

    def _reply(self, chosen: Flags) -> NDArray[np.int8]:
        """Let the opponent move in those of the chosen games where it is due."""
        due = chosen & (self.boards.turns() != self.marks)
        moves = self.boards._level_moves(self._level, due, self._chances)
        return self.boards._step_array(moves, due.view(np.uint8), mark=False)

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self.boards._seen_by(self.marks)

    def _info(self, illegal: Flags, about: Flags | None = None) -> Info:
        """As Gymnasium lays it out: beside each key, `_key` says which games it is about."""
        mask = self.action_masks().view(np.int8)
        if about is None:
            about = np.ones(self.num_envs, bool)
        else:
            mask[~about] = 0
        return {
            "action_mask": mask,
            "_action_mask": about,
            "illegal": illegal,
            "_illegal": about.copy(),
        }

    def _final(self, illegal: Flags, ended: Flags) -> Info:
        observations, last = self._observe(), np.full(self.num_envs, None)
        for game in np.flatnonzero(ended).tolist():
            last[game] = observations[game]
        return {
            "final_obs": last,
            "_final_obs": ended.copy(),
            "final_info": self._info(illegal, ended.copy()),
            "_final_info": ended.copy(),
        }
