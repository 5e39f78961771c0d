"""One agent against an opponent, for Gymnasium."""

from __future__ import annotations

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._arguments import count
from .._core import Board
from .._types import Level, Mark, Player, Size
from .._versioned import Versioned
from . import _settings
from ._rendering import render

Observation = NDArray[np.int8]


class TicTacToeEnv(Versioned, gymnasium.Env[Observation, SupportsIndex]):
    """`board` is the game, and `mark` the agent's side in it."""

    metadata = _settings.METADATA

    def __init__(
        self,
        size: Size = 3,
        k: SupportsIndex | None = None,
        opponent: Level | Player = "random",
        side: Mark | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.board = self._empty = _settings.empty_board(size, k, opponent, side)
        self.mark: Mark = side or "X"
        self.render_mode = _settings.checked_render_mode(render_mode)
        self._opponent, self._side, self._cells = opponent, side, self.board.rows * self.board.cols
        self._chance: int | None = None
        self._running = False
        self.observation_space = _settings.planes(self.board)
        self.action_space = gymnasium.spaces.Discrete(self._cells)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None or self._chance is None:
            self._chance = _core._chance(self.np_random.integers(2**63) if seed is None else seed)
        mark = self._side or self._toss()
        self.board, self.mark = self._with_reply(self._empty.copy(), mark), mark
        self._running = True
        return self._observe(), self._info(illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        cell = count(action, "action", most=self._cells - 1)
        if not self._running:
            raise gymnasium.error.ResetNeeded("no game is running: call reset()")
        if legal := self.board.is_legal(cell):
            self.board = self._with_reply(self.board.after(cell), self.mark)
        self._running = legal and not self.board.is_over
        reward = {self.mark: 1.0, None: 0.0}.get(self.board.winner, -1.0) if legal else -1.0
        return self._observe(), reward, not self._running, False, self._info(illegal=not legal)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib looks for."""
        mask: NDArray[np.bool_] = self.board.legal_mask()
        return mask

    def render(self) -> Any:
        return render(self.board, self.render_mode)

    def _toss(self) -> Mark:
        chances, signs = np.array([self._chance], np.uint64), np.ones(1, np.int8)
        _core._toss(np.ones(1, np.uint8), chances, signs)
        self._chance = int(chances[0])
        return "X" if signs[0] == 1 else "O"

    def _with_reply(self, board: Board, mark: Mark) -> Board:
        """The board, after the opponent's move if that is due."""
        if board.is_over or board.turn == mark:
            return board
        if callable(self._opponent):
            return board.after(self._opponent(board.copy()))
        cell, self._chance = _core._level_move(self._opponent, board, self._chance or 0)
        return board.after(cell)

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        observation: Observation = self.board.observation(self.mark)
        return observation

    def _info(self, illegal: bool) -> dict[str, Any]:
        # int8 is what `action_space.sample` takes.
        return {"action_mask": self.action_masks().view(np.int8), "illegal": illegal}
