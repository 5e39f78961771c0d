//! A Board as plain JSON values. Every later release must open every version.
//!
//! Version 1 has just the [`KEYS`]. `start` is the position that was loaded, as `XO./.X./..O`, or
//! null for an empty board. `moves` are the `[row, col]` pairs played since.

use pyo3::exceptions::{PyKeyError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::calls;
use super::options::shape;
use super::pickle::{replayed, versioned};
use super::values::{Items, is_mapping, refusal, shown, unless};
use crate::board::Board;
use crate::format::stored;
use crate::format::text::RowEnd;
use crate::rules::Game;

const KEYS: [&str; 6] = ["version", "size", "k", "first", "start", "moves"];

/// The dict of a board.
pub fn save<'py>(py: Python<'py>, board: &Board) -> PyResult<Bound<'py, PyDict>> {
    let (size, data) = (board.shape().size(), PyDict::new(py));
    let moves = board.history().map(|cell| <[usize; 2]>::from(size.row_col(cell)));
    data.set_item("version", 1)?;
    data.set_item("size", [size.rows(), size.cols()])?;
    data.set_item("k", board.shape().k())?;
    data.set_item("first", board.first())?;
    data.set_item("start", stored::start(board, RowEnd::Slash))?;
    data.set_item("moves", moves.collect::<Vec<_>>())?;
    Ok(data)
}

/// The board of a dict.
pub fn open(data: &Bound<'_, PyAny>) -> PyResult<Board> {
    if !is_mapping(data)? {
        return Err(refusal::<PyValueError>("a stored Board is a dict, as from to_dict()", data));
    }
    let get = |key| unless::<PyKeyError, _>(data.py(), calls::method(data, "__getitem__", (key,)));
    let field = |key| get(key)?.ok_or_else(|| PyValueError::new_err(format!("it has no '{key}'")));
    versioned("Board dict", get("version")?.as_ref(), 1, |_| {
        for key in Items::of(data)? {
            let key = key?;
            if !key.cast::<PyString>().is_ok_and(|key| KEYS.iter().any(|&known| key == known)) {
                return Err(PyValueError::new_err(format!(
                    "{} is not one of its keys",
                    shown(&key)?
                )));
            }
        }
        let shape = shape(field("size")?.extract()?, Some(&field("k")?))?;
        let (first, start) = (field("first")?.extract()?, field("start")?);
        if !start.is_none() && !start.is_instance_of::<PyString>() {
            return Err(refusal::<PyValueError>("its start must be a str or None", &start));
        }
        replayed(shape, first, start.extract()?, RowEnd::Slash, &field("moves")?)
    })
}
