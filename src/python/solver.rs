//! The `Solver` class.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use super::board::{copy_of_given, pending_copy_of};
use super::convert::moves::Omitted;
use super::convert::options::{count, search_threads, solvable};
use super::convert::waiting::Waiting;
use super::proof::{self, PyJournal, PyProof};
use crate::board::Board;
use crate::prover::{Failure, Journal, Prover};
use crate::rules::Game;
use crate::runtime::{InterruptibleLock, Monitor, Stopped, threads};
use crate::solver::{DEFAULT_BYTES, Questions, Solver, Value};

/// Perfect play that keeps its table between calls, so that a nearby question is cheap.
///
/// After a TimeoutError, asking again goes on from there. A board of another shape starts another
/// table. `memory` is the most bytes for the table, 320 MiB by default. `threads` is the most
/// threads for a search, or None for one a core; no answer depends on it. Threads that share a
/// Solver take turns.
///
/// >>> solver = Solver()
/// >>> solver.solve(Board(4, k=3)), solver.moves_to_end(Board(4, k=3))
/// (1, 5)
#[pyclass(name = "Solver", module = "tictactoe_rs", frozen)]
pub struct PySolver {
    table_bytes: usize,
    threads: usize,
    /// `None` in the solver of a single call, which keeps nothing.
    kept: Option<InterruptibleLock<Option<Solver>>>,
}

#[pymethods]
impl PySolver {
    #[new]
    #[pyo3(
        signature = (*, memory=None, threads=Omitted(None)),
        text_signature = "(*, memory=None, threads=1)"
    )]
    fn new(memory: Option<&Bound<'_, PyAny>>, threads: Omitted<'_, '_>) -> PyResult<Self> {
        let threads = threads::for_search(search_threads(threads)?);
        let memory = memory.map(|memory| count(memory, "memory", 0)).transpose()?;
        let table_bytes =
            memory.map_or(DEFAULT_BYTES, |bytes| bytes.try_into().unwrap_or(usize::MAX));
        Ok(Self { table_bytes, threads, kept: Some(InterruptibleLock::default()) })
    }

    /// The function `solve`, with this solver's table and threads.
    #[pyo3(signature = (board, *, timeout=None, progress=None))]
    pub fn solve(
        &self,
        board: &Bound<'_, PyAny>,
        timeout: Option<f64>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Value> {
        let (py, board, waiting) =
            (board.py(), copy_of_given(board)?, Waiting::new(timeout, progress)?);
        let journal = Journal::default();
        let prover = self.prover(&board, &journal);
        proof::run(py, waiting, None, |monitor| {
            self.with_kept(monitor, |kept, monitor| Ok(prover.value(kept, monitor)))?
        })
    }

    /// The function `move_values`, with this solver's table and threads.
    #[pyo3(signature = (board, *, timeout=None, progress=None))]
    pub fn move_values<'py>(
        &self,
        board: &Bound<'py, PyAny>,
        timeout: Option<f64>,
        progress: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (py, board) = (board.py(), copy_of_given(board)?);
        let values =
            self.ask(py, &board, Waiting::new(timeout, progress)?, Questions::move_values)?;
        let size = board.shape().size();
        values.into_iter().map(|(cell, value)| (size.row_col(cell), value)).into_py_dict(py)
    }

    /// The function `best_move`, with this solver's table and threads.
    #[pyo3(signature = (board, *, timeout=None, progress=None))]
    pub fn best_move(
        &self,
        board: &Bound<'_, PyAny>,
        timeout: Option<f64>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<(usize, usize)> {
        let (py, board) = (board.py(), pending_copy_of(board)?);
        let cell = self.ask(py, &board, Waiting::new(timeout, progress)?, Questions::best_move)?;
        Ok(board.shape().size().row_col(cell))
    }

    /// The function `moves_to_end`, with this solver's table and threads.
    #[pyo3(signature = (board, *, timeout=None, progress=None))]
    pub fn moves_to_end(
        &self,
        board: &Bound<'_, PyAny>,
        timeout: Option<f64>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<usize> {
        let waiting = Waiting::new(timeout, progress)?;
        self.ask(board.py(), &copy_of_given(board)?, waiting, Questions::moves_to_end)
    }

    /// The function `prove`, with this solver's table and threads.
    #[pyo3(signature = (board, *, timeout=None, progress=None))]
    pub fn prove(
        &self,
        board: &Bound<'_, PyAny>,
        timeout: Option<f64>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PyProof> {
        let (py, board, waiting) =
            (board.py(), copy_of_given(board)?, Waiting::new(timeout, progress)?);
        let journal = Journal::default();
        proof::run(py, waiting, None, |monitor| self.proof(&board, &journal, monitor))
    }

    /// The same, going on from the work in a journal.
    fn _prove(
        &self,
        board: &Bound<'_, PyAny>,
        journal: &Bound<'_, PyJournal>,
        progress: &Bound<'_, PyAny>,
    ) -> PyResult<PyProof> {
        let (py, board, PyJournal { journal, path }) =
            (board.py(), copy_of_given(board)?, journal.get());
        let waiting = Waiting::new(None, Some(progress))?;
        proof::run(py, waiting, Some(path), |monitor| self.proof(&board, journal, monitor))
    }
}

impl Default for PySolver {
    fn default() -> Self {
        Self { table_bytes: DEFAULT_BYTES, threads: 1, kept: None }
    }
}

impl PySolver {
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        board: &Board,
        waiting: Waiting,
        question: fn(&mut (dyn Questions + 'static), &Board, &mut Monitor) -> Result<T, Stopped>,
    ) -> PyResult<T> {
        solvable(board.shape().size())?;
        waiting.run(py, |monitor| {
            self.with_kept(monitor, |kept, monitor| {
                let solver = Solver::reuse(kept, board.shape(), self.table_bytes);
                solver.use_threads(self.threads);
                question(&mut **solver, board, monitor)
            })
        })
    }

    fn proof(
        &self,
        board: &Board,
        journal: &Journal,
        monitor: &mut Monitor,
    ) -> Result<PyProof, Failure> {
        let prover = self.prover(board, journal);
        self.with_kept(monitor, |kept, monitor| Ok(prover.prove(kept, monitor)))?.map(PyProof)
    }

    fn prover<'a>(&self, board: &'a Board, journal: &'a Journal) -> Prover<'a> {
        Prover { board, table_bytes: self.table_bytes, threads: self.threads, journal }
    }

    fn with_kept<T>(
        &self,
        monitor: &mut Monitor,
        work: impl FnOnce(&mut Option<Solver>, &mut Monitor) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        match &self.kept {
            Some(kept) => kept.with(monitor, work),
            None => work(&mut None, monitor),
        }
    }
}
