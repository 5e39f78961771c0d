//! Objects that threads may share.
//!
//! No borrow is held while Python code can run: arguments are read before it, and results are
//! built after it. Otherwise a second thread would meet "Already borrowed".

use pyo3::PyClass;
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::False;

/// Reads an object. `read` must run no Python code.
#[inline]
pub fn look<Class: PyClass, T>(object: &Bound<'_, Class>, read: impl FnOnce(&Class) -> T) -> T {
    read(&object.borrow())
}

/// Changes an object. `write` must run no Python code.
#[inline]
pub fn change<Class: PyClass<Frozen = False>, T>(
    object: &Bound<'_, Class>,
    write: impl FnOnce(&mut Class) -> T,
) -> T {
    write(&mut object.borrow_mut())
}

/// Reads one object while it changes another. `work` must run no Python code.
#[inline]
pub fn look_and_change<Read: PyClass, Written: PyClass<Frozen = False>, T>(
    read: &Bound<'_, Read>,
    written: &Bound<'_, Written>,
    work: impl FnOnce(&Read, &mut Written) -> T,
) -> T {
    work(&read.borrow(), &mut written.borrow_mut())
}
