"""What the page says above and under the board."""

from .._presentation import shown
from ._output import report, sendable

# The most characters of output that the page keeps.
OUTPUT = 10_000
CUT = "[Earlier output was cut.]\n"
TOO_EARLY = "A click was not played, as the game had changed."


class Messages:
    """A `refusal` is about the position shown. A failure and the output outlast a move."""

    def __init__(self) -> None:
        self.refusal = self._failure = self._output = ""

    def clear(self) -> None:
        self.refusal = self._failure = self._output = ""

    def too_early(self) -> None:
        self.refusal = f"{self.refusal.removesuffix(TOO_EARLY).strip()} {TOO_EARLY}".strip()

    def fail(self, who: str, error: BaseException, summary: str = "", advice: str = "") -> None:
        """A `summary` stands in for the error and its traceback."""
        self.refusal = ""
        self._failure = f"{who} failed. {summary or shown.exception(error)}"
        if advice:
            self._failure = f"{self._failure.removesuffix('.')}. {advice}"
        self.write("" if summary else report(error))

    def write(self, text: str) -> None:
        # One character more than is shown tells that there was more.
        self._output = (self._output + text)[-OUTPUT - 1 :]

    def scene(self, standing: str) -> dict[str, str]:
        """The `standing` notice shows where there is no other."""
        cut = CUT if len(self._output) > OUTPUT else ""
        output = sendable(cut + self._output[-OUTPUT:])
        return {"notice": self.refusal or self._failure or standing, "output": output}
