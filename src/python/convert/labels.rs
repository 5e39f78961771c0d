//! Reading the `values` of `Board.to_svg`.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};

use super::moves;
use super::values::{ordered, shown};
use crate::board::Board;
use crate::format::picture::{Label, MAX_DRAWN_SIDE, Picture};
use crate::rules::{Game, Size};

/// The SVG of a board.
pub fn svg(board: &Board, values: Option<&Bound<'_, PyAny>>) -> PyResult<String> {
    let size = board.shape().size();
    let labels = values.map(|values| labels(values, size)).transpose()?.unwrap_or_default();
    Picture::new(board, &labels).map(|picture| picture.to_string()).ok_or_else(|| {
        PyValueError::new_err(format!(
            "a picture takes up to {MAX_DRAWN_SIDE} rows and columns, not {size}; str(board) has no limit"
        ))
    })
}

fn labels(values: &Bound<'_, PyAny>, size: Size) -> PyResult<Vec<Option<Label>>> {
    if let Ok(by_move) = values.cast::<PyMapping>() {
        let mut labels = vec![None; size.cells()];
        for item in by_move.items()? {
            let (key, value): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract()?;
            let cell = moves::read(&key, "values")?.cell(size).ok_or_else(|| {
                PyValueError::new_err(format!(
                    "values: cell {} is off the {size} board",
                    shown(&key)
                ))
            })?;
            labels[cell] = label(&value)?;
        }
        return Ok(labels);
    }
    let expected = || {
        let (cells, values) = (size.cells(), shown(values));
        format!(
            "values must be a dict by move, {cells} values or {size} rows of them, not {values}"
        )
    };
    let listed = items(values, size.cells())?.ok_or_else(|| PyTypeError::new_err(expected()))?;
    let mut rows = vec![];
    for item in &listed {
        rows.extend(items(item, size.cols())?);
    }
    if rows.is_empty() && listed.len() == size.cells() {
        listed.iter().map(label).collect()
    } else if [listed.len(), rows.len()] == [size.rows(); 2]
        && rows.iter().all(|row| row.len() == size.cols())
    {
        rows.iter().flatten().map(label).collect()
    } else {
        Err(PyValueError::new_err(expected()))
    }
}

/// The items of an ordered collection, up to one more than `expected`.
fn items<'py>(
    value: &Bound<'py, PyAny>,
    expected: usize,
) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    ordered(value)?.map(|items| items.take(expected + 1).collect()).transpose()
}

fn label(value: &Bound<'_, PyAny>) -> PyResult<Option<Label>> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(Some(Label::Text(text.to_string_lossy().into_owned())));
    }
    let number = value.extract::<Option<f64>>().map_err(|_| {
        PyTypeError::new_err(format!(
            "values: a value is a number, a str or None, not {}",
            shown(value)
        ))
    })?;
    Ok(number.filter(|number| !number.is_nan()).map(Label::Number))
}
