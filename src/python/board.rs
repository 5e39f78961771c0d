//! The `Board` class.

use numpy::{PyArray1, PyArray3};
use pyo3::exceptions::{PyAttributeError, PyImportError, PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple, PyType};
use smallvec::SmallVec;

use super::convert::cells::Cells;
use super::convert::errors::{Source, unreachable};
use super::convert::moves::{Arguments, Omitted};
use super::convert::options::{THREE, mark, shape, solvable};
use super::convert::raw::{Locked, with_locked};
use super::convert::values::{pair, refusal, shown, unless};
use super::convert::{calls, dict, export, labels, moves, package, pickle, position};
use super::lines::{PyLines, line_tuple};
use crate::board::Board;
use crate::board::key;
use crate::format::names::{self, TooWide};
use crate::format::picture::board::{MAX_DRAWN_SIDE, Picture};
use crate::format::picture::html;
use crate::format::picture::svg::Svg;
use crate::format::reader::Wanted;
use crate::format::records::{psq, sgf};
use crate::rules::{Content, Game, Illegal, MAX_SIDE, Mark, Move, Outcome, Shape, Size, Symmetry};

pub type RowCol = (usize, usize);

/// A game of tic-tac-toe, or of `k` in a row on any board.
///
/// `size` is n or (rows, cols), each 1 to 1000. `k` marks in a line win, so gomoku is
/// `Board(15, k=5)`. Up to a shorter side of 5, that side is the default. `first` is the mark that
/// moves first.
///
/// Boards are equal when shape, `k`, `first` and marks are, whatever their history. They can
/// change, so they cannot be hashed: use `key()`.
///
/// >>> board = Board()
/// >>> board.play(1, 1)
/// 'Pending'
/// >>> board[1, 1], board.turn
/// ('X', 'O')
#[pyclass(name = "Board", module = "tictactoe_rs", mapping, frozen)]
pub struct PyBoard(Locked<Board>);

impl From<Board> for PyBoard {
    #[inline]
    fn from(board: Board) -> Self {
        Self(Locked::new(board))
    }
}

impl Default for PyBoard {
    #[inline(always)]
    fn default() -> Self {
        Self::from(Board::new(Shape::CLASSIC, Mark::X))
    }
}

impl AsRef<Locked<Board>> for PyBoard {
    fn as_ref(&self) -> &Locked<Board> {
        &self.0
    }
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(
        signature = (size=THREE, cols=None, *, k=None, first=Mark::X),
        text_signature = "(size=3, *, k=None, first='X')"
    )]
    fn new(
        size: Size,
        cols: Option<&Bound<'_, PyAny>>,
        k: Option<&Bound<'_, PyAny>>,
        first: Mark,
    ) -> PyResult<Self> {
        // `cols` is there only to be refused in words that show the way.
        if let Some(cols) = cols {
            let (rows, cols) = (size.rows(), shown(cols)?);
            return Err(PyTypeError::new_err(format!(
                "Board() takes one positional argument: write Board(({rows}, {cols})) for rows and \
                 columns, or Board({rows}, k={cols}) for {cols} in a row"
            )));
        }
        Ok(Self::from(Board::new(shape(size, k)?, first)))
    }

    /// The board after `moves`, which are read as `tictactoe` reads them.
    ///
    /// >>> print(Board.from_moves([(0, 0), (0, 1), 4]))
    /// XO.
    /// .X.
    /// ...
    #[staticmethod]
    #[pyo3(
        signature = (moves, size=THREE, *, k=None, first=Mark::X, strict=true),
        text_signature = "(moves, size=3, *, k=None, first='X', strict=True)"
    )]
    fn from_moves(
        moves: &Bound<'_, PyAny>,
        size: Size,
        k: Option<&Bound<'_, PyAny>>,
        first: Mark,
        strict: bool,
    ) -> PyResult<Self> {
        let mut board = Board::new(shape(size, k)?, first);
        moves::play_all(&mut board, moves, strict, Source::Moves)?;
        Ok(board.into())
    }

    /// Load a position from text, a sequence of rows or a flat sequence of cells.
    ///
    /// Marks are X and O, and a blank is any of `._-b`, a space, None or NaN. Numbers alone
    /// use 1 for X, -1 or 2 for O and 0 for blank. `marks=(x, o, blank)` names another coding.
    /// Rows give the shape; a flat position is square unless `size` says otherwise.
    ///
    /// Titles, frames, rules and labels around the cells are left out. What could be two boards
    /// raises InvalidPositionError, as does what play cannot reach.
    ///
    /// `k` is as for `Board`, and `first` is "X" by default. A Board keeps its own.
    ///
    /// >>> Board.from_position("XO./.X./..O") == Board.from_position([1, 2, 0, 0, 1, 0, 0, 0, 2])
    /// True
    #[staticmethod]
    #[pyo3(
        signature = (position, size=None, *, k=None, first=None, marks=None)
    )]
    fn from_position(
        position: &Bound<'_, PyAny>,
        size: Option<Size>,
        k: Option<&Bound<'_, PyAny>>,
        first: Option<Mark>,
        marks: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        if let Ok(given) = position.cast::<Self>() {
            Self::_refuse_other_settings(given, size, k, first, marks)?;
            return Ok(Self::_without_history(given));
        }
        let grid = position::read(position, Wanted { size, has_k: k.is_some() }, marks)?;
        let board = Board::from_cells(shape(grid.size, k)?, first.unwrap_or(Mark::X), &grid.cells);
        board.map(Self::from).map_err(|why| unreachable(position.py(), &why))
    }

    /// Refuses arguments that ask for other settings than the board has.
    fn _refuse_other_settings(
        slf: &Bound<'_, Self>,
        size: Option<Size>,
        k: Option<&Bound<'_, PyAny>>,
        first: Option<Mark>,
        marks: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        let (own, own_first) = view(slf, |board| (board.shape(), board.first()));
        let k = k.map(|k| shape(own.size(), Some(k))).transpose()?.map(Shape::k);
        let fault = match (size, k, first) {
            _ if marks.is_some() => "marks= names the cells of a grid, but this is a Board".into(),
            (Some(size), _, _) if size != own.size() => {
                format!("the Board is {}, but size= asks for {size}", own.size())
            }
            (_, Some(k), _) if k != own.k() => {
                format!("the Board has k={}, but k= asks for {k}", own.k())
            }
            (_, _, Some(first)) if first != own_first => {
                format!("{own_first} began the Board, but first= asks for {first}")
            }
            _ => return Ok(()),
        };
        Err(PyValueError::new_err(fault + "; to read its marks in another way, pass board.grid"))
    }

    /// A board of this shape with X to move, on which any cells are taken. None if its game is over.
    fn _set_up(slf: &Bound<'_, Self>, xs: Vec<usize>, os: Vec<usize>) -> Option<Self> {
        let shape = view(slf, Board::shape);
        let mut cells = vec![None; shape.cells()];
        for (taken, mark) in [(xs, Mark::X), (os, Mark::O)] {
            for cell in taken {
                *cells.get_mut(cell)? = Some(mark);
            }
        }
        Board::set_up(shape, &cells, Mark::X).map(Self::from)
    }

    /// The board that `to_dict` stored. A damaged dict raises ValueError.
    ///
    /// >>> Board.from_dict(Board.from_moves([4]).to_dict()).moves
    /// [(1, 1)]
    #[staticmethod]
    fn from_dict(data: &Bound<'_, PyAny>) -> PyResult<Self> {
        dict::open(data).map(Self::from)
    }

    /// The game with its history, as plain JSON values that every later release opens.
    ///
    /// >>> Board.from_moves([4]).to_dict()
    /// {'version': 1, 'size': [3, 3], 'k': 3, 'first': 'X', 'start': None, 'moves': [[1, 1]]}
    fn to_dict<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        dict::save(slf.py(), &copy_of(slf))
    }

    /// The game as the text of an SGF file, for up to 52 rows and columns.
    ///
    /// `read_games` gets the whole Board back from it.
    ///
    /// >>> Board.from_moves("h8 i9", 15, k=5).to_sgf().splitlines()
    /// ['(;FF[4]GM[4]SZ[15]RU[0]', ';B[hh];W[ig])']
    fn to_sgf(slf: &Bound<'_, Self>) -> PyResult<String> {
        view(slf, sgf::write).map_err(PyValueError::new_err)
    }

    /// The game as the text of a .psq file. Lines end in CRLF, so write it with `newline=""`.
    ///
    /// The format only holds five in a row that X began on an empty board.
    ///
    /// >>> Board.from_moves("h8 i9", 15, k=5).to_psq().splitlines()
    /// ['Piskvorky 15x15, 0:0, 0', '8,8,0', '9,7,0', '-1']
    fn to_psq(slf: &Bound<'_, Self>) -> PyResult<String> {
        view(slf, psq::write).map_err(PyValueError::new_err)
    }

    /// Play a move and return the result: `play(row, col)`, `play((row, col))`, `play(cell)` or
    /// `play("b2")`.
    ///
    /// An illegal move raises IllegalMoveError and changes nothing.
    #[pyo3(signature = (r#move, col=Omitted(None), /), text_signature = "($self, /, *move)")]
    fn play(
        slf: &Bound<'_, Self>,
        r#move: &Bound<'_, PyAny>,
        col: Omitted<'_, '_>,
    ) -> PyResult<Outcome> {
        let given = Arguments { first: r#move, col };
        let asked = given.read("play()")?;
        let played = edit(slf, |board| board.play(asked));
        played.map_err(|why| given.refused(asked, why, view(slf, extent)))
    }

    /// A copy of the board with the move played. It takes what `play` takes.
    ///
    /// >>> Board().after(1, 1).after(0).moves
    /// [(1, 1), (0, 0)]
    #[pyo3(signature = (r#move, col=Omitted(None), /), text_signature = "($self, /, *move)")]
    fn after(
        slf: &Bound<'_, Self>,
        r#move: &Bound<'_, PyAny>,
        col: Omitted<'_, '_>,
    ) -> PyResult<Self> {
        let given = Arguments { first: r#move, col };
        let (asked, mut board) = (given.read("after()")?, copy_of(slf));
        board.play(asked).map_err(|why| given.refused(asked, why, extent(&board)))?;
        Ok(Self::from(board))
    }

    /// Take back the last move and return it. Raises IndexError if there is none.
    fn undo<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let undone = edit(slf, |board| Some((board.undo()?, board.shape().size())));
        let (cell, size) = undone.ok_or_else(|| PyIndexError::new_err("no move to take back"))?;
        Ok(Cells::pairs(slf.py(), size).one(cell))
    }

    /// Whether `play` would take this move. A value that is no move raises TypeError.
    #[pyo3(signature = (r#move, col=Omitted(None)), text_signature = "($self, /, move, *col)")]
    fn is_legal(
        slf: &Bound<'_, Self>,
        r#move: &Bound<'_, PyAny>,
        col: Omitted<'_, '_>,
    ) -> PyResult<bool> {
        let asked = Arguments { first: r#move, col }.read("is_legal()")?;
        Ok(view(slf, |board| board.check(asked).is_ok()))
    }

    /// The name of a cell: a letter for its column, and its row from 1 at the bottom.
    ///
    /// >>> Board(15, k=5).cell_name((7, 7)), Board().cell_name(6)
    /// ('h8', 'a1')
    #[pyo3(signature = (r#move, col=Omitted(None)), text_signature = "($self, /, move, *col)")]
    fn cell_name(
        slf: &Bound<'_, Self>,
        r#move: &Bound<'_, PyAny>,
        col: Omitted<'_, '_>,
    ) -> PyResult<String> {
        let cell = cell_of(slf, &Arguments { first: r#move, col }, "cell_name()")?;
        names::name(size_of_board(slf), cell).map_err(too_wide)
    }

    /// The legal moves as (row, col), row by row. Empty once the game is over.
    fn legal_moves<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        let (size, cells) = view(slf, |board| (board.shape().size(), board.legal_cells()));
        Cells::pairs(slf.py(), size).list(cells)
    }

    /// The legal moves as cell numbers, `row * cols + col`.
    fn legal_cells<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        Cells::numbers(slf.py()).list(view(slf, Board::legal_cells))
    }

    /// A NumPy array of one bool for each cell number: whether it may be played.
    fn legal_mask<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        export::legal_mask(slf.py(), &copy_of(slf))
    }

    /// A NumPy int8 array `[rows, cols, 2]`: the marks of `side`, and then the other side's.
    ///
    /// `side` is "X" or "O", and by default the side to move.
    ///
    /// >>> Board.from_moves([0, 1], (1, 4), k=3).observation("O").tolist()
    /// [[[0, 1], [1, 0], [0, 0], [0, 0]]]
    #[pyo3(signature = (side=None))]
    fn observation<'py>(
        slf: &Bound<'py, Self>,
        side: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let (side, board) = (side.map(|side| mark(side, "side")).transpose()?, copy_of(slf));
        export::observation(slf.py(), &board, side.unwrap_or(board.turn()))
    }

    /// Iterate over the lines that can win, each a tuple of `k` (row, col) cells.
    ///
    /// Rows come first, then columns, diagonals and anti-diagonals, each kind by its first cell.
    fn lines(slf: &Bound<'_, Self>) -> PyLines {
        PyLines::new(view(slf, Board::shape))
    }

    /// The same position, as if it had been loaded.
    fn _without_history(slf: &Bound<'_, Self>) -> Self {
        Self::from(view(slf, Board::without_history))
    }

    /// An independent board with the same position and history.
    fn copy(slf: &Bound<'_, Self>) -> Self {
        Self::from(copy_of(slf))
    }

    /// The sum of `d * 3**cell`, where d is 0 for a blank, 1 for X and 2 for O.
    ///
    /// It is unique among boards of one shape, `k` and `first`, so it can index a Q-table.
    fn key<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        export::key(slf.py(), &view(slf, cells_of))
    }

    /// The rotation or reflection with the smallest `key()`, and where each cell goes in it.
    ///
    /// The new board has the same shape and no history. The identity wins ties.
    ///
    /// >>> Board.from_moves([8]).canonical()
    /// (Board.from_position('X../.../...'), [8, 7, 6, 5, 4, 3, 2, 1, 0])
    fn canonical<'py>(slf: &Bound<'py, Self>) -> PyResult<(Self, Bound<'py, PyList>)> {
        let (image, symmetry) = view(slf, |board| {
            let symmetry = key::canonical(board.shape().size(), board.cells());
            (board.image(symmetry), symmetry)
        });
        Ok((Self::from(image), Cells::numbers(slf.py()).list(symmetry.images().into_iter())?))
    }

    /// The cells of its moves, in a form that every rotation and reflection of the game shares.
    fn _canonical_moves(slf: &Bound<'_, Self>) -> Option<Vec<usize>> {
        let board = copy_of(slf);
        let image = |symmetry: Symmetry| board.history().map(|cell| symmetry.apply(cell)).collect();
        Symmetry::all(board.shape().size()).map(image).min()
    }

    /// A picture of the board as SVG text, for up to 64 rows and columns.
    ///
    /// `values` are drawn on the free cells: a dict by move, such as `move_values(board)`, or one
    /// value a cell, flat or in rows. None, NaN and NA draw nothing. With `numbers`, each played
    /// mark shows the number of its move. With `coordinates`, the edges show letters and rows as
    /// in cell names. A notebook shows the text as the picture.
    #[pyo3(signature = (*, values=None, numbers=false, coordinates=false))]
    fn to_svg<'py>(
        slf: &Bound<'py, Self>,
        values: Option<&Bound<'_, PyAny>>,
        numbers: bool,
        coordinates: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let size = size_of_board(slf);
        if !Picture::fits(size) {
            return Err(PyValueError::new_err(format!(
                "a picture takes up to {MAX_DRAWN_SIDE} rows and columns, not {size}; \
                 str(board) has no limit"
            )));
        }
        let board = copy_of(slf);
        let labels = values.map_or(Ok(vec![]), |values| labels::read(values, size))?;
        let picture = Picture::new(&board, &labels, numbers);
        let picture = if coordinates { picture.with_names().map_err(too_wide)? } else { picture };
        let svg = picture.svg();
        package::svg(slf.py(), (svg.to_string(), html::image(&svg)))
    }

    /// The picture for a notebook, or None if the board is too large, so that it shows as text.
    fn _repr_svg_(slf: &Bound<'_, Self>) -> Option<String> {
        plain_picture(slf).as_ref().map(Svg::to_string)
    }

    /// The same as an image with a text alternative, which JupyterLab gives no SVG output.
    fn _repr_html_(slf: &Bound<'_, Self>) -> Option<String> {
        plain_picture(slf).as_ref().map(html::image)
    }

    /// "A" or "B" if the first or second player has won, else "Draw" or "Pending".
    #[getter]
    fn result(slf: &Bound<'_, Self>) -> Outcome {
        view(slf, Board::outcome)
    }

    /// The mark that has a line, or None.
    #[getter]
    fn winner(slf: &Bound<'_, Self>) -> Option<Mark> {
        view(slf, Board::winner)
    }

    /// The first complete line of `lines()`, or None.
    #[getter]
    fn winning_line<'py>(slf: &Bound<'py, Self>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let (shape, line) = view(slf, |board| (board.shape(), board.winning_line()));
        line.map(|line| line_tuple(slf.py(), shape, line)).transpose()
    }

    /// Whether the game is won or drawn.
    #[getter]
    fn is_over(slf: &Bound<'_, Self>) -> bool {
        view(slf, |board| board.outcome().is_over())
    }

    /// The mark that would move next, also after the end.
    #[getter]
    fn turn(slf: &Bound<'_, Self>) -> Mark {
        view(slf, Board::turn)
    }

    /// A list of the moves played, as (row, col). A loaded position starts with none.
    #[getter]
    fn moves<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        let cells: Vec<_> = view(slf, |board| board.history().collect());
        Cells::pairs(slf.py(), size_of_board(slf)).list(cells.into_iter())
    }

    /// The last move as (row, col), or None if `moves` is empty.
    #[getter]
    fn last_move<'py>(slf: &Bound<'py, Self>) -> Option<Bound<'py, PyAny>> {
        let last = view(slf, |board| board.history().next_back());
        last.map(|cell| Cells::pairs(slf.py(), size_of_board(slf)).one(cell))
    }

    /// A list of the rows, each a list of "X", "O" or None.
    #[getter]
    fn grid(slf: &Bound<'_, Self>) -> Vec<Vec<Content>> {
        let cols = Self::cols(slf);
        view(slf, |board| board.cells().chunks(cols).map(Vec::from).collect())
    }

    /// Whether its cells have names.
    #[getter]
    fn _has_names(slf: &Bound<'_, Self>) -> bool {
        names::range(size_of_board(slf)).is_ok()
    }

    /// Whether a call must name `k` to make such a board.
    #[getter]
    fn _needs_k(slf: &Bound<'_, Self>) -> bool {
        let shape = view(slf, Board::shape);
        Shape::with_default_k(shape.size()) != Some(shape)
    }

    /// Whether it is small enough to draw.
    #[getter]
    fn _is_drawable(slf: &Bound<'_, Self>) -> bool {
        Picture::fits(size_of_board(slf))
    }

    /// Raises ValueError if it is too large for the solver.
    fn _require_solvable(slf: &Bound<'_, Self>) -> PyResult<()> {
        solvable(size_of_board(slf))
    }

    /// The cells of all complete lines.
    #[getter]
    fn _winning_cells(slf: &Bound<'_, Self>) -> Vec<RowCol> {
        let (size, cells) = view(slf, |board| (board.shape().size(), board.winning_cells()));
        cells.into_iter().map(|cell| size.row_col(cell)).collect()
    }

    /// The labels of the rows and of the columns, as in the names of cells where they have any.
    #[getter]
    fn _axes(slf: &Bound<'_, Self>) -> (Vec<String>, Vec<String>) {
        names::axes(size_of_board(slf), Self::_has_names(slf)).into()
    }

    /// The number of rows and of columns.
    #[getter]
    fn size(slf: &Bound<'_, Self>) -> (usize, usize) {
        view(slf, |board| (board.shape().size().rows(), board.shape().size().cols()))
    }

    /// The number of rows.
    #[getter]
    fn rows(slf: &Bound<'_, Self>) -> usize {
        view(slf, |board| board.shape().size().rows())
    }

    /// The number of columns.
    #[getter]
    fn cols(slf: &Bound<'_, Self>) -> usize {
        view(slf, |board| board.shape().size().cols())
    }

    /// The number of marks in a line that win.
    #[getter]
    fn k(slf: &Bound<'_, Self>) -> usize {
        view(slf, |board| board.shape().k())
    }

    /// The mark that moves first.
    #[getter]
    fn first(slf: &Bound<'_, Self>) -> Mark {
        view(slf, Board::first)
    }

    fn __getitem__(slf: &Bound<'_, Self>, key: &Bound<'_, PyAny>) -> PyResult<Content> {
        if key.is_instance_of::<PyString>() {
            let cell = cell_of(slf, &Arguments { first: key, col: Omitted(None) }, "board[]")?;
            return Ok(view(slf, |board| board.at(cell)));
        }
        let Some((row, col)) = pair(key)? else {
            return Err(refusal::<PyTypeError>("index a Board as board[row, col]", key));
        };
        let size = size_of_board(slf);
        let Some(cell) = Move::Pair(row, col).cell(size) else {
            let cell = shown(key)?;
            return Err(PyIndexError::new_err(format!("cell {cell} is off the {size} board")));
        };
        Ok(view(slf, |board| board.at(cell)))
    }

    fn __eq__(slf: &Bound<'_, Self>, other: &Bound<'_, Self>) -> bool {
        let (settings, cells) = view(other, |it| ((it.shape(), it.first()), cells_of(it)));
        view(slf, |board| (board.shape(), board.first()) == settings && *board.cells() == *cells)
    }

    fn __str__(slf: &Bound<'_, Self>) -> String {
        view(slf, Board::to_string)
    }

    fn __repr__(slf: &Bound<'_, Self>) -> String {
        view(slf, export::repr)
    }

    /// Hypothesis prints a failing example by this, so for it the text keeps the history.
    #[pyo3(signature = (printer, _cycle, /))]
    fn _repr_pretty_(
        slf: &Bound<'_, Self>,
        printer: &Bound<'_, PyAny>,
        _cycle: bool,
    ) -> PyResult<()> {
        let for_hypothesis = printer.get_type().module()?.to_str()?.starts_with("hypothesis");
        let text = view(slf, if for_hypothesis { export::repr_with_history } else { export::repr });
        calls::method(printer, "text", (text,)).map(drop)
    }

    /// A new int8 array of the rows, with 1 for X, -1 for O and 0 for a blank.
    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        slf: &Bound<'py, Self>,
        dtype: Option<&Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        export::array(slf.py(), &copy_of(slf), dtype, copy)
    }

    #[staticmethod]
    #[pyo3(signature = (_source, handler, /))]
    fn __get_pydantic_core_schema__<'py>(
        _source: &Bound<'py, PyAny>,
        handler: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        calls::method(&package::pydantic(handler.py())?, "core_schema", ())
    }

    #[staticmethod]
    #[pyo3(signature = (_schema, handler, /))]
    fn __get_pydantic_json_schema__<'py>(
        _schema: &Bound<'py, PyAny>,
        handler: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        calls::method(&package::pydantic(handler.py())?, "json_schema", (MAX_SIDE,))
    }

    #[getter]
    fn __pydantic_serializer__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let module = unless::<PyImportError, _>(slf.py(), package::pydantic(slf.py()))?
            .ok_or_else(|| PyAttributeError::new_err("pydantic is not installed"))?;
        calls::method(&module, "serializer", ())
    }

    /// None, which tells marimo's cache that a Board is more than its array: `k` counts too.
    #[getter]
    fn dtype(_slf: &Bound<'_, Self>) -> Option<bool> {
        None
    }

    fn __copy__(slf: &Bound<'_, Self>) -> Self {
        Self::copy(slf)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(slf: &Bound<'_, Self>, _memo: &Bound<'_, PyAny>) -> Self {
        Self::copy(slf)
    }

    fn __reduce__<'py>(
        slf: &Bound<'py, Self>,
    ) -> (Bound<'py, PyType>, Bound<'py, PyTuple>, pickle::State) {
        (slf.get_type(), PyTuple::empty(slf.py()), view(slf, pickle::save))
    }

    #[pyo3(signature = (state, /))]
    fn __setstate__(slf: &Bound<'_, Self>, state: &Bound<'_, PyAny>) -> PyResult<()> {
        let board = pickle::open(state)?;
        edit(slf, |this| *this = board);
        Ok(())
    }
}

impl PyBoard {
    /// The cell that a Python `player` chooses on a copy of `board`, if that is legal.
    pub fn cell_chosen_by(player: &Bound<'_, PyAny>, board: &Board) -> PyResult<usize> {
        let answer = calls::call(player, (Self::from(board.clone()),))?;
        let given = Arguments { first: &answer, col: Omitted(None) };
        let asked = given.read("the opponent's answer")?;
        board.check(asked).map_err(|why| given.refused(asked, why, extent(board)))
    }
}

/// Reads a board under a borrow that ends before the answer is turned into Python objects.
#[inline]
pub fn view<T>(board: &Bound<'_, PyBoard>, read: impl FnOnce(&Board) -> T) -> T {
    with_locked(board, |board| read(board))
}

/// The same for a change.
#[inline(always)]
pub fn edit<T>(board: &Bound<'_, PyBoard>, write: impl FnOnce(&mut Board) -> T) -> T {
    with_locked(board, write)
}

fn plain_picture(board: &Bound<'_, PyBoard>) -> Option<Svg> {
    Picture::fits(size_of_board(board)).then(|| Picture::new(&copy_of(board), &[], false).svg())
}

/// A copy to work on, so that other threads may play on the board meanwhile.
pub fn copy_of(board: &Bound<'_, PyBoard>) -> Board {
    view(board, Board::clone)
}

/// The same for an argument, which may be no Board.
pub fn copy_of_given(given: &Bound<'_, PyAny>) -> PyResult<Board> {
    let Ok(board) = given.cast::<PyBoard>() else {
        let rule =
            "board must be a Board, such as Board.from_position(grid) or Board.from_moves(moves)";
        return Err(refusal::<PyTypeError>(rule, given));
    };
    Ok(copy_of(board))
}

/// The same for a board that a move is wanted on.
pub fn pending_copy_of(given: &Bound<'_, PyAny>) -> PyResult<Board> {
    Some(copy_of_given(given)?)
        .filter(|board| !board.outcome().is_over())
        .ok_or_else(|| PyValueError::new_err("the game is over, so there is no move to make"))
}

/// The cell that a move names, whether it is free or not.
fn cell_of(board: &Bound<'_, PyBoard>, given: &Arguments<'_, '_>, method: &str) -> PyResult<usize> {
    let (asked, extent @ (size, _)) = (given.read(method)?, view(board, extent));
    asked.cell(size).ok_or_else(|| given.refused(asked, Illegal::OffBoard(size), extent))
}

/// A copy of the cells, which up to 22x22 needs no allocation.
fn cells_of(board: &Board) -> SmallVec<[Content; 512]> {
    SmallVec::from_slice(board.cells())
}

fn size_of_board(board: &Bound<'_, PyBoard>) -> Size {
    view(board, Board::shape).size()
}

fn too_wide(error: TooWide) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// The size of a board, and the number of moves played on it.
fn extent(board: &Board) -> (Size, usize) {
    (board.shape().size(), board.history().len())
}
