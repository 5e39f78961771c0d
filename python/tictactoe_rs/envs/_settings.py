"""What the environments check and offer alike."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from gymnasium import Env, spaces
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import VectorEnv

from .._arguments import level_or_function, sides
from .._core import Board
from .._types import Level, Mark, Player, Size
from .._versioned import checked

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 2}


def planes(board: Board) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (*board.size, 2), np.int8)


def check_spaces(board: Board, observations: object, actions: object) -> None:
    """Checks the spaces of a pickle, which are stored beside its board."""
    if (observations, actions) != (planes(board), spaces.Discrete(board.rows * board.cols)):
        raise ValueError("its spaces are not those of its board")


def name_k_in_spec(spec: EnvSpec | None, board: Board) -> None:
    """Lets the spec of a pickle make its environment again, if it relied on a default of 0.1."""
    if spec is not None and board._needs_k and spec.kwargs.get("k") is None:
        spec.kwargs["k"] = board.k


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise ValueError(f'render_mode must be "ansi", "rgb_array", "human" or None, not {mode!r}')
    return mode


class Settings(NamedTuple):
    """The games of an agent against an opponent."""

    empty: Board
    opponent: Any
    side: Mark | None

    @classmethod
    def of(
        cls, size: Size, k: SupportsIndex | None, opponent: Level | Player, side: Mark | None
    ) -> Settings:
        """The settings, if such games can be played."""
        opponent = level_or_function(opponent, "opponent")
        empty = Board(size, k=k)
        if "O" in sides(side) and empty.k == 1:
            raise ValueError('with k=1 the game is over before O can move: pass side="X"')
        return cls(empty, opponent, side)

    @classmethod
    def restored(cls, state: dict[str, Any], like: Board) -> Settings:
        """The settings of a pickle, whose games are on boards `like` this."""
        return cls.of(checked(like, Board, "board").size, like.k, state["opponent"], state["side"])

    @property
    def cells(self) -> int:
        return self.empty.rows * self.empty.cols

    def state(self) -> dict[str, Any]:
        return {"opponent": self.opponent, "side": self.side}


def seeds(env: Env[Any, Any] | VectorEnv[Any, Any, Any], n: int) -> Sequence[SupportsIndex]:
    """The seeds of `n` games, as `reset(seed=env.np_random_seed)` gives them if that is known."""
    first = env.np_random_seed
    if first is None or first < 0:
        return [env.np_random.integers(2**63) for _ in range(n)]
    return range(first, first + n)
