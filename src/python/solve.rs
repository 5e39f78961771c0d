//! `solve()`, `move_values()` and `best_move()`: the solver, with the GIL released.

use std::time::{Duration, Instant};

use pyo3::exceptions::{PyTimeoutError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use super::board::{PyBoard, view};
use super::convert::values::shown;
use crate::board::Board;
use crate::rules::Game;
use crate::rules::cell_set::CAPACITY;
use crate::solver::{Solver, Value};

/// Taking the GIL may mean waiting for another thread, so it is not taken more often.
const SIGNALS_EVERY: Duration = Duration::from_millis(40);
const PROGRESS_EVERY: Duration = Duration::from_millis(200);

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
#[expect(clippy::redundant_closure_for_method_calls, reason = "the path is not generic enough")]
pub fn solve(
    board: &Bound<'_, PyBoard>,
    timeout: Option<f64>,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<Value> {
    run(board, timeout, progress, |solver, board| solver.value(board))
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
    let values = run(board, timeout, progress, |solver, board| {
        let (size, values) = (board.shape().size(), solver.move_values(board)?);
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
    let best = run(board, timeout, progress, |solver, board| {
        Ok(solver.best_move(board)?.map(|cell| board.shape().size().row_col(cell)))
    })?;
    best.ok_or_else(|| PyValueError::new_err("the game is over, so there is no move to make"))
}

type Poll<'a> = &'a mut dyn FnMut(u64) -> PyResult<()>;

fn run<T: Send>(
    board: &Bound<'_, PyBoard>,
    timeout: Option<f64>,
    progress: Option<&Bound<'_, PyAny>>,
    question: impl FnOnce(&mut Solver<Poll>, &Board) -> PyResult<T> + Send,
) -> PyResult<T> {
    // A copy, so that other threads may play on the board meanwhile.
    let (py, board) = (board.py(), view(board, Board::clone));
    let mut watch = Watch::new(timeout, progress)?;
    let (answer, searched) = py.detach(|| {
        let mut poll = |searched| watch.poll(searched);
        let mut solver = Solver::new(board.shape(), &mut poll as Poll).ok_or_else(|| {
            let (size, cells) = (board.shape().size(), board.shape().cells());
            PyValueError::new_err(format!(
                "the solver takes up to {CAPACITY} cells; {size} has {cells}"
            ))
        })?;
        question(&mut solver, &board).map(|answer| (answer, solver.searched()))
    })?;
    watch.report(py, searched)?;
    Ok(answer)
}

/// Watches a search for its time-out and Ctrl-C, and reports its progress.
struct Watch<'a> {
    start: Instant,
    timeout: f64,
    progress: Option<&'a Py<PyAny>>,
    next_signals: Duration,
    next_progress: Duration,
    reported: u64,
}

impl<'a> Watch<'a> {
    fn new(timeout: Option<f64>, progress: Option<&'a Bound<'_, PyAny>>) -> PyResult<Self> {
        let timeout = timeout.unwrap_or(f64::INFINITY);
        if timeout.is_nan() || timeout < 0.0 {
            return Err(PyValueError::new_err(format!(
                "timeout must be 0 or more seconds, not {timeout}"
            )));
        }
        if let Some(value) = progress.filter(|value| !value.is_callable()) {
            return Err(PyTypeError::new_err(format!(
                "progress must be callable, not {}",
                shown(value)
            )));
        }
        Ok(Self {
            start: Instant::now(),
            timeout,
            progress: progress.map(Bound::as_unbound),
            next_signals: SIGNALS_EVERY,
            next_progress: PROGRESS_EVERY,
            reported: 0,
        })
    }

    fn poll(&mut self, searched: u64) -> PyResult<()> {
        let elapsed = self.start.elapsed();
        if elapsed.as_secs_f64() >= self.timeout {
            let timeout = self.timeout;
            return Err(PyTimeoutError::new_err(format!(
                "no answer after {timeout} s and {searched} positions"
            )));
        }
        if elapsed < self.next_signals {
            return Ok(());
        }
        let polled = Python::try_attach(|py| {
            if elapsed >= self.next_progress {
                self.next_progress = elapsed + PROGRESS_EVERY;
                self.report(py, searched)?;
            }
            py.check_signals()
        });
        self.next_signals = self.start.elapsed() + SIGNALS_EVERY;
        polled.unwrap_or(Ok(())) // the interpreter is shutting down around a daemon thread
    }

    fn report(&mut self, py: Python<'_>, searched: u64) -> PyResult<()> {
        let since = searched - std::mem::replace(&mut self.reported, searched);
        self.progress.map_or(Ok(()), |progress| progress.call1(py, (since,)).map(drop))
    }
}
