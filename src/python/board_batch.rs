//! The private class behind `BoardBatch`. It fills arrays that Python has allocated.
//!
//! It keeps the GIL, so that threads may share a batch.

use numpy::{PyReadonlyArray1, PyReadwriteArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use super::batch::{Numbers, with_numbers};
use super::board::{PyBoard, view};
use super::convert::errors::{Place, Source, illegal_move, invalid_position};
use super::convert::moves;
use super::convert::values::{ordered, shown};
use crate::batch::Code;
use crate::batch::boards::{AnyBoards, Boards};
use crate::batch::classic::boards::ClassicBoards;
use crate::batch::games::MoveRows;
use crate::board::Board;
use crate::board::key::MAX_KEY_CELLS;
use crate::rules::{Game, Mark, Shape};

type Output<'py, T> = PyReadwriteArrayDyn<'py, T>;

#[pyclass(name = "_Boards", module = "tictactoe_rs._core")]
pub struct PyBoards {
    shape: Shape,
    count: usize,
    store: Store,
}

enum Store {
    Classic(ClassicBoards),
    Any(AnyBoards),
}

/// Borrows the store and runs the same generic code on either kind.
macro_rules! with_boards {
    ($this:expr, $boards:ident => $body:expr) => {
        match &mut $this.borrow_mut().store {
            Store::Classic($boards) => $body,
            Store::Any($boards) => $body,
        }
    };
}

#[pymethods]
impl PyBoards {
    #[new]
    fn new(like: &Bound<'_, PyBoard>, count: usize) -> PyResult<Self> {
        let shape = view(like, Board::shape);
        let store = match shape {
            Shape::CLASSIC => ClassicBoards::new(count).map(Store::Classic),
            _ => AnyBoards::new(shape, count).map(Store::Any),
        };
        let no_room =
            |_| PyMemoryError::new_err(format!("no room for {count} boards of {}", shape.size()));
        Ok(Self { shape, count, store: store.map_err(no_room)? })
    }

    /// Steps by `[n]` or `[n, 2]` moves. False if one is illegal: `step_list` then says why.
    fn step_array(slf: &Bound<'_, Self>, moves: Numbers<'_>) -> PyResult<bool> {
        with_numbers!(moves, array => {
            let rows = MoveRows { numbers: array.as_slice()?, length: 1, pairs: array.ndim() == 2 };
            Ok(with_boards!(slf, boards => boards.step(move |game| rows.get(game, 0)).is_ok()))
        })
    }

    fn step_list(slf: &Bound<'_, Self>, moves: &Bound<'_, PyAny>) -> PyResult<()> {
        let (size, count) = (slf.borrow().shape.size(), slf.borrow().count);
        let given = ordered(moves)?.ok_or_else(|| {
            PyTypeError::new_err(format!("moves must be an array or a list, not {}", shown(moves)))
        })?;
        let given = given.take(count + 1).collect::<PyResult<Vec<_>>>()?;
        if given.len() != count {
            return Err(PyValueError::new_err(format!(
                "moves must hold {count} moves, one for each game"
            )));
        }
        let place = |game, index| Place { source: Source::Step(game), index };
        let steps =
            given.iter().enumerate().map(|(game, given)| moves::read(given, place(game, 0)));
        let steps = steps.collect::<PyResult<Vec<_>>>()?;
        let stepped = with_boards!(slf, boards => boards.step(|game| steps[game]));
        stepped.map_err(|(game, why)| {
            let index = with_boards!(slf, boards => boards.marks(game));
            illegal_move(&given[game], steps[game], why, size, place(game, index))
        })
    }

    fn reset(slf: &Bound<'_, Self>, chosen: PyReadonlyArray1<'_, u8>) -> PyResult<()> {
        let games = chosen.as_slice()?.iter().enumerate().filter(|&(_, &flag)| flag != 0);
        with_boards!(slf, boards => games.for_each(|(game, _)| boards.reset(game)));
        Ok(())
    }

    fn results(slf: &Bound<'_, Self>, mut out: Output<'_, Code>) -> PyResult<()> {
        let out = out.as_slice_mut()?;
        with_boards!(slf, boards => fill(out, |game| boards.outcome(game) as Code));
        Ok(())
    }

    fn turns(slf: &Bound<'_, Self>, mut out: Output<'_, i8>) -> PyResult<()> {
        let out = out.as_slice_mut()?;
        with_boards!(slf, boards => fill(out, |game| Mark::X.after(boards.marks(game)).sign()));
        Ok(())
    }

    fn keys(slf: &Bound<'_, Self>, mut out: Output<'_, i64>) -> PyResult<()> {
        let size = slf.borrow().shape.size();
        let (out, cells) = (out.as_slice_mut()?, size.cells());
        if cells > MAX_KEY_CELLS {
            return Err(PyValueError::new_err(format!(
                "int64 keys take up to {MAX_KEY_CELLS} cells; {size} has {cells}"
            )));
        }
        with_boards!(slf, boards => fill(out, |game| boards.key(game)));
        Ok(())
    }

    fn observe(slf: &Bound<'_, Self>, mut out: Output<'_, i8>) -> PyResult<()> {
        let flags = bytemuck::cast_slice_mut(out.as_slice_mut()?);
        with_boards!(slf, boards => boards.observe(flags));
        Ok(())
    }

    fn legal_mask(slf: &Bound<'_, Self>, mut out: Output<'_, u8>) -> PyResult<()> {
        let flags = out.as_slice_mut()?;
        with_boards!(slf, boards => boards.legal_mask(flags));
        Ok(())
    }

    fn board(slf: &Bound<'_, Self>, game: usize) -> PyResult<PyBoard> {
        let shape = slf.borrow().shape;
        let cells = 0..shape.cells();
        let cells: Vec<_> =
            with_boards!(slf, boards => cells.map(|c| boards.at(game, c)).collect());
        Board::from_cells(shape, Mark::X, &cells).map(PyBoard).map_err(invalid_position)
    }
}

#[inline]
fn fill<T>(out: &mut [T], value: impl Fn(usize) -> T) {
    for (game, slot) in out.iter_mut().enumerate() {
        *slot = value(game);
    }
}
