//! Handing a Python value to the position reader.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyList, PyString};

use super::calls;
use super::errors::{bad_grid, invalid_position};
use super::values::{
    Items, array, integer, is_array, is_bool, is_bytes, is_missing, ordered, real, refusal, shown,
};
use crate::format::reader::{
    self, Coding, Grid, Item, MAX_LINES, MAX_READ_CELLS, MAX_TEXT, PLANES, Unreadable, Value,
    Wanted, content_named,
};
use crate::format::text::letter;
use crate::rules::{Mark, Size};

/// The grid that `position` spells.
pub fn read(
    position: &Bound<'_, PyAny>,
    wanted: Wanted,
    marks: Option<&Bound<'_, PyAny>>,
) -> PyResult<Grid> {
    with_coding(marks, |coding, allowance| grid(position, wanted, coding, allowance))
}

/// Writes 1, -1 or 0 for each of the `cells` of grids of this `size`. The first that cannot be
/// read is an error, which numbers the games from `start`, unless each such is to be `marked`.
pub fn signs(
    cells: &Bound<'_, PyList>,
    size: Size,
    marks: Option<&Bound<'_, PyAny>>,
    (start, marked): (usize, bool),
    signs: &mut [i8],
) -> PyResult<()> {
    with_coding(marks, |coding, allowance| {
        let (py, mut cells) = (cells.py(), Items::of(cells)?);
        for (game, signs) in (start..).zip(signs.chunks_mut(size.cells())) {
            let mut allowance = *allowance;
            let values = cells.by_ref().take(size.cells()).map(|cell| allowance.value(&cell?));
            match coding.decode_grid(&values.collect::<PyResult<Vec<_>>>()?, size) {
                Ok(grid) => {
                    for (sign, content) in signs.iter_mut().zip(grid) {
                        *sign = content.map_or(0, Mark::sign);
                    }
                }
                Err(_) if marked => signs.fill(i8::MAX),
                Err(why) => return Err(bad_grid(py, game, why)),
            }
        }
        Ok(())
    })
}

fn with_coding<T>(
    marks: Option<&Bound<'_, PyAny>>,
    work: impl FnOnce(&Coding, &mut Allowance) -> PyResult<T>,
) -> PyResult<T> {
    let mut allowance = Allowance {
        rows: MAX_LINES,
        values: MAX_READ_CELLS + 3,
        text: MAX_TEXT,
        by_name: marks.is_none(),
    };
    let named = marks.map(|marks| allowance.marks(marks)).transpose()?;
    let coding = match marks.zip(named.as_ref()) {
        Some((marks, named)) => Coding::named(named).ok_or_else(|| bad_marks(marks))?,
        None => Coding::default(),
    };
    work(&coding, &mut allowance)
}

fn grid(
    position: &Bound<'_, PyAny>,
    wanted: Wanted,
    coding: &Coding,
    allowance: &mut Allowance,
) -> PyResult<Grid> {
    if let Ok(text) = position.cast::<PyString>() {
        return reader::read_text(&allowance.text(text)?, wanted, coding).map_err(invalid_position);
    }
    let items = nested(position)?.ok_or_else(|| {
        let rule = "a position is a str, a sequence of rows or a sequence of cells";
        refusal::<PyTypeError>(rule, position)
    })?;
    let items = items.enumerate().map(|(number, item)| allowance.item(number, &item?));
    reader::read_items(&items.collect::<PyResult<Vec<_>>>()?, wanted, coding)
        .map_err(invalid_position)
}

/// How much more input any board could need. It ends endless iterators.
#[derive(Clone, Copy)]
struct Allowance {
    rows: usize,
    /// Cells, and the three marks.
    values: usize,
    text: usize,
    /// Whether enum members may go by their names, as no marks are named.
    by_name: bool,
}

impl Allowance {
    fn item(&mut self, row: usize, item: &Bound<'_, PyAny>) -> PyResult<Item> {
        let Some(cells) = nested(item)? else { return self.value(item).map(Item::Value) };
        spend(&mut self.rows, 1)?;
        let values = cells.enumerate().map(|(col, cell)| {
            let cell = cell?;
            if nested(&cell)?.is_some() {
                let cell = shown(&cell)?;
                return Err(invalid_position(format!(
                    "row {row}, column {col}: {cell} is a sequence, not a cell; {PLANES}"
                )));
            }
            self.value(&cell)
        });
        values.collect::<PyResult<_>>().map(Item::Row)
    }

    fn marks(&mut self, marks: &Bound<'_, PyAny>) -> PyResult<[Value; 3]> {
        let items = if marks.is_instance_of::<PyString>() {
            Some(Items::of(marks)?)
        } else {
            nested(marks)?
        };
        let values = items.into_iter().flatten().take(4).map(|mark| self.value(&mark?));
        values.collect::<PyResult<Vec<_>>>()?.try_into().map_err(|_| bad_marks(marks))
    }

    fn value(&mut self, cell: &Bound<'_, PyAny>) -> PyResult<Value> {
        spend(&mut self.values, 1)?;
        if let Ok(text) = cell.cast::<PyString>() {
            return Ok(Value::Text(self.text(text)?));
        }
        if let Ok(bytes) = cell.cast::<PyBytes>() {
            spend(&mut self.text, bytes.as_bytes().len())?;
            return Ok(Value::Text(String::from_utf8_lossy(bytes.as_bytes()).into_owned()));
        }
        if is_missing(cell)? {
            return Ok(Value::Missing);
        }
        if self.by_name
            && let Some(value) = enum_member(cell)?
        {
            return Ok(value);
        }
        // Any other value goes by its name, so that `marks=` can name bools and enum members.
        let name = if is_bool(cell)? || is_bytes(cell) {
            calls::text(cell)?
        } else if let Some(number) = real(cell)? {
            return Ok(Value::Number(number));
        } else {
            calls::repr(cell)?
        };
        Ok(Value::Other(self.text(&name)?))
    }

    fn text(&mut self, text: &Bound<'_, PyString>) -> PyResult<String> {
        spend(&mut self.text, text.code_point_len()?)?;
        Ok(text.to_string_lossy().into_owned())
    }
}

/// The value of a member of an enum that names both marks. Its number may be any.
fn enum_member(cell: &Bound<'_, PyAny>) -> PyResult<Option<Value>> {
    if cell.is_exact_instance_of::<PyInt>() || cell.is_instance_of::<PyFloat>() {
        return Ok(None);
    }
    let Some(members) = calls::optional(&cell.get_type(), intern!(cell.py(), "__members__"))?
    else {
        return Ok(None);
    };
    let content =
        |name: Bound<'_, PyAny>| PyResult::Ok(content_named(&name.str()?.to_string_lossy()));
    let named = Items::of(&members)?.map(|name| content(name?)).collect::<PyResult<Vec<_>>>()?;
    if ![Mark::X, Mark::O].into_iter().all(|mark| named.contains(&Some(Some(mark)))) {
        return Ok(None);
    }
    Ok(Some(match content(calls::attribute(cell, "name")?)? {
        Some(content) => Value::Text(letter(content).to_string()),
        // The one member that names no mark can only be the blank.
        None if named.iter().filter(|content| content.flatten().is_none()).count() == 1 => {
            Value::Text(".".into())
        }
        None => Value::Other(shown(cell)?),
    }))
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
    for side in Items::of(&calls::attribute(&array, "shape")?)? {
        let side = integer(&side?)?.unwrap_or(1).max(1) as usize;
        cells = Some(side.saturating_mul(cells.unwrap_or(1)));
        if cells > Some(MAX_READ_CELLS) {
            return Err(invalid_position(Unreadable::TooLarge));
        }
    }
    if cells.is_none() { Ok(None) } else { ordered(&calls::method(&array, "tolist", ())?) }
}

fn bad_marks(marks: &Bound<'_, PyAny>) -> PyErr {
    refusal::<PyValueError>("marks must be three different values (x, o, blank)", marks)
}
