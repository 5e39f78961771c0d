"""From what users pass to what Rust reads: C-ordered, native signed integers, in chunks."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

# The most numbers that are converted at a time, which bounds the memory of copies.
CHUNK = 1 << 20

# The signed types that Rust reads beside int64, by their size.
NATIVE = {1: np.int8, 4: np.int32}

# Stands for a number that int64 cannot hold: it is no move, no padding and no mark.
INVALID = np.iinfo(np.int64).max


def as_array(value: Any) -> NDArray[Any]:
    """The array behind a value, with None for what a masked array hides."""
    if hasattr(value, "recordmask") and np.ma.is_masked(value):
        value = np.array(value.tolist(), dtype=object)
    return np.asarray(value)


class Table:
    """Rows that become arrays only a chunk at a time, as a DataFrame may have to copy."""

    def __init__(self, rows: Any) -> None:
        if not isinstance(rows, np.ndarray) and not hasattr(rows, "iloc"):
            rows = as_array(rows)
        self.shape: tuple[int, ...] = rows.shape
        self._rows = getattr(rows, "iloc", rows)

    def __getitem__(self, rows: slice) -> NDArray[Any]:
        return as_array(self._rows[rows])

    def chunks(self, in_place: bool = True) -> Iterator[tuple[slice, NDArray[Any]]]:
        """The rows and their array: all at once if they may and can be read `in_place`."""
        rows = self.shape[0]
        is_whole = in_place and _is_native(self._rows)
        step = rows if is_whole else CHUNK // max(1, math.prod(self.shape[1:]))
        for start in range(0, rows, step := max(1, step)):
            part = slice(start, start + step)
            yield part, self[part]


def _is_native(rows: Any) -> bool:
    plain = type(rows) in (np.ndarray, np.memmap) and rows.flags.c_contiguous and rows.flags.aligned
    return plain and rows.dtype in (np.int8, np.int32, np.int64)


def integers(array: NDArray[Any], name: str) -> NDArray[Any]:
    """The same integers in a form that Rust reads."""
    kind, itemsize = array.dtype.kind, array.dtype.itemsize
    if kind not in "iu" and array.size:
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    if kind == "u" and itemsize == 8:
        array = np.minimum(array, np.uint64(INVALID))
    dtype = NATIVE.get(itemsize, np.int64) if kind == "i" else np.int64
    native = np.ascontiguousarray(array, dtype)
    return native if native.flags.aligned else native.copy()


def flags(given: Any, n: int, name: str) -> NDArray[np.bool_]:
    """The argument `name`, which has a boolean for each of `n` games."""
    mask = as_array(given)
    if mask.dtype != bool and mask.size:
        raise TypeError(f"{name} must hold booleans, as in results() != PENDING, not {mask.dtype}")
    if mask.shape != (n,):
        raise ValueError(f"{name} must have shape [{n}], not {list(mask.shape)}")
    return np.ascontiguousarray(mask, bool)


def whole_numbers(floats: NDArray[Any], nan: int) -> NDArray[np.int32] | None:
    """The floats as integers, with a number for NaN, or None unless all are whole and small."""
    with np.errstate(invalid="ignore"):
        filled = np.where(np.isnan(floats), nan, floats)
        whole = filled.astype(np.int32, order="C")
    return whole if (whole == filled).all() else None
