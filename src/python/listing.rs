//! `positions()`.

use pyo3::prelude::*;

use super::board::PyBoard;
use super::convert::options::{THREE, at_most_cells, shape};
use super::convert::values::check_signals_at_times;
use super::shared::change;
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
    let shape = shape(size, k)?;
    at_most_cells(size, MAX_LISTED_CELLS, "positions() takes", "")?;
    Ok(PyPositions { rest: Positions::new(shape, canonical), calls: 0 })
}

/// The iterator of `positions()`.
#[pyclass(name = "_Positions", module = "tictactoe_rs._core")]
pub struct PyPositions {
    rest: Positions,
    calls: usize,
}

#[pymethods]
impl PyPositions {
    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(slf: &Bound<'_, Self>) -> PyResult<Option<PyBoard>> {
        let calls = change(slf, |this| {
            this.calls += 1;
            this.calls
        });
        check_signals_at_times(slf.py(), calls)?;
        Ok(change(slf, |this| this.rest.next()).map(PyBoard::from))
    }
}
