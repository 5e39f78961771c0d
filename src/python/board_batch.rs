//! The private class behind `BoardBatch`. It fills arrays that Python has allocated.
//!
//! It keeps the GIL, so that threads may share a batch.

use numpy::{PyReadonlyArray1, PyReadwriteArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use super::board::{PyBoard, view};
use super::convert::arrays::{Numbers, with_numbers};
use super::convert::errors::{Place, Source, illegal_move, invalid_position};
use super::convert::moves;
use super::convert::options::at_most_cells;
use super::convert::values::{check_signals_at_times, few, refusal};
use super::shared::{change, look};
use crate::batch::boards::{AnyBoards, Boards, Refused};
use crate::batch::classic::boards::ClassicBoards;
use crate::batch::numbers::{Code, MoveRows, PADDING};
use crate::board::Board;
use crate::board::key::MAX_KEY_CELLS;
use crate::rules::{Game, Mark, Move, Shape};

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
        change($this, |this| match &mut this.store {
            Store::Classic($boards) => $body,
            Store::Any($boards) => $body,
        })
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

    /// Steps by `[n]` or `[n, 2]` `moves`, which were made from the array `given`.
    fn step_array(
        slf: &Bound<'_, Self>,
        moves: Numbers<'_>,
        given: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let stepped = with_numbers!(moves, array => {
            let rows = MoveRows { numbers: array.as_slice()?, length: 1, pairs: array.ndim() == 2 };
            with_boards!(slf, boards => boards.step(move |game| rows.get(game, 0)))
        });
        explain(slf, stepped, |game| given.get_item(game)?.call_method0("tolist"))
    }

    fn step_list(slf: &Bound<'_, Self>, moves: &Bound<'_, PyAny>) -> PyResult<()> {
        let count = look(slf, |this| this.count);
        let given = few(moves, count)?
            .ok_or_else(|| refusal::<PyTypeError>("moves must be an array or a list", moves))?;
        if given.len() != count {
            return Err(PyValueError::new_err(format!(
                "moves must hold {count} moves, one for each game"
            )));
        }
        let read = |(game, given)| {
            check_signals_at_times(slf.py(), game)?;
            if with_boards!(slf, boards => boards.outcome(game).is_over()) {
                return Ok(Move::Number(PADDING.into()));
            }
            moves::read(given, Place { source: Source::Step(game), index: 0 })
        };
        let asked = given.iter().enumerate().map(read).collect::<PyResult<Vec<_>>>()?;
        let stepped = with_boards!(slf, boards => boards.step(|game| asked[game]));
        explain(slf, stepped, |game| Ok(given[game].clone()))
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
        at_most_cells(look(slf, |this| this.shape.size()), MAX_KEY_CELLS, "int64 keys take")?;
        let out = out.as_slice_mut()?;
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
        slf.py().check_signals()?; // `list(boards)` never returns to the interpreter
        let shape = look(slf, |this| this.shape);
        let cells = 0..shape.cells();
        let cells: Vec<_> =
            with_boards!(slf, boards => cells.map(|c| boards.at(game, c)).collect());
        Board::from_cells(shape, Mark::X, &cells).map(PyBoard).map_err(invalid_position)
    }
}

/// Raises the error of a step that was refused. `given` finds a game's move as it was given.
fn explain<'py>(
    batch: &Bound<'py, PyBoards>,
    stepped: Result<(), Refused>,
    given: impl FnOnce(usize) -> PyResult<Bound<'py, PyAny>>,
) -> PyResult<()> {
    match stepped {
        Ok(()) => Ok(()),
        Err(changed @ Refused::Changed) => Err(PyRuntimeError::new_err(changed.to_string())),
        Err(Refused::Illegal { game, asked, why }) => {
            let size = look(batch, |this| this.shape.size());
            let index = with_boards!(batch, boards => boards.marks(game));
            let place = Place { source: Source::Step(game), index };
            Err(illegal_move(&given(game)?, asked, why, size, place))
        }
    }
}

#[inline]
fn fill<T>(out: &mut [T], value: impl Fn(usize) -> T) {
    for (game, slot) in out.iter_mut().enumerate() {
        *slot = value(game);
    }
}
