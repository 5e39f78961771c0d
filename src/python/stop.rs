//! The private class by which the widget stops the searches of a thread that it has given up on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::prelude::*;

use super::convert::waiting::STOP;

#[pyclass(name = "_Stop", module = "tictactoe_rs._core", frozen)]
#[derive(Default)]
pub struct PyStop(Arc<AtomicBool>);

#[pymethods]
impl PyStop {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// From now on, the calling thread's searches raise KeyboardInterrupt once this is set.
    fn bind(&self) {
        STOP.set(Some(Arc::clone(&self.0)));
    }

    fn set(&self) {
        self.0.store(true, Relaxed);
    }

    fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }
}
