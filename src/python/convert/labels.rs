//! Reading the `values` of `Board.to_svg`.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PySlice, PyString};

use super::values::{Items, few, is_mapping, is_missing, real, refusal, shown};
use super::{calls, moves};
use crate::format::picture::labels::{Label, MAX_LABEL};
use crate::rules::Size;

/// A label, or none, for each cell.
pub fn read(values: &Bound<'_, PyAny>, size: Size) -> PyResult<Vec<Option<Label>>> {
    if is_mapping(values)? { by_move(values, size) } else { in_order(values, size) }
}

fn by_move(values: &Bound<'_, PyAny>, size: Size) -> PyResult<Vec<Option<Label>>> {
    let mut labels = vec![None; size.cells()];
    for item in Items::of(&calls::method(values, "items", ())?)? {
        let (key, value): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item?.extract()?;
        let Some(cell) = moves::read(&key, "values")?.cell(size) else {
            let key = shown(&key)?;
            return Err(PyValueError::new_err(format!(
                "values: cell {key} is off the {size} board"
            )));
        };
        labels[cell] = label(&value)?;
    }
    Ok(labels)
}

fn in_order(values: &Bound<'_, PyAny>, size: Size) -> PyResult<Vec<Option<Label>>> {
    let rule =
        format!("values must be a dict by move, {} values or {size} rows of them", size.cells());
    let listed = few(values, size.cells())?.ok_or_else(|| refusal::<PyTypeError>(&rule, values))?;
    let mut rows = vec![];
    for item in &listed {
        rows.extend(few(item, size.cols())?);
    }
    if rows.is_empty() && listed.len() == size.cells() {
        listed.iter().map(label).collect()
    } else if [listed.len(), rows.len()] == [size.rows(); 2]
        && rows.iter().all(|row| row.len() == size.cols())
    {
        rows.iter().flatten().map(label).collect()
    } else {
        Err(refusal::<PyValueError>(rule, values))
    }
}

fn label(value: &Bound<'_, PyAny>) -> PyResult<Option<Label>> {
    if value.is_instance_of::<PyString>() {
        // One character more than is drawn shows that the rest was cut.
        let start = value.get_item(PySlice::new(value.py(), 0, MAX_LABEL as isize + 1, 1))?;
        return Ok(Some(Label::Text(start.cast::<PyString>()?.to_string_lossy().into_owned())));
    }
    if is_missing(value)? {
        return Ok(None);
    }
    let rule = "values: a value is a number, a str or None";
    let number = real(value)?.ok_or_else(|| refusal::<PyTypeError>(rule, value))?;
    Ok((!number.is_nan()).then_some(Label::Number(number)))
}
