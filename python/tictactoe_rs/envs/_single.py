"""One agent against an opponent, for Gymnasium."""

from __future__ import annotations

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._arguments import count
from .._core import _Episodes
from .._types import Level, Mark, Player, Size
from .._versioned import Versioned, checked
from . import _settings
from ._rendering import render
from ._settings import Settings

Observation = NDArray[np.int8]
Step = tuple[Observation, float, bool, bool, dict[str, Any]]


class TicTacToeEnv(Versioned, gymnasium.Env[Observation, SupportsIndex]):
    """`board` is the game, and `mark` the agent's side in it."""

    metadata = _settings.METADATA
    _RESTORED = ("board", "mark", "_settings", "_episodes", "_seeded")

    def __init__(
        self,
        size: Size = 3,
        k: SupportsIndex | None = None,
        opponent: Level | Player = "random",
        side: Mark | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._settings = settings = Settings.of(size, k, opponent, side)
        self._episodes, self._seeded = _Episodes(settings.empty, side, [(0, False)]), False
        self.board = settings.empty.copy()
        self.mark: Mark = side or "X"
        # Its own, as a SyncVectorEnv of Gymnasium 1.1 writes to that of its first environment.
        self.metadata = dict(self.metadata)
        self.render_mode = _settings.checked_render_mode(render_mode)
        self.observation_space = _settings.planes(self.board)
        self.action_space = gymnasium.spaces.Discrete(settings.cells)

    @property
    def np_random(self) -> np.random.Generator:
        """Assigning another generator also seeds the games anew, from that one."""
        return super().np_random

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        self._np_random, self._np_random_seed = generator, -1
        if self._seeded:
            self._episodes.seed([*_settings.seeds(self, 1)])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None or not self._seeded:
            self._episodes.seed([*_settings.seeds(self, 1)])
            self._seeded = True
        observation, *_, info = self._advance(None)
        return observation, info

    def step(self, action: SupportsIndex) -> Step:
        cell = count(action, "action", most=self._settings.cells - 1)
        if not self._episodes.all_running():
            raise gymnasium.error.ResetNeeded("no game is running: call reset()")
        return self._advance(cell)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib looks for."""
        mask: NDArray[np.bool_] = self.board.legal_mask()
        return mask

    def render(self) -> Any:
        return render(self.board, self.render_mode)

    def _advance(self, cell: int | None) -> Step:
        self.board, self.mark, reward, ended, illegal = self._episodes.advance(
            self._settings.opponent, self.board, self.mark, cell
        )
        if self.render_mode == "human":
            self.render()
        # int8 is what `action_space.sample` takes.
        info = {"action_mask": self.action_masks().view(np.int8), "illegal": illegal}
        return self.board.observation(self.mark), reward, ended, False, info

    def _state(self) -> dict[str, Any]:
        [(rng, running)] = self._episodes.states()
        game = {"board": self.board, "mark": self.mark, "running": running}
        return self._settings.state() | game | {"rng": rng if self._seeded else None}

    def _restore(self, state: dict[str, Any]) -> dict[str, Any]:
        settings, rng = Settings.restored(state, state["board"]), state["rng"]
        state["board"].observation(checked(state["mark"], str, "mark"))  # refuses what is no mark
        episodes = _Episodes(settings.empty, settings.side, [(rng or 0, state["running"])])
        restored = state["board"], state["mark"], settings, episodes, rng is not None
        return dict(zip(self._RESTORED, restored, strict=True))

    def _check(self, attributes: dict[str, Any]) -> None:
        _settings.checked_render_mode(attributes["render_mode"])
        spaces = attributes["observation_space"], attributes["action_space"]
        _settings.check_spaces(attributes["board"], *spaces)
        _settings.name_k_in_spec(attributes.get("spec"), attributes["board"])

    def _upgrade(self, attributes: dict[str, Any]) -> dict[str, Any]:
        del attributes["_empty"], attributes["_cells"]
        names = ["board", "mark", "_opponent", "_side", "_running"]
        state = {name.lstrip("_"): attributes.pop(name) for name in names}
        return state | {"rng": attributes.pop("_chance")}
