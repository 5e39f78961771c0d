"""`tictactoe-rs check`."""

from argparse import Namespace

from .._core import Proof
from .._presentation.advice import proof_sentences
from ._drawing import drawing
from ._progress import progress_line


def run(options: Namespace) -> int:
    with progress_line(lambda steps: f"{steps:,} steps checked") as progress:
        proof = Proof.load(options.file, progress=progress)
    show(proof)
    return 0


def show(proof: Proof) -> None:
    print(f"{drawing(proof.board)}\n", *proof_sentences(proof), sep="\n")
