//! The crate's only `unsafe`: reading moves in place, and running Python code in a thread that
//! Python may end. `docs/design.md` has what each gains.
#![allow(unsafe_code)]

use std::hint::black_box;
use std::{mem, ptr};

use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::{PyIterator, PyTuple};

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
unsafe fn plain_int(value: *mut PyObject) -> Option<i64> {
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

/// `function(*arguments)`, in a thread that is parked if Python ends it meanwhile.
pub fn call<'py>(
    function: &Bound<'py, PyAny>,
    arguments: &Bound<'py, PyTuple>,
) -> PyResult<Bound<'py, PyAny>> {
    type Object = *mut PyObject;
    type Plain = unsafe extern "C" fn(Object, Object, Object) -> Object;
    type Unwinding = unsafe extern "C-unwind" fn(Object, Object, Object) -> Object;
    // SAFETY: the two types are called alike, the arguments are alive, and the answer is ours.
    unsafe {
        let call = black_box(mem::transmute::<Plain, Unwinding>(ffi::PyObject_Call));
        let answer = parking(|| call(function.as_ptr(), arguments.as_ptr(), ptr::null_mut()));
        Bound::from_owned_ptr_or_err(function.py(), answer)
    }
}

/// The same for the next item of an iterator.
pub fn next<'py>(iterator: &Bound<'py, PyIterator>) -> Option<PyResult<Bound<'py, PyAny>>> {
    type Plain = unsafe extern "C" fn(*mut PyObject) -> *mut PyObject;
    type Unwinding = unsafe extern "C-unwind" fn(*mut PyObject) -> *mut PyObject;
    // SAFETY: as in `call`.
    let item = unsafe {
        let next = black_box(mem::transmute::<Plain, Unwinding>(ffi::PyIter_Next));
        Bound::from_owned_ptr_or_opt(iterator.py(), parking(|| next(iterator.as_ptr())))
    };
    item.map(Ok).or_else(|| PyErr::take(iterator.py()).map(Err))
}

/// Before 3.14, Python ends a daemon thread at exit by unwinding its stack, which aborts the process
/// where it meets Rust. The guard stops that in the first frame of ours, as PyO3 does where it takes
/// the GIL. `black_box` keeps the compiler from seeing a function that is declared not to unwind.
#[inline(always)]
fn parking(call: impl FnOnce() -> *mut PyObject) -> *mut PyObject {
    struct Guard;
    impl Drop for Guard {
        fn drop(&mut self) {
            loop {
                std::thread::park();
            }
        }
    }
    let guard = Guard;
    let answer = call();
    mem::forget(guard);
    answer
}
