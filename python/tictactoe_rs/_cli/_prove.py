"""`tictactoe-rs prove`."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from .._core import Board, Proof, Solver, _Journal
from . import _games, _options
from ._check import show
from ._progress import progress_line
from ._streams import tell


def add_arguments(parser: ArgumentParser) -> None:
    _options.add_game(parser)
    parser.add_argument("--output", required=True, metavar="FILE", help="where to save the proof")
    parser.add_argument(
        "--threads", type=_options.count, metavar="N", help="(default: one for each core)"
    )
    parser.add_argument(
        "--memory",
        type=_options.memory,
        default="2G",
        metavar="BYTES",
        help="the most for the search's table, such as 500M or 8G (default: %(default)s)",
    )


def run(options: Namespace) -> int:
    output, unfinished = Path(options.output), Path(f"{options.output}.partial")
    if output.exists() and not output.is_file():
        options.parser.error(f"--output must name a file, not {options.output!a}")
    board = _games.one(options, is_optional=True)
    if _replaces_a_proof(output, board):
        tell(f"tictactoe-rs: {options.output!r} is a proof of this position, and will be replaced")
    try:
        proof = _proof(board, Solver(memory=options.memory, threads=options.threads), unfinished)
        # A search can take hours, in which another file may have got that name.
        _replaces_a_proof(output, board)
        proof.save(output)
    except KeyboardInterrupt:
        tell("Stopped. The same command goes on from here.", end="")
        raise
    unfinished.unlink(missing_ok=True)
    show(proof)
    return 0


def _replaces_a_proof(output: Path, board: Board) -> bool:
    """Whether `output` is a proof of the same position. A file with anything else is refused."""
    if not output.exists() or not output.stat().st_size:
        return False
    if (stated := Proof._stated_board(output)) != board:
        holds = "is no proof" if stated is None else "is the proof of another position"
        raise ValueError(f"{str(output)!r} exists and {holds}: give --output another name")
    return True


def _proof(board: Board, solver: Solver, unfinished: Path) -> Proof:
    journal = _Journal(unfinished)
    with progress_line(partial(journal.progress, board)) as progress:
        return solver._prove(board, journal, progress)
