//! NumPy arrays as the Python half of `batch` hands them over: C-ordered and native.

use numpy::{
    PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;

/// An array of one of the types that the module passes on.
pub enum Numbers<'py> {
    Int8(PyReadonlyArrayDyn<'py, i8>),
    Int32(PyReadonlyArrayDyn<'py, i32>),
    Int64(PyReadonlyArrayDyn<'py, i64>),
}

impl<'py> FromPyObject<'_, 'py> for Numbers<'py> {
    type Error = PyErr;

    fn extract(array: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(match array.cast::<PyUntypedArray>()?.dtype().itemsize() {
            1 => Self::Int8(array.cast::<PyArrayDyn<_>>()?.try_readonly()?),
            4 => Self::Int32(array.cast::<PyArrayDyn<_>>()?.try_readonly()?),
            _ => Self::Int64(array.cast::<PyArrayDyn<_>>()?.try_readonly()?),
        })
    }
}

/// Runs the same generic code on each type of [`Numbers`].
macro_rules! with_numbers {
    ($numbers:expr, $array:ident => $body:expr) => {
        match &$numbers {
            Numbers::Int8($array) => $body,
            Numbers::Int32($array) => $body,
            Numbers::Int64($array) => $body,
        }
    };
}
pub(in crate::python) use with_numbers;
