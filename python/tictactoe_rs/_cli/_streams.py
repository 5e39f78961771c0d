"""The standard streams, which may be closed, full, or in another encoding."""

from __future__ import annotations

import io
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress

# The most characters of a line. One that holds a game may have more for each cell of its board.
LINE_LIMIT, CHARACTERS_A_CELL = 100_000, 32


def exit_status(program: str, work: Callable[[], int]) -> int:
    """The exit status of `work`, or 1 after an error, which it reports, or 130 after Ctrl-C."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    status = 0
    try:
        if sys.stdout is None:
            raise OSError("standard output is closed")
        try:
            status = work()
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        pass  # Whoever reads has all that they want.
    except (ValueError, MemoryError, OSError) as error:
        status = 1
        tell(f"{program}: {_cause(error)}")
    except KeyboardInterrupt:
        status = 130
        tell("")
    finally:
        _drop_what_cannot_be_written()
    return status


def tell(text: str, end: str = "\n") -> None:
    """Writes to standard error, if that can be done."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(text, end=end, file=sys.stderr, flush=True)


def is_redirected() -> bool:
    """Whether standard input is a pipe or a file."""
    return sys.stdin is not None and sys.stdin.readable() and not sys.stdin.isatty()


def standard_input() -> io.TextIOWrapper:
    if not isinstance(sys.stdin, io.TextIOWrapper):
        raise OSError("standard input is closed")
    return without_loss(sys.stdin)


def without_loss(stream: io.TextIOWrapper) -> io.TextIOWrapper:
    """The stream as UTF-8 whose bytes can be had again, as a file may name another encoding."""
    stream.reconfigure(encoding="utf-8", errors="surrogateescape", newline="")
    return stream


def raw_lines(stream: io.TextIOWrapper, limit: int) -> Iterator[str]:
    """The lines with their ends. One of more than `limit` characters is cut just past that."""
    while line := stream.readline(limit + len("\r\n")):
        yield line
        while line and not line.endswith(("\r", "\n")) and len(line) > limit:
            line = stream.readline(limit + 1)


def cleaned(line: str, number: int, limit: int) -> str | None:
    """A line without its padding, or None if it has more than `limit` characters."""
    if number == 1 and "\0" in line:
        raise ValueError("the input must be UTF-8, and this looks like UTF-16")
    return line.strip().removeprefix("\ufeff") if len(line.rstrip("\r\n")) <= limit else None


def lines() -> Iterator[str | None]:
    """The `cleaned` lines of standard input."""
    for number, line in enumerate(raw_lines(standard_input(), LINE_LIMIT), 1):
        yield cleaned(line, number, LINE_LIMIT)


def command_line(words: list[str]) -> str | None:
    """A command to paste into this system's shell, unless a word cannot be quoted for that."""
    if not all(word.isprintable() for word in words):
        return None
    if sys.platform != "win32":
        return shlex.join(words)
    # Even between quotes, cmd or PowerShell would act on these.
    if any(re.search(r'["%$`!]', word) for word in words):
        return None
    return " ".join(word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"' for word in words)


def in_colour() -> bool:
    """Whether to use colour, by the conventions of NO_COLOR and FORCE_COLOR."""
    if os.environ.get("NO_COLOR") or os.environ.get("FORCE_COLOR"):
        return not os.environ.get("NO_COLOR")
    # The classic console of Windows sets neither variable, and would show the escape codes.
    is_classic = sys.platform == "win32" and not os.environ.keys() & {"WT_SESSION", "TERM"}
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb" and not is_classic


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror + (f": {error.filename!r}" if error.filename else "")
    return str(error) or "there is no memory left"


def _drop_what_cannot_be_written() -> None:
    """Python would otherwise complain when it flushes at its exit, and change the status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
