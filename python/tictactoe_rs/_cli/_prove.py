"""`tictactoe-rs prove`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .._core import Board, Proof, Solver, _Journal
from . import _games, _options
from ._check import show
from ._progress import progress_line
from ._streams import tell

# The most memory of the search's table. Only a search of millions of positions takes it all.
TABLE_BYTES = 2 * 10**9


def add_arguments(parser: ArgumentParser) -> None:
    _options.add_game(parser)
    parser.add_argument("--output", required=True, metavar="FILE", help="where to save the proof")
    parser.add_argument(
        "--threads", type=_options.count, metavar="N", help="(default: one for each core)"
    )


def run(options: Namespace) -> int:
    output, partial = Path(options.output), Path(f"{options.output}.partial")
    if output.exists() and not output.is_file():
        options.parser.error(f"--output must name a file, not {options.output!a}")
    board = _games.one(options, is_optional=True)
    if _replaces_a_proof(output, board):
        tell(f"tictactoe-rs: {options.output!r} is a proof of this position, and will be replaced")
    try:
        proof = _proof(board, Solver(memory=TABLE_BYTES, threads=options.threads), partial)
        # A search can take hours, in which another file may have got that name.
        _replaces_a_proof(output, board)
        proof.save(output)
    except KeyboardInterrupt:
        tell("Stopped. The same command goes on from here.", end="")
        raise
    partial.unlink()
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


def _proof(board: Board, solver: Solver, partial: Path) -> Proof:
    journal = _Journal(partial)

    def words(_count: int) -> str:
        answered, replies, lemmas = journal.progress()
        if not replies:
            return "searching"
        stage = "checking" if answered == replies else f"{answered} of {replies} replies answered"
        return f"{stage}, {lemmas:,} lemmas"

    with progress_line(words) as progress:
        return solver._prove(board, journal, progress)
