//! Marks and outcomes as Python strings, interned so that returning one allocates nothing.

use std::convert::Infallible;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;
use pyo3::{Borrowed, intern};

use crate::rules::{Mark, Outcome};

impl<'py> IntoPyObject<'py> for Mark {
    type Target = PyString;
    type Output = Borrowed<'py, 'py, PyString>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        Ok(match self {
            Self::X => intern!(py, "X").as_borrowed(),
            Self::O => intern!(py, "O").as_borrowed(),
        })
    }
}

impl<'py> IntoPyObject<'py> for Outcome {
    type Target = PyString;
    type Output = Borrowed<'static, 'py, PyString>;
    type Error = Infallible;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        Ok(word(py, self))
    }
}

#[inline(always)]
pub fn word(py: Python<'_>, outcome: Outcome) -> Borrowed<'static, '_, PyString> {
    static WORDS: PyOnceLock<[Py<PyString>; 4]> = PyOnceLock::new();
    let words = WORDS.get_or_init(py, || {
        ["Pending", "A", "B", "Draw"].map(|word| PyString::intern(py, word).unbind())
    });
    words[outcome as usize].bind_borrowed(py)
}
