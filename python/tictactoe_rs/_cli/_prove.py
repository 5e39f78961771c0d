"""`tictactoe-rs prove`."""

from argparse import Namespace
from pathlib import Path

from .._core import Board, Proof, Solver, _Journal
from . import _games
from ._check import show
from ._progress import progress_line
from ._streams import tell

# The most memory of the search's table. Only a search of millions of positions takes it all.
TABLE_BYTES = 2 * 10**9


def run(options: Namespace) -> int:
    board, output = _games.one(options), Path(options.output)
    if output.exists() and not output.is_file():
        options.parser.error(f"--output must name a file, not {options.output!a}")
    partial = Path(f"{output}.partial")
    try:
        proof = _proof(board, Solver(memory=TABLE_BYTES, threads=options.threads), partial)
        proof.save(output)
    except KeyboardInterrupt:
        tell("Stopped. The same command goes on from here.", end="")
        raise
    partial.unlink()
    show(proof)
    return 0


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
