"""The result of `Engine.top_moves`."""

from typing import Any

from ._core import Analysis, _figure
from ._presentation import tables

HEADINGS = ["Move", "Outlook", "Line"]


class TopMoves(list[Analysis]):
    """A list that prints as a table and draws itself."""

    def __str__(self) -> str:
        return tables.text([HEADINGS, *rows], "<<<") if (rows := self._rows()) else repr(self)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str | None:
        if not (rows := self._rows()) or (board := self[0]._board) is None:
            return None
        ranks = {each.move: f"{rank}" for rank, each in enumerate(self, 1)}
        caption = [f"{board.turn} to move"]
        picture = _figure(board._without_history(), ranks, caption, is_advice=True)
        ranked = [[f"{rank}", *row] for rank, row in enumerate(rows, 1)]
        table = tables.html([["", *HEADINGS], *ranked], "><<<", is_headed=True)
        return f'<div>{picture}<div style="display:inline-block">{table}</div></div>'

    def __reduce__(self) -> tuple[type, tuple[list[Analysis]]]:
        """It is stored as a plain list, so that no private name is part of a pickle."""
        return list, ([*self],)

    def _rows(self) -> list[list[str]]:
        """There are none if the user has put anything else in the list."""
        is_ours = all(isinstance(each, Analysis) for each in self)
        return [each._row() for each in self] if is_ours else []
