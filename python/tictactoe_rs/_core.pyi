from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, ClassVar, Literal, SupportsFloat, SupportsIndex, TypeAlias, final, overload

from typing_extensions import Self

from ._review import Review
from ._types import Level, Mark, Move, Moves, Pair, Result, RowCol, Size, SupportsArray

__all__ = [
    "_MAX_RECORD_BYTES",
    "Analysis",
    "Board",
    "Engine",
    "Proof",
    "Solver",
    "_Boards",
    "_Commentary",
    "_Episodes",
    "_Journal",
    "_Stop",
    "__version__",
    "_cell_in_words",
    "_decode_cells",
    "_figure",
    "_html_text",
    "_is_bool",
    "_is_record",
    "_judge_array",
    "_judge_grids",
    "_judge_lists",
    "_position_grids",
    "_random_games",
    "_read_games",
    "_save_file",
    "_still",
    "_symmetries",
    "best_move",
    "move_values",
    "moves_to_end",
    "positions",
    "prove",
    "solve",
    "tictactoe",
]
__version__: str
_MAX_RECORD_BYTES: int

_Label: TypeAlias = SupportsFloat | str | None
_Progress: TypeAlias = Callable[[int], object]
_Value: TypeAlias = Literal[1, 0, -1]

def tictactoe(
    moves: Moves, size: Size = 3, *, k: SupportsIndex | None = None, strict: bool = True
) -> Result:
    """Judge a game: "A" or "B" if the first or second player won, else "Draw" or "Pending".

    A move is a (row, col) pair or a cell number, from 0 at the top left, or a name such as "b2".
    Names may come as one string. `size` is n or (rows, cols), and `k` marks in a line win. Up to
    a shorter side of 5, that side is the default.

    An illegal move raises IllegalMoveError. So does a move after the end of the game, unless
    `strict` is false, which stops reading there.

    >>> tictactoe([[0, 0], [2, 0], [1, 1], [2, 1], [2, 2]])
    'A'
    >>> tictactoe([0, 4, 8])
    'Pending'
    """

def positions(
    size: Size = 3, *, k: SupportsIndex | None = None, canonical: bool = False
) -> Iterator[Board]:
    """Iterate over every position that play can reach, once each, as a new Board without history.

    Positions with fewer marks come first. With `canonical`, only those that are their own
    `canonical()` board come. The board may have up to 16 cells.

    >>> sum(1 for _ in positions()), sum(1 for _ in positions(canonical=True))
    (5478, 765)
    """

def solve(
    board: Board, *, timeout: float | None = None, progress: _Progress | None = None
) -> _Value:
    """The value of the board for the side to move, with perfect play: 1 win, 0 draw or -1 loss.

    The answer is exact. A won game is -1, as the loser would move next. It takes every board
    that `prove` does. After `timeout` seconds it raises TimeoutError. `progress` is called a few
    times a second, and at the end, with the number of positions searched since its last call.

    >>> solve(Board()), solve(Board(4, k=3))
    (0, 1)
    """

def move_values(
    board: Board, *, timeout: float | None = None, progress: _Progress | None = None
) -> dict[RowCol, _Value]:
    """Each legal move with its value for the mover: 1 win, 0 draw or -1 loss. See `solve`.

    >>> move_values(Board.from_position("XOX/XO./O.."))
    {(1, 2): -1, (2, 1): 0, (2, 2): -1}
    """

def best_move(
    board: Board, *, timeout: float | None = None, progress: _Progress | None = None
) -> RowCol:
    """A move that keeps the value of the board, and always the same one. See `solve`.

    It takes the quickest win and the slowest loss: always on up to 16 cells, and on larger boards
    as far as a short search can tell. A finished game is a ValueError.

    >>> best_move(Board.from_position("XO./XX./O.O"))
    (1, 2)
    """

def moves_to_end(
    board: Board, *, timeout: float | None = None, progress: _Progress | None = None
) -> int:
    """How many moves of both sides remain, if the winner hurries and the loser delays. See `solve`.

    It is 1 for a win in one, the number of free cells for a draw, and 0 for a finished game.

    >>> moves_to_end(Board()), moves_to_end(Board(4, k=3))
    (9, 5)
    """

def prove(
    board: Board, *, timeout: float | None = None, progress: _Progress | None = None
) -> Proof:
    """A Proof of the board's value, which a small checker has accepted. See `solve`.

    On up to 128 cells it proves a win, a draw or a loss. On a larger board it looks for a draw by
    pairs and for a win of either side, and raises ValueError if it finds neither.

    >>> prove(Board()).value, prove(Board(15, k=4)).value
    (0, 1)
    """

@final
class Proof:
    """A strategy that the checker has accepted, which shows the `value` of a `board`.

    `prove` makes one, and `Proof.load` reads one. It is also a player: `proof(board)` gives a move
    for the winner, or in a draw for either side, in any game where that side has kept to it.

    >>> proof = prove(Board(4, k=3))
    >>> print(proof)
    X wins 3 in a row on the empty 4x4 board, by a checked proof of ... steps.
    >>> solve(proof.board.after(proof(proof.board)))
    -1
    """

    @property
    def board(self) -> Board:
        """The position, without its history."""
    @property
    def value(self) -> _Value:
        """1, 0 or -1 for the side to move, as `solve` gives it."""
    @property
    def nodes(self) -> int:
        """The size of the proof: the number of steps that the checker went through."""
    @property
    def ends_within(self) -> int | None:
        """For a win or a loss, the most moves of both sides that the strategy allows; else None."""
    @property
    def line(self) -> list[RowCol]:
        """One long game against the strategy, as moves from `board` to the end. A draw has none."""
    def __call__(self, board: Board) -> RowCol: ...
    def save(self, path: str | PathLike[str]) -> None:
        """Write the proof to a file. If that fails, a file that was already there is unchanged."""
    def _sentences(self) -> list[str]: ...
    @staticmethod
    def _stated_board(path: str | PathLike[str]) -> Board | None: ...
    @staticmethod
    def load(path: str | PathLike[str], *, progress: _Progress | None = None) -> Proof:
        """Read a proof from a file, and check every step. One that fails raises ProofError.

        `progress` is called a few times a second, with the number of steps since its last call.
        """

@final
class Solver:
    """Perfect play that keeps its table between calls, so that a nearby question is cheap.

    After a TimeoutError, asking again goes on from there. A board of another shape starts another
    table. `memory` is the most bytes for the table, 320 MiB by default. `threads` is the most
    threads for a search, or None for one a core; no answer depends on it. Threads that share a
    Solver take turns.

    >>> solver = Solver()
    >>> solver.solve(Board(4, k=3)), solver.moves_to_end(Board(4, k=3))
    (1, 5)
    """

    def __new__(
        cls, *, memory: SupportsIndex | None = None, threads: SupportsIndex | None = 1
    ) -> Self: ...
    def solve(
        self, board: Board, *, timeout: float | None = None, progress: _Progress | None = None
    ) -> _Value:
        """The function `solve`, with this solver's table and threads."""
    def move_values(
        self, board: Board, *, timeout: float | None = None, progress: _Progress | None = None
    ) -> dict[RowCol, _Value]:
        """The function `move_values`, with this solver's table and threads."""
    def best_move(
        self, board: Board, *, timeout: float | None = None, progress: _Progress | None = None
    ) -> RowCol:
        """The function `best_move`, with this solver's table and threads."""
    def moves_to_end(
        self, board: Board, *, timeout: float | None = None, progress: _Progress | None = None
    ) -> int:
        """The function `moves_to_end`, with this solver's table and threads."""
    def prove(
        self, board: Board, *, timeout: float | None = None, progress: _Progress | None = None
    ) -> Proof:
        """The function `prove`, with this solver's table and threads."""
    def _prove(self, board: Board, journal: _Journal, progress: _Progress) -> Proof: ...

@final
class Engine:
    """A player for any board, which always answers: `engine(board)` gives a move.

    `level` is 1 to 10, or "random", "easy", "medium" or "best". The best thinks for `time` seconds
    or `nodes` positions, whichever ends first, and is perfect on up to 16 cells. The other levels
    ignore both limits. `threads` is the most threads of a search, or None for one on each core.
    `seed` fixes the choices of one thread, unless the clock cuts its search short.

    >>> engine = Engine(time=0.1)
    >>> engine(Board(15, k=5)) in Board(15, k=5).legal_moves()
    True
    >>> Engine("easy")(Board.from_position("XX./OO./..."))
    (0, 2)
    """

    def __new__(
        cls,
        level: Level = "best",
        *,
        time: float | None = 1.0,
        nodes: SupportsIndex | None = None,
        seed: SupportsIndex | None = None,
        threads: SupportsIndex | None = 1,
    ) -> Self: ...
    def __call__(self, board: Board) -> RowCol: ...
    def _forget(self) -> None: ...
    def _move_within(self, board: Board, time: float, table_bytes: int | None) -> RowCol: ...
    @property
    def level(self) -> Level:
        """The level that the engine plays at."""
    @property
    def time(self) -> float | None:
        """The time limit of a search in seconds, or None."""
    @property
    def nodes(self) -> int | None:
        """The limit on the number of positions in a search, or None."""
    @property
    def threads(self) -> int | None:
        """How many threads a search may use, or None for one on each core."""
    def analyse(
        self,
        board: Board,
        *,
        time: float | None = ...,
        nodes: SupportsIndex | None = ...,
        progress: _Progress | None = None,
    ) -> Analysis:
        """Search the board at full strength, whatever the level, and report on it.

        `time` and `nodes` replace the engine's own for this call. `progress` is as for `solve`.
        Analysing does not advance the engine's random number generator.

        >>> Engine().analyse(Board(4, k=3)).ends_within
        5
        """
    def top_moves(
        self,
        board: Board,
        n: SupportsIndex = 3,
        *,
        time: float | None = ...,
        nodes: SupportsIndex | None = ...,
        progress: _Progress | None = None,
    ) -> list[Analysis]:
        """An Analysis of each of the `n` best moves, best first, from one search. See `analyse`.

        The list prints as a table, and a notebook shows the moves on the board.

        >>> [(top.move, top.value) for top in Engine().top_moves(Board.from_moves([0, 4, 1]), 2)]
        [((0, 2), 0), ((...), -1)]
        """
    def review(
        self,
        board: Board,
        *,
        time: float | None = ...,
        nodes: SupportsIndex | None = ...,
        progress: _Progress | None = None,
    ) -> Review:
        """A Review of each of `board.moves`, at full strength.

        The limits are for each move. `progress` is called with the number of moves reviewed since
        its last call.

        >>> [move.verdict for move in Engine().review(Board.from_moves("b2 b3 a1")).moves]
        ['good', 'blunder', 'good']
        """

@final
class Analysis:
    """What `Engine.analyse` makes of a position.

    >>> analysis = Engine().analyse(Board.from_position("XO./.X./..."))
    >>> analysis.move, analysis.value, analysis.ends_within, analysis.score
    ((2, 2), -1, 4, -1.0)
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def _repr_html_(self) -> str: ...
    @property
    def move(self) -> RowCol:
        """The move that the engine would play."""
    @property
    def value(self) -> _Value | None:
        """1, 0 or -1 for the mover if that is proven, and then `move` keeps it. Otherwise None."""
    @property
    def _board(self) -> Board | None: ...
    def _headline(self) -> str: ...
    def _row(self) -> list[str]: ...
    @property
    def ends_within(self) -> int | None:
        """For a proven win or loss, the most moves of both sides that remain. Otherwise None."""
    @property
    def score(self) -> float:
        """The estimate for the mover, from -1 to 1. It is exactly 1 or -1 only if proven."""
    @property
    def line(self) -> list[RowCol]:
        """The moves that the engine expects, starting with `move`."""
    @property
    def nodes(self) -> int:
        """The number of positions searched."""
    def __eq__(self, other: object, /) -> bool: ...

@final
class Board:
    """A game of tic-tac-toe, or of `k` in a row on any board.

    `size` is n or (rows, cols), each 1 to 1000. `k` marks in a line win, so gomoku is
    `Board(15, k=5)`. Up to a shorter side of 5, that side is the default. `first` is the mark that
    moves first.

    Boards are equal when shape, `k`, `first` and marks are, whatever their history. They can
    change, so they cannot be hashed: use `key()`.

    >>> board = Board()
    >>> board.play(1, 1)
    'Pending'
    >>> board[1, 1], board.turn
    ('X', 'O')
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls, size: Size = 3, *, k: SupportsIndex | None = None, first: Mark = "X"
    ) -> Self: ...
    @staticmethod
    def from_moves(
        moves: Moves,
        size: Size = 3,
        *,
        k: SupportsIndex | None = None,
        first: Mark = "X",
        strict: bool = True,
    ) -> Board:
        """The board after `moves`, which are read as `tictactoe` reads them.

        >>> print(Board.from_moves([(0, 0), (0, 1), 4]))
        XO.
        .X.
        ...
        """
    @staticmethod
    def from_position(
        position: str | Iterable[object] | SupportsArray,
        size: Size | None = None,
        *,
        k: SupportsIndex | None = None,
        first: Mark | None = None,
        marks: Sequence[object] | None = None,
    ) -> Board:
        """Load a position from text, a sequence of rows or a flat sequence of cells.

        Marks are X and O, and a blank is any of `._-b`, a space, None or NaN. Numbers alone
        use 1 for X, -1 or 2 for O and 0 for blank. `marks=(x, o, blank)` names another coding.
        Rows give the shape; a flat position is square unless `size` says otherwise.

        Titles, frames, rules and labels around the cells are left out. What could be two boards
        raises InvalidPositionError, as does what play cannot reach.

        `k` is as for `Board`, and `first` is "X" by default. A Board keeps its own.

        >>> Board.from_position("XO./.X./..O") == Board.from_position([1, 2, 0, 0, 1, 0, 0, 0, 2])
        True
        """
    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Board:
        """The board that `to_dict` stored. A damaged dict raises ValueError.

        >>> Board.from_dict(Board.from_moves([4]).to_dict()).moves
        [(1, 1)]
        """
    def to_dict(self) -> dict[str, Any]:
        """The game with its history, as plain JSON values that every later release opens.

        >>> Board.from_moves([4]).to_dict()
        {'version': 1, 'size': [3, 3], 'k': 3, 'first': 'X', 'start': None, 'moves': [[1, 1]]}
        """
    @overload
    def play(self, move: Move, /) -> Result:
        """Play a move and return the result: `play(row, col)`, `play((row, col))`, `play(cell)` or
        `play("b2")`.

        An illegal move raises IllegalMoveError and changes nothing.
        """
    @overload
    def play(self, row: SupportsIndex, col: SupportsIndex, /) -> Result:
        """Play a move and return the result: `play(row, col)`, `play((row, col))`, `play(cell)` or
        `play("b2")`.

        An illegal move raises IllegalMoveError and changes nothing.
        """
    @overload
    def after(self, move: Move, /) -> Board:
        """A copy of the board with the move played. It takes what `play` takes.

        >>> Board().after(1, 1).after(0).moves
        [(1, 1), (0, 0)]
        """
    @overload
    def after(self, row: SupportsIndex, col: SupportsIndex, /) -> Board:
        """A copy of the board with the move played. It takes what `play` takes.

        >>> Board().after(1, 1).after(0).moves
        [(1, 1), (0, 0)]
        """
    def undo(self) -> RowCol:
        """Take back the last move and return it. Raises IndexError if there is none."""
    @overload
    def is_legal(self, move: SupportsIndex, col: SupportsIndex, /) -> bool:
        """Whether `play` would take this move. A value that is no move raises TypeError."""
    @overload
    def is_legal(self, move: Move) -> bool:
        """Whether `play` would take this move. A value that is no move raises TypeError."""
    @overload
    def cell_name(self, move: SupportsIndex, col: SupportsIndex, /) -> str:
        """The name of a cell: a letter for its column, and its row from 1 at the bottom.

        >>> Board(15, k=5).cell_name((7, 7)), Board().cell_name(6)
        ('h8', 'a1')
        """
    @overload
    def cell_name(self, move: Move) -> str:
        """The name of a cell: a letter for its column, and its row from 1 at the bottom.

        >>> Board(15, k=5).cell_name((7, 7)), Board().cell_name(6)
        ('h8', 'a1')
        """
    def legal_moves(self) -> list[RowCol]:
        """The legal moves as (row, col), row by row. Empty once the game is over."""
    def legal_cells(self) -> list[int]:
        """The legal moves as cell numbers, `row * cols + col`."""
    def legal_mask(self) -> Any:
        """A NumPy array of one bool for each cell number: whether it may be played."""
    def observation(self, side: Mark | None = None) -> Any:
        """A NumPy int8 array `[rows, cols, 2]`: the marks of `side`, and then the other side's.

        `side` is "X" or "O", and by default the side to move.

        >>> Board.from_moves([0, 1], (1, 4), k=3).observation("O").tolist()
        [[[0, 1], [1, 0], [0, 0], [0, 0]]]
        """
    def lines(self) -> Iterator[tuple[RowCol, ...]]:
        """Iterate over the lines that can win, each a tuple of `k` (row, col) cells.

        Rows come first, then columns, diagonals and anti-diagonals, each kind by its first cell.
        """
    def copy(self) -> Board:
        """An independent board with the same position and history."""
    def key(self) -> int:
        """The sum of `d * 3**cell`, where d is 0 for a blank, 1 for X and 2 for O.

        It is unique among boards of one shape, `k` and `first`, so it can index a Q-table.
        """
    def canonical(self) -> tuple[Board, list[int]]:
        """The rotation or reflection with the smallest `key()`, and where each cell goes in it.

        The new board has the same shape and no history. The identity wins ties.

        >>> Board.from_moves([8]).canonical()
        (Board.from_position('X../.../...'), [8, 7, 6, 5, 4, 3, 2, 1, 0])
        """
    def to_svg(
        self,
        *,
        values: Mapping[Any, _Label]
        | Iterable[_Label | Iterable[_Label]]
        | SupportsArray
        | None = None,
        numbers: bool = False,
        coordinates: bool = False,
    ) -> str:
        """A picture of the board as SVG text, for up to 64 rows and columns.

        `values` are drawn on the free cells: a dict by move, such as `move_values(board)`, or one
        value a cell, flat or in rows. None, NaN and NA draw nothing. With `numbers`, each played
        mark shows the number of its move. With `coordinates`, the edges show letters and rows as
        in cell names. A notebook shows the text as the picture.
        """
    def _repr_pretty_(self, printer: Any, cycle: bool, /) -> None: ...
    def _repr_html_(self) -> str | None: ...
    def _repr_svg_(self) -> str | None: ...
    @property
    def dtype(self) -> None:
        """None, which tells marimo's cache that a Board is more than its array: `k` counts too."""
    @property
    def __pydantic_serializer__(self) -> Any: ...
    @property
    def result(self) -> Result:
        """ "A" or "B" if the first or second player has won, else "Draw" or "Pending"."""
    @property
    def winner(self) -> Mark | None:
        """The mark that has a line, or None."""
    @property
    def winning_line(self) -> tuple[RowCol, ...] | None:
        """The first complete line of `lines()`, or None."""
    @property
    def is_over(self) -> bool:
        """Whether the game is won or drawn."""
    @property
    def turn(self) -> Mark:
        """The mark that would move next, also after the end."""
    @property
    def moves(self) -> list[RowCol]:
        """A list of the moves played, as (row, col). A loaded position starts with none."""
    @property
    def grid(self) -> list[list[Mark | None]]:
        """A list of the rows, each a list of "X", "O" or None."""
    @property
    def last_move(self) -> RowCol | None:
        """The last move as (row, col), or None if `moves` is empty."""
    @property
    def size(self) -> tuple[int, int]:
        """The number of rows and of columns."""
    @property
    def rows(self) -> int:
        """The number of rows."""
    @property
    def cols(self) -> int:
        """The number of columns."""
    @property
    def k(self) -> int:
        """The number of marks in a line that win."""
    @property
    def first(self) -> Mark:
        """The mark that moves first."""
    def to_sgf(self) -> str:
        """The game as the text of an SGF file, for up to 52 rows and columns.

        `read_games` gets the whole Board back from it.

        >>> Board.from_moves("h8 i9", 15, k=5).to_sgf().splitlines()
        ['(;FF[4]GM[4]SZ[15]RU[0]', ';B[hh];W[ig])']
        """
    def to_psq(self) -> str:
        """The game as the text of a .psq file. Lines end in CRLF, so write it with `newline=""`.

        The format only holds five in a row that X began on an empty board.

        >>> Board.from_moves("h8 i9", 15, k=5).to_psq().splitlines()
        ['Piskvorky 15x15, 0:0, 0', '8,8,0', '9,7,0', '-1']
        """
    @property
    def _has_names(self) -> bool: ...
    @property
    def _needs_k(self) -> bool: ...
    @property
    def _is_drawable(self) -> bool: ...
    def _require_solvable(self) -> None: ...
    @property
    def _winning_cells(self) -> list[RowCol]: ...
    @property
    def _axes(self) -> tuple[list[str], list[str]]: ...
    def _without_history(self) -> Board: ...
    def _canonical_moves(self) -> list[int]: ...
    def _refuse_other_settings(
        self, size: Size | None, k: SupportsIndex | None, first: Mark | None, marks: object
    ) -> None: ...
    def _set_up(self, xs: list[int], os: list[int]) -> Board | None: ...
    def __getitem__(self, key: Pair | str, /) -> Mark | None: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any: ...
    @staticmethod
    def __get_pydantic_core_schema__(source: Any, handler: Any, /) -> Any: ...
    @staticmethod
    def __get_pydantic_json_schema__(schema: Any, handler: Any, /) -> Any: ...
    def __copy__(self) -> Board: ...
    def __deepcopy__(self, memo: object, /) -> Board: ...

@final
class _Commentary:
    def __new__(cls, board: Board, moves: list[Any], turning_point: int | None) -> Self: ...
    def before(self, at: int) -> Board: ...
    def errors(self) -> list[int]: ...
    def summary(self) -> str: ...
    def errors_of(self, mark: Mark) -> str: ...
    def rest(self, shown: int) -> str | None: ...
    def row(self, at: int) -> list[str]: ...
    def explanation(self, at: int) -> str: ...
    def key(self, at: int) -> str: ...
    def diagram(self, at: int) -> tuple[list[tuple[int, str, Mark | None]], list[int], Mark]: ...
    def graph(self) -> str | None: ...
    def figure(self, at: int) -> str: ...

def _figure(
    board: Board, values: Mapping[RowCol, str], caption: list[str], *, is_advice: bool = False
) -> str: ...
def _still(board: Board, caption: list[str]) -> tuple[str, str]: ...
def _html_text(text: str) -> str: ...
def _cell_in_words(board: Board, cell: RowCol) -> str: ...

# What follows serves tictactoe_rs.batch. Arrays are Any, so that these stubs need no NumPy.

def _judge_array(
    like: Board, games: Any, strict: bool, threads: int | None, codes: Any
) -> int | None: ...
def _judge_lists(
    like: Board, games: object, strict: bool, mark_errors: bool, first: int
) -> Any: ...
def _judge_grids(
    like: Board, grids: Any, mark_errors: bool, first: int, threads: int | None, codes: Any
) -> None: ...
def _random_games(like: Board, seed: int, rows: Any) -> None: ...
def _decode_cells(
    cells: list[Any], size: Size, marks: object, mark_errors: bool, first: int, signs: Any
) -> None: ...
def _position_grids(like: Board, canonical: bool) -> Any: ...
def _symmetries(size: Size) -> Any: ...
def _read_games(
    file: str | bytes, k: SupportsIndex | None, each: Callable[[Board | str], object]
) -> None: ...
def _is_record(start: bytes) -> bool: ...
def _save_file(path: str | PathLike[str], contents: bytes) -> None: ...
def _is_bool(value: object) -> bool: ...

@final
class _Episodes:
    def __new__(cls, empty: Board, side: Mark | None, states: list[tuple[int, bool]]) -> Self: ...
    def states(self) -> list[tuple[int, bool]]: ...
    def all_running(self) -> bool: ...
    def seed(self, seeds: list[Any]) -> None: ...
    def advance(
        self, opponent: object, board: Board, agent: Mark, action: int | None
    ) -> tuple[Board, Mark, float, bool, bool]: ...
    def reset(self, games: tuple[Level, object, Any], chosen: Any) -> None: ...
    def step(
        self, games: tuple[Level, object, Any], actions: Any, planes: Any, masks: Any
    ) -> tuple[Any, Any, Any]: ...
    def check(self, actions: Any) -> None: ...

@final
class _Boards:
    def __new__(cls, like: Board, count: int) -> Self: ...
    def set(self, start: int, boards: list[Any]) -> None: ...
    def load(self, start: int, grids: Any) -> None: ...
    def step_array(self, moves: Any, given: Any, moving: Any, mark: bool, codes: Any) -> None: ...
    def step_list(self, moves: object, moving: Any, mark: bool, codes: Any) -> None: ...
    def reset(self, chosen: Any) -> None: ...
    def results(self, out: Any) -> None: ...
    def turns(self, out: Any) -> None: ...
    def grids(self, out: Any) -> None: ...
    def legal_mask(self, out: Any) -> None: ...
    def keys(self, out: Any) -> None: ...
    def random_moves(self, seed: SupportsIndex | None, out: Any) -> None: ...
    def observe(self, viewers: Any, out: Any) -> None: ...
    def move_values(self, timeout: float | None, progress: _Progress | None, out: Any) -> None: ...
    def moves_to_end(self, timeout: float | None, progress: _Progress | None, out: Any) -> None: ...
    def board(self, game: int) -> Board: ...

@final
class _Journal:
    def __new__(cls, path: str | PathLike[str]) -> Self: ...
    def progress(self, board: Board, positions: int) -> str: ...

@final
class _Stop:
    def __new__(cls) -> Self: ...
    def bind(self) -> None: ...
    def set(self) -> None: ...
    def is_set(self) -> bool: ...
