//! The `Proof` class, and the private one that lets the command line go on with a long proof.

use std::path::{Path, PathBuf};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::board::{PyBoard, copy_of_given, pending_copy_of};
use super::convert::package::ProofError;
use super::convert::waiting::Waiting;
use super::files::os_error;
use crate::commentary;
use crate::prover::{Failure, Journal, Proof, Uncovered};
use crate::rules::Game;
use crate::runtime::Monitor;
use crate::solver::Value;

/// A strategy that the checker has accepted, which shows the `value` of a `board`.
///
/// `prove` makes one, and `Proof.load` reads one. It is also a player: `proof(board)` gives a move
/// for the winner, or in a draw for either side, in any game where that side has kept to it.
///
/// >>> proof = prove(Board(4, k=3))
/// >>> print(proof)
/// X wins 3 in a row on the empty 4x4 board, by a checked proof of ... steps.
/// >>> solve(proof.board.after(proof(proof.board)))
/// -1
#[pyclass(name = "Proof", module = "tictactoe_rs", frozen)]
pub struct PyProof(pub Proof);

#[pymethods]
impl PyProof {
    /// The position, without its history.
    #[getter]
    fn board(&self) -> PyBoard {
        PyBoard::from(self.0.board().clone())
    }

    /// 1, 0 or -1 for the side to move, as `solve` gives it.
    #[getter]
    fn value(&self) -> Value {
        self.0.value()
    }

    /// The size of the proof: the number of steps that the checker went through.
    #[getter]
    fn nodes(&self) -> u64 {
        self.0.steps()
    }

    /// For a win or a loss, the most moves of both sides that the strategy allows; else None.
    #[getter]
    fn ends_within(&self, py: Python<'_>) -> PyResult<Option<usize>> {
        Waiting::PATIENTLY.run(py, |monitor| self.0.ends_within(monitor))
    }

    /// One long game against the strategy, as moves from `board` to the end. A draw has none.
    #[getter]
    fn line(&self, py: Python<'_>) -> PyResult<Vec<(usize, usize)>> {
        let size = self.0.board().shape().size();
        let cells =
            Waiting::PATIENTLY.run(py, |monitor| self.0.line(monitor))?.map_err(not_covered)?;
        Ok(cells.into_iter().map(|cell| size.row_col(cell)).collect())
    }

    fn __call__(&self, board: &Bound<'_, PyAny>) -> PyResult<(usize, usize)> {
        let (py, board) = (board.py(), pending_copy_of(board)?);
        let chosen = Waiting::PATIENTLY.run(py, |monitor| self.0.choose(&board, monitor))?;
        let cell = chosen.map_err(not_covered)?;
        Ok(board.shape().size().row_col(cell))
    }

    /// Write the proof to a file. If that fails, a file that was already there is unchanged.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        run(py, Waiting::PATIENTLY, Some(&path), |monitor| self.0.save(&path, monitor))
    }

    /// Read a proof from a file, and check every step. One that fails raises ProofError.
    ///
    /// `progress` is called a few times a second, with the number of steps since its last call.
    #[staticmethod]
    #[pyo3(signature = (path, *, progress=None))]
    fn load(py: Python<'_>, path: PathBuf, progress: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let waiting = Waiting::new(None, progress)?;
        run(py, waiting, Some(&path), |monitor| Proof::load(&path, monitor)).map(Self)
    }

    /// The position that a file is about, if it begins as a proof does. No step is checked.
    #[staticmethod]
    fn _stated_board(py: Python<'_>, path: PathBuf) -> PyResult<Option<PyBoard>> {
        let board =
            Proof::stated_board(&path).map_err(|error| os_error(py, &error, Some(&path)))?;
        Ok(board.map(PyBoard::from))
    }

    fn __repr__(&self) -> String {
        format!("<Proof: {}>", self.__str__())
    }

    fn __str__(&self) -> String {
        commentary::proof::claim(&self.0)
    }

    /// What is proven, under a picture of `line`, or for a draw, of the strategy's first move.
    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        Waiting::PATIENTLY.run(py, |monitor| commentary::proof::html(&self.0, monitor))
    }

    fn _sentences(&self) -> Vec<String> {
        commentary::proof::sentences(&self.0)
    }

    /// A pickle holds the bytes of the file, which have their own version.
    fn __reduce__<'py>(
        slf: &Bound<'py, Self>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyBytes>,))> {
        Ok((slf.getattr("_open")?, (PyBytes::new(slf.py(), slf.get().0.bytes()),)))
    }

    /// Opens a pickle.
    #[staticmethod]
    fn _open(py: Python<'_>, file: &[u8]) -> PyResult<Self> {
        run(py, Waiting::PATIENTLY, None, |monitor| Proof::copy_and_check(file, monitor)).map(Self)
    }
}

#[pyclass(name = "_Journal", module = "tictactoe_rs._core", frozen)]
pub struct PyJournal {
    pub journal: Journal,
    pub path: PathBuf,
}

#[pymethods]
impl PyJournal {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let journal = run(py, Waiting::PATIENTLY, Some(&path), |_| Ok(Journal::open(&path)?))?;
        Ok(Self { journal, path })
    }

    /// How far the work on this `board` has come, in words. `positions` is the count so far.
    fn progress(&self, board: &Bound<'_, PyAny>, positions: u64) -> PyResult<String> {
        let size = copy_of_given(board)?.shape().size();
        Ok(commentary::proof::progress(&self.journal.progress.report(), size, positions))
    }
}

fn not_covered(why: Uncovered) -> PyErr {
    PyValueError::new_err(format!("the proof does not cover this board: {why}"))
}

/// Does the `work` without the GIL. An `OSError` is about the file at `path`.
pub fn run<T: Send>(
    py: Python<'_>,
    waiting: Waiting,
    path: Option<&Path>,
    work: impl FnOnce(&mut Monitor) -> Result<T, Failure> + Send,
) -> PyResult<T> {
    let done = waiting.run(py, |monitor| match work(monitor) {
        Err(Failure::Stopped(stopped)) => Err(stopped),
        done => Ok(done),
    })?;
    done.map_err(|failure| match failure {
        Failure::Refused(why) => ProofError::new_err(format!("the proof is refused: {why}")),
        Failure::File(error) => os_error(py, &error, path),
        _ => PyValueError::new_err(failure.to_string()),
    })
}
