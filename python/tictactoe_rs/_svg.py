"""The result of `Board.to_svg`."""

from typing import Any


class Svg(str):
    """The text of a picture, which a notebook draws as it does a Board."""

    _html: str

    def _repr_html_(self) -> str:
        return self._html

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """A notebook saves this beside the picture, so it must not be the picture again."""
        printer.text(f"<SVG of {len(self):,} characters>")

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """It is stored as plain text, so that no private name is part of a pickle."""
        return str, (str(self),)


def with_html(text: str, html: str) -> Svg:
    svg = Svg(text)
    svg._html = html
    return svg
