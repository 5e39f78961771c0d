//! The arguments that many calls share: `size`, `k`, marks, levels, counts and seeds.

use std::num::NonZero;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::calls;
use super::moves::Omitted;
use super::values::{integer, length, pair, refusal, shown};
use crate::engine::{Level, Rng};
use crate::rules::{GOMOKU, MAX_SIDE, Mark, Shape, Size};
use crate::runtime::threads::{ONE_THREAD, Threads};
use crate::solver::MAX_CELLS;

/// The default `size`.
pub const THREE: Size = Shape::CLASSIC.size();

impl FromPyObject<'_, '_> for Size {
    type Error = PyErr;

    fn extract(size: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let sides = match integer(&size)? {
            Some(n) => Some((n, n)),
            None => pair(&size)?,
        };
        let valid =
            |(rows, cols): (i64, i64)| Self::new(rows.try_into().ok()?, cols.try_into().ok()?);
        if let Some(size) = sides.and_then(valid) {
            return Ok(size);
        }
        let is_position = size.is_instance_of::<PyString>()
            || sides.is_none() && length(&size)?.is_some_and(|len| len > 2);
        Err(PyValueError::new_err(format!(
            "size must be n or (rows, cols), each an integer from 1 to {MAX_SIDE}, not {}{}",
            shown(&size)?,
            if is_position { "; to load a position, use Board.from_position" } else { "" }
        )))
    }
}

impl FromPyObject<'_, '_> for Mark {
    type Error = PyErr;

    fn extract(first: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        mark(&first, "first")
    }
}

/// The mark that the argument `name` holds.
pub fn mark(value: &Bound<'_, PyAny>, name: &str) -> PyResult<Mark> {
    match value.cast::<PyString>() {
        Ok(text) if text == "X" => Ok(Mark::X),
        Ok(text) if text == "O" => Ok(Mark::O),
        _ => Err(refusal::<PyValueError>(format_args!("{name} must be \"X\" or \"O\""), value)),
    }
}

/// The shape with this `size` and `k`.
#[inline]
pub fn shape(size: Size, k: Option<&Bound<'_, PyAny>>) -> PyResult<Shape> {
    let Some(k) = k else { return Shape::with_default_k(size).ok_or_else(|| missing_k(size)) };
    integer(k)?.and_then(|k| Shape::new(size, k.try_into().ok()?)).ok_or_else(|| {
        let longer = size.rows().max(size.cols());
        let rule = format!("k must be an integer from 1 to {longer} on a {size} board");
        refusal::<PyValueError>(rule, k)
    })
}

#[cold]
fn missing_k(size: Size) -> PyErr {
    PyValueError::new_err(format!(
        "on {size}, say how many in a row win: k={GOMOKU} for gomoku, or k={} for a whole row",
        size.rows().min(size.cols())
    ))
}

/// Refuses a board of more than `most` cells. `subject` is such as "the solver takes".
pub fn at_most_cells(size: Size, most: usize, subject: &str, advice: &str) -> PyResult<()> {
    let cells = size.cells();
    let refusal = || format!("{subject} up to {most} cells; {size} has {cells}{advice}");
    if cells <= most { Ok(()) } else { Err(PyValueError::new_err(refusal())) }
}

/// Refuses a board that is too large for the solver.
pub fn solvable(size: Size) -> PyResult<()> {
    let advice = ". On a larger board solve() and prove() may give the value, and an Engine gives a good move";
    at_most_cells(size, MAX_CELLS, "the solver takes", advice)
}

/// The argument `name`, which counts something and is `least` or more.
pub fn count(value: &Bound<'_, PyAny>, name: &str, least: u64) -> PyResult<u64> {
    let number = integer(value)?
        .ok_or_else(|| refusal::<PyTypeError>(format_args!("{name} must be an integer"), value))?;
    // Numbers too large to keep, of either sign, all come as the largest.
    let is_negative = number < 0 || number == i64::MAX && value.lt(0)?;
    Some(number as u64).filter(|&number| !is_negative && number >= least).ok_or_else(|| {
        refusal::<PyValueError>(format_args!("{name} must be {least} or more"), value)
    })
}

impl FromPyObject<'_, '_> for Level {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let level = match given.cast::<PyString>() {
            Ok(text) => {
                Self::NAMED.into_iter().find(|&(_, name)| *text == name).map(|named| named.0)
            }
            Err(_) => integer(&given)?.and_then(Self::numbered),
        };
        let rule = r#"level must be "random", "easy", "medium", "best" or 1 to 10"#;
        level.ok_or_else(|| refusal::<PyValueError>(rule, &given))
    }
}

impl<'py> IntoPyObject<'py> for Level {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self {
            Self::Numbered(number) => number.into_bound_py_any(py),
            _ => Self::NAMED
                .into_iter()
                .find(|named| named.0 == self)
                .map(|named| named.1)
                .into_bound_py_any(py),
        }
    }
}

/// The generator that the argument `seed` fixes, which may be an integer of any size.
pub fn rng(seed: Option<&Bound<'_, PyAny>>) -> PyResult<Rng> {
    let Some(seed) = seed else { return Ok(Rng::unseeded()) };
    // The loop below would give the same, at several times the cost.
    if let small @ 1..0x1_0000_0000 = count(seed, "seed", 0)? {
        return Ok(Rng(small).split());
    }
    let (mut rest, mut rng) = (calls::method(seed, "__index__", ())?, Rng(0));
    while rest.is_truthy()? {
        rng = Rng(rng.0 ^ rest.bitand(u64::MAX)?.extract::<u64>()?).split();
        rest = rest.rshift(u64::BITS)?;
    }
    Ok(rng)
}

/// The argument `threads` of a search, which has one unless it is given more.
pub fn search_threads(threads: Omitted<'_, '_>) -> PyResult<Threads> {
    match threads.0 {
        None => Ok(ONE_THREAD),
        Some(threads) if threads.is_none() => Ok(None),
        Some(threads) => {
            Ok(NonZero::new(count(&threads, "threads", 1)?.try_into().unwrap_or(usize::MAX)))
        }
    }
}
