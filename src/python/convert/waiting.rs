//! Long work with the GIL released, and the `timeout`, `progress` and Ctrl-C that reach it.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::exceptions::{
    PyKeyboardInterrupt, PyMemoryError, PyRuntimeError, PyTimeoutError, PyTypeError, PyValueError,
};
use pyo3::prelude::*;

use super::calls;
use super::values::refusal;
use crate::runtime::{Caller, Clock, Monitor, Stopped};

thread_local! {
    /// A flag that stands in for Ctrl-C on this thread, as the real one reaches only the main one.
    pub static STOP: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

fn check_stop() -> PyResult<()> {
    let is_set = STOP.with_borrow(|stop| stop.as_ref().is_some_and(|stop| stop.load(Relaxed)));
    if is_set {
        Err(PyKeyboardInterrupt::new_err("the answer is no longer wanted"))
    } else {
        Ok(())
    }
}

/// How a call waits for its work.
#[derive(Clone, Copy)]
pub struct Waiting<'a> {
    timeout: f64,
    progress: Option<&'a Py<PyAny>>,
}

impl<'a> Waiting<'a> {
    /// For work that only Ctrl-C stops.
    pub const PATIENTLY: Self = Self { timeout: f64::INFINITY, progress: None };

    /// Checks the arguments of these names.
    pub fn new(timeout: Option<f64>, progress: Option<&'a Bound<'_, PyAny>>) -> PyResult<Self> {
        let timeout = timeout.unwrap_or(f64::INFINITY);
        if timeout.is_nan() || timeout < 0.0 {
            return Err(PyValueError::new_err(format!(
                "timeout must be 0 or more seconds, not {timeout}"
            )));
        }
        if let Some(value) = progress.filter(|value| !value.is_callable()) {
            return Err(refusal::<PyTypeError>("progress must be callable", value));
        }
        Ok(Self { timeout, progress: progress.map(Bound::as_unbound) })
    }

    /// Runs `work`, which must hold no borrow of a Python object that others may use.
    pub fn run<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&mut Monitor) -> Result<T, Stopped> + Send,
    ) -> PyResult<T> {
        let (mut work, mut answer) = (Some(work), None);
        self.run_detached(py, &mut |monitor| {
            answer = work.take().map(|work| work(monitor)).transpose()?;
            Ok(())
        })?;
        Ok(answer.expect("the work has run"))
    }

    /// The part of `run` that is compiled only once.
    fn run_detached(
        self,
        py: Python<'_>,
        work: &mut (dyn FnMut(&mut Monitor) -> Result<(), Stopped> + Send),
    ) -> PyResult<()> {
        check_stop()?;
        let mut caller = PythonCaller { progress: self.progress, raised: None };
        let answer = py.detach(|| Clock::run(self.timeout, &mut caller, work));
        answer.map_err(|stopped| match (caller.raised, stopped) {
            (Some(raised), _) => raised,
            (None, Stopped::OutOfMemory) => PyMemoryError::new_err(stopped.to_string()),
            (None, Stopped::TimedOut { .. }) => PyTimeoutError::new_err(stopped.to_string()),
            (None, _) => PyRuntimeError::new_err(stopped.to_string()),
        })
    }
}

struct PythonCaller<'a> {
    progress: Option<&'a Py<PyAny>>,
    /// The exception behind [`Stopped::Interrupted`].
    raised: Option<PyErr>,
}

impl PythonCaller<'_> {
    fn ask(&mut self, question: impl FnOnce(Python<'_>) -> PyResult<()>) -> Result<(), Stopped> {
        // There is no answer while the interpreter shuts down around a daemon thread.
        self.raised = Python::try_attach(question).and_then(Result::err);
        if self.raised.is_some() { Err(Stopped::Interrupted) } else { Ok(()) }
    }
}

impl Caller for PythonCaller<'_> {
    fn progress(&mut self, count: u64) -> Result<(), Stopped> {
        let Some(progress) = self.progress else { return Ok(()) };
        self.ask(|py| calls::call(progress.bind(py), (count,)).map(drop))
    }

    fn check(&mut self) -> Result<(), Stopped> {
        self.ask(|py| check_stop().and_then(|()| py.check_signals()))
    }
}
