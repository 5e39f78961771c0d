//! `solve()`, `move_values()` and `best_move()`: the solver, with the GIL released.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use super::board::{PyBoard, view};
use super::convert::options::at_most_cells;
use super::convert::waiting::Waiting;
use crate::board::Board;
use crate::rules::Game;
use crate::rules::cell_set::CAPACITY;
use crate::search::{Stopped, Watch};
use crate::solver::{Solver, Value};

/// The value of the board for the side to move, with perfect play: 1 win, 0 draw or -1 loss.
///
/// The answer is exact. A won game is -1, as the loser would move next. The board may have up
/// to 64 cells. After `timeout` seconds it raises TimeoutError. `progress` is called a few times
/// a second, and at the end, with the number of positions searched since its last call.
///
/// >>> solve(Board()), solve(Board(4, k=3))
/// (0, 1)
#[pyfunction]
#[pyo3(signature = (board, *, timeout=None, progress=None))]
pub fn solve(
    board: &Bound<'_, PyBoard>,
    timeout: Option<f64>,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<Value> {
    run(board, timeout, progress, Solver::value)
}

/// Each legal move with its value for the mover: 1 win, 0 draw or -1 loss. See `solve`.
///
/// >>> move_values(Board.from_position("XOX/XO./O.."))
/// {(1, 2): -1, (2, 1): 0, (2, 2): -1}
#[pyfunction]
#[pyo3(signature = (board, *, timeout=None, progress=None))]
pub fn move_values<'py>(
    board: &Bound<'py, PyBoard>,
    timeout: Option<f64>,
    progress: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let values = run(board, timeout, progress, |solver, board, watch| {
        let (size, values) = (board.shape().size(), solver.move_values(board, watch)?);
        Ok(values.into_iter().map(move |(cell, value)| (size.row_col(cell), value)))
    })?;
    values.into_py_dict(board.py())
}

/// A move that keeps the value of the board, and always the same one. See `solve`.
///
/// It takes a win in one, and blocks a threat even when lost. A finished game is a ValueError.
///
/// >>> best_move(Board.from_position("XO./XX./O.O"))
/// (1, 2)
#[pyfunction]
#[pyo3(signature = (board, *, timeout=None, progress=None))]
pub fn best_move(
    board: &Bound<'_, PyBoard>,
    timeout: Option<f64>,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<(usize, usize)> {
    let best = run(board, timeout, progress, |solver, board, watch| {
        Ok(solver.best_move(board, watch)?.map(|cell| board.shape().size().row_col(cell)))
    })?;
    best.ok_or_else(|| PyValueError::new_err("the game is over, so there is no move to make"))
}

fn run<T: Send>(
    board: &Bound<'_, PyBoard>,
    timeout: Option<f64>,
    progress: Option<&Bound<'_, PyAny>>,
    question: impl FnOnce(&mut Solver, &Board, &mut Watch) -> Result<T, Stopped> + Send,
) -> PyResult<T> {
    // A copy, so that other threads may play on the board meanwhile.
    let (py, board) = (board.py(), view(board, Board::clone));
    let waiting = Waiting::new(timeout, progress)?;
    at_most_cells(board.shape().size(), CAPACITY, "the solver takes")?;
    waiting.run(py, |watch| question(&mut Solver::new(board.shape()), &board, watch))
}
