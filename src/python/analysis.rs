//! The `Analysis` class.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::convert::pickle::{first_field, versioned};
use super::convert::values::few;
use crate::engine::{Analysis, score};
use crate::rules::{MAX_SIDE, Size};
use crate::solver::Value;

type RowCol = (usize, usize);

/// Version 1 of the pickle: the version, and then the fields.
type State = (i64, Option<Value>, Option<usize>, f64, Vec<RowCol>, u64);

/// What `Engine.analyse` makes of a position.
///
/// >>> analysis = Engine().analyse(Board.from_position("XO./.X./..."))
/// >>> analysis.move, analysis.value, analysis.ends_within, analysis.score
/// ((2, 2), -1, 4, -1.0)
#[pyclass(name = "Analysis", module = "tictactoe_rs", frozen, eq, get_all)]
#[derive(PartialEq)]
pub struct PyAnalysis {
    /// 1, 0 or -1 for the mover if that is proven, and then `move` keeps it. Otherwise None.
    value: Option<Value>,
    /// For a proven win or loss, at most so many moves of both sides remain. Else None.
    ends_within: Option<usize>,
    /// The estimate for the mover, from -1 to 1. It is exactly 1 or -1 only if proven.
    score: f64,
    /// The moves that it expects, starting with `move`.
    line: Vec<RowCol>,
    /// The number of positions searched.
    nodes: u64,
}

impl PyAnalysis {
    pub fn new(analysis: &Analysis, size: Size, nodes: u64) -> Self {
        Self {
            value: analysis.value,
            ends_within: analysis.ends_within(),
            score: score::as_fraction(analysis.score),
            line: analysis.line.iter().map(|&cell| size.row_col(cell)).collect(),
            nodes,
        }
    }
}

#[pymethods]
impl PyAnalysis {
    /// The move that it would play.
    #[getter]
    fn r#move(&self) -> RowCol {
        self.line[0]
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let field = |name| Ok(format!("{name}={}", slf.getattr(name)?.repr()?));
        let fields = ["move", "value", "ends_within", "score", "line", "nodes"].map(field);
        Ok(format!("Analysis({})", fields.into_iter().collect::<PyResult<Vec<_>>>()?.join(", ")))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (State,))> {
        let Self { value, ends_within, score, ref line, nodes } = *slf.get();
        Ok((slf.getattr("_open")?, ((1, value, ends_within, score, line.clone(), nodes),)))
    }

    /// Opens a pickle.
    #[staticmethod]
    fn _open(state: &Bound<'_, PyAny>) -> PyResult<Self> {
        versioned("Analysis pickle", first_field(state)?.as_ref(), || {
            let (_, value, ends_within, score, line, nodes): (i64, _, _, _, Bound<'_, PyAny>, _) =
                state.extract()?;
            let moves = few(&line, MAX_SIDE * MAX_SIDE)?.filter(|moves| !moves.is_empty());
            let moves = moves.ok_or_else(|| PyValueError::new_err("its line has no move"))?;
            let line = moves.iter().map(PyAnyMethods::extract).collect::<PyResult<_>>()?;
            Ok(Self { value, ends_within, score, line, nodes })
        })
    }
}
