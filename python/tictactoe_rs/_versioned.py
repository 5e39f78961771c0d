"""Pickles of Python classes that a later release can tell apart."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def opening(kind: str, state: object) -> Iterator[tuple[Any, ...]]:
    """The fields of a state `(1, ...)`. Whatever goes wrong with them is called damage."""
    match state:
        case tuple((int(version), *_)) if version > 1:
            raise ValueError(
                f"this {kind} pickle has format version {version}, and this release opens up to 1: "
                "upgrade tictactoe-rs"
            )
        case tuple((1, *fields)):
            try:
                yield tuple(fields)
            except (TypeError, ValueError) as error:
                raise ValueError(f"damaged {kind} pickle: {error}") from None
        case _:
            raise ValueError(f"damaged {kind} pickle: it has no format version")


class Versioned:
    """Pickles as `(1, attributes)`. A class whose attributes change must open the old ones too."""

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return 1, vars(self)

    def __setstate__(self, state: object) -> None:
        with opening(type(self).__name__, state) as (attributes,):
            vars(self).update(dict(attributes))
