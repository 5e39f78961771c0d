//! Handing a Python value to the position reader.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyString};

use super::errors::invalid_position;
use super::values::{
    Items, array, integer, is_array, is_bool, is_bytes, is_missing, ordered, real, refusal, shown,
};
use crate::format::reader::{
    self, Coding, Grid, Item, MAX_LINES, MAX_READ_CELLS, MAX_TEXT, Token, Unreadable,
};
use crate::rules::Size;

/// The grid that `position` spells.
pub fn read(
    position: &Bound<'_, PyAny>,
    size: Option<Size>,
    marks: Option<&Bound<'_, PyAny>>,
) -> PyResult<Grid> {
    let mut budget = Budget { rows: MAX_LINES, tokens: MAX_READ_CELLS + 3, text: MAX_TEXT };
    let named = marks.map(|marks| budget.marks(marks)).transpose()?;
    let coding = match marks.zip(named.as_ref()) {
        Some((marks, named)) => Coding::named(named).ok_or_else(|| bad_marks(marks))?,
        None => Coding::default(),
    };
    if let Ok(text) = position.cast::<PyString>() {
        return reader::read_text(&budget.text(text)?, size, &coding).map_err(invalid_position);
    }
    let items = nested(position)?.ok_or_else(|| {
        let rule = "a position is a str, a sequence of rows or a sequence of cells";
        refusal::<PyTypeError>(rule, position)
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
                let cell = shown(&cell)?;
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
            Some(Items::of(marks)?)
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
        if is_missing(cell)? {
            return Ok(Token::Empty);
        }
        // Any other value goes by its name, so that `marks=` can name bools and enum members.
        let name = if is_bool(cell)? || is_bytes(cell) {
            cell.str()?
        } else if let Some(number) = real(cell)? {
            return Ok(Token::Number(number));
        } else {
            cell.repr()?
        };
        Ok(Token::Other(self.text(&name)?.into()))
    }

    fn text(&mut self, text: &Bound<'_, PyString>) -> PyResult<String> {
        spend(&mut self.text, text.code_point_len()?)?;
        Ok(text.to_string_lossy().into_owned())
    }
}

fn spend(left: &mut usize, amount: usize) -> PyResult<()> {
    *left = left.checked_sub(amount).ok_or_else(|| invalid_position(Unreadable::TooLarge))?;
    Ok(())
}

/// The items of a value that holds rows or cells.
fn nested<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Items<'py>>> {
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
    let mut cells = None;
    for side in Items::of(&array.getattr("shape")?)? {
        let side = integer(&side?)?.unwrap_or(1).max(1) as usize;
        cells = Some(side.saturating_mul(cells.unwrap_or(1)));
        if cells > Some(MAX_READ_CELLS) {
            return Err(invalid_position(Unreadable::TooLarge));
        }
    }
    if cells.is_none() { Ok(None) } else { ordered(&array.call_method0("tolist")?) }
}

fn bad_marks(marks: &Bound<'_, PyAny>) -> PyErr {
    refusal::<PyValueError>("marks must be three different values (x, o, blank)", marks)
}
