"""What the user's code displays or raises, as text for the page."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from IPython.core.getipython import get_ipython

from .._redirects import Write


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


def report(error: BaseException) -> str:
    """The traceback, from where it leaves this package."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__package__") == __package__:
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


def sendable(text: str) -> str:
    """A lone surrogate would make the kernel drop the whole message."""
    return text.encode("utf-8", "backslashreplace").decode()
