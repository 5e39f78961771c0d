import contextlib
import signal
import time

import pytest

# Counted in this thread's processor time, so a busy machine does not make a call late.
PATIENCE = 0.5


def hear_ctrl_c():
    """A `preexec_fn`. A shell's background job ignores SIGINT, and its children inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextlib.contextmanager
def ctrl_c_soon(seconds=0.05):
    """Press Ctrl-C during a call that would take seconds, and fail unless that stops it.

    Python raises the KeyboardInterrupt after a call that ignores it too, so the call must also
    end soon. The signal is a real one, as a thread could not send one past a held GIL.
    """
    if not hasattr(signal, "setitimer"):
        pytest.skip("this system has no interval timer")

    def press(_signal, frame):
        # On a busy machine the alarm can come before the block begins, where nothing catches it.
        if frame.f_code.co_filename not in (__file__, contextlib.__file__):
            raise KeyboardInterrupt
        signal.setitimer(signal.ITIMER_REAL, seconds)

    previous = signal.signal(signal.SIGALRM, press)
    start = time.thread_time()
    try:
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012
            signal.setitimer(signal.ITIMER_REAL, seconds)
            yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert time.thread_time() - start < seconds + PATIENCE, "the call ran on after Ctrl-C"
