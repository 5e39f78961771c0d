"""`tictactoe-rs play`."""

from argparse import Namespace
from collections.abc import Iterator

from .._advice import headline, name
from .._core import Board, Engine
from .._errors import IllegalMoveError
from .._pictures import is_named
from ._drawing import drawing
from ._moves import options_for
from ._streams import lines

HINT_SECONDS = 0.5


def run(options: Namespace) -> int:
    board: Board = options.empty
    if not is_named(board):
        options.parser.error("play needs cells with names, and so at most 26 columns")
    engine = None if options.level is None else Engine(options.level)
    people = "XO" if engine is None else options.mark
    who = f"You are {people}, against level {engine.level}." if engine else "Two people play."
    print(f"{board.k} in a row wins{'; -k sets another number' * (options.k is None)}. {who}")
    middle = name(board, (board.rows // 2, board.cols // 2))
    print(f"Type a cell such as {middle}, or undo, hint or quit.")
    status, typing = 0, lines()
    try:
        while not board.is_over:
            if engine is not None and board.turn not in people:
                mover, move = board.turn, engine(board)
                board.play(move)
                print(f"{mover} plays {name(board, move)}.")
            else:
                print(f"\n{drawing(board)}\n")
                _take_a_turn(board, typing, plies_a_turn=3 - len(people))
        ending = f"{board.winner} wins!" if board.winner else "It is a draw."
        print(f"\n{drawing(board)}\n\n{ending}", end="")
    except (EOFError, KeyboardInterrupt) as leaving:
        status = 130 * isinstance(leaving, KeyboardInterrupt)
    print()
    if board.moves:
        moves = " ".join(name(board, move) for move in board.moves)
        print(f"To see the mistakes: tictactoe-rs review {options_for(board)}{moves}")
    return status


def _take_a_turn(board: Board, typing: Iterator[str | None], plies_a_turn: int) -> None:
    """Asks until the board changes. Leaving is an EOFError, as the end of input is."""
    while True:
        print(f"{board.turn} to move: ", end="", flush=True)
        if (line := next(typing, "quit")) is None:
            print("That line is far too long.")
            continue
        match typed := line.lower():
            case "":
                continue
            case "quit" | "exit":
                raise EOFError
            case "hint":
                print(f"Hint: {headline(Engine(time=HINT_SECONDS).analyse(board), board)}.")
            case "undo" if len(board.moves) < plies_a_turn:
                print("You have no move to take back.")
            case "undo":
                for _ in range(plies_a_turn):
                    board.undo()
                return
            case _:
                try:
                    board.play(typed)
                except IllegalMoveError as error:
                    print(f"{error._cause}.")
                else:
                    return
