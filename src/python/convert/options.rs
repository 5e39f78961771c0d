//! The arguments that describe a game: `size`, `k` and `first`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::values::{integer, pair, shown};
use crate::rules::{MAX_SIDE, Mark, Shape, Size};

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
        sides.and_then(valid).ok_or_else(|| {
            PyValueError::new_err(format!(
                "size must be n or (rows, cols), each an integer from 1 to {MAX_SIDE}, not {}",
                shown(&size)
            ))
        })
    }
}

impl FromPyObject<'_, '_> for Mark {
    type Error = PyErr;

    fn extract(first: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match first.extract::<&str>() {
            Ok("X") => Ok(Self::X),
            Ok("O") => Ok(Self::O),
            _ => Err(PyValueError::new_err(format!(
                "first must be \"X\" or \"O\", not {}",
                shown(&first)
            ))),
        }
    }
}

/// The shape with this `size` and `k`.
#[inline]
pub fn shape(size: Size, k: Option<&Bound<'_, PyAny>>) -> PyResult<Shape> {
    let Some(k) = k else { return Ok(Shape::with_default_k(size)) };
    integer(k)?.and_then(|k| Shape::new(size, k.try_into().ok()?)).ok_or_else(|| {
        PyValueError::new_err(format!(
            "k must be an integer from 1 to {} on a {size} board, not {}",
            size.rows().max(size.cols()),
            shown(k)
        ))
    })
}
