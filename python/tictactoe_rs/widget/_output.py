"""Catching what the user's code writes, displays or raises where no cell would show it."""

import logging
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

from IPython.core.getipython import get_ipython

Write = Callable[[str], object]

_write: ContextVar[Write | None] = ContextVar("write", default=None)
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
    """Unlike `redirect_stdout`, this leaves the output of other threads, and cells, alone."""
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


@contextmanager
def displaying_to(write: Write) -> Iterator[None]:
    """What this thread displays is written as text. Only a Jupyter kernel has such hooks."""

    def hook(message: dict[str, Any]) -> dict[str, Any] | None:
        if message["msg_type"] != "display_data":
            return message
        write(f"{message['content']['data'].get('text/plain', '')}\n")
        return None

    publisher: Any = getattr(get_ipython(), "display_pub", None)
    if has_hooks := hasattr(publisher, "register_hook"):
        publisher.register_hook(hook)
    try:
        yield
    finally:
        if has_hooks:
            publisher.unregister_hook(hook)


@contextmanager
def exit_raising() -> Iterator[None]:
    """IPython's `exit()` and `quit()` raise SystemExit here, and do not end the kernel."""
    shell: Any = get_ipython()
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


def report(error: BaseException) -> str:
    """The traceback, from where it leaves this package."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__package__") == __package__:
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


def sendable(text: str) -> str:
    """A lone surrogate would make the kernel drop the whole message."""
    return text.encode("utf-8", "backslashreplace").decode()
