//! What `read_games` and the command line need to read a file of games.

use std::borrow::Cow;

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::board::PyBoard;
use super::convert::calls;
use super::convert::values::{integer, refusal};
use crate::format::records;
use crate::rules::MAX_SIDE;
use crate::runtime::Stopped;
use crate::runtime::memory::{self, Allowance};

/// Calls `each` with every game of a file: a Board, or as text, what is wrong with it.
#[pyfunction(name = "_read_games")]
pub fn read_games(
    file: &Bound<'_, PyAny>,
    k: Option<&Bound<'_, PyAny>>,
    each: &Bound<'_, PyAny>,
) -> PyResult<()> {
    let checked = |k: &Bound<'_, PyAny>| {
        let fitting = integer(k)?.filter(|k| (1..=MAX_SIDE as i64).contains(k));
        fitting.map(|k| k as usize).ok_or_else(|| {
            refusal::<PyValueError>(format!("k must be an integer from 1 to {MAX_SIDE}"), k)
        })
    };
    let mut allowance = Allowance::default();
    records::read(&text_of(file)?, k.map(checked).transpose()?, |game| {
        each.py().check_signals()?;
        allowance.take(game.as_ref().map_or(0, |board| 2 * board.bytes()) + 256).map_err(short)?;
        match game {
            Ok(board) => calls::call(each, (PyBoard::from(board),)).map(drop),
            Err(fault) => calls::call(each, (fault,)).map(drop),
        }
    })
}

/// Whether a game begins in a file that starts with these bytes.
#[pyfunction(name = "_is_record")]
pub fn is_record(start: &[u8]) -> bool {
    records::is_record(&records::decode(start))
}

/// The text of a file that is given as its bytes, or is decoded already.
fn text_of<'a>(file: &'a Bound<'_, PyAny>) -> PyResult<Cow<'a, str>> {
    let len = file.len()?;
    if len > records::MAX_BYTES {
        let limit = format!("a file of games has at most {} MiB", records::MAX_BYTES >> 20);
        return Err(PyValueError::new_err(limit));
    }
    // One byte can become a character of three.
    memory::require(3 * len).map_err(short)?;
    match file.cast::<PyString>() {
        Ok(text) => Ok(text.to_string_lossy()),
        Err(_) => Ok(records::decode(file.extract()?)),
    }
}

fn short(stopped: Stopped) -> PyErr {
    PyMemoryError::new_err(stopped.to_string())
}
