"""Calling somebody's function, which may raise, print, exit, ask for input or never return."""

from __future__ import annotations

import ctypes
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextvars import ContextVar, copy_context
from functools import partial
from time import monotonic
from types import FrameType
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar

from .._core import _Stop
from .._presentation import shown
from .._redirects import exit_raising, input_calling, printing_to

__tracebackhide__ = True

Subject = TypeVar("Subject")
Item = TypeVar("Item")

# The most characters of a call's output that are kept, and the most frames that are shown.
OUTPUT, FRAMES = 1000, 3
# In seconds. Windows hears Ctrl-C only between two waits.
LONGEST_WAIT = 0.1

_running: ContextVar[Harness[Any] | None] = ContextVar("running", default=None)


class Crash(NamedTuple):
    """What a call gives if the function has raised."""

    error: BaseException


class Halted(Exception):
    """A call about this `subject` was ended by force, and no other is made."""

    def __init__(self, subject: Any, error: Exception, details: str) -> None:
        super().__init__(subject, error, details)
        self.subject = subject
        # Its message follows the function's name, as in "takes more than 2 s".
        self.error = error
        self.details = details


class Harness(Generic[Subject]):
    """Whatever uses `call` is work that is given to `run`.

    With a `timeout` the work runs on a thread of its own, which can be left behind however it is
    stuck. Without one it runs on the caller's, where signals and debuggers work as usual.
    """

    def __init__(self, timeout: float | None) -> None:
        self.timeout = timeout
        # The end of what the last call has printed.
        self.output = ""
        self.is_unwinding = False
        # When the call under way began, and what it is about.
        self._call: tuple[float, Subject] | None = None
        self._halted: Halted | None = None

    def run(self, work: Callable[[], Item]) -> Item:
        """What the `work` gives or raises, or else Halted."""
        token, tracer = _running.set(self), sys.gettrace()
        try:
            with printing_to(self._write), input_calling(self._refuse_input), exit_raising():
                return work() if self.timeout is None else self._watch(work, self.timeout)
        finally:
            _running.reset(token)
            if self._halted is not None:
                sys.settrace(tracer)

    def call(self, subject: Subject, function: Callable[..., object], *arguments: object) -> Any:
        """What the function returns, or a Crash."""
        self.output, self._call = "", (monotonic(), subject)
        try:
            answer = function(*arguments)
        except _Unwind:
            answer = None
        except (Exception, SystemExit) as error:
            raise_if_the_graders(error)
            answer = Crash(_with_its_cause(error))
        finally:
            self._call = None
        if self._halted is not None:
            self.is_unwinding = False
            raise self._halted
        return answer

    def each_in_time(self, items: Iterable[Item]) -> Iterator[Item]:
        """For a call that is several: the time starts anew with each of the `items`."""
        for item in items:
            if self._call is not None:
                self._call = monotonic(), self._call[1]
            yield item

    def _write(self, text: str) -> None:
        # One character more than is shown tells that there was more.
        self.output = (self.output + text)[-OUTPUT - 1 :]

    def _refuse_input(self) -> NoReturn:
        if self._call is not None and self._halted is None:
            words = "Nobody types under test, so it must work from its arguments alone. It asked at"
            self._halt(self._call[1], EOFError("calls input()"), words, sys._getframe())
        raise _Unwind

    def _halt(
        self, subject: Subject, error: Exception, words: str, frame: FrameType | None
    ) -> Halted:
        details = f"{words}:\n\n{_place(frame)}\n\n{printed(self.output)}".rstrip()
        self._halted, self.is_unwinding = Halted(subject, error, details), True
        return self._halted

    def _watch(self, work: Callable[[], Item], timeout: float) -> Item:
        worker = _Worker[Item]()
        try:
            worker.start(work)
            while not wait([worker.future], min(timeout / 4, LONGEST_WAIT)).done:
                if (call := self._call) and monotonic() - call[0] > timeout:
                    error = TimeoutError(f"takes more than {timeout:g} s")
                    raise self._halt(call[1], error, "It was stuck at", worker.frame())
        except BaseException:
            # Ctrl-C, or the grader's own alarm, leaves the work behind too.
            self._halted = self._halted or Halted(None, InterruptedError(), "")
            self.is_unwinding = True
            worker.abandon()
            raise
        return worker.future.result()


class _Worker(Generic[Item]):
    """A thread that does some work in its maker's context."""

    def __init__(self) -> None:
        self.future = Future[Item]()
        self._stop, self._lock = _Stop(), threading.Lock()
        # The thread's number, for as long as it is at work.
        self._ident: int | None = None

    def start(self, work: Callable[[], Item]) -> None:
        threading.Thread(target=copy_context().run, args=[self._run, work], daemon=True).start()

    def frame(self) -> FrameType | None:
        return sys._current_frames().get(self._ident or 0)

    def abandon(self) -> None:
        """Ends the thread as soon as it runs Python again, or a search of ours."""
        with self._lock:
            if self._ident is not None:
                ident = ctypes.c_ulong(self._ident)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(_Unwind))
            self._stop.set()
        wait([self.future], LONGEST_WAIT)

    def _run(self, work: Callable[[], Item]) -> None:
        self._stop.bind()
        try:
            with self._lock:
                if self._stop.is_set():
                    return
                self._ident = threading.get_ident()
            try:
                end = partial(self.future.set_result, work())
            except BaseException as error:
                end = partial(self.future.set_exception, error)
            with self._lock:
                self._ident = None
                end()
        except _Unwind:
            pass


class _Unwind(BaseException):
    """Ends a call. It gets out of a loop with a bare `except` too, as beginners write them:

    ```text
    while True:
        try:
            return int(input())     It is raised here,
        except:                     and dropped here. It then has itself raised again at the next
            print("Try again")      line that runs, which is outside of the `try`.
    ```
    """

    def __del__(self) -> None:
        harness = _running.get()
        if harness is not None and harness.is_unwinding and not _is_ours(sys._getframe(1)):
            sys._getframe(1).f_trace = _raise_unwind
            sys.settrace(lambda *_event: None)


def _raise_unwind(*_event: object) -> NoReturn:
    raise _Unwind


def raise_if_the_graders(error: BaseException) -> None:
    """An alarm, a skip or the end of the run is no fault of the function that it came out of."""
    unittest, pytest = sys.modules.get("unittest"), sys.modules.get("pytest")
    if isinstance(error, TimeoutError):
        raise error
    if unittest is not None and isinstance(error, unittest.SkipTest):
        raise error
    if pytest is not None and isinstance(error, pytest.exit.Exception):
        raise error
    # An alarm may be of any class, but it comes from the signal's handler.
    handler = signal.getsignal(signal.SIGALRM) if hasattr(signal, "SIGALRM") else None
    if code := getattr(handler, "__code__", None):
        frames = traceback.walk_tb(error.__traceback__)
        if any(frame.f_code is code for frame, _ in frames):
            raise error


def printed(output: str) -> str:
    """A paragraph with a call's `output`, if it has any."""
    if not output.strip():
        return ""
    cut = "...\n" if len(output) > OUTPUT else ""
    return f"It printed:\n\n{shown.block(cut + output[-OUTPUT:])}"


def _with_its_cause(error: BaseException) -> BaseException:
    """`load_script` leaves word in a module of why a name is missing there."""
    if isinstance(error, NameError):
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        if why := frame.f_globals.get("__missing_names__", {}).get(error.name):
            error.args = (why,)
    return error


def _place(innermost: FrameType | None) -> str:
    """The last frames of the call that are in users' code, as a traceback shows them."""
    frames = []
    for frame, number in traceback.walk_stack(innermost):
        if frame.f_code is Harness.call.__code__:
            break
        if not _is_ours(frame) and _package(frame) not in sys.stdlib_module_names:
            frames.append((frame, number))
    summary = traceback.StackSummary.extract(reversed(frames[:FRAMES]))
    return shown.block("".join(summary.format()) or "code that is not Python")


def _is_ours(frame: FrameType) -> bool:
    return _package(frame) == "tictactoe_rs"


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]
