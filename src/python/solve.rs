//! `solve()` and its relatives: each asks a `Solver` of its own.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::proof::PyProof;
use super::solver::PySolver;
use crate::solver::Value;

/// The value of the board for the side to move, with perfect play: 1 win, 0 draw or -1 loss.
///
/// The answer is exact. A won game is -1, as the loser would move next. It takes every board
/// that `prove` does. After `timeout` seconds it raises TimeoutError. `progress` is called a few
/// times a second, and at the end, with the number of positions searched since its last call.
///
/// >>> solve(Board()), solve(Board(4, k=3))
/// (0, 1)
#[pyfunction]
#[pyo3(signature = (board, *, timeout=None, progress=None))]
pub fn solve(
    board: &Bound<'_, PyAny>,
    timeout: Option<f64>,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<Value> {
    PySolver::default().solve(board, timeout, progress)
}

/// Each legal move with its value for the mover: 1 win, 0 draw or -1 loss. See `solve`.
///
/// >>> move_values(Board.from_position("XOX/XO./O.."))
/// {(1, 2): -1, (2, 1): 0, (2, 2): -1}
#[pyfunction]
#[pyo3(signature = (board, *, timeout=None, progress=None))]
pub fn move_values<'py>(
    board: &Bound<'py, PyAny>,
    timeout: Option<f64>,
    progress: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    PySolver::default().move_values(board, timeout, progress)
}

/// A move that keeps the value of the board, and always the same one. See `solve`.
///
/// It takes the quickest win and the slowest loss: always on up to 16 cells, and on larger boards
/// as far as a short search can tell. A finished game is a ValueError.
///
/// >>> best_move(Board.from_position("XO./XX./O.O"))
/// (1, 2)
#[pyfunction]
#[pyo3(signature = (board, *, timeout=None, progress=None))]
pub fn best_move(
    board: &Bound<'_, PyAny>,
    timeout: Option<f64>,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<(usize, usize)> {
    PySolver::default().best_move(board, timeout, progress)
}

/// How many moves of both sides remain, if the winner hurries and the loser delays. See `solve`.
///
/// It is 1 for a win in one, the number of free cells for a draw, and 0 for a finished game.
///
/// >>> moves_to_end(Board()), moves_to_end(Board(4, k=3))
/// (9, 5)
#[pyfunction]
#[pyo3(signature = (board, *, timeout=None, progress=None))]
pub fn moves_to_end(
    board: &Bound<'_, PyAny>,
    timeout: Option<f64>,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<usize> {
    PySolver::default().moves_to_end(board, timeout, progress)
}

/// A Proof of the board's value, which a small checker has accepted. See `solve`.
///
/// On up to 128 cells it proves a win, a draw or a loss. On a larger board it looks for a draw by
/// pairs and for a win of either side, and raises ValueError if it finds neither.
///
/// >>> prove(Board()).value, prove(Board(15, k=4)).value
/// (0, 1)
#[pyfunction]
#[pyo3(signature = (board, *, timeout=None, progress=None))]
pub fn prove(
    board: &Bound<'_, PyAny>,
    timeout: Option<f64>,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<PyProof> {
    PySolver::default().prove(board, timeout, progress)
}
