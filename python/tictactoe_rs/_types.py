"""Type aliases for the annotations of this package."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, Literal, Protocol, SupportsIndex, TypeAlias

from ._core import Board


class SupportsArray(Protocol):
    def __array__(self) -> Any: ...


class MoveSchema:
    """Tells pydantic, which knows no protocols, that a move is a number, a pair or a name."""

    @staticmethod
    def __get_pydantic_core_schema__(_source: object, _handler: object) -> Any:
        from pydantic_core import core_schema as schemas

        number = schemas.int_schema(strict=True)
        pair = schemas.tuple_schema([number, number], strict=False)
        forms = schemas.union_schema([number, pair, schemas.str_schema(strict=True)])
        return schemas.no_info_before_validator_function(_as_plain_values, forms)


def _as_plain_values(move: Any) -> Any:
    """A move in which NumPy's numbers and arrays have become Python's."""
    if isinstance(move, list | tuple):
        return [item.tolist() if hasattr(item, "tolist") else item for item in move]
    return move.tolist() if hasattr(move, "tolist") else move


Mark: TypeAlias = Literal["X", "O"]
"""What a player writes on a cell."""
Result: TypeAlias = Literal["A", "B", "Draw", "Pending"]
"""How a game stands: "A" if whoever began has won, and "B" if the other has."""
Level: TypeAlias = Literal["random", "easy", "medium", "best"] | int
"""How well an Engine plays: by name, or from 1 to 10."""
RowCol: TypeAlias = tuple[int, int]
Pair: TypeAlias = Sequence[SupportsIndex] | SupportsArray
Move: TypeAlias = Annotated[SupportsIndex | Pair | str, MoveSchema]
"""A (row, col) pair or a cell number, from 0 at the top left, or a name such as "b2"."""
Moves: TypeAlias = Iterable[Move] | SupportsArray
Size: TypeAlias = SupportsIndex | Pair
Player: TypeAlias = Callable[[Board], Move]
"""Any function from a Board to a move."""
