//! Objects that threads may share.
//!
//! No borrow is held while Python code can run: arguments are read before it, and results are
//! built after it. Otherwise a second thread would meet "Already borrowed". Without the GIL, the
//! object's own lock keeps other threads out meanwhile; with the GIL, that lock costs nothing.

use pyo3::PyClass;
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::False;
use pyo3::sync::critical_section::{with_critical_section, with_critical_section2};

/// Reads an object. `read` must run no Python code.
#[inline]
pub fn look<Class: PyClass, T>(object: &Bound<'_, Class>, read: impl FnOnce(&Class) -> T) -> T {
    with_critical_section(object.as_any(), || read(&object.borrow()))
}

/// Changes an object. `write` must run no Python code.
#[inline(always)]
pub fn change<Class: PyClass<Frozen = False>, T>(
    object: &Bound<'_, Class>,
    write: impl FnOnce(&mut Class) -> T,
) -> T {
    with_critical_section(object.as_any(), || write(&mut object.borrow_mut()))
}

/// Changes two different objects. `write` must run no Python code.
#[inline]
pub fn change_both<One: PyClass<Frozen = False>, Other: PyClass<Frozen = False>, T>(
    one: &Bound<'_, One>,
    other: &Bound<'_, Other>,
    write: impl FnOnce(&mut One, &mut Other) -> T,
) -> T {
    with_critical_section2(one.as_any(), other.as_any(), || {
        write(&mut one.borrow_mut(), &mut other.borrow_mut())
    })
}
