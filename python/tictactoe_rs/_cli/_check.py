"""`tictactoe-rs check`."""

from argparse import ArgumentParser, Namespace

from .._core import Proof
from ._drawing import drawing
from ._progress import progress_line


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="what prove has saved")


def run(options: Namespace) -> int:
    with progress_line(lambda steps: f"{steps:,} steps checked") as progress:
        proof = Proof.load(options.file, progress=progress)
    show(proof)
    return 0


def show(proof: Proof) -> None:
    print(f"{drawing(proof.board)}\n", *proof._sentences(), sep="\n")
