//! Saving a file, and the `OSError` of one.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::runtime::files;

/// Writes a file whole. If that fails, one that was already there is unchanged.
#[pyfunction(name = "_save_file")]
pub fn save_file(py: Python<'_>, path: PathBuf, contents: &[u8]) -> PyResult<()> {
    files::save(&path, |file| file.write_all(contents))
        .map_err(|error| os_error(py, &error, Some(&path)))
}

/// The exception for an `error` of the file at `path`.
pub fn os_error(py: Python<'_>, error: &io::Error, path: Option<&Path>) -> PyErr {
    let name = path.map(|path| path.as_os_str().to_owned());
    // With these arguments Python picks the subclass, such as FileNotFoundError.
    let described = || {
        PyResult::Ok(match error.raw_os_error() {
            Some(number) if cfg!(windows) => {
                PyOSError::new_err((0, error.to_string(), name, number))
            }
            Some(number) => {
                let words = py.import("os")?.call_method1("strerror", (number,))?;
                PyOSError::new_err((number, words.unbind(), name))
            }
            None => PyOSError::new_err(format!("{}: {error}", name.into_pyobject(py)?.repr()?)),
        })
    };
    described().unwrap_or_else(|interruption| interruption)
}
