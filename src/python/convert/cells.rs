//! Cells as Python values. Boards share them, as making a tuple costs ten times a reference.

use once_cell::race::OnceBox;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::raw;
use crate::rules::Size;

/// The most rows and columns of a board whose cells are shared.
const SHARED_SIDE: usize = 32;

type Table = OnceBox<Vec<Py<PyAny>>>;

/// How the cells of a board are handed back.
pub struct Cells<'py> {
    py: Python<'py>,
    /// The values of the first cells.
    shared: &'static [Py<PyAny>],
    /// The size of the board, if its cells are (row, col) pairs and not numbers.
    pairs_of: Option<Size>,
}

impl<'py> Cells<'py> {
    /// As cell numbers.
    #[inline(always)]
    pub fn numbers(py: Python<'py>) -> Self {
        static NUMBERS: Table = Table::new();
        let shared = NUMBERS.get_or_init(|| table(py, None, SHARED_SIDE * SHARED_SIDE).into());
        Self { py, shared, pairs_of: None }
    }

    /// As (row, col) pairs.
    #[inline(always)]
    pub fn pairs(py: Python<'py>, size: Size) -> Self {
        static BY_COLS: [Table; SHARED_SIDE] = [const { Table::new() }; _];
        let fill = || table(py, Some(size), SHARED_SIDE * size.cols()).into();
        let shared = BY_COLS.get(size.cols() - 1).map_or(&[][..], |table| table.get_or_init(fill));
        Self { py, shared, pairs_of: Some(size) }
    }

    /// The value of one cell.
    #[inline(always)]
    pub fn one(&self, cell: usize) -> Bound<'py, PyAny> {
        match self.shared.get(cell) {
            Some(value) => value.bind(self.py).clone(),
            None => new_value(self.py, self.pairs_of, cell),
        }
    }

    /// The list of these cells.
    #[inline(always)]
    pub fn list(
        &self,
        mut cells: impl ExactSizeIterator<Item = usize>,
    ) -> PyResult<Bound<'py, PyList>> {
        raw::new_list(self.py, cells.len(), || self.one(cells.next().unwrap_or_default()))
    }
}

#[cold]
fn table(py: Python<'_>, pairs_of: Option<Size>, count: usize) -> Vec<Py<PyAny>> {
    (0..count).map(|cell| new_value(py, pairs_of, cell).unbind()).collect()
}

#[inline(never)]
fn new_value(py: Python<'_>, pairs_of: Option<Size>, cell: usize) -> Bound<'_, PyAny> {
    let value = match pairs_of {
        Some(size) => size.row_col(cell).into_bound_py_any(py),
        None => cell.into_bound_py_any(py),
    };
    value.expect("numbers always convert")
}
