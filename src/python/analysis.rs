//! The `Analysis` class.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::board::{PyBoard, RowCol, copy_of};
use super::convert::pickle::{first_field, versioned};
use super::convert::values::few;
use crate::board::Board;
use crate::commentary::analysis::Advice;
use crate::engine::{Analysis, score};
use crate::rules::{Game, MAX_SIDE, Move};
use crate::runtime::{Stopped, memory};
use crate::solver::Value;

/// Version 2 of the pickle: the version, and then the fields. Version 1 had no board.
type State<L = Vec<RowCol>, B = PyBoard> =
    (i64, Option<Value>, Option<usize>, f64, L, u64, Option<B>);

/// The same as it is read, before its line is known to be short.
type Stored<'py> = State<Bound<'py, PyAny>, Bound<'py, PyBoard>>;

/// What `Engine.analyse` makes of a position.
///
/// >>> analysis = Engine().analyse(Board.from_position("XO./.X./..."))
/// >>> analysis.move, analysis.value, analysis.ends_within, analysis.score
/// ((2, 2), -1, 4, -1.0)
#[pyclass(name = "Analysis", module = "tictactoe_rs", frozen, eq)]
pub struct PyAnalysis {
    /// 1, 0 or -1 for the mover if that is proven, and then `move` keeps it. Otherwise None.
    #[pyo3(get)]
    value: Option<Value>,
    /// For a proven win or loss, the most moves of both sides that remain. Otherwise None.
    #[pyo3(get)]
    ends_within: Option<usize>,
    /// The estimate for the mover, from -1 to 1. It is exactly 1 or -1 only if proven.
    #[pyo3(get)]
    score: f64,
    /// The moves that the engine expects, starting with `move`.
    #[pyo3(get)]
    line: Vec<RowCol>,
    /// The number of positions searched.
    #[pyo3(get)]
    nodes: u64,
    /// The position, for the picture. The analyses of one search share it.
    board: Option<Arc<Board>>,
}

impl PyAnalysis {
    pub fn new(analysis: &Analysis, board: &Arc<Board>, nodes: u64) -> Result<Self, Stopped> {
        let size = board.shape().size();
        memory::require(analysis.line.len() * size_of::<RowCol>())?;
        Ok(Self {
            value: analysis.value,
            ends_within: analysis.ends_within(),
            score: score::as_fraction(analysis.score),
            line: analysis.line.iter().map(|&cell| size.row_col(cell)).collect(),
            nodes,
            board: Some(Arc::clone(board)),
        })
    }

    fn advice(&self) -> Advice<'_> {
        let Self { value, ends_within, score, ref line, .. } = *self;
        Advice { board: self.board.as_deref(), line, value, ends_within, score }
    }

    /// What is wrong with the fields, if no search could have given them.
    fn fault(&self) -> Option<&'static str> {
        let is_decided = self.value.is_some_and(|value| value != 0);
        let score_fits = self.value.map_or(self.score.abs() < 1.0, |value| {
            (self.score - f64::from(value)).abs() < f64::EPSILON
        });
        let plays = |mut board: Board| {
            self.line
                .iter()
                .all(|&(row, col)| board.play(Move::Pair(row as i64, col as i64)).is_ok())
        };
        match self.value {
            Some(..-1 | 2..) => Some("its value is not 1, 0 or -1"),
            _ if !score_fits => Some("its score does not fit its value"),
            _ if is_decided != self.ends_within.is_some_and(|moves| moves > 0) => {
                Some("ends_within does not fit its value")
            }
            _ if self.line.is_empty() => Some("its line has no move"),
            _ if self.line.iter().any(|&(row, col)| row.max(col) >= MAX_SIDE)
                || !self.board.as_deref().cloned().is_none_or(plays) =>
            {
                Some("its line is illegal")
            }
            _ => None,
        }
    }
}

// The board is left out, as an analysis of the first pickle format has none.
impl PartialEq for PyAnalysis {
    fn eq(&self, other: &Self) -> bool {
        let numbers =
            |this: &Self| (this.value, this.ends_within, this.score.to_bits(), this.nodes);
        numbers(self) == numbers(other) && self.line == other.line
    }
}

#[pymethods]
impl PyAnalysis {
    /// The move that the engine would play.
    #[getter]
    fn r#move(&self) -> RowCol {
        self.line[0]
    }

    /// The position, which an analysis of the first pickle format lacks.
    #[getter(_board)]
    fn board(&self) -> Option<PyBoard> {
        self.board.as_deref().cloned().map(PyBoard::from)
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let field = |name| Ok(format!("{name}={}", slf.getattr(name)?.repr()?));
        let fields = ["move", "value", "ends_within", "score", "line", "nodes"].map(field);
        Ok(format!("Analysis({})", fields.into_iter().collect::<PyResult<Vec<_>>>()?.join(", ")))
    }

    fn __str__(&self) -> String {
        self.advice().text()
    }

    /// The board with the line numbered, and the score.
    fn _repr_html_(&self) -> String {
        self.advice().html()
    }

    fn _headline(&self) -> String {
        self.advice().headline()
    }

    /// The move, what comes of it, and the line.
    fn _row(&self) -> [String; 3] {
        let advice = self.advice();
        [advice.name(self.line[0]), advice.outlook(), advice.line()]
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (State,))> {
        let Self { value, ends_within, score, ref line, nodes, .. } = *slf.get();
        let state = (2, value, ends_within, score, line.clone(), nodes, slf.get().board());
        Ok((slf.getattr("_open")?, (state,)))
    }

    /// Opens a pickle.
    #[staticmethod]
    fn _open(state: &Bound<'_, PyAny>) -> PyResult<Self> {
        versioned("Analysis pickle", first_field(state)?.as_ref(), 2, |version| {
            let state = if version == 1 { state.add((state.py().None(),))? } else { state.clone() };
            let (_, value, ends_within, score, line, nodes, board): Stored = state.extract()?;
            let moves = few(&line, MAX_SIDE * MAX_SIDE)?.unwrap_or_default();
            let line = moves.iter().map(PyAnyMethods::extract).collect::<PyResult<_>>()?;
            let board = board.as_ref().map(copy_of).map(Arc::new);
            let analysis = Self { value, ends_within, score, line, nodes, board };
            analysis.fault().map_or(Ok(analysis), |fault| Err(PyValueError::new_err(fault)))
        })
    }
}
