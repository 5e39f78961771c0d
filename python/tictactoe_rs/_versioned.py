"""Pickles of Python classes, which every later release opens."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, TypeVar

Kind = TypeVar("Kind")


@contextmanager
def opening(kind: str, state: object, newest: int) -> Iterator[tuple[Any, ...]]:
    """A state `(version, ...)`. Whatever goes wrong with its fields is called damage."""
    match state:
        case tuple((int(version), *_)) if version > newest:
            raise ValueError(
                f"this {kind} pickle has format version {version}, and this release opens up to "
                f"{newest}: upgrade tictactoe-rs"
            )
        case tuple((int(version), *fields)) if version > 0:
            try:
                yield version, *fields
            except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
                cause = f"it has no {error}" if isinstance(error, KeyError) else error
                raise ValueError(f"damaged {kind} pickle: {cause}") from None
        case _:
            raise ValueError(f"damaged {kind} pickle: it has no format version")


def checked(value: object, kind: type[Kind], name: str) -> Kind:
    """A field of a pickle, which must be of this kind."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be of type {kind.__name__}, not {type(value).__name__}")
    return value


class Versioned:
    """Pickles as `(2, state, others)`, so that no private name is part of the format.

    `state` is the dict of `_state`, and `others` has the attributes that `_restore` does not set:
    those of a base class from another library, of a subclass or of a user. Version 1 was
    `(1, vars(self))`, which `_upgrade` turns into a state.
    """

    # The attributes that `_restore` sets.
    _RESTORED: ClassVar[tuple[str, ...]]
    # A class whose state has grown has a later version, in the same form.
    _VERSION: ClassVar[int] = 2

    def _state(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._RESTORED}

    def _restore(self, state: dict[str, Any]) -> dict[str, Any]:
        """The attributes of a state, once they are checked."""
        raise NotImplementedError

    def _check(self, attributes: dict[str, Any]) -> None:
        """Refuses restored attributes that do not fit the others."""

    def _upgrade(self, attributes: dict[str, Any]) -> dict[str, Any]:
        """Takes the state out of the attributes of version 1."""
        return {name: attributes.pop(name) for name in self._RESTORED}

    def __getstate__(self) -> tuple[int, dict[str, Any], dict[str, Any]]:
        others = {name: value for name, value in vars(self).items() if name not in self._RESTORED}
        return self._VERSION, self._state(), others

    def __setstate__(self, stored: object) -> None:
        with opening(type(self).__name__, stored, newest=self._VERSION) as (version, *parts):
            if version == 1:
                [others] = map(dict, parts)
                state = self._upgrade(others)
            else:
                state, others = map(dict, parts)
            restored = others | self._restore(state)
            self._check(restored)
            vars(self).update(restored)
