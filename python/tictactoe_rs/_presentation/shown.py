"""Users' values and errors as short, plain text, however odd they are."""

import re
import reprlib
from collections.abc import Callable
from enum import Enum

from .._core import Proof

_REPR = reprlib.Repr()
_REPR.maxother = _REPR.maxstring = 60


def plain(text: str) -> str:
    """The text on one line, with no control character or lone surrogate."""
    return _escaped(" ".join(text.split()))


def source(given: object) -> str:
    """The value as code to paste, and so with nothing left out."""
    if isinstance(given, Enum):
        return plain(f"{type(given).__name__}.{given.name}")
    if isinstance(given, type):
        return name(given)
    if type(given) is tuple or type(given) is list:
        items = ", ".join(map(source, given))
        if type(given) is list:
            return f"[{items}]"
        return f"({items},)" if len(given) == 1 else f"({items})"
    if type(given).__module__ == "numpy" and hasattr(given, "tolist"):
        values = given.tolist()
        return f"np.array({source(values)})" if type(values) is list else source(values)
    return _escaped(repr(given)) if type(given) is str else value(given)


def value(given: object) -> str:
    return _text(_REPR.repr, given)


def message(error: BaseException) -> str:
    return _text(str, error)


def exception(error: BaseException) -> str:
    return f"{plain(type(error).__name__)}: {message(error)}".removesuffix(": ")


def name(player: object) -> str:
    """What a function or another callable is called."""
    if isinstance(player, Proof):
        return "Proof"
    return _text(lambda given: getattr(given, "__name__", None) or _REPR.repr(given), player)


def refused(move: object, error: BaseException) -> str:
    """Why an answer was no move, without the name of the call that found that out."""
    if move is None:
        return "It returned None, and not a move. Is a return missing?"
    return f"It answered {value(move)}: {_text(str, getattr(error, '_cause', '') or error)}"


def wants_a_grid(error: BaseException) -> bool:
    """Whether the error comes from `board[i]`, `len(board)` or a loop over a Board."""
    # Python's own errors have no field that says so.
    signs = r"Board' (object is not (iterable|reversible)|has no len|is not iterable)"
    is_pythons = isinstance(error, TypeError) and re.search(signs, message(error))
    return bool(is_pythons) or hasattr(error, "_wants_a_grid")


def _escaped(text: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _text(convert: Callable[[object], object], given: object) -> str:
    try:
        text = plain(str(convert(given))[:1000])
    except Exception:
        return f"<a {plain(type(given).__name__)} that cannot be printed>"
    return text if len(text) <= 200 else f"{text[:197]}..."
