//! A Board's pickled state. Every later release must open every version.
//!
//! Version 1 is `(1, rows, cols, k, first, start, moves)`. `start` is the position that was
//! loaded, one of `XO.` a cell, or empty for an empty board. `moves` are the cell numbers
//! played since.

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::options::shape;
use super::values::{few, integer, refusal};
use super::{calls, moves};
use crate::board::Board;
use crate::format::stored;
use crate::format::text::RowEnd;
use crate::rules::{Game, Mark, Shape};

const VERSION: i64 = 1;

/// The state in the current version.
pub type State = (i64, usize, usize, usize, Mark, String, Vec<usize>);

type Any<'py> = Bound<'py, PyAny>;

/// The state of a board.
pub fn save(board: &Board) -> State {
    let (size, k) = (board.shape().size(), board.shape().k());
    let start = stored::start(board, RowEnd::Nothing).unwrap_or_default();
    (VERSION, size.rows(), size.cols(), k, board.first(), start, board.history().collect())
}

/// The board with this state.
pub fn open(state: &Any<'_>) -> PyResult<Board> {
    versioned("Board pickle", first_field(state)?.as_ref(), VERSION, |_| {
        let (_, rows, cols, k, first, start, moves): (Any, Any, Any, Any, Mark, Any, Any) =
            state.extract()?;
        let shape = shape((rows, cols).into_pyobject(state.py())?.extract()?, Some(&k))?;
        let start = Some(start.extract::<&str>()?).filter(|start| !start.is_empty());
        replayed(shape, first, start, RowEnd::Nothing, &moves)
    })
}

/// Where a pickled state keeps its version.
pub fn first_field<'py>(state: &Any<'py>) -> PyResult<Option<Any<'py>>> {
    match state.cast::<PyTuple>() {
        Ok(fields) if !fields.is_empty() => fields.get_item(0).map(Some),
        _ => Ok(None),
    }
}

/// What `open` makes of a stored `kind` of thing, in a version from 1 to the `newest`. All damage is a `ValueError`.
pub fn versioned<T>(
    kind: &str,
    version: Option<&Any<'_>>,
    newest: i64,
    open: impl FnOnce(i64) -> PyResult<T>,
) -> PyResult<T> {
    let damaged = |cause| PyValueError::new_err(format!("damaged {kind}: {cause}"));
    let Some(version) = version else { return Err(damaged("it has no format version".to_owned())) };
    let opened = match integer(version)? {
        Some(known) if (1..=newest).contains(&known) => open(known),
        Some(newer) if newer > newest => {
            return Err(PyValueError::new_err(format!(
                "this {kind} has format version {newer}, and this release opens up to {newest}: \
                 upgrade tictactoe-rs"
            )));
        }
        _ => Err(refusal::<PyValueError>("its format version must be 1 or more", version)),
    };
    let py = version.py();
    opened.or_else(|error| {
        let is_about_the_value = error.is_instance_of::<PyValueError>(py)
            || error.is_instance_of::<PyTypeError>(py)
            || error.is_instance_of::<PyOverflowError>(py);
        if is_about_the_value {
            Err(damaged(calls::text(error.value(py))?.to_string_lossy().into_owned()))
        } else {
            Err(error)
        }
    })
}

/// The board with this start, and the moves of a stored list on top.
pub fn replayed(
    shape: Shape,
    first: Mark,
    start: Option<&str>,
    end: RowEnd,
    listed: &Any<'_>,
) -> PyResult<Board> {
    let listed = few(listed, shape.cells())?
        .ok_or_else(|| refusal::<PyTypeError>("its moves must be a list", listed))?;
    let read = |(index, given)| moves::read(given, format_args!("moves[{index}]"));
    let moves = listed.iter().enumerate().map(read).collect::<PyResult<Vec<_>>>()?;
    stored::open(shape, first, start, end, &moves)
        .map_err(|damaged| PyValueError::new_err(damaged.to_string()))
}
