"""The keywords that the calls of this package share."""

from typing import SupportsIndex

from .._arguments import count


def marks_errors(errors: str) -> bool:
    if errors not in ("raise", "mark"):
        raise ValueError(f'errors must be "raise" or "mark", not {errors!r}')
    return errors == "mark"


def thread_count(threads: SupportsIndex | None) -> int | None:
    return None if threads is None else count(threads, "threads", least=1)
