"""Work that must not hold up the notebook."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context

from .._core import _Stop

Step = Callable[[], None]


class Thought:
    """`think` does the long work, and gives the short step that acts on its answer."""

    def __init__(self, think: Callable[[], Step]) -> None:
        self._think, self._stop = think, _Stop()
        self.thread: threading.Thread | None = None

    @property
    def is_wanted(self) -> bool:
        return not self._stop.is_set()

    def abandon(self) -> None:
        """This also stops any search of this package that the thought is in."""
        self._stop.set()

    def run(self) -> None:
        self._think()()

    def start(self) -> None:
        """Run it in the background, or where Python has no threads, at once."""
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            loop = None
        context = copy_context()

        def in_thread() -> None:
            self._stop.bind()
            step = self._think()
            if loop is None:
                step()
            else:
                # Observers then run on the kernel's own thread, as they do after a click.
                with suppress(RuntimeError):  # the kernel has shut down
                    loop.call_soon_threadsafe(step, context=context)

        try:
            self.thread = threading.Thread(target=in_thread, daemon=True)
            self.thread.start()
        except RuntimeError:
            self.thread = None
            self.run()
