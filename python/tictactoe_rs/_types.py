"""Type aliases for the annotations of this package."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias

from ._core import Board


class SupportsArray(Protocol):
    def __array__(self) -> Any: ...


# Spelled as unions because stubtest refuses an alias of one Literal with several values.
Mark: TypeAlias = Literal["X"] | Literal["O"]  # noqa: PYI030
Result: TypeAlias = Literal["A", "B", "Draw"] | Literal["Pending"]  # noqa: PYI030
Level: TypeAlias = Literal["random", "easy", "medium"] | Literal["best"]  # noqa: PYI030
RowCol: TypeAlias = tuple[int, int]
Pair: TypeAlias = Sequence[SupportsIndex] | SupportsArray
Move: TypeAlias = SupportsIndex | Pair
Moves: TypeAlias = Iterable[Move] | SupportsArray
Size: TypeAlias = SupportsIndex | Pair
Player: TypeAlias = Callable[[Board], Move]
