//! The private functions behind `tictactoe_rs.batch`.
//!
//! That module imports NumPy, allocates the results, and hands over C-ordered native arrays a
//! chunk at a time.

use std::num::NonZero;

use numpy::{
    Element, PyArray1, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn,
    PyReadwriteArray1, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyMemoryError, PyTypeError};
use pyo3::prelude::*;

use super::board::{PyBoard, view};
use super::convert::errors::{IllegalMoveError, Source, in_game, invalid_position};
use super::convert::moves::play_all;
use super::convert::values::{ordered, shown};
use crate::batch::games::{self, MoveRows, Padded};
use crate::batch::random::{self, CellNumber};
use crate::batch::{Code, ILLEGAL, Number, grids};
use crate::board::Board;
use crate::rules::{Game, Mark};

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
pub(super) use with_numbers;

/// Writes the codes of `[n, length]` or `[n, length, 2]` games; returns the first illegal one.
#[pyfunction(name = "_judge_array")]
pub fn judge_array(
    like: &Bound<'_, PyBoard>,
    games: Numbers<'_>,
    strict: bool,
    threads: Option<NonZero<usize>>,
    mut codes: PyReadwriteArray1<'_, Code>,
) -> PyResult<Option<usize>> {
    let (shape, codes) = (view(like, Board::shape), codes.as_slice_mut()?);
    with_numbers!(games, array => {
        let (length, pairs) = (array.shape()[1], array.ndim() == 3);
        let rows = MoveRows { numbers: array.as_slice()?, length, pairs };
        like.py().detach(|| games::judge(rows, shape, strict, threads, codes));
    });
    Ok(first_illegal(codes))
}

/// The codes of games that are Python iterables. Errors number them from `first`.
#[pyfunction(name = "_judge_lists")]
pub fn judge_lists<'py>(
    like: &Bound<'py, PyBoard>,
    games: &Bound<'py, PyAny>,
    strict: bool,
    mark_errors: bool,
    first: usize,
) -> PyResult<Bound<'py, PyArray1<Code>>> {
    let (py, mut codes) = (like.py(), Vec::new());
    let games = ordered(games)?.ok_or_else(|| {
        PyTypeError::new_err(format!(
            "games must be an array or a list of move lists, not {}",
            shown(games)
        ))
    })?;
    let mut game = Padded::new(Board::new(view(like, Board::shape), Mark::X));
    for (number, moves) in (first..).zip(games) {
        py.check_signals()?;
        codes.try_reserve(1).map_err(|_| PyMemoryError::new_err("no room for more results"))?;
        game.restart();
        codes.push(match play_all(&mut game, &moves?, strict, Source::Games(number)) {
            Ok(()) => game.outcome() as Code,
            Err(error) if mark_errors && error.is_instance_of::<IllegalMoveError>(py) => ILLEGAL,
            Err(error) => return Err(error),
        });
    }
    Ok(PyArray1::from_vec(py, codes))
}

/// Writes the codes of grids. Errors number them from `first`.
#[pyfunction(name = "_judge_grids")]
pub fn judge_grids(
    like: &Bound<'_, PyBoard>,
    grids: Numbers<'_>,
    mark_errors: bool,
    first: usize,
    threads: Option<NonZero<usize>>,
    mut codes: PyReadwriteArray1<'_, Code>,
) -> PyResult<()> {
    fn fault<T: Number>(
        judge: &grids::Judge,
        grids: &[T],
        codes: &[Code],
    ) -> Option<(usize, grids::Fault)> {
        let at = first_illegal(codes)?;
        Some((at, judge.one(grids.chunks(grids.len() / codes.len()).nth(at)?).err()?))
    }
    let (py, codes) = (like.py(), codes.as_slice_mut()?);
    let judge = view(like, |board| grids::Judge::new(board.shape(), board.first()));
    let fault = with_numbers!(grids, array => {
        let grids = array.as_slice()?;
        py.detach(|| judge.all(grids, threads, codes));
        fault(&judge, grids, codes)
    });
    match fault {
        Some((at, fault)) if !mark_errors => {
            Err(in_game(py, invalid_position(format!("game {}: {fault}", first + at)), first + at))
        }
        _ => Ok(()),
    }
}

/// Fills int8, int16 or int32 rows with the random games from number `first` on.
#[pyfunction(name = "_random_games")]
pub fn random_games(
    like: &Bound<'_, PyBoard>,
    seed: u64,
    first: usize,
    rows: &Bound<'_, PyAny>,
) -> PyResult<()> {
    fn fill<T: CellNumber + Element>(
        like: &Bound<'_, PyBoard>,
        seed: u64,
        first: usize,
        rows: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let mut rows = rows.cast::<PyArrayDyn<T>>()?.try_readwrite()?;
        let (shape, rows) = (view(like, Board::shape), rows.as_slice_mut()?);
        like.py().detach(|| random::fill(shape, seed, first, rows));
        Ok(())
    }
    match rows.getattr("itemsize")?.extract()? {
        1 => fill::<i8>(like, seed, first, rows),
        2 => fill::<i16>(like, seed, first, rows),
        _ => fill::<i32>(like, seed, first, rows),
    }
}

fn first_illegal(codes: &[Code]) -> Option<usize> {
    // A pass that cannot stop early is vectorised, and usually the last word.
    let any = codes.iter().fold(false, |any, &code| any | (code == ILLEGAL));
    any.then(|| codes.iter().position(|&code| code == ILLEGAL))?
}
