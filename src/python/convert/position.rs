//! Handing a Python value to the position reader.

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyIterator, PyString};

use super::errors::invalid_position;
use super::values::{array, is_array, is_bool, is_bytes, ordered, shown};
use crate::format::reader::{
    self, Coding, Grid, Item, MAX_CELLS, MAX_LINES, MAX_TEXT, Token, Unreadable,
};
use crate::rules::Size;

/// The grid that `position` spells.
pub fn read(
    position: &Bound<'_, PyAny>,
    size: Option<Size>,
    marks: Option<&Bound<'_, PyAny>>,
) -> PyResult<Grid> {
    let mut budget = Budget { rows: MAX_LINES, tokens: MAX_CELLS + 3, text: MAX_TEXT };
    let named = marks.map(|marks| budget.marks(marks)).transpose()?;
    let coding = match marks.zip(named.as_ref()) {
        Some((marks, named)) => Coding::named(named).ok_or_else(|| bad_marks(marks))?,
        None => Coding::default(),
    };
    if let Ok(text) = position.cast::<PyString>() {
        return reader::read_text(&budget.text(text)?, size, &coding).map_err(invalid_position);
    }
    let items = nested(position)?.ok_or_else(|| {
        PyTypeError::new_err(format!(
            "a position is a str, a sequence of rows or a sequence of cells, not {}",
            shown(position)
        ))
    })?;
    let items = items.enumerate().map(|(number, item)| budget.item(number, &item?));
    reader::read_items(&items.collect::<PyResult<Vec<_>>>()?, size, &coding)
        .map_err(invalid_position)
}

/// How much more input any board could need. It ends endless iterators.
struct Budget {
    rows: usize,
    /// Cells, and the three marks.
    tokens: usize,
    text: usize,
}

impl Budget {
    fn item(&mut self, row: usize, item: &Bound<'_, PyAny>) -> PyResult<Item<'static>> {
        let Some(cells) = nested(item)? else { return self.token(item).map(Item::Token) };
        spend(&mut self.rows, 1)?;
        let tokens = cells.enumerate().map(|(col, cell)| {
            let cell = cell?;
            if nested(&cell)?.is_some() {
                let cell = shown(&cell);
                return Err(invalid_position(format!(
                    "row {row}, column {col}: {cell} is a sequence, not a cell"
                )));
            }
            self.token(&cell)
        });
        tokens.collect::<PyResult<_>>().map(Item::Row)
    }

    fn marks(&mut self, marks: &Bound<'_, PyAny>) -> PyResult<[Token<'static>; 3]> {
        let items = if marks.is_instance_of::<PyString>() {
            Some(marks.try_iter()?)
        } else {
            nested(marks)?
        };
        let tokens = items.into_iter().flatten().take(4).map(|mark| self.token(&mark?));
        tokens.collect::<PyResult<Vec<_>>>()?.try_into().map_err(|_| bad_marks(marks))
    }

    fn token(&mut self, cell: &Bound<'_, PyAny>) -> PyResult<Token<'static>> {
        spend(&mut self.tokens, 1)?;
        if let Ok(text) = cell.cast::<PyString>() {
            return Ok(Token::Text(self.text(text)?.into()));
        }
        if cell.is_none() || cell.get_type().name()? == "NAType" {
            return Ok(Token::Empty);
        }
        // Any other value goes by its name, so that `marks=` can name bools and enum members.
        let name = if is_bool(cell)? || is_bytes(cell) {
            cell.str()?
        } else {
            match cell.extract() {
                Ok(number) => return Ok(Token::Number(number)),
                Err(error) if error.is_instance_of::<PyOverflowError>(cell.py()) => {
                    return Ok(Token::Number(f64::INFINITY));
                }
                Err(_) => cell.repr()?,
            }
        };
        Ok(Token::Other(self.text(&name)?.into()))
    }

    fn text(&mut self, text: &Bound<'_, PyString>) -> PyResult<String> {
        spend(&mut self.text, text.code_point_len()?)?;
        Ok(text.to_string_lossy().into_owned())
    }
}

fn spend(left: &mut usize, amount: usize) -> PyResult<()> {
    *left = left.checked_sub(amount).ok_or_else(|| invalid_position(Unreadable::too_large()))?;
    Ok(())
}

/// The items of a value that holds rows or cells.
fn nested<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyIterator>>> {
    let scalar = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyInt>()
        || value.is_instance_of::<PyFloat>()
        || is_bytes(value);
    if scalar || value.is_none() {
        return Ok(None);
    }
    if !is_array(value)? {
        return ordered(value);
    }
    // Plain Python values read far faster than an array's own, once its size is known to be sane.
    let array = array(value)?;
    let sides: Vec<usize> = array.getattr("shape")?.extract()?;
    if sides.iter().fold(1, |cells: usize, &side| cells.saturating_mul(side.max(1))) > MAX_CELLS {
        return Err(invalid_position(Unreadable::too_large()));
    }
    if sides.is_empty() { Ok(None) } else { ordered(&array.call_method0("tolist")?) }
}

fn bad_marks(marks: &Bound<'_, PyAny>) -> PyErr {
    let marks = shown(marks);
    PyValueError::new_err(format!(
        "marks must be three different values (x, o, blank), not {marks}"
    ))
}
