"""Timing and reporting, shared by the benchmarks."""

import gc
import subprocess
import sys
from collections.abc import Callable
from time import perf_counter

from tictactoe_rs.testing import Match


def fastest(*jobs: Callable[[], object], rounds: int = 9) -> list[float]:
    """The best time of each job. They take turns, so that a busy moment hurts all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for number, job in enumerate(jobs):
            gc.collect()
            start = perf_counter()
            job()
            best[number] = min(best[number], perf_counter() - start)
    return best


def duration(seconds: float) -> str:
    """A time with three digits and a fitting unit."""
    for unit, scale in [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)]:
        if seconds >= 0.9995 * scale:
            return f"{seconds / scale:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def compare(work: str, ours: float, peer: str, theirs: float) -> None:
    """Print our time beside a peer's, and how many times as long the peer took."""
    ratio = theirs / ours
    times = f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.3g}"
    report(work, f"{duration(ours):>8}  {peer:<36}{duration(theirs):>8}  {times:>7}x")


def score(match: Match) -> str:
    """The score with its 95% interval."""
    return "{:.1%} ({:.0%} to {:.0%})".format(match.score, *match.interval)


def report(work: str, figure: str) -> None:
    """Print one row."""
    print(f"  {work:<44}{figure}", flush=True)


def peak_megabytes(code: str) -> float:
    """The peak resident memory of a new interpreter that runs `code`. Linux only."""
    return output_and_peak(code)[1]


def output_and_peak(code: str) -> tuple[str, float]:
    """What a new interpreter prints for `code`, and its peak resident megabytes. Linux only."""
    printed = python(f"{code}\nprint('\\0', open('/proc/self/status').read())")
    output, _, status = printed.rpartition("\0")
    return output, int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def python(code: str, timeout: float | None = None) -> str:
    """What a new interpreter prints for `code`."""
    return subprocess.check_output([sys.executable, "-c", code], text=True, timeout=timeout)
