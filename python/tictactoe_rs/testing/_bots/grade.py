"""What `grade` found, as a value and as a report."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import Any, get_args

from ..._arguments import count
from ..._core import Board
from ..._presentation import shown, tables
from ..._types import RowCol
from ..._versioned import Versioned, checked
from .blunder import Blunder, Kind

# The least number of blunders that a report draws, if it has that many.
SHOWN = 4
# These are worse than any bad move, so they lead a report.
FAULTS: dict[Kind, str] = {"error": "Errors", "illegal": "Illegal moves"}
KINDS: list[Kind] = [*FAULTS, *(kind for kind in get_args(Kind) if kind not in FAULTS)]


@dataclass(frozen=True, repr=False)
class Grade(Versioned):
    """What `grade` found: in how many `positions` it asked, and the `blunders`, earliest first.

    `critical` is the number of those positions in which some legal move is a blunder. It prints as
    a table with an example of each kind of blunder, and shows so in a notebook.

    >>> print(grade(best_move))
    Critical positions played right  100.0%
    Critical positions                3,191
    All positions                     4,520
    Blunders                              0
    Accuracy over all positions      100.0%
    """

    _RESTORED = ("positions", "blunders", "critical", "_advice", "_caveat")
    _VERSION = 4

    positions: int
    blunders: list[Blunder]
    # None in a grade of the first pickle format, which did not count them.
    critical: int | None = None
    # What lies behind the blunders, if that is the set-up or state that the player keeps.
    _advice: str = field(default="", compare=False)
    # Why the figures are not the whole truth: grading was stopped, or the answers varied.
    _caveat: str = field(default="", compare=False)

    @property
    def accuracy(self) -> float:
        """The share of the positions without a blunder."""
        return 1 - len(self.blunders) / max(1, self.positions)

    def __repr__(self) -> str:
        counts = f"{len(self.blunders):,} blunders in {self.positions:,} positions"
        remarks = [shown.plain(text) for text in self._remarks()]
        return f"<Grade: {'; '.join([counts, *remarks])}>"

    def __str__(self) -> str:
        examples = (f"Example {n}, {it.kind}:\n\n{it}" for n, it in enumerate(self._examples(), 1))
        return "\n\n".join([*self._remarks(), tables.text(self._rows()), *examples, *self._rest()])

    def _repr_html_(self) -> str:
        paragraphs = (part for text in self._remarks() for part in text.split("\n\n"))
        remarks = "".join(map(tables.paragraph, paragraphs))
        gallery = "".join(blunder._repr_html_() for blunder in self._examples())
        rest = "".join(map(tables.paragraph, self._rest()))
        return f"{remarks}{tables.html(self._rows())}<div>{gallery}</div>{rest}"

    def _remarks(self) -> list[str]:
        return [text for text in (self._advice, self._caveat) if text]

    def _rows(self) -> tables.Rows:
        kinds = Counter(blunder.kind for blunder in self.blunders)
        rows = [(name, f"{kinds[kind]:,}") for kind, name in FAULTS.items() if kinds[kind]]
        if self.critical:
            failed = sum(is_critical(blunder.board, blunder.right) for blunder in self.blunders)
            rows.append(("Critical positions played right", _share_without(failed, self.critical)))
            rows.append(("Critical positions", f"{self.critical:,}"))
        return [
            *rows,
            ("All positions", f"{self.positions:,}"),
            ("Blunders", f"{len(self.blunders):,}"),
            *((f"- {kind}", f"{kinds[kind]:,}") for kind in KINDS if kinds[kind]),
            ("Accuracy over all positions", _share_without(len(self.blunders), self.positions)),
        ]

    def _examples(self) -> list[Blunder]:
        """The blunders to show: one of each kind before a second of any kind."""
        kinds = [[it for it in self.blunders if it.kind == kind][:SHOWN] for kind in KINDS]
        examples = [blunder for blunder in chain(*zip_longest(*kinds)) if blunder is not None]
        return examples[: 1 if self._advice else max(SHOWN, sum(map(bool, kinds)))]

    def _rest(self) -> list[str]:
        more = len(self.blunders) - len(self._examples())
        return [f"{more:,} more are in .blunders."] if more > 0 else []

    def _state(self) -> dict[str, Any]:
        return {name.lstrip("_"): getattr(self, name) for name in self._RESTORED}

    def _restore(self, state: dict[str, Any]) -> dict[str, Any]:
        blunders = [checked(blunder, Blunder, "each blunder") for blunder in state["blunders"]]
        asked = count(state["positions"], "positions", least=len(blunders))
        if state["critical"] is not None:
            failed = sum(is_critical(blunder.board, blunder.right) for blunder in blunders)
            count(state["critical"], "critical", least=failed, most=asked)
        # Version 2 had no advice, and version 3 no caveat.
        texts = {f"_{it}": checked(state.get(it, ""), str, it) for it in ("advice", "caveat")}
        return {name: state[name] for name in ("positions", "blunders", "critical")} | texts

    def _upgrade(self, attributes: dict[str, Any]) -> dict[str, Any]:
        return {name: attributes.pop(name) for name in ("positions", "blunders")} | {
            "critical": None
        }


def is_critical(board: Board, right: list[RowCol]) -> bool:
    return len(right) < len(board.legal_cells())


def _share_without(failed: int, total: int) -> str:
    # Rounded down, so that 100% means that there is no blunder.
    return f"{min(1 - failed / max(1, total), 0.999) if failed else 1:.1%}"
