//! A Board's pickled state. Every later release must open every version.
//!
//! Version 1 is `(1, rows, cols, k, first, start, moves)`. `start` is the position that was
//! loaded, one of `XO.` a cell, or empty for an empty board. `moves` are the cell numbers
//! played since. Opening it checks the start and replays the moves.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::options::shape;
use super::values::{integer, shown};
use crate::board::{Board, letter};
use crate::rules::{Game, Mark, Move};

const VERSION: i64 = 1;

/// The state in the current version.
pub type State = (i64, usize, usize, usize, Mark, String, Vec<usize>);

/// The state of a board.
pub fn save(board: &Board) -> State {
    let mut start = board.cells().to_vec();
    for cell in board.history() {
        start[cell] = None;
    }
    if start.iter().all(Option::is_none) {
        start.clear();
    }
    let (size, k) = (board.shape().size(), board.shape().k());
    let start = start.into_iter().map(letter).collect();
    (VERSION, size.rows(), size.cols(), k, board.first(), start, board.history().collect())
}

/// The board with this state.
pub fn open(state: &Bound<'_, PyAny>) -> PyResult<Board> {
    let version = state.cast::<PyTuple>().ok().and_then(|fields| fields.get_item(0).ok());
    let opened = match version.map_or(Ok(None), |version| integer(&version))? {
        Some(VERSION) => open_version_1(state),
        Some(newer) if newer > VERSION => {
            return Err(PyValueError::new_err(format!(
                "this Board pickle has format version {newer}, and this release opens up to \
                 {VERSION}: upgrade tictactoe-rs"
            )));
        }
        _ => Err(PyValueError::new_err(format!("no format version in {}", shown(state)))),
    };
    opened.map_err(|cause| {
        PyValueError::new_err(format!("damaged Board pickle: {}", cause.value(state.py())))
    })
}

fn open_version_1(state: &Bound<'_, PyAny>) -> PyResult<Board> {
    type Any<'py> = Bound<'py, PyAny>;
    let (_, rows, cols, k, first, start, moves): (Any, Any, Any, Any, Mark, String, Vec<i64>) =
        state.extract()?;
    let shape = shape((rows, cols).into_pyobject(state.py())?.extract()?, Some(&k))?;
    let contents = [None, Some(Mark::X), Some(Mark::O)];
    let content = |written| contents.into_iter().find(|&content| letter(content) == written);
    let mut board = match start.chars().map(content).collect::<Option<Vec<_>>>() {
        Some(cells) if cells.is_empty() => Board::new(shape, first),
        Some(cells) if cells.len() == shape.cells() => Board::from_cells(shape, first, &cells)
            .map_err(|unreachable| PyValueError::new_err(unreachable.to_string()))?,
        _ => return Err(PyValueError::new_err("its start is not one of XO. for each cell")),
    };
    for (index, cell) in moves.into_iter().enumerate() {
        let illegal = |_| PyValueError::new_err(format!("moves[{index}], cell {cell}, is illegal"));
        board.play(Move::Number(cell)).map_err(illegal)?;
    }
    Ok(board)
}
