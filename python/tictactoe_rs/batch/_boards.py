"""Many games that are played in step."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Literal, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._arguments import count
from .._core import Board
from .._types import Mark, Moves, Size
from .._versioned import opening
from ._arrays import as_array, flags, integers
from ._grids import Grids, are_boards, as_listed
from ._options import marks_errors

Scalar = TypeVar("Scalar", bound=np.generic)
Progress = Callable[[int], object]


class BoardBatch:
    """`n` games in step, for reinforcement learning. The mark `first` begins each.

    Every method that returns an array returns a new one. A batch can be copied and pickled, and
    `np.asarray` gives it as `[n, rows, cols]`, with 1 for X, -1 for O and 0 for a blank.

    >>> boards = BoardBatch(2)
    >>> boards.step([4, 0])
    array([0, 0], dtype=int8)
    >>> boards[1]
    Board.from_position('X../.../...')
    """

    __module__ = "tictactoe_rs.batch"

    # This tells marimo's cache that the array is not all of a batch, so that `k` counts too.
    dtype = None

    def __init__(
        self, n: SupportsIndex, size: Size = 3, *, k: SupportsIndex | None = None, first: Mark = "X"
    ) -> None:
        self._begin(Board(size, k=k, first=first), count(n, "n"))

    @classmethod
    def from_boards(
        cls,
        boards: Iterable[Board] | ArrayLike,
        *,
        k: SupportsIndex | None = None,
        marks: Sequence[object] | None = None,
    ) -> BoardBatch:
        """A batch of these Boards, which share a shape, `k` and `first`, or of these grids.

        Grids are `[n, rows, cols]` of games that X began. They and their `marks` are as
        `judge_positions` takes them.

        >>> BoardBatch.from_boards([Board.from_moves([4]), Board()]).turns()
        array([-1,  1], dtype=int8)
        """
        if isinstance(boards, BoardBatch):
            return boards.copy()._as_asked(k, marks)
        batch = cls.__new__(cls)
        listed = as_listed(boards)
        if are_boards(listed):
            batch._begin(listed[0], len(listed))
            batch._boards.set(0, listed)
            return batch._as_asked(k, marks)
        grids = Grids(listed, k, marks)
        if grids.size is None:
            raise ValueError("no board gives the shape: for an empty batch use BoardBatch(0, size)")
        batch._begin(Board(grids.size, k=k), len(grids))
        for rows, numbers in grids.chunks(marks):
            batch._boards.load(rows.start, numbers)
        return batch

    @property
    def size(self) -> tuple[int, int]:
        """The rows and columns of each board."""
        return self._size

    @property
    def k(self) -> int:
        """The number of marks in a line that win."""
        return self._k

    def copy(self) -> BoardBatch:
        """An independent batch with the same positions."""
        twin = type(self).__new__(type(self))
        twin.__setstate__(self.__getstate__())
        return twin

    def step(
        self,
        moves: Moves,
        *,
        where: ArrayLike | None = None,
        errors: Literal["raise", "mark"] = "raise",
    ) -> NDArray[np.int8]:
        """Play `[n]` cell numbers or `[n, 2]` pairs, and return the result codes.

        A finished game, or one where the boolean mask `where` is false, ignores its entry. An
        illegal move raises IllegalMoveError, with its game's number in `.game`, and changes no
        game. With `errors="mark"` only that game stays as it is, and its code is ILLEGAL.
        """
        moving = None if where is None else flags(where, self._n, "where").view(np.uint8)
        mark, codes = marks_errors(errors), np.empty(n := self._n, np.int8)
        array = as_array(moves) if hasattr(moves, "__array__") else None
        if array is not None and array.shape not in ((n,), (n, 2)):
            raise ValueError(f"moves must have shape [{n}] or [{n}, 2], not {list(array.shape)}")
        if array is None or array.dtype == object:
            self._boards.step_list(moves if array is None else array.tolist(), moving, mark, codes)
        else:
            self._boards.step_array(integers(array, "moves"), array, moving, mark, codes)
        return codes

    def results(self) -> NDArray[np.int8]:
        """`[n]` result codes."""
        return self._filled(self._boards.results, np.int8)

    def turns(self) -> NDArray[np.int8]:
        """`[n]`: 1 where X is to move, -1 where O is."""
        return self._filled(self._boards.turns, np.int8)

    def observations(self, side: Mark | ArrayLike | None = None) -> NDArray[np.int8]:
        """`[n, rows, cols, 2]`: plane 0 has the marks of `side`, and plane 1 the other's.

        `side` is "X", "O", or `[n]` of 1 for X and -1 for O. By default it is the side to move.
        """
        planes = np.empty((self._n, *self._size, 2), np.int8)
        self._boards.observe(None if side is None else self._signs(side), planes)
        return planes

    def legal_mask(self) -> NDArray[np.bool_]:
        """`[n, cells]`: which cells may be played. All False for a finished game."""
        return self._filled(self._boards.legal_mask, np.uint8, self._cells).view(np.bool_)

    def position_keys(self) -> NDArray[np.int64]:
        """`[n]` values of `Board.key()`, for boards of up to 39 cells."""
        return self._filled(self._boards.keys, np.int64)

    def random_moves(self, seed: SupportsIndex | None = None) -> NDArray[np.int64]:
        """`[n]`: a legal cell of each game, each as likely, or -1 where the game is over."""
        return self._filled(partial(self._boards.random_moves, seed), np.int64)

    def move_values(
        self, *, timeout: float | None = None, progress: Progress | None = None
    ) -> NDArray[np.int8]:
        """`[n, cells]`: the exact value of each move for the mover, or -2 where it is illegal.

        It uses all cores, on boards of up to 64 cells. After `timeout` seconds it raises
        TimeoutError. `progress` is called with the number of games done since its last call.

        >>> BoardBatch.from_boards([Board.from_position("XOX/XO./O..")]).move_values()
        array([[-2, -2, -2, -2, -2, -1, -2,  0, -1]], dtype=int8)
        """
        label = partial(self._boards.move_values, timeout, progress)
        return self._filled(label, np.int8, self._cells)

    def moves_to_end(
        self, *, timeout: float | None = None, progress: Progress | None = None
    ) -> NDArray[np.int64]:
        """`[n]` values of `tictactoe_rs.moves_to_end`. See `move_values`."""
        return self._filled(partial(self._boards.moves_to_end, timeout, progress), np.int64)

    def reset(self, where: ArrayLike | None = None) -> None:
        """Empty every board, or those where a boolean mask `[n]` is true."""
        chosen = np.ones(self._n, bool) if where is None else flags(where, self._n, "where")
        self._boards.reset(chosen.view(np.uint8))

    def __len__(self) -> int:
        return self._n

    def __getitem__(self, game: SupportsIndex) -> Board:
        """A copy of one game's position, without history."""
        return self._boards.board(self._number(game))

    def __setitem__(self, game: SupportsIndex, board: Board) -> None:
        """Put in the position of a Board with this batch's shape, `k` and `first`."""
        self._boards.set(self._number(game), [board])

    def __iter__(self) -> Iterator[Board]:
        return map(self._boards.board, range(self._n))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a BoardBatch cannot become an array without a copy")
        return np.asarray(self._filled(self._boards.grids, np.int8, *self._size), dtype)

    def __repr__(self) -> str:
        rows, cols = self._size
        return f"<BoardBatch of {self._n} games on {rows}x{cols}, k={self._k}>"

    def __getstate__(self) -> tuple[int, int, int, int, Mark, bytes, int]:
        """`(2, rows, cols, k, first, cells, n)`, with the bytes of `np.asarray`."""
        return 2, *self._size, self._k, self._first, self.__array__().tobytes(), self._n

    def __setstate__(self, state: object) -> None:
        with opening("BoardBatch", state, newest=2) as (version, *fields):
            # Version 1 had no `n`, so its shape cannot be checked against its bytes.
            if version == 1:
                fields.append(None)
            rows, cols, k, first, cells, n = fields
            like = Board((rows, cols), k=count(k, "k"), first=first)
            grids = np.frombuffer(cells, np.int8).reshape(-1, *like.size)
            if version == 2 and len(grids) != count(n, "n"):
                raise ValueError(f"its cells are not those of {n} boards of {rows}x{cols}")
            boards = _core._Boards(like, len(grids))
            boards.load(0, grids)
        self._begin(like, len(grids), boards)

    def _begin(self, like: Board, n: int, boards: _core._Boards | None = None) -> None:
        self._n, self._size, self._k, self._first = n, like.size, like.k, like.first
        self._cells = like.rows * like.cols
        self._boards = _core._Boards(like, n) if boards is None else boards

    def _as_asked(self, k: SupportsIndex | None, marks: object) -> BoardBatch:
        if marks is not None:
            raise ValueError("marks= names the cells of grids, but these are Boards")
        if k is not None and k != self._k:
            raise ValueError(f"the boards have k={self._k}, but k= asks for {k}")
        return self

    def _number(self, game: SupportsIndex) -> int:
        if not -self._n <= (number := operator.index(game)) < self._n:
            raise IndexError(f"no game {number} in a batch of {self._n}")
        return number % self._n

    def _signs(self, side: Mark | ArrayLike) -> NDArray[np.int8]:
        if isinstance(side, str) and side in ("X", "O"):
            return np.full(self._n, 1 if side == "X" else -1, np.int8)
        signs = as_array(side)
        if signs.shape != (self._n,) or signs.dtype.kind not in "iuf":
            raise ValueError(f'side must be "X", "O" or [{self._n}] of 1 and -1, not {side!r}')
        # Rust refuses what is neither 1 nor -1, so narrowing must not make it one.
        narrow = signs if signs.dtype == np.int8 else np.where(abs(signs) == 1, signs, 0)
        return np.ascontiguousarray(narrow, np.int8)

    def _filled(
        self, fill: Callable[[Any], None], dtype: type[Scalar], *each: int
    ) -> NDArray[Scalar]:
        array = np.empty((self._n, *each), dtype)
        fill(array)
        return array
