"""Users' values and errors as short, plain text, however odd they are."""

import re
import reprlib
import textwrap
from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any

from .._core import Proof

# A line that is longer than the longest is broken to the width.
LONGEST_LINE, WIDTH = 140, 100

_REPR = reprlib.Repr()
_REPR.maxother = _REPR.maxstring = 60


def plain(text: str) -> str:
    """The text on one line, with no control character or lone surrogate."""
    return _escaped(" ".join(text.split()))


def source(given: Any) -> str:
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
    if type(given) is dict:
        return f"{{{', '.join(f'{source(key)}: {source(item)}' for key, item in given.items())}}}"
    if _is_numpy(given):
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


def call(function: str, arguments: Sequence[object]) -> str:
    """A call as code to paste. A long one is spread over several lines."""
    whole = f"{function}({', '.join(map(source, arguments))})"
    if len(whole) <= LONGEST_LINE:
        return whole
    lines = "".join(f"{_on_lines(argument)},\n" for argument in arguments)
    return f"{function}(\n{indented(lines)})"


def wrapped(text: str) -> str:
    """Prose with a list of moves, which may be very long."""
    if len(text) <= LONGEST_LINE:
        return text
    # A pair stays on one line.
    glued = re.sub(r"(?<=\d), (?=\d)", ",\0", text)
    return textwrap.fill(glued, WIDTH).replace("\0", " ")


def indented(text: str) -> str:
    return textwrap.indent(text, "    ")


def block(text: str) -> str:
    """Lines that users wrote or printed, indented, and with long ones broken."""
    lines = []
    for line in map(_escaped, textwrap.dedent(text).expandtabs().strip("\n").split("\n")):
        lines += [line[at : at + LONGEST_LINE] for at in range(0, len(line), LONGEST_LINE)] or [""]
    return indented("\n".join(lines))


def _on_lines(given: Any) -> str:
    if len(whole := source(given)) <= WIDTH:
        return whole
    if type(given) is dict:
        start, end = "{", "}"
        items = [f"{source(key)}: {source(item)}" for key, item in given.items()]
    elif type(given) is list:
        start, end, items = "[", "]", list(map(source, given))
    else:
        return f"np.array({_on_lines(given.tolist())})" if _is_numpy(given) else whole
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1] + item) >= WIDTH - 10:
            lines.append("")
        lines[-1] += f"{item}, "
    body = indented("\n".join(line.rstrip() for line in lines))
    return f"{start}\n{body}\n{end}"


def _is_numpy(given: object) -> bool:
    return type(given).__module__ == "numpy" and hasattr(given, "tolist")


def _escaped(text: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _text(convert: Callable[[object], object], given: object) -> str:
    try:
        text = plain(str(convert(given))[:1000])
    except Exception:
        return f"<a {plain(type(given).__name__)} that cannot be printed>"
    return text if len(text) <= 200 else f"{text[:197]}..."
