"""The result of `Engine.top_moves`."""

from typing import Any, SupportsIndex, overload

from ._core import Analysis, _figure
from ._presentation import tables
from ._types import RowCol

HEADINGS = ["Move", "Outlook", "Line"]


class TopMoves(list[Analysis]):
    """A list that prints as a table and draws itself."""

    # The rank of each move, in a slice of a longer list.
    _ranks: dict[RowCol, int] | None = None

    @overload
    def __getitem__(self, index: SupportsIndex) -> Analysis: ...
    @overload
    def __getitem__(self, index: slice) -> "TopMoves": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "Analysis | TopMoves":
        if not isinstance(index, slice):
            return super().__getitem__(index)
        part = TopMoves(super().__getitem__(index))
        part._ranks = self._ranked() if self._rows() else None
        return part

    def __str__(self) -> str:
        return tables.text([HEADINGS, *rows], "<<<") if (rows := self._rows()) else repr(self)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str | None:
        if not (rows := self._rows()) or (board := self[0]._board) is None:
            return None
        ranks = {move: f"{rank}" for move, rank in self._ranked().items()}
        caption = [f"{board.turn} to move"]
        picture = _figure(board._without_history(), ranks, caption, is_advice=True)
        ranked = [[ranks[each.move], *row] for each, row in zip(self, rows, strict=True)]
        table = tables.html([["", *HEADINGS], *ranked], "><<<", is_headed=True)
        return f'<div>{picture}<div style="display:inline-block">{table}</div></div>'

    def __reduce__(self) -> tuple[type, tuple[list[Analysis]]]:
        """It is stored as a plain list, so that no private name is part of a pickle."""
        return list, ([*self],)

    def _ranked(self) -> dict[RowCol, int]:
        known = self._ranks or {}
        return {each.move: known.get(each.move, rank) for rank, each in enumerate(self, 1)}

    def _rows(self) -> list[list[str]]:
        """There are none if the user has put anything else in the list."""
        is_ours = all(isinstance(each, Analysis) for each in self)
        return [each._row() for each in self] if is_ours else []
