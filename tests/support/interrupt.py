import signal
import time
from contextlib import contextmanager

import pytest

# Counted in this thread's processor time, so a busy machine does not make a call late.
PATIENCE = 0.5


def hear_ctrl_c():
    """A `preexec_fn`. A shell's background job ignores SIGINT, and its children inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def ctrl_c_soon(seconds=0.05):
    """Press Ctrl-C during a call that would take seconds, and fail unless that stops it.

    Python raises the KeyboardInterrupt after a call that ignores it too, so the call must also
    end soon. The signal is a real one, as a thread could not send one past a held GIL.
    """
    if not hasattr(signal, "setitimer"):
        pytest.skip("this system has no interval timer")
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    start = time.thread_time()
    try:
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012
            signal.setitimer(signal.ITIMER_REAL, seconds)
            yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert time.thread_time() - start < seconds + PATIENCE, "the call ran on after Ctrl-C"
