"""A line on standard error that says how far long work has come."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ._streams import tell

# In seconds: how long work goes on before the first line, and between lines in a log.
QUIET, LOG_INTERVAL = 1, 60


@contextmanager
def progress_line(words: Callable[[int], str]) -> Iterator[Callable[[int], None]]:
    """A `progress` function that shows the `words` for its total. A terminal gets one line."""
    start, total, due, width = time.monotonic(), 0, QUIET, 0

    def progress(count: int) -> None:
        nonlocal total, due, width
        total, seconds = total + count, int(time.monotonic() - start)
        if seconds < due:
            return
        line = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}  {words(total)}"
        if sys.stderr and sys.stderr.isatty():
            # A line that wraps could not be written over.
            line = line[: shutil.get_terminal_size().columns - 1]
            tell(f"\r{line:{width}}", end="")
            width = len(line)
        else:
            tell(line)
            due += LOG_INTERVAL

    try:
        yield progress
    finally:
        if width:
            tell(f"\r{'':{width}}\r", end="")
