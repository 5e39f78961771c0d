"""Pickles of Python classes that a later release can tell apart."""

from typing import Any


class Versioned:
    """Pickles as `(1, attributes)`. A class whose attributes change must open the old ones too."""

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return 1, vars(self)

    def __setstate__(self, state: object) -> None:
        kind = f"{type(self).__name__} pickle"
        match state:
            case (1, dict(attributes)):
                vars(self).update(attributes)
            case (int(version), _) if version > 1:
                raise ValueError(f"this {kind} has format version {version}: upgrade tictactoe-rs")
            case _:
                raise ValueError(f"damaged {kind}")
