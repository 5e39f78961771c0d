"""The pytest plugin, which explains a failed `==` of two Boards.

pytest loads it into every run, so it stands outside the package and imports none of it until then.
"""

from __future__ import annotations

import sys
from typing import Any

import pytest

# pytest cuts a longer explanation short, unless it is run with -vv.
UNCUT_LINES = 8


def pytest_assertrepr_compare(
    config: pytest.Config, op: str, left: Any, right: Any
) -> list[str] | None:
    board = getattr(sys.modules.get("tictactoe_rs"), "Board", None)
    if op != "==" or not type(left) is type(right) is board:
        return None
    from tictactoe_rs.testing._difference import in_words, side_by_side

    drawing = side_by_side(left, right)
    lines = ["Board == Board", *in_words(left, right), *drawing]
    if len(lines) > UNCUT_LINES and config.getoption("verbose") < 2:
        config.pluginmanager.register(_Section("\n".join(drawing)))
    return lines


class _Section:
    """Adds the whole drawing to the report of the test that is running."""

    def __init__(self, text: str) -> None:
        self._text = text

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> None:
        item.add_report_section(call.when, "boards", self._text)
        item.config.pluginmanager.unregister(self)
