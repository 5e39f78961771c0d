//! The crate's only `unsafe`: reading moves in place. `docs/design.md` has what it gains.
#![allow(unsafe_code)]

use pyo3::ffi;
use pyo3::prelude::*;

use crate::rules::Move;

/// The move, if `given` is an exact `int`, or an exact list or tuple of two.
///
/// It runs no Python code, so nothing can change a list while it looks inside.
#[inline(always)]
pub fn plain_move(given: &Bound<'_, PyAny>) -> Option<Move> {
    let given = given.as_ptr();
    // SAFETY: `given` is alive and the module holds the GIL (`gil_used`), so its items are
    // alive too. Its exact type and length are checked before they are read.
    unsafe {
        let (row, col) = if ffi::PyList_CheckExact(given) != 0 && ffi::PyList_GET_SIZE(given) == 2 {
            (ffi::PyList_GET_ITEM(given, 0), ffi::PyList_GET_ITEM(given, 1))
        } else if ffi::PyTuple_CheckExact(given) != 0 && ffi::PyTuple_GET_SIZE(given) == 2 {
            (ffi::PyTuple_GET_ITEM(given, 0), ffi::PyTuple_GET_ITEM(given, 1))
        } else {
            return plain_int(given).map(Move::Number);
        };
        Some(Move::Pair(plain_int(row)?, plain_int(col)?))
    }
}

/// The same for a row and a column that are given apart.
#[inline]
pub fn plain_pair(row: &Bound<'_, PyAny>, col: &Bound<'_, PyAny>) -> Option<Move> {
    // SAFETY: a `Bound` is alive and proves that the GIL is held.
    unsafe { Some(Move::Pair(plain_int(row.as_ptr())?, plain_int(col.as_ptr())?)) }
}

/// # Safety
///
/// `value` must point to a live object, and the GIL must be held.
#[inline]
unsafe fn plain_int(value: *mut ffi::PyObject) -> Option<i64> {
    // SAFETY: the caller's promise. On an exact `int` this call cannot raise.
    unsafe {
        if ffi::PyLong_CheckExact(value) == 0 {
            return None;
        }
        let mut overflow = 0;
        let number = ffi::PyLong_AsLongLongAndOverflow(value, &raw mut overflow);
        (overflow == 0).then_some(number)
    }
}
