"""Where a game's thinking runs, and who hears of what it prints or raises."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from .._redirects import exit_raising, printing_to
from ._messages import Messages
from ._thought import About, Step, Thought, lingering


class Thinker:
    """It is idle, or has one `thought`: of a move, of hints or of a review.

    Within `for_page` it serves a click: thinking goes to the background, and what the user's code
    prints or raises goes under the board. Otherwise it serves a cell, which expects the opponent's
    reply when its statement returns.
    """

    def __init__(self, messages: Messages, draw: Step, use: Callable[[Thought], None]) -> None:
        self.lock, self.is_for_page = threading.RLock(), False
        self.thought: Thought | None = None
        self._messages, self._draw, self._use = messages, draw, use

    def think(self, about: About, who: str, work: Callable[[], Any]) -> None:
        """Drop the last thought for this one, which goes to `use` when it is done."""
        self.abandon()
        self.thought = thought = Thought(about, who, work, partial(self._done, self.is_for_page))
        self._draw()
        if self.is_for_page:
            thought.start(partial(self._write, thought))
        else:
            thought.run()

    def abandon(self) -> None:
        if self.thought is not None:
            self.thought.abandon()
        self.thought = None

    def for_page(self, step: Step) -> None:
        was_for_page, self.is_for_page = self.is_for_page, True
        try:
            with printing_to(self._messages.write), exit_raising():
                step()
        except BaseException as error:
            self._messages.fail("An observer", error)
        finally:
            self.is_for_page = was_for_page
            self._draw()

    def _write(self, thought: Thought, text: str) -> None:
        if thought is self.thought:
            self._messages.write(text)
            thought.redraw_soon(self._draw)

    def _done(self, was_for_page: bool, thought: Thought) -> None:
        with self.lock:
            lingering.discard(thought)
            if thought is not self.thought:
                return self._draw()
            self.thought, use = None, partial(self._use, thought)
            return self.for_page(use) if was_for_page else use()
