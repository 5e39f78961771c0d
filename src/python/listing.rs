//! `positions()`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::board::PyBoard;
use super::convert::options::{THREE, shape};
use super::convert::raw::untrack;
use crate::board::listing::{MAX_LISTED_CELLS, Positions};
use crate::rules::Size;

/// Iterate over every position that play can reach, once each, as a new Board without history.
///
/// Positions with fewer marks come first. With `canonical`, only those that are their own
/// `canonical()` board come. The board may have up to 16 cells.
///
/// >>> sum(1 for _ in positions()), sum(1 for _ in positions(canonical=True))
/// (5478, 765)
#[pyfunction]
#[pyo3(
    signature = (size=THREE, *, k=None, canonical=false),
    text_signature = "(size=3, *, k=None, canonical=False)"
)]
pub fn positions(
    size: Size,
    k: Option<&Bound<'_, PyAny>>,
    canonical: bool,
) -> PyResult<PyPositions> {
    Positions::new(shape(size, k)?, canonical)
        .map(|rest| PyPositions { rest, calls: 0 })
        .ok_or_else(|| {
            let cells = size.cells();
            PyValueError::new_err(format!(
                "positions() takes up to {MAX_LISTED_CELLS} cells; {size} has {cells}"
            ))
        })
}

/// The iterator of `positions()`.
#[pyclass(name = "_Positions", module = "tictactoe_rs._core")]
pub struct PyPositions {
    rest: Positions,
    calls: u8,
}

#[pymethods]
impl PyPositions {
    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__<'py>(slf: &Bound<'py, Self>) -> PyResult<Option<Bound<'py, PyBoard>>> {
        let mut this = slf.borrow_mut();
        this.calls = this.calls.wrapping_add(1);
        if this.calls == 0 {
            // `list(positions(4))` never returns to the interpreter, which would see Ctrl-C.
            drop(this);
            slf.py().check_signals()?;
            return Self::__next__(slf);
        }
        let board = this.rest.next();
        drop(this);
        board.map(|board| Bound::new(slf.py(), PyBoard(board)).inspect(untrack)).transpose()
    }
}
