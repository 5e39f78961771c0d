//! What counts as an integer, a pair or an ordered collection in Python.

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyFloat, PyInt, PyIterator, PyList, PyRange, PyString, PyTuple,
    PyType,
};
use pyo3::{PyTypeInfo, intern};

use super::{calls, raw};

/// `None` in place of an error of the kind `Expected`. Any other, such as Ctrl-C, stays an error.
pub fn unless<Expected: PyTypeInfo, T>(py: Python<'_>, result: PyResult<T>) -> PyResult<Option<T>> {
    match result {
        Err(error) if error.is_instance_of::<Expected>(py) => Ok(None),
        result => result.map(Some),
    }
}

/// Anything with `__index__` but a bool. What does not fit becomes `i64::MAX`, past every limit.
#[inline]
pub fn integer(value: &Bound<'_, PyAny>) -> PyResult<Option<i64>> {
    raw::plain_int(value.as_borrowed())
        .map_or_else(|| any_integer(value), |number| Ok(Some(number)))
}

fn any_integer(value: &Bound<'_, PyAny>) -> PyResult<Option<i64>> {
    let py = value.py();
    if is_bool(value)? {
        return Ok(None);
    }
    let Some(Some(number)) = unless::<PyTypeError, _>(py, index(value))? else { return Ok(None) };
    let fitting = unless::<PyOverflowError, _>(py, number.extract())?;
    Ok(Some(fitting.unwrap_or(i64::MAX)))
}

/// `operator.index(value)`, if the value has an `__index__`.
pub fn index<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyInt>>> {
    if let Ok(number) = value.cast::<PyInt>() {
        return Ok(Some(number.clone()));
    }
    let method = calls::optional(&value.get_type(), intern!(value.py(), "__index__"))?;
    method.map(|method| Ok(calls::call(&method, (value,))?.cast_into()?)).transpose()
}

/// Anything with `__float__` or `__index__`. What does not fit becomes infinite.
pub fn real(value: &Bound<'_, PyAny>) -> PyResult<Option<f64>> {
    let py = value.py();
    let has = |name| calls::optional(&value.get_type(), name).map(|method| method.is_some());
    let number = if value.is_instance_of::<PyFloat>() || value.is_exact_instance_of::<PyInt>() {
        value.extract()
    } else if has(intern!(py, "__float__"))? || has(intern!(py, "__index__"))? {
        calls::builtin(intern!(py, "float"), (value,)).and_then(|number| number.extract())
    } else {
        return Ok(None);
    };
    let number = unless::<PyOverflowError, _>(py, number).map(|it| it.unwrap_or(f64::INFINITY));
    Ok(unless::<PyValueError, _>(py, unless::<PyTypeError, _>(py, number))?.flatten())
}

/// Whether this is Python's bool or an array library's, which may have an `__index__` too.
#[pyfunction(name = "_is_bool")]
pub fn is_bool(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    if value.is_instance_of::<PyInt>() || value.is_instance_of::<PyFloat>() {
        return Ok(value.is_instance_of::<PyBool>());
    }
    let Some(dtype) = calls::optional(value, intern!(value.py(), "dtype"))? else {
        return Ok(false);
    };
    match calls::optional(&dtype, intern!(value.py(), "kind"))? {
        Some(kind) => kind.eq(intern!(value.py(), "b")),
        None => calls::text(&dtype)?.contains("bool"), // PyTorch's has only a name
    }
}

/// The length of a value that has one.
pub fn length(value: &Bound<'_, PyAny>) -> PyResult<Option<usize>> {
    let len = calls::builtin(intern!(value.py(), "len"), (value,)).and_then(|len| len.extract());
    let fitting = unless::<PyOverflowError, _>(value.py(), len);
    unless::<PyTypeError, _>(value.py(), fitting.map(|len| len.unwrap_or(usize::MAX)))
}

/// A sequence or array of two integers.
pub fn pair(value: &Bound<'_, PyAny>) -> PyResult<Option<(i64, i64)>> {
    static SEQUENCE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let sequence =
        is_plain_sequence(value) || is_array(value)? || is_abstract(value, &SEQUENCE, "Sequence")?;
    if !sequence || is_bytes(value) || length(value)? != Some(2) {
        return Ok(None);
    }
    let Some(mut items) = ordered(value)? else { return Ok(None) };
    let mut next = || items.next().map_or(Ok(None), |item| integer(&item?));
    Ok(next()?.zip(next()?))
}

/// The items of an ordered collection or an iterator, which a string, set or mapping is not.
pub fn ordered<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Items<'py>>> {
    static SET: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    // The common kinds come first, as asking `collections.abc` runs Python code.
    let items = if is_plain_sequence(value) || value.is_instance_of::<PyIterator>() {
        Items::of(value)
    } else if is_array(value)? {
        Items::of(&array(value)?)
    } else if value.is_instance_of::<PyString>()
        || is_abstract(value, &SET, "Set")?
        || is_mapping(value)?
    {
        return Ok(None);
    } else {
        Items::of(value)
    };
    unless::<PyTypeError, _>(value.py(), items)
}

/// The items of an ordered collection, up to one more than `expected`.
pub fn few<'py>(
    value: &Bound<'py, PyAny>,
    expected: usize,
) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    ordered(value)?.map(|items| items.take(expected.saturating_add(1)).collect()).transpose()
}

/// A Python iterator that sees Ctrl-C, and whose claimed length sizes no allocation.
pub struct Items<'py> {
    rest: Bound<'py, PyIterator>,
    taken: usize,
}

impl<'py> Items<'py> {
    /// The items of any iterable.
    pub fn of(value: &Bound<'py, PyAny>) -> PyResult<Self> {
        let rest = calls::builtin(intern!(value.py(), "iter"), (value,))?.cast_into()?;
        Ok(Self { rest, taken: 0 })
    }
}

impl<'py> Iterator for Items<'py> {
    type Item = PyResult<Bound<'py, PyAny>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.taken += 1;
        match check_signals_at_times(self.rest.py(), self.taken) {
            Ok(()) => raw::next(&self.rest),
            Err(error) => Some(Err(error)),
        }
    }
}

/// Looks for Ctrl-C on some turns of a loop that never returns to the interpreter.
#[inline]
pub fn check_signals_at_times(py: Python<'_>, turn: usize) -> PyResult<()> {
    if turn % 256 == 255 { py.check_signals() } else { Ok(()) }
}

/// Whether this is a dict or any other `Mapping`.
pub fn is_mapping(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    static MAPPING: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    is_abstract(value, &MAPPING, "Mapping")
}

/// PyO3's own checks for these classes would swallow Ctrl-C.
fn is_abstract(
    value: &Bound<'_, PyAny>,
    class: &'static PyOnceLock<Py<PyType>>,
    name: &str,
) -> PyResult<bool> {
    let class = class.import(value.py(), "collections.abc", name)?;
    calls::builtin(intern!(value.py(), "isinstance"), (value, class))?.is_truthy()
}

fn is_plain_sequence(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyRange>()
}

/// Whether this is `bytes` or a `bytearray`.
pub fn is_bytes(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyByteArray>()
}

/// Whether this is `None` or pandas's `NA`.
pub fn is_missing(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(value.is_none() || value.get_type().name()? == "NAType")
}

/// Whether this has an `__array__`.
pub fn is_array(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    let name = intern!(value.py(), "__array__");
    Ok(!value.is_instance_of::<PyType>() && calls::optional(value, name)?.is_some())
}

/// The array behind a value: iterating a DataFrame itself would give its column labels.
pub fn array<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    // `__array__` would uncover the hidden entries of a masked array.
    if calls::optional(&value.get_type(), intern!(value.py(), "recordmask"))?.is_some() {
        return Ok(value.clone());
    }
    calls::method(value, "__array__", ())
}

/// A short `repr` for a message, whatever the value's size or depth.
pub fn shown(value: &Bound<'_, PyAny>) -> PyResult<String> {
    let short = calls::method(&calls::import(value.py(), "reprlib")?, "repr", (value,));
    // Python refuses to print an integer of thousands of digits.
    match unless::<PyValueError, _>(value.py(), short)? {
        Some(text) => Ok(text.cast::<PyString>()?.to_string_lossy().into_owned()),
        None => Ok("<too long to show>".to_owned()),
    }
}

/// The error "`rule`, not `value`", or the one that came of showing the value.
#[cold]
pub fn refusal<Kind: PyTypeInfo>(rule: impl std::fmt::Display, value: &Bound<'_, PyAny>) -> PyErr {
    match shown(value) {
        Ok(value) => PyErr::new::<Kind, _>(format!("{rule}, not {value}")),
        Err(error) => error,
    }
}
