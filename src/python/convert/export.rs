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
    let (shape, size) = (board.shape(), board.shape().size());
    let (rows, cols) = (size.rows(), size.cols());
    let empty = board.is_blank();
    // One row of text is a flat position, which would be taken for a square.
    let needs_size = if empty { size != THREE } else { rows == 1 && cols > 1 };
    let arguments = [
        (!empty).then(|| format!("'{}'", text::write(board.cells(), size, RowEnd::Slash))),
        needs_size
            .then(|| if rows == cols { format!("{rows}") } else { format!("({rows}, {cols})") }),
        (shape != Shape::with_default_k(size)).then(|| format!("k={}", shape.k())),
        (board.first() == Mark::O).then(|| "first='O'".to_owned()),
    ];
    let arguments: Vec<_> = arguments.into_iter().flatten().collect();
    format!("{}({})", if empty { "Board" } else { "Board.from_position" }, arguments.join(", "))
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
