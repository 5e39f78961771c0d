"""The message for an optional dependency that is missing."""

from importlib import import_module
from types import ModuleType


def require(module: str, needed_by: str, install: str) -> ModuleType:
    """Import `module`, or say what to install."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        message = f'{needed_by} cannot run without {error.name}: pip install "{install}"'
        # Without `name=`, from which Python 3.15 would guess at a misspelling.
        raise ModuleNotFoundError(message) from None
