//! A board as other Python values: its `repr`, its key and its array.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use super::options::THREE;
use crate::board::Board;
use crate::board::key::{self, MAX_KEY_CELLS};
use crate::format::text::{self, RowEnd};
use crate::rules::{Content, Game, Mark, Shape};

/// The shortest call that makes an equal board.
pub fn repr(board: &Board) -> String {
    let size = board.shape().size();
    if board.is_blank() {
        return call("Board", None, size != THREE, board);
    }
    let position = format!("'{}'", text::write(board.cells(), size, RowEnd::Slash));
    // One row of text is a flat position, which would be taken for a square.
    call("Board.from_position", Some(position), size.rows() == 1 && size.cols() > 1, board)
}

/// An expression that makes an equal board with the same history.
pub fn repr_with_history(board: &Board) -> String {
    let (size, mut start) = (board.shape().size(), board.clone());
    start.restart();
    let moves: Vec<_> = board.history().map(|cell| size.row_col(cell)).collect();
    if start.is_blank() && !moves.is_empty() {
        return call("Board.from_moves", Some(format!("{moves:?}")), size != THREE, board);
    }
    moves.iter().fold(repr(&start), |text, (row, col)| text + &format!(".after({row}, {col})"))
}

fn call(name: &str, content: Option<String>, needs_size: bool, board: &Board) -> String {
    let (shape, size) = (board.shape(), board.shape().size());
    let (rows, cols) = (size.rows(), size.cols());
    let arguments = [
        content,
        needs_size
            .then(|| if rows == cols { format!("{rows}") } else { format!("({rows}, {cols})") }),
        (shape != Shape::with_default_k(size)).then(|| format!("k={}", shape.k())),
        (board.first() == Mark::O).then(|| "first='O'".to_owned()),
    ];
    format!("{name}({})", arguments.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

/// The key of any number of cells. Halving keeps a large board from taking quadratic time.
pub fn key<'py>(py: Python<'py>, cells: &[Content]) -> PyResult<Bound<'py, PyAny>> {
    if cells.len() <= MAX_KEY_CELLS {
        return key::key(cells.iter().copied()).into_bound_py_any(py);
    }
    let (low, high) = cells.split_at(cells.len() / 2);
    let scale = 3.into_bound_py_any(py)?.pow(low.len(), py.None())?;
    key(py, high)?.mul(scale)?.add(key(py, low)?)
}

/// The answer to NumPy's `__array__` protocol.
pub fn array<'py>(
    py: Python<'py>,
    board: &Board,
    dtype: Option<&Bound<'py, PyAny>>,
    copy: Option<bool>,
) -> PyResult<Bound<'py, PyAny>> {
    if copy == Some(false) {
        return Err(PyValueError::new_err("a Board cannot become an array without a copy"));
    }
    let signs: Vec<_> = board.cells().iter().map(|cell| cell.map_or(0, Mark::sign) as u8).collect();
    let (numpy, size) = (py.import("numpy")?, board.shape().size());
    let flat = numpy.call_method1("frombuffer", (PyByteArray::new(py, &signs), "int8"))?;
    let rows = flat.call_method1("reshape", (size.rows(), size.cols()))?;
    numpy.call_method1("asarray", (rows, dtype))
}
