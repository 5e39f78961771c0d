"""The result codes."""

from typing import Final

RESULTS: Final = ("Pending", "A", "B", "Draw", "Illegal")
PENDING: Final = 0
A: Final = 1
B: Final = 2
DRAW: Final = 3
ILLEGAL: Final = 4
