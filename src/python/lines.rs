//! Lines as Python values.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::shared::change;
use crate::rules::{Line, Shape};

/// The (row, col) cells of a line.
pub fn line_tuple(py: Python<'_>, shape: Shape, line: Line) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(py, line.cells().map(|cell| shape.size().row_col(cell)))
}

/// The iterator of `Board.lines()`.
#[pyclass(name = "_Lines", module = "tictactoe_rs._core")]
pub struct PyLines {
    shape: Shape,
    next: usize,
}

impl PyLines {
    pub fn new(shape: Shape) -> Self {
        Self { shape, next: 0 }
    }
}

#[pymethods]
impl PyLines {
    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__<'py>(slf: &Bound<'py, Self>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        slf.py().check_signals()?;
        let (shape, line) = change(slf, |lines| {
            lines.next += 1;
            (lines.shape, lines.shape.line(lines.next - 1))
        });
        line.map(|line| line_tuple(slf.py(), shape, line)).transpose()
    }
}
