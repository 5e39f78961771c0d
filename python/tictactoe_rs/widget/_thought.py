"""Work that must not hold up the notebook."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import copy_context
from functools import partial
from typing import Any, Literal, NoReturn

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

from .._core import _Stop
from .._redirects import exit_raising, input_calling, printing_to
from ._output import displaying_to

Step = Callable[[], None]
About = Literal["move", "hints", "review"]

# In seconds: how long a cell may be busy without a word, and how often a thought redraws the page.
PATIENCE, REDRAW = 0.7, 0.1

# The thoughts of all widgets that were abandoned, and whose threads have not yet ended.
lingering: set[Thought] = set()


class Thought:
    """One call of `think`, which `who` is doing. `done` then gets it, with its answer or error."""

    def __init__(
        self, about: About, who: str, think: Callable[[], Any], done: Callable[[Thought], None]
    ) -> None:
        self.about, self.who = about, who
        self.answer: Any = None
        self.error: BaseException | None = None
        self.thread: threading.Thread | None = None
        self._think, self._done, self._stop = think, done, _Stop()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._context, self._is_redraw_due = copy_context(), False

    def abandon(self) -> None:
        """This also stops any search of this package that the thought is in."""
        self._stop.set()
        if self.thread is not None:
            lingering.add(self)

    def run(self) -> None:
        """Think now, for a cell that is waiting."""
        with _saying_if_slow(f"Waiting for {self.who}. Interrupt the kernel to stop it."):
            self._try()
        self._done(self)

    def start(self, write: Callable[[str], None]) -> None:
        """Think in the background, or where Python has no threads, at once."""
        with suppress(RuntimeError):
            self._loop = asyncio.get_running_loop()

        def think() -> None:
            with printing_to(write), displaying_to(write), input_calling(_refuse_input):
                self._try()
            self._post(partial(self._done, self))

        def in_thread() -> None:
            self._stop.bind()
            think()

        try:
            self.thread = threading.Thread(target=in_thread, daemon=True)
            self.thread.start()
        except RuntimeError:
            self.thread = self._loop = None
            think()

    def redraw_soon(self, draw: Step) -> None:
        """However often this is called, the page is drawn only a few times a second."""

        def redraw() -> None:
            self._is_redraw_due = False
            draw()

        if self._loop is not None and not self._is_redraw_due:
            self._is_redraw_due = True
            self._post(partial(self._loop.call_later, REDRAW, redraw))

    def _try(self) -> None:
        try:
            with exit_raising():
                self.answer = self._think()
        except BaseException as error:  # `sys.exit()` must not end the kernel
            self.error = error

    def _post(self, step: Callable[[], object]) -> None:
        """Observers then run on the kernel's own thread, as they do after a click."""
        if self._loop is None:
            step()
        else:
            with suppress(RuntimeError):  # the kernel has shut down
                self._loop.call_soon_threadsafe(step, context=self._context)


def _refuse_input() -> NoReturn:
    raise EOFError("it calls input(), but nobody types here. It must choose from the board alone")


@contextmanager
def _saying_if_slow(text: str) -> Iterator[None]:
    """In a notebook, the text shows for as long as the work keeps a cell busy."""
    handle: Any = DisplayHandle()  # type: ignore[no-untyped-call]
    lock, is_shown = threading.Lock(), threading.Event()

    def say() -> None:
        if lock.acquire(blocking=False):
            handle.display({"text/plain": text}, raw=True)
            is_shown.set()

    timer = threading.Timer(PATIENCE, copy_context().run, [say])
    if get_ipython() is not None:
        with suppress(RuntimeError):  # there are no threads
            timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if not lock.acquire(blocking=False) and is_shown.wait(1):
            handle.update({"text/plain": ""}, raw=True)
