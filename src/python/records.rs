//! What `read_games` and the command line need to read a file of games.

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

use super::board::PyBoard;
use super::convert::values::{integer, refusal};
use crate::format::records;
use crate::rules::MAX_SIDE;
use crate::runtime::memory::{self, Allowance};

/// Calls `each` with every game of a file: a Board, or as text, what is wrong with it.
#[pyfunction(name = "_read_games")]
pub fn read_games(
    file: &[u8],
    k: Option<&Bound<'_, PyAny>>,
    each: &Bound<'_, PyAny>,
) -> PyResult<()> {
    let checked = |k: &Bound<'_, PyAny>| {
        let fitting = integer(k)?.filter(|k| (1..=MAX_SIDE as i64).contains(k));
        fitting.map(|k| k as usize).ok_or_else(|| {
            refusal::<PyValueError>(format!("k must be an integer from 1 to {MAX_SIDE}"), k)
        })
    };
    let short = |stopped| PyMemoryError::new_err(format!("{stopped}"));
    // The text may be there twice more, and the tree of one game is far larger than its text.
    memory::require(3 * file.len().min(records::MAX_BYTES) + 64 * file.len().min(4 << 20))
        .map_err(short)?;
    let mut allowance = Allowance::default();
    records::read(file, k.map(checked).transpose()?, |game| {
        each.py().check_signals()?;
        allowance.take(game.as_ref().map_or(0, |board| 2 * board.bytes()) + 256).map_err(short)?;
        match game {
            Ok(board) => each.call1((PyBoard(board),)).map(drop),
            Err(fault) => each.call1((fault,)).map(drop),
        }
    })
}

/// Whether a file that starts with these bytes is meant as one of games.
#[pyfunction(name = "_is_record")]
pub fn is_record(start: &[u8]) -> bool {
    records::is_record(start)
}
