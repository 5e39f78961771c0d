//! The crate's only `unsafe`: reading moves in place. `docs/design.md` has what it gains.
#![allow(unsafe_code)]

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;

use crate::rules::Move;

/// The move, if `given` is an exact `int`, or an exact list or tuple of two.
#[inline(always)]
pub fn plain_move(given: &Bound<'_, PyAny>) -> Option<Move> {
    let object = given.as_ptr();
    // SAFETY: `given` is alive, and its exact type and length are checked before its items are
    // read. A tuple's items live as long as it does. So do a list's while we hold the GIL or, in a
    // Python without one, the list's lock, as nothing here runs Python code.
    unsafe {
        let pair = |row, col| Some(Move::Pair(plain_int(row)?, plain_int(col)?));
        if ffi::PyList_CheckExact(object) != 0 {
            with_critical_section(given, || {
                let is_pair = ffi::PyList_GET_SIZE(object) == 2;
                is_pair.then(|| {
                    pair(ffi::PyList_GET_ITEM(object, 0), ffi::PyList_GET_ITEM(object, 1))
                })?
            })
        } else if ffi::PyTuple_CheckExact(object) != 0 && ffi::PyTuple_GET_SIZE(object) == 2 {
            pair(ffi::PyTuple_GET_ITEM(object, 0), ffi::PyTuple_GET_ITEM(object, 1))
        } else {
            plain_int(object).map(Move::Number)
        }
    }
}

/// The same for a row and a column that are given apart.
#[inline]
pub fn plain_pair(row: &Bound<'_, PyAny>, col: &Bound<'_, PyAny>) -> Option<Move> {
    // SAFETY: a `Bound` is alive and proves that this thread is attached to Python.
    unsafe { Some(Move::Pair(plain_int(row.as_ptr())?, plain_int(col.as_ptr())?)) }
}

/// # Safety
///
/// `value` must point to a live object, and this thread must be attached to Python.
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
