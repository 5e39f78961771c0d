"""Why a move was an error, as the sentences that the terminal, notebooks and the widget show."""

from .._core import Board, _marks_behind
from .._move_review import MoveReview
from .._types import RowCol
from .advice import line, name

NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five"}


def explanation(board: Board, move: MoveReview) -> str:
    """`board` is the position before the move."""
    played = f"{len(board.moves) + 1}. {move.mark} {name(board, move.move)}"
    return f"{played} {_fault(board, move)}. Better was {name(board, move.best)}."


def threat(board: Board, move: MoveReview) -> list[RowCol]:
    """The marks with which the other side wins at once, or makes a fork."""
    is_direct = move.reason in ("missed block", "ignored threat") and move.line
    return _marks_behind(board.after(move.move), *move.line[0]) if is_direct else []


def _fault(board: Board, move: MoveReview) -> str:
    other, marks = board.after(move.move).turn, threat(board, move)
    reply = name(board, move.line[0]) if move.line else ""
    cells = listed(sorted((name(board, mark) for mark in marks), key=_in_natural_order))
    match move.reason:
        case "missed win":
            kind = "a win at once" if board.after(move.best).winner else "a forced win"
            return f"passes over {kind}" + ", and loses by force" * (move.after == -1)
        case "missed block" if len(marks) == board.k - 1 and len(marks) in NUMBERS:
            row = f"{other}'s {NUMBERS[len(marks)]} on {cells}"
            return f"does not block {row}, so {other} wins at once on {reply}"
        case "missed block" if reply:
            return f"lets {other} win at once on {reply}"
        case "ignored threat" if len(marks) == board.k - 2 and len(marks) in NUMBERS:
            return f"ignores {other}'s open {NUMBERS[len(marks)]} on {cells}, and loses by force"
        case "ignored threat" if reply:
            return f"ignores {other}'s threat of a fork on {reply}, and loses by force"
        case "allowed win" if reply:
            return f"lets {other} win by force, as in {line(move.line, board)}"
    was, now = _percent(move.before), _percent(move.after)
    answer = f", as {other} answers {reply}" if reply else ""
    if was == now:
        return f"makes it easier for {other}{answer}"
    return f"lowers {move.mark}'s chances from {was} to {now}{answer}"


def _percent(score: float) -> str:
    """The chances for a score, which are 0% or 100% only if that is proven."""
    return f"{(1 + (score if abs(score) == 1 else max(-0.98, min(0.98, score)))) / 2:.0%}"


def _in_natural_order(cell: str) -> tuple[str, int, str]:
    """A sort key that puts k8 before k10."""
    return cell[0], len(cell), cell


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
