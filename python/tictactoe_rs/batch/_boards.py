"""Many games that are played in step."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from typing import Any, NoReturn, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._arguments import count
from .._core import Board
from .._types import Moves, Size
from ._arrays import as_array, integers

Scalar = TypeVar("Scalar", bound=np.generic)


class BoardBatch:
    """`n` games in step, for reinforcement learning. X moves first in each.

    Every method that returns an array returns a new one.

    >>> boards = BoardBatch(2)
    >>> boards.step([4, 0])
    array([0, 0], dtype=int8)
    >>> boards[1]
    Board.from_position('X../.../...')
    """

    def __init__(self, n: SupportsIndex, size: Size = 3, *, k: SupportsIndex | None = None) -> None:
        like = Board(size, k=k)
        self._n, self._rows, self._cols, self._k = count(n, "n"), like.rows, like.cols, like.k
        self._boards = _core._Boards(like, self._n)

    def step(self, moves: Moves) -> NDArray[np.int8]:
        """Play `[n]` cell numbers or `[n, 2]` pairs, and return the result codes.

        A finished game ignores its entry and stays as it is. An illegal move raises
        IllegalMoveError, with its game's number in `.game`, and changes no game.
        """
        if hasattr(moves, "__array__"):
            array, n = as_array(moves), self._n
            if array.shape not in ((n,), (n, 2)):
                raise ValueError(
                    f"moves must have shape [{n}] or [{n}, 2], not {list(array.shape)}"
                )
            if array.dtype == object:
                self._boards.step_list(array.tolist())
            else:
                self._boards.step_array(integers(array, "moves"), array)
        else:
            self._boards.step_list(moves)
        return self.results()

    def results(self) -> NDArray[np.int8]:
        """`[n]` result codes."""
        return self._filled(self._boards.results, np.int8)

    def turns(self) -> NDArray[np.int8]:
        """`[n]`: 1 where X is to move, -1 where O is."""
        return self._filled(self._boards.turns, np.int8)

    def observations(self) -> NDArray[np.int8]:
        """`[n, rows, cols, 2]`: plane 0 has the marks of the side to move, plane 1 the other's."""
        return self._filled(self._boards.observe, np.int8, self._rows, self._cols, 2)

    def legal_mask(self) -> NDArray[np.bool_]:
        """`[n, cells]`: which cells may be played. All False for a finished game."""
        flags = self._filled(self._boards.legal_mask, np.uint8, self._rows * self._cols)
        return flags.view(np.bool_)

    def position_keys(self) -> NDArray[np.int64]:
        """`[n]` values of `Board.key()`, for boards of up to 39 cells."""
        return self._filled(self._boards.keys, np.int64)

    def reset(self, where: ArrayLike | None = None) -> None:
        """Empty every board, or those where a boolean mask `[n]` is true."""
        mask = np.ones(self._n, bool) if where is None else as_array(where)
        if mask.dtype != bool and mask.size:
            raise TypeError(
                f"where must hold booleans, as in results() != PENDING, not {mask.dtype}"
            )
        if mask.shape != (self._n,):
            raise ValueError(f"where must have shape [{self._n}], not {list(mask.shape)}")
        self._boards.reset(mask.astype(np.uint8))

    def __len__(self) -> int:
        return self._n

    def __getitem__(self, game: SupportsIndex) -> Board:
        """A copy of one game's position, without history."""
        if not -self._n <= (number := operator.index(game)) < self._n:
            raise IndexError(f"no game {number} in a batch of {self._n}")
        return self._boards.board(number % self._n)

    def __iter__(self) -> Iterator[Board]:
        return map(self._boards.board, range(self._n))

    def __repr__(self) -> str:
        return f"<BoardBatch of {self._n} games on {self._rows}x{self._cols}, k={self._k}>"

    def __reduce__(self) -> NoReturn:
        # The default would let copy.copy share one set of games between two batches.
        raise TypeError("a BoardBatch cannot be copied or pickled, but list(batch) can")

    def _filled(
        self, fill: Callable[[Any], None], dtype: type[Scalar], *each: int
    ) -> NDArray[Scalar]:
        array = np.empty((self._n, *each), dtype)
        fill(array)
        return array
