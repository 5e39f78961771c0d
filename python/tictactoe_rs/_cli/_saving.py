"""The word `save` of `tictactoe-rs play`."""

from collections.abc import Callable
from pathlib import Path

from .._core import _MAX_RECORD_BYTES, Board, _save_file
from .._records import read_games


def save(board: Board, name: str, confirm: Callable[[str], bool]) -> str:
    """Saves the game, and returns the message to print. No failure may end the game."""
    if not name.lower().endswith((".sgf", ".psq")):
        name += ".sgf"
    write = Board.to_psq if name.lower().endswith(".psq") else Board.to_sgf
    try:
        path = Path(name).expanduser()
        text, shown = write(board), repr(str(path))
        if path.is_file():
            if _holds_more(path, board, write):
                return f"Nothing was saved: {shown} holds more than this game. Type another name."
            if not confirm(f"{shown} has this game so far. Overwrite it? (y/n)"):
                return "Nothing was saved."
        _save_file(path, text.encode())
    except (OSError, RuntimeError, ValueError) as error:
        return f"Nothing was saved: {getattr(error, 'strerror', None) or error}."
    return f"Saved as {shown}."


def _holds_more(path: Path, board: Board, write: Callable[[Board], str]) -> bool:
    """Whether the file has anything but what saving would have written earlier in this game."""
    with path.open("rb") as file:
        old = file.read(_MAX_RECORD_BYTES + 1)
    if not old.strip():
        return False
    try:
        moves = len(read_games(old)[0].moves)
    except ValueError:
        return True
    earlier = board.copy()
    for _ in board.moves[moves:]:
        earlier.undo()
    return old.split() != write(earlier).encode().split()
