//! What counts as an integer, a pair or an ordered collection in Python.

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyInt, PyIterator, PyList, PySequence, PyString, PyTuple, PyType,
};

/// Anything with `__index__` but a bool. What does not fit becomes `i64::MAX`, past every limit.
pub fn integer(value: &Bound<'_, PyAny>) -> PyResult<Option<i64>> {
    let py = value.py();
    if !value.is_exact_instance_of::<PyInt>() && is_bool(value)? {
        return Ok(None);
    }
    match value.extract() {
        Ok(number) => Ok(Some(number)),
        Err(error) if error.is_instance_of::<PyOverflowError>(py) => Ok(Some(i64::MAX)),
        Err(error) if error.is_instance_of::<PyTypeError>(py) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Whether this is Python's bool, or NumPy's, which has an `__index__` before NumPy 2.3.
pub fn is_bool(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    if value.is_instance_of::<PyBool>() {
        return Ok(true);
    }
    Ok(matches!(value.get_type().name()?.to_str()?, "bool" | "bool_"))
}

/// A sequence or array of two integers.
pub fn pair(value: &Bound<'_, PyAny>) -> PyResult<Option<(i64, i64)>> {
    let sequence = value.cast::<PySequence>().is_ok() || is_array(value)?;
    if !sequence || is_bytes(value) || !value.len().is_ok_and(|len| len == 2) {
        return Ok(None);
    }
    let Some(mut items) = ordered(value)? else { return Ok(None) };
    let mut next = || items.next().map_or(Ok(None), |item| integer(&item?));
    Ok(next()?.zip(next()?))
}

/// The items of an ordered collection or an iterator, which a string, set or mapping is not.
pub fn ordered<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyIterator>>> {
    static SET: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    static MAPPING: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = value.py();
    let items = if value.is_exact_instance_of::<PyList>() || value.is_exact_instance_of::<PyTuple>()
    {
        value.try_iter()
    } else if is_array(value)? {
        array(value)?.try_iter()
    } else if value.is_instance_of::<PyString>()
        || value.is_instance(SET.import(py, "collections.abc", "Set")?)?
        || value.is_instance(MAPPING.import(py, "collections.abc", "Mapping")?)?
    {
        return Ok(None);
    } else {
        value.try_iter()
    };
    match items {
        Err(error) if error.is_instance_of::<PyTypeError>(py) => Ok(None),
        items => items.map(Some),
    }
}

/// Whether this is `bytes` or a `bytearray`.
pub fn is_bytes(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyByteArray>()
}

/// Whether this has an `__array__`.
pub fn is_array(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(!value.is_instance_of::<PyType>() && value.hasattr(intern!(value.py(), "__array__"))?)
}

/// The array behind a value: iterating a DataFrame itself would give its column labels.
pub fn array<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    // `__array__` would uncover the hidden entries of a masked array.
    if value.get_type().hasattr(intern!(value.py(), "recordmask"))? {
        return Ok(value.clone());
    }
    value.call_method0(intern!(value.py(), "__array__"))
}

/// A short `repr` for a message, whatever the value's size or depth.
pub fn shown(value: &Bound<'_, PyAny>) -> String {
    let short = value.py().import("reprlib").and_then(|m| m.call_method1("repr", (value,)));
    short.map_or_else(|_| "<too long to show>".to_owned(), |text| text.to_string())
}
