//! The crate's only `unsafe`. `docs/design.md` has what each part gains:
//!
//! 1. reading moves and writing lists in place;
//! 2. a way into a function before PyO3's;
//! 3. a cell that the lock of its object guards;
//! 4. running Python code in a thread that Python may end.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::hint::{black_box, select_unpredictable};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};
use std::{mem, ptr, slice};

use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::True;
use pyo3::sync::critical_section::{with_critical_section, with_critical_section2};
use pyo3::types::{PyCFunction, PyDict, PyInt, PyIterator, PyList, PyTuple};
use pyo3::{PyClass, PyTypeInfo};

use crate::rules::Move;

type Object = *mut PyObject;

/// An `int` as CPython lays it out.
#[repr(C)]
struct Int {
    base: PyObject,
    /// Up to 3.11, the number of digits, negated for a negative number. From 3.12 on, eight times
    /// that number, plus 1 for zero or 2 for a negative number, and perhaps a flag of 4.
    tag: isize,
    lowest_digit: u32,
}

/// The type of the ints that are read in place. It stays null where an `Int` is not as above.
static PLAIN_INT: AtomicPtr<ffi::PyTypeObject> = AtomicPtr::new(ptr::null_mut());

/// Lets ints be read in place, if this Python's are as we expect.
pub fn learn_the_layout_of_ints(py: Python<'_>) -> PyResult<()> {
    let sys = py.import("sys")?;
    let is_cpython = sys.getattr("implementation")?.getattr("name")?.eq("cpython")?;
    if is_cpython && sys.getattr("int_info")?.getattr("sizeof_digit")?.eq(size_of::<u32>())? {
        PLAIN_INT.store(py.get_type::<PyInt>().as_type_ptr(), Relaxed);
    }
    Ok(())
}

/// The number, if `value` is an exact `int` of one digit.
#[inline(always)]
pub fn plain_int(value: Borrowed<'_, '_, PyAny>) -> Option<i64> {
    if value.get_type_ptr() != PLAIN_INT.load(Relaxed) {
        return None;
    }
    let int = value.as_ptr().cast::<Int>();
    // SAFETY: the int is alive and cannot change. Every int has a tag, and all but 0 a digit.
    unsafe {
        let tag = (*int).tag;
        let (length, sign) = if cfg!(Py_3_12) { (tag >> 3, 1 - (tag & 3)) } else { (tag, tag) };
        if !(-1..=1).contains(&length) {
            return None;
        }
        let digit =
            select_unpredictable(sign == 0, ptr::from_ref(&0), &raw const (*int).lowest_digit);
        Some(sign as i64 * i64::from(*digit))
    }
}

/// The move, if `given` is a plain `int`, or an exact list or tuple of two.
#[inline(always)]
pub fn plain_move(given: Borrowed<'_, '_, PyAny>) -> Option<Move> {
    let (py, object) = (given.py(), given.as_ptr());
    // SAFETY: `given` is alive, and its exact type and length are checked before its items are
    // read. A tuple's items live as long as it does. So do a list's while we hold the GIL or, in a
    // Python without one, the list's lock, as nothing here runs Python code.
    unsafe {
        let int = |item| plain_int(borrowed(py, item));
        let pair = |row, col| Some(Move::Pair(int(row)?, int(col)?));
        if ffi::PyList_CheckExact(object) != 0 {
            with_critical_section(&given, || {
                let is_pair = ffi::PyList_GET_SIZE(object) == 2;
                is_pair.then(|| {
                    pair(ffi::PyList_GET_ITEM(object, 0), ffi::PyList_GET_ITEM(object, 1))
                })?
            })
        } else if ffi::PyTuple_CheckExact(object) != 0 && ffi::PyTuple_GET_SIZE(object) == 2 {
            pair(ffi::PyTuple_GET_ITEM(object, 0), ffi::PyTuple_GET_ITEM(object, 1))
        } else {
            plain_int(given).map(Move::Number)
        }
    }
}

/// The same for an item of a list, if it has one at `index`.
#[inline(always)]
pub fn plain_move_at(list: &Bound<'_, PyList>, index: usize) -> Option<Move> {
    if index >= list.len() {
        return None;
    }
    // Without the GIL, another thread could free an item that we only borrow.
    if cfg!(Py_GIL_DISABLED) {
        return plain_move(list.get_item(index).ok()?.as_borrowed());
    }
    // SAFETY: the list has this item, and keeps it for as long as no Python code runs.
    plain_move(unsafe { borrowed(list.py(), ffi::PyList_GET_ITEM(list.as_ptr(), index as isize)) })
}

/// # Safety
///
/// There must be an `object`, which lives for as long as the answer is used.
#[inline(always)]
unsafe fn borrowed<'a>(py: Python<'_>, object: Object) -> Borrowed<'a, '_, PyAny> {
    // SAFETY: the caller's promise.
    unsafe { Borrowed::from_ptr_or_opt(py, object).unwrap_unchecked() }
}

/// A list of `len` items. PyO3's own takes twice as long for a short one.
#[inline(always)]
pub fn new_list<'py>(
    py: Python<'py>,
    len: usize,
    mut item: impl FnMut() -> Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyList>> {
    // SAFETY: each place of the new list is filled once, before anybody else gets the list.
    unsafe {
        let list = Bound::from_owned_ptr_or_err(py, ffi::PyList_New(len as isize))?;
        for index in 0..len as isize {
            ffi::PyList_SET_ITEM(list.as_ptr(), index, item().into_ptr());
        }
        Ok(list.cast_into_unchecked())
    }
}

/// A quick answer to some calls of a function, which is tried first where there is no keyword.
pub trait Shortcut {
    /// What the function belongs to: its module, or the class of a method.
    type Owner: PyTypeInfo;

    /// The answer, or `None` to leave the call to the function. It must not panic.
    fn answer<'py>(
        this: &Bound<'py, Self::Owner>,
        arguments: &[Bound<'py, PyAny>],
    ) -> Option<Bound<'py, PyAny>>;
}

/// The functions that shortcuts stand before.
static ORIGINALS: [OnceLock<Original>; 4] = [const { OnceLock::new() }; _];

enum Original {
    WithArguments(ffi::PyCFunctionFastWithKeywords),
    WithoutArguments(ffi::PyCFunction),
}

/// Puts a shortcut before one of PyO3's functions or methods, which is kept in a `SLOT` of its own.
pub fn put_before<S: Shortcut, const SLOT: usize>(function: &Bound<'_, PyAny>) {
    #[inline(always)]
    unsafe extern "C" fn entry<S: Shortcut, const SLOT: usize>(
        this: Object,
        arguments: *const Object,
        count: isize,
        keywords: Object,
    ) -> Object {
        // SAFETY: Python calls this as it would the original.
        unsafe {
            let answer = try_shortcut::<S>(this, arguments, count as usize, keywords);
            answer.unwrap_or_else(|| match ORIGINALS[SLOT].wait() {
                Original::WithArguments(call) => call(this, arguments, count, keywords),
                Original::WithoutArguments(call) => call(this, ptr::null_mut()),
            })
        }
    }
    unsafe extern "C" fn bare_entry<S: Shortcut, const SLOT: usize>(
        this: Object,
        _: Object,
    ) -> Object {
        // SAFETY: this is a call with no arguments.
        unsafe { entry::<S, SLOT>(this, ptr::null(), 0, ptr::null_mut()) }
    }
    let object = function.as_ptr();
    // SAFETY: the type and the way of calling are checked. The new definition is never freed, and no
    // other thread sees the object while its module is being made.
    unsafe {
        let owner = S::Owner::type_object_raw(function.py());
        let place = if function.is_instance_of::<PyCFunction>() {
            assert!(ffi::Py_TYPE(ffi::PyCFunction_GetSelf(object)) == owner);
            &raw mut (*object.cast::<ffi::PyCFunctionObject>()).m_ml
        } else {
            assert!(ffi::Py_TYPE(object) == &raw mut ffi::PyMethodDescr_Type);
            assert!((*object.cast::<ffi::PyDescrObject>()).d_type == owner);
            &raw mut (*object.cast::<ffi::PyMethodDescrObject>()).d_method
        };
        let mut definition = **place;
        let call = &mut definition.ml_meth;
        if definition.ml_flags == ffi::METH_NOARGS {
            ORIGINALS[SLOT].get_or_init(|| Original::WithoutArguments(call.PyCFunction));
            call.PyCFunction = bare_entry::<S, SLOT>;
        } else {
            assert!(definition.ml_flags == ffi::METH_FASTCALL | ffi::METH_KEYWORDS);
            ORIGINALS[SLOT]
                .get_or_init(|| Original::WithArguments(call.PyCFunctionFastWithKeywords));
            call.PyCFunctionFastWithKeywords = entry::<S, SLOT>;
        }
        *place = Box::leak(Box::new(definition));
    }
}

/// An object of a class with no base, no subclass and no attributes, as PyO3 lays it out.
#[repr(C)]
struct Instance<T> {
    base: PyObject,
    value: T,
}

/// Has a call of the class with no arguments make its default, and its objects freed, without PyO3.
/// The value must hold no Python object, as the garbage collector is not told of it.
pub fn put_before_constructor<T: PyClass + Default>(py: Python<'_>) {
    unsafe extern "C" fn entry<T: Default>(
        class: Object,
        arguments: *const Object,
        count_and_flag: usize,
        keywords: Object,
    ) -> Object {
        // SAFETY: Python calls this by its vectorcall protocol. A new object has room for the value.
        unsafe {
            let count = ffi::PyVectorcall_NARGS(count_and_flag) as usize;
            if count > 0 || !keywords.is_null() {
                return construct(class, arguments, count, keywords);
            }
            let object = ffi::PyObject_GC_New::<Instance<T>>(class.cast());
            if !object.is_null() {
                (&raw mut (*object).value).write(T::default());
            }
            object.cast()
        }
    }
    unsafe extern "C" fn free<T>(object: Object) {
        // SAFETY: Python calls this once, for an object that nobody holds. It held its class.
        unsafe {
            let class = ffi::Py_TYPE(object);
            ffi::PyObject_GC_UnTrack(object.cast());
            ptr::drop_in_place(&raw mut (*object.cast::<Instance<T>>()).value);
            ffi::PyObject_GC_Del(object.cast());
            ffi::Py_DECREF(class.cast());
        }
    }
    // SAFETY: the layout is checked, and no other thread sees the class while its module is being made.
    unsafe {
        let class = &mut *T::type_object_raw(py);
        assert!(class.tp_basicsize as usize == size_of::<Instance<T>>());
        assert!(!T::IS_BASETYPE && !T::IS_SUBCLASS && ffi::PyType_IS_GC(class) != 0);
        class.tp_vectorcall = Some(entry::<T>);
        class.tp_dealloc = Some(free::<T>);
    }
}

/// Calls a class in the usual way.
///
/// # Safety
///
/// The arguments must be those of a call from Python, where the values of the keywords come last.
unsafe fn construct(
    class: Object,
    arguments: *const Object,
    count: usize,
    keywords: Object,
) -> Object {
    // SAFETY: the caller's promise. The class of a class can always be called.
    unsafe {
        let py = Python::assume_attached();
        let names = Borrowed::from_ptr_or_opt(py, keywords).map(|it| it.cast_unchecked());
        let all = objects(arguments, count + names.map_or(0, |it: Names| it.len()));
        let call = ffi::PyType_Type.tp_call.unwrap_unchecked();
        match as_tuple_and_dict(py, all.split_at(count), names) {
            Ok((tuple, dict)) => call(class, tuple.as_ptr(), dict.as_ptr()),
            Err(_) => ffi::PyErr_NoMemory(),
        }
    }
}

type Names<'a, 'py> = Borrowed<'a, 'py, PyTuple>;

fn as_tuple_and_dict<'py>(
    py: Python<'py>,
    (arguments, values): (&[Bound<'py, PyAny>], &[Bound<'py, PyAny>]),
    names: Option<Names<'_, 'py>>,
) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
    let dict = PyDict::new(py);
    for (name, value) in names.iter().flat_map(|names| names.iter()).zip(values) {
        dict.set_item(name, value)?;
    }
    Ok((PyTuple::new(py, arguments)?, dict))
}

/// # Safety
///
/// The arguments must be those of a call from Python, which has checked that `this` is an owner.
#[inline(always)]
unsafe fn try_shortcut<S: Shortcut>(
    this: Object,
    arguments: *const Object,
    count: usize,
    keywords: Object,
) -> Option<Object> {
    if !keywords.is_null() {
        return None;
    }
    // SAFETY: the caller's promise.
    unsafe {
        let this = borrowed(Python::assume_attached(), this);
        S::answer(&this.cast_unchecked(), objects(arguments, count)).map(Bound::into_ptr)
    }
}

/// # Safety
///
/// There must be `count` objects from `first` on, which live for as long as the slice is used.
#[inline(always)]
unsafe fn objects<'a>(first: *const Object, count: usize) -> &'a [Bound<'a, PyAny>] {
    // SAFETY: a `Bound` is just a pointer, and one in a slice is never dropped.
    if count == 0 { &[] } else { unsafe { slice::from_raw_parts(first.cast(), count) } }
}

/// Data in a frozen class, which threads take turns at by the lock of its object or by the GIL.
/// Unlike PyO3's own borrowing, that needs no atomic operation.
pub struct Locked<T>(RefCell<T>);

// SAFETY: the cell is only reached through the two functions below, which keep other threads out.
unsafe impl<T: Send> Sync for Locked<T> {}

impl<T> Locked<T> {
    pub const fn new(data: T) -> Self {
        Self(RefCell::new(data))
    }
}

/// Runs `work` on the data that an object owns. It must run no Python code.
#[inline(always)]
pub fn with_locked<Class, T, Answer>(
    object: &Bound<'_, Class>,
    work: impl FnOnce(&mut T) -> Answer,
) -> Answer
where
    Class: PyClass<Frozen = True> + Sync + AsRef<Locked<T>>,
{
    with_critical_section(
        object.as_any(),
        #[inline(always)]
        || work(&mut object.get().as_ref().0.borrow_mut()),
    )
}

/// The same while `other` is locked too. Taking one lock within another could give up the first.
pub fn with_locked_beside<Class, T, Answer>(
    object: &Bound<'_, Class>,
    other: &Bound<'_, PyAny>,
    work: impl FnOnce(&T) -> Answer,
) -> Answer
where
    Class: PyClass<Frozen = True> + Sync + AsRef<Locked<T>>,
{
    with_critical_section2(object.as_any(), other, || work(&object.get().as_ref().0.borrow()))
}

/// `function(*arguments)`, in a thread that is parked if Python ends it meanwhile.
pub fn call<'py>(
    function: &Bound<'py, PyAny>,
    arguments: &Bound<'py, PyTuple>,
) -> PyResult<Bound<'py, PyAny>> {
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
    type Plain = unsafe extern "C" fn(Object) -> Object;
    type Unwinding = unsafe extern "C-unwind" fn(Object) -> Object;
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
fn parking(call: impl FnOnce() -> Object) -> Object {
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
