//! Calls that can run Python code, which all go through the guard in `raw`.
//!
//! PyO3's own `len`, `getattr` and the like have no such guard, so they are only for values whose
//! type we know.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple};
use pyo3::{BoundObject, intern};

use super::raw;

type Any<'py> = Bound<'py, PyAny>;

/// The arguments of a call, as a tuple.
pub trait Arguments<'py>: IntoPyObject<'py, Target = PyTuple> {}

impl<'py, T: IntoPyObject<'py, Target = PyTuple>> Arguments<'py> for T {}

/// `function(*arguments)`.
pub fn call<'py>(function: &Any<'py>, arguments: impl Arguments<'py>) -> PyResult<Any<'py>> {
    let arguments = arguments.into_pyobject(function.py()).map_err(Into::into)?;
    raw::call(function, &arguments.into_bound())
}

/// The built-in function of this `name`, called with `arguments`.
pub fn builtin<'py>(
    name: &Bound<'py, PyString>,
    arguments: impl Arguments<'py>,
) -> PyResult<Any<'py>> {
    static BUILTINS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let py = name.py();
    let builtins = BUILTINS.get_or_try_init(py, || py.import("builtins").map(Bound::unbind))?;
    call(&builtins.bind(py).getattr(name)?, arguments)
}

/// `value.name`.
pub fn attribute<'py>(value: &Any<'py>, name: &str) -> PyResult<Any<'py>> {
    builtin(intern!(value.py(), "getattr"), (value, name))
}

/// The same, or `None` if the value has no such attribute, or that is `None`.
pub fn optional<'py>(value: &Any<'py>, name: &Bound<'py, PyString>) -> PyResult<Option<Any<'py>>> {
    let found = builtin(intern!(value.py(), "getattr"), (value, name, value.py().None()))?;
    Ok((!found.is_none()).then_some(found))
}

/// `value.name(*arguments)`.
pub fn method<'py>(
    value: &Any<'py>,
    name: &str,
    arguments: impl Arguments<'py>,
) -> PyResult<Any<'py>> {
    call(&attribute(value, name)?, arguments)
}

/// The module of this dotted `name`.
pub fn import<'py>(py: Python<'py>, name: &str) -> PyResult<Any<'py>> {
    // With something to take from it, `__import__` gives the module and not its package.
    builtin(intern!(py, "__import__"), (name, py.None(), py.None(), ("__name__",)))
}

/// `str(value)`.
pub fn text<'py>(value: &Any<'py>) -> PyResult<Bound<'py, PyString>> {
    Ok(builtin(intern!(value.py(), "str"), (value,))?.cast_into()?)
}

/// `repr(value)`.
pub fn repr<'py>(value: &Any<'py>) -> PyResult<Bound<'py, PyString>> {
    Ok(builtin(intern!(value.py(), "repr"), (value,))?.cast_into()?)
}
