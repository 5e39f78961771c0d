"""`tictactoe-rs play`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from .._core import Board, Engine, _cell_in_words, _is_record
from .._errors import IllegalMoveError
from .._types import Level
from . import _games, _options, _review
from ._drawing import drawing
from ._moves import as_arguments
from ._saving import save
from ._streams import command_line, lines

# In seconds, and for a review, for each move.
HINT_TIME, REVIEW_TIME = 0.5, 0.1
HELP = """\
{cell:<11}play there: a letter for the column, and a number for the row
undo       take back your last move
hint       see the engine's move
review     find the mistakes so far
save FILE  keep the game, as .sgf or .psq
new        begin again
quit       leave"""


def add_arguments(parser: ArgumentParser) -> None:
    _options.add_game(parser)
    parser.add_argument(
        "--level",
        type=_level,
        default=5,
        help="1 to 10, random, easy, medium, best, or none for two people (default: 5)",
    )
    parser.add_argument(
        "--as",
        dest="mark",
        type=str.upper,
        choices=["X", "O"],
        help="you (default: who is to move)",
    )
    parser.add_argument(
        "--before", type=_options.count, metavar="N", help="take the game up before move N"
    )


def _level(text: str) -> Level | None:
    word = text.strip().lower()
    try:
        return None if word == "none" else Engine(int(word) if word.isdecimal() else word).level  # type: ignore[arg-type]
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def run(options: Namespace) -> int:
    # Standard input has what the people type, and never the game to go on from.
    board = _games.one(options) if options.moves else _games.typed(options)
    if not board._has_names:
        options.parser.error("play needs cells with names, and so at most 26 columns")
    while options.before and len(board.moves) >= options.before:
        board.undo()
    engine = None if options.level is None else Engine(options.level)
    session = Session(board, engine, "XO" if engine is None else options.mark or board.turn)
    print(f"{board.k} in a row wins", end="")
    if options.k is None and not _games.names_a_file(options):
        print("; -k sets another number", end="")
    if engine is None:
        print(". Two people play.")
    else:
        print(f". You are {session.people}, against level {engine.level}.")
    print(f"Type a cell such as {session.middle}, or undo, hint, help or quit.")
    try:
        while True:
            session.show()
            session.ask()
    except EOFError:
        status = 0
    except KeyboardInterrupt:
        status = 130
    print()
    if session.board.moves and (game := as_arguments(session.board)):
        print(f"To see the mistakes: {command_line(['tictactoe-rs', 'review', *game])}")
    return status


class Session:
    """Games at the terminal. `people` has the marks that are typed. Leaving is an EOFError."""

    def __init__(self, board: Board, engine: Engine | None, people: str) -> None:
        self.board, self.engine, self.people = board, engine, people
        self.middle, self._lines = (
            _cell_in_words(board, (board.rows // 2, board.cols // 2)),
            lines(),
        )

    def show(self) -> None:
        """Lets the engine move if it is due, and draws the board."""
        board = self.board
        if self.engine is not None and board.turn not in self.people and not board.is_over:
            mover, move = board.turn, self.engine(board)
            board.play(move)
            print(f"{mover} plays {_cell_in_words(board, move)}.")
        print(f"\n{drawing(board)}\n")
        if board.is_over:
            print(f"{board.winner} wins!" if board.winner else "It is a draw.")

    def ask(self) -> None:
        """Asks until the board changes."""
        over = "Type undo, review, new, save FILE or quit"
        while not self._obey(
            self._read(over if self.board.is_over else f"{self.board.turn} to move")
        ):
            pass

    def _read(self, prompt: str) -> str:
        print(f"{prompt}: ", end="", flush=True)
        if (line := next(self._lines, "quit")) is None:
            return "..."  # It is far too long to be anything, or to be shown.
        if _is_record(line.encode(errors="replace")):
            raise ValueError("that is a file of games, which play takes by name: play game.sgf")
        return line

    def _obey(self, line: str) -> bool:
        """Whether the board has changed."""
        board, (word, rest) = self.board, [*line.split(maxsplit=1), "", ""][:2]
        match word.lower(), rest:
            case "", _:
                pass
            case "quit" | "exit", "":
                raise EOFError
            case "help" | "?", "":
                print(HELP.format(cell=self.middle))
            case "hint", "" if not board.is_over:
                print(f"Hint: {Engine(time=HINT_TIME).analyse(board)._headline()}.")
            case "review", "":
                print(f"\n{_review.as_text(Engine(time=REVIEW_TIME).review(board), [])}\n")
            case "save", "":
                print("Name the file, as in: save game.sgf")
            case "save", _:
                print(save(board, rest.strip("\"'"), self._confirm))
            case "new", "" | "game":
                self.board = Board(board.size, k=board.k, first=board.first)
                return True
            case "undo", "":
                return self._undo()
            case _ if board.is_over:
                print("The game is over.")
            case _:
                return self._play(line.lower())
        return False

    def _undo(self) -> bool:
        """Goes back to the last turn of a person."""
        count = 2 if self.engine is not None and self.board.turn in self.people else 1
        if len(self.board.moves) < count:
            print("You have no move to take back.")
            return False
        for _ in range(count):
            self.board.undo()
        return True

    def _play(self, typed: str) -> bool:
        if typed[0].isdigit():
            print(f"A cell is named by its column's letter and its row's number: {self.middle}.")
            return False
        try:
            self.board.play(typed)
        except IllegalMoveError as error:
            mark = error.reason == "occupied" and self.board[typed]
            taken = mark and f"{self.board.cell_name(typed)} is already taken by {mark}"
            print(f"{taken or error._cause}.")
            return False
        return True

    def _confirm(self, question: str) -> bool:
        return self._read(question).lower() in ("y", "yes")
