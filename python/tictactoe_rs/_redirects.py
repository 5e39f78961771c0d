"""Catching what users' code prints, and its calls of `input()` and `exit()`.

Each of these holds for one context, and so leaves other threads, and other cells, alone.
"""

import builtins
import logging
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, NoReturn

Write = Callable[[str], object]

_write: ContextVar[Write | None] = ContextVar("write", default=None)
_refuse: ContextVar[Callable[[], NoReturn] | None] = ContextVar("refuse", default=None)
_raises_exit = ContextVar("raises_exit", default=False)
_lock = threading.Lock()
_catchers = 0
# The streams as the first catcher found them.
_originals: dict[str, Any] = {}


class _Switch:
    """A stream that hands over the text of a catching thread, and passes on all the rest."""

    def __init__(self, stream: Any) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        (_write.get() or self.stream.write)(text)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


# CPython 3.11's `print` does not keep `sys.stdout` alive, so a switch must never be freed.
_switches: dict[int, _Switch] = {}


@contextmanager
def printing_to(write: Write) -> Iterator[None]:
    """What goes to standard output or standard error is handed to `write`."""
    token = _write.set(write)
    _count_catchers(1)
    try:
        yield
    finally:
        _count_catchers(-1)
        _write.reset(token)


def _count_catchers(change: int) -> None:
    global _catchers
    with _lock:
        is_first, _catchers = not _catchers, _catchers + change
        for name in ("stdout", "stderr"):
            stream = getattr(sys, name)
            bare = stream.stream if isinstance(stream, _Switch) else stream
            if is_first:
                _originals[name] = bare
            if _catchers:
                setattr(sys, name, _switches.setdefault(id(bare), _Switch(bare)))
                _switch_handlers(bare)
            elif isinstance(stream, _Switch):
                # Not `bare`: threads whose `redirect_stdout` overlap put back each other's buffers.
                setattr(sys, name, _originals[name])


def _switch_handlers(stream: Any) -> None:
    """A handler keeps the stream that it was made with. Its switch stays, and passes text on."""
    for logger in [logging.root, *logging.root.manager.loggerDict.copy().values()]:
        for handler in getattr(logger, "handlers", ()):
            if isinstance(handler, logging.StreamHandler) and vars(handler).get("stream") is stream:
                handler.stream = _switches[id(stream)]


class _Keyboard:
    """Stands in for `sys.stdin`, and with its method for `input`, which a kernel has replaced."""

    def __init__(self) -> None:
        self.stream, self.original_input = sys.stdin, builtins.input

    def input(self, *prompt: object) -> str:
        _refuse_if_catching()
        return self.original_input(*prompt)

    def close(self) -> None:
        """Python's own `exit()` closes the stream before it raises."""
        if _refuse.get() is None:
            self.stream.close()

    def __iter__(self) -> Iterator[str]:
        _refuse_if_catching()
        return iter(self.stream)

    def __getattr__(self, name: str) -> Any:
        if name in ("read", "readline", "readlines", "buffer"):
            _refuse_if_catching()
        return getattr(self.stream, name)


def _refuse_if_catching() -> None:
    if refuse := _refuse.get():
        refuse()


@contextmanager
def input_calling(refuse: Callable[[], NoReturn]) -> Iterator[None]:
    """`input()`, or a read of standard input, calls `refuse` and does not wait."""
    keyboard: Any = _Keyboard()
    token = _refuse.set(refuse)
    sys.stdin, builtins.input = keyboard, keyboard.input
    try:
        yield
    finally:
        # If another thread has put its own in front, this one stays behind it, and passes all on.
        if sys.stdin is keyboard:
            sys.stdin = keyboard.stream
        if builtins.input == keyboard.input:
            builtins.input = keyboard.original_input
        _refuse.reset(token)


@contextmanager
def exit_raising() -> Iterator[None]:
    """IPython's `exit()` and `quit()` raise SystemExit here, and do not end the kernel."""
    ipython: Any = sys.modules.get("IPython")
    shell: Any = ipython and ipython.get_ipython()
    if hasattr(shell, "ask_exit") and "ask_exit" not in vars(shell):
        shell.ask_exit = partial(_ask_exit, shell.ask_exit)
    token = _raises_exit.set(True)
    try:
        yield
    finally:
        _raises_exit.reset(token)


def _ask_exit(original: Callable[[], None]) -> None:
    if _raises_exit.get():
        raise SystemExit
    original()
