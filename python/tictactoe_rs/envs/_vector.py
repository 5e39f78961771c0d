"""Many agents at once, for Gymnasium. Game `i` goes as a single one seeded with `seed + i`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from gymnasium.wrappers import TimeLimit
from numpy.typing import ArrayLike, NDArray

from .._arguments import count
from .._core import _Episodes
from .._types import Level, Mark, Player, Size
from .._versioned import Versioned, checked
from ..batch import BoardBatch
from ..batch._arrays import flags
from . import _settings
from ._rendering import render
from ._settings import Settings
from ._single import Observation, TicTacToeEnv

Flags = NDArray[np.bool_]
Info = dict[str, Any]

# Gymnasium's word for a seed that is not known.
UNKNOWN = -1

# Looking up a member of an enum would take a few percent of a step.
DISABLED, SAME_STEP = AutoresetMode.DISABLED, AutoresetMode.SAME_STEP


def make(
    num_envs: int = 1,
    size: Size = 3,
    k: SupportsIndex | None = None,
    opponent: Level | Player = "random",
    side: Mark | None = None,
    render_mode: str | None = None,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    max_episode_steps: int | None = None,
) -> VectorEnv[Any, Any, Any]:
    n, mode = count(num_envs, "num_envs", least=1), AutoresetMode(autoreset_mode)
    settings = Settings.of(size, k, opponent, side)
    limit = max_episode_steps
    limit = sys.maxsize if limit in (None, -1) else count(limit or 0, "max_episode_steps", least=1)
    # The agent has at most half of the moves, so only a smaller limit can ever cut an episode.
    is_cut = limit <= (settings.cells + 1) // 2
    if not callable(opponent) and not is_cut:
        return TicTacToeVectorEnv(n, settings, render_mode, mode)

    # A Python player is asked one Board at a time, with its history, so a batch would gain nothing.
    def single() -> Any:
        env = TicTacToeEnv(size, k, opponent, side, render_mode)
        return TimeLimit(env, limit) if is_cut else env

    return OneByOne([single] * n, autoreset_mode=mode)


class OneByOne(Versioned, SyncVectorEnv):
    """Single environments side by side."""

    _RESTORED = ("envs", "env_fns")

    @property  # type: ignore[override]
    def np_random(self) -> tuple[np.random.Generator, ...]:
        """The random generator of each game. One generator or a tuple of them can be assigned."""
        return self.get_attr("np_random")

    @np_random.setter
    def np_random(self, generators: Any) -> None:
        self.set_attr("np_random", generators)

    def step(self, actions: Any) -> Any:
        # Each would check its own action only after those before it had moved.
        cells, last = _integers(actions, self.num_envs), self.action_masks().shape[1] - 1
        for game in np.flatnonzero((cells < 0) | (cells > last)):
            raise ValueError(f"action {game} must be 0 to {last}, not {cells[game]}")
        return super().step(cells)

    def action_masks(self) -> Flags:
        return np.array(self.call("action_masks"))

    def _state(self) -> dict[str, Any]:
        return {"envs": self.envs}

    def _restore(self, state: dict[str, Any]) -> dict[str, Any]:
        envs = [env for env in state["envs"] if checked(env.unwrapped, TicTacToeEnv, "each env")]
        return {"envs": envs, "env_fns": []}  # they have done their job, and would not pickle

    def _check(self, attributes: dict[str, Any]) -> None:
        if len(attributes["envs"]) != attributes["num_envs"]:
            raise ValueError("num_envs is not the number of its envs")
        _settings.name_k_in_spec(attributes.get("spec"), attributes["envs"][0].unwrapped.board)


class TicTacToeVectorEnv(Versioned, VectorEnv[Observation, ArrayLike, Any]):
    """`boards` has the games, and `marks` the agent's side in each: 1 for X and -1 for O."""

    _RESTORED = (
        *("num_envs", "boards", "marks", "_mode", "_settings"),
        *("_episodes", "_seeded", "_seeds"),
    )
    _VERSION = 3
    # What `set_attr` has set, once it has.
    _attributes: dict[str, tuple[Any, ...]]

    def __init__(
        self, n: int, settings: Settings, render_mode: str | None, mode: AutoresetMode
    ) -> None:
        empty, _, side = self._settings = settings
        self._episodes, self._seeded = _Episodes(empty, side, [(0, False)] * n), False
        self._seeds = [UNKNOWN] * n
        self.num_envs, self.boards = n, BoardBatch(n, empty.size, k=empty.k)
        self.marks = np.full(n, -1 if side == "O" else 1, np.int8)
        self.metadata, self._mode = {**_settings.METADATA, "autoreset_mode": mode}, mode
        self.render_mode = _settings.checked_render_mode(render_mode)
        self.single_observation_space = _settings.planes(empty)
        self.single_action_space = spaces.Discrete(settings.cells)
        self.observation_space = batch_space(self.single_observation_space, n)
        self.action_space = batch_space(self.single_action_space, n)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        everywhere = np.ones(self.num_envs, bool)
        chosen = flags((options or {}).get("reset_mask", everywhere), self.num_envs, "reset_mask")
        if not self._seeded and not chosen.all():
            raise ResetNeeded("the first reset must be of every game")
        self._seed(seed, chosen)
        return self._restart(chosen), _info(self._masks(), ~everywhere, chosen)

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], Flags, Flags, Info]:
        n, (empty, level, _), mode = self.num_envs, self._settings, self._mode
        cells, (rows, cols) = _integers(actions, n), empty.size
        if not self._seeded or (mode is DISABLED and not self._episodes.all_running()):
            raise ResetNeeded("a game is not running: call reset()")
        planes, masks = np.empty((n, rows, cols, 2), np.int8), np.empty((n, rows * cols), np.int8)
        games, nowhere = (level, self.boards, self.marks), np.zeros(n, bool)
        rewards, ended, illegal = self._episodes.step(games, cells, planes, masks)
        if self.render_mode == "human":
            self.render()
        if mode is not SAME_STEP or not ended.any():
            return planes, rewards, ended, nowhere, _info(masks, illegal)
        final = _final(planes, _info(masks, illegal, ended), ended)
        planes = self._restart(ended)
        return planes, rewards, ended, nowhere, _info(self._masks(), nowhere.copy()) | final

    @property
    def autoreset_mode(self) -> AutoresetMode:
        return self._mode

    @property
    def np_random(self) -> np.random.Generator:
        """Assigning another generator also seeds the games anew, from that one."""
        return super().np_random

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        self._np_random, self._np_random_seed = generator, UNKNOWN
        self._seeds = [UNKNOWN] * self.num_envs
        if self._seeded:
            self._episodes.seed([*_settings.seeds(self, self.num_envs)])

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """For each game, what a single environment gives for this attribute or method."""
        each: dict[str, Callable[[], Iterable[Any]]] = {
            "action_masks": self.action_masks,
            "board": lambda: self.boards,
            "mark": lambda: ("X" if sign == 1 else "O" for sign in self.marks),
            "np_random_seed": self._known_seeds,
            "render": self.render,
        }
        if name in vars(self).get("_attributes", {}):
            values = self._attributes[name]
            return tuple(it(*args, **kwargs) if callable(it) else it for it in values)
        if name in each:
            return tuple(each[name](*args, **kwargs))
        shared = getattr(self, f"single_{name}" if name.endswith("_space") else name)
        if callable(shared):
            raise ValueError(f"{name}() is of all games at once, so call it on the environment")
        return (shared,) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Gives the games an attribute: a list or a tuple has a value for each."""
        if name == "np_random" and isinstance(values, np.random.Generator):
            self.np_random = values
            return
        if hasattr(self, name) or name in ("board", "mark"):
            raise ValueError(f'only vectorization_mode="sync" can set {name!r} for each game')
        values = values if isinstance(values, list | tuple) else [values] * self.num_envs
        if len(values) != self.num_envs:
            raise ValueError(f"values must hold {self.num_envs} values, not {len(values)}")
        self._attributes = vars(self).get("_attributes", {}) | {name: tuple(values)}

    def action_masks(self) -> Flags:
        """`[n, cells]`: the legal actions."""
        return self.boards.legal_mask()

    def render(self) -> tuple[Any, ...]:
        return tuple(render(board, self.render_mode) for board in self.boards)

    def _known_seeds(self) -> list[int]:
        if (first := self.np_random_seed) in (None, UNKNOWN):
            return self._seeds
        return [first + game for game in range(self.num_envs)]

    def _seed(self, seed: int | Sequence[int | None] | None, chosen: Flags) -> None:
        if seed is None and self._seeded:
            return
        is_list, before = isinstance(seed, Sequence), self._known_seeds()
        if seed is not None and not isinstance(seed, Sequence):
            super().reset(seed=count(seed, "seed", most=np.inf))
        seeds: Sequence[Any]
        seeds = seed if isinstance(seed, Sequence) else _settings.seeds(self, self.num_envs)
        if len(seeds) != self.num_envs:
            raise ValueError(f"seed must hold {self.num_envs} seeds, not {len(seeds)}")
        if not self._seeded:
            seeds = [self.np_random.integers(2**63) if own is None else own for own in seeds]
        pairs = zip(seeds, chosen.tolist(), strict=True)
        seeds = [own if is_chosen else None for own, is_chosen in pairs]
        self._episodes.seed(seeds)
        if is_list or self.np_random_seed != UNKNOWN:
            changes = zip(before, seeds, strict=True)
            self._seeds = [old if new is None else int(new) for old, new in changes]
        # One number no longer replays all the games.
        if is_list or not chosen.all():
            self._np_random_seed = UNKNOWN
        self._seeded = True

    def _restart(self, chosen: Flags) -> Observation:
        self._episodes.reset((self._settings.opponent, self.boards, self.marks), chosen)
        if self.render_mode == "human":
            self.render()
        return self.boards.observations(self.marks)

    def _masks(self) -> NDArray[np.int8]:
        return self.action_masks().view(np.int8)

    def _state(self) -> dict[str, Any]:
        games = {"boards": self.boards, "marks": self.marks.tolist(), "mode": self._mode.value}
        episodes = {"episodes": self._episodes.states(), "seeded": self._seeded}
        return self._settings.state() | games | episodes | {"seeds": self._seeds}

    def _restore(self, state: dict[str, Any]) -> dict[str, Any]:
        boards = checked(state["boards"], BoardBatch, "boards")
        settings, n = Settings.restored(state, boards[0]), len(boards)
        boards.observations(state["marks"])  # refuses what are not n marks
        if len(state["episodes"]) != n or callable(settings.opponent):
            raise ValueError(f"it must have {n} episodes against a level")
        episodes = _Episodes(settings.empty, settings.side, state["episodes"])
        marks, mode = np.array(state["marks"], np.int8), AutoresetMode(state["mode"])
        # Before version 3, only `np_random_seed` was kept.
        seeds = [
            count(own, "each seed", UNKNOWN, np.inf) for own in state.get("seeds", [UNKNOWN] * n)
        ]
        if len(seeds) != n:
            raise ValueError(f"it must have {n} seeds")
        restored = n, boards, marks, mode, settings, episodes, bool(state["seeded"]), seeds
        return dict(zip(self._RESTORED, restored, strict=True))

    def _check(self, attributes: dict[str, Any]) -> None:
        _settings.checked_render_mode(attributes["render_mode"])
        each = attributes["single_observation_space"], attributes["single_action_space"]
        _settings.check_spaces(attributes["boards"][0], *each)
        _settings.name_k_in_spec(attributes.get("spec"), attributes["boards"][0])
        if attributes["action_space"].shape != (attributes["num_envs"],):
            raise ValueError("its spaces are for another number of games")

    def _upgrade(self, attributes: dict[str, Any]) -> dict[str, Any]:
        del attributes["_cells"], attributes["_seeded"]
        rngs, running = attributes.pop("_chances").tolist(), (~attributes.pop("_ended")).tolist()
        names = {"opponent": "_level", "side": "_side", "mode": "_mode", "seeded": "_ready"}
        names |= {"boards": "boards", "marks": "marks"}
        state = {new: attributes.pop(old) for new, old in names.items()}
        return state | {"episodes": list(zip(rngs, running, strict=True))}


def _integers(actions: ArrayLike, n: int) -> NDArray[np.int64]:
    given = np.asarray(actions)
    if given.shape != (n,) or given.dtype.kind not in "iu":
        found = f"{list(given.shape)} of {given.dtype}"
        raise ValueError(f"actions must be [{n}] integers, not {found}")
    return given.astype(np.int64)


def _info(masks: NDArray[np.int8], illegal: Flags, about: Flags | None = None) -> Info:
    """The info dict in Gymnasium's layout: beside each key, `_key` says which games it is about."""
    if about is None:
        about = ~np.zeros(len(illegal), bool)
    else:
        masks[~about] = 0
    return {
        "action_mask": masks,
        "_action_mask": about.copy(),
        "illegal": illegal,
        "_illegal": about.copy(),
    }


def _final(observations: Observation, info: Info, ended: Flags) -> Info:
    last = np.full(len(ended), None)
    for game in np.flatnonzero(ended).tolist():
        last[game] = observations[game]
    return {
        "final_obs": last,
        "_final_obs": ended.copy(),
        "final_info": info,
        "_final_info": ended.copy(),
    }
