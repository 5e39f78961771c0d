"""The standard streams, which may be closed, full, or in another encoding."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from select import select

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
    except (TypeError, ValueError, MemoryError, OSError) as error:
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


def lines(limit: int = LINE_LIMIT) -> Iterator[str | None]:
    """The lines of standard input. One of more than `limit` characters comes as None."""
    if sys.stdin is None:
        raise OSError("standard input is closed")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    is_first = True
    while line := sys.stdin.readline(limit + 1):
        if is_first and "\0" in line:
            raise ValueError("the input must be UTF-8, and this looks like UTF-16")
        is_first, is_too_long = False, len(line.removesuffix("\n")) > limit
        yield None if is_too_long else line.strip().removeprefix("\ufeff")
        while is_too_long and line and not line.endswith("\n"):
            line = sys.stdin.readline(LINE_LIMIT)


def first_bytes(wait: bool) -> bytes:
    """Peeks at the start of piped input. On Windows it finds nothing unless it may `wait`."""
    stream = getattr(sys.stdin, "buffer", None)
    if isinstance(stream, io.BufferedReader) and not stream.isatty():
        with suppress(OSError):
            if wait or select([stream], [], [], 0)[0]:
                return stream.peek()
    return b""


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
