"""The pytest plugin, which explains a failed `==` of two Boards, and a pass that is only a sample.

pytest loads it into every run, so it stands outside the package and imports none of it until then.
It runs on whatever pytest a project has, and uses nothing newer than pytest 6.2.
"""

from __future__ import annotations

import os
import sys
from typing import Any
from weakref import WeakKeyDictionary

import pytest

# The last drawing of the running test that pytest would have cut. pytest 6 has no stash.
_drawings: WeakKeyDictionary[pytest.Config, str] = WeakKeyDictionary()


def pytest_assertrepr_compare(
    config: pytest.Config, op: str, left: Any, right: Any
) -> list[str] | None:
    board = getattr(sys.modules.get("tictactoe_rs"), "Board", None)
    if op != "==" or not type(left) is type(right) is board:
        return None
    from tictactoe_rs.testing._difference import in_words, side_by_side

    words, drawing = ["Board == Board", *in_words(left, right)], side_by_side(left, right)
    if not _would_be_cut(words + drawing, config):
        _drawings.pop(config, None)
        return words + drawing
    # Hypothesis fails many times while it shrinks, and only the last is the one that it reports.
    _drawings[config] = "\n".join(drawing)
    return words


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> None:
    if (drawing := _drawings.pop(item.config, "")) and call.excinfo:
        item.add_report_section(call.when, "boards", drawing)


def _would_be_cut(lines: list[str], config: pytest.Config) -> bool:
    """Whether pytest's default limits, which -vv and a CI server lift, would cut these lines."""
    # Without the terminal plugin there is no such option.
    is_lifted = config.getoption("verbose", 0) >= 2 or os.environ.get("CI")
    return not is_lifted and (len(lines) > 8 or sum(map(len, lines)) > 8 * 80)


def pytest_terminal_summary(terminalreporter: Any) -> None:
    """pytest hides what a test prints if it passes, but this line qualifies the pass."""
    for report in terminalreporter.stats.get("passed", []):
        for line in getattr(report, "capstdout", "").splitlines():
            if line.startswith("This is a sample, and no proof: "):
                terminalreporter.write_line(f"{report.nodeid}: {line}")
