//! The private class behind `BoardBatch`. It fills arrays that Python has allocated.
//!
//! Threads may share a batch: quick work holds it whole, and long work runs on a copy.

use numpy::{
    Element, PyArrayMethods, PyReadonlyArray1, PyReadwriteArrayDyn, PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::board::{PyBoard, view};
use super::convert::arrays::{Numbers, with_numbers};
use super::convert::calls;
use super::convert::errors::{Origin, Source, bad_grid, illegal_move};
use super::convert::moves;
use super::convert::options::{at_most_cells, rng};
use super::convert::raw::with_locked_beside;
use super::convert::values::{check_signals_at_times, few, refusal};
use super::convert::waiting::Waiting;
use super::shared::{change, look};
use crate::batch::boards::Boards;
use crate::batch::labels::{self, Labelling, MoveValues, MovesToEnd};
use crate::batch::numbers::{Code, MoveRows};
use crate::batch::store::Refused;
use crate::board::key::MAX_KEY_CELLS;
use crate::rules::cell_set::CAPACITY;
use crate::rules::{Game, Mark, Shape};

type Output<'py, T> = PyReadwriteArrayDyn<'py, T>;

/// A flag for each game, or `None` for all of them.
type Mask<'py> = Option<PyReadonlyArray1<'py, u8>>;

/// How many numbers are loaded between two looks for Ctrl-C.
const LOADED_AT_ONCE: usize = 1 << 18;

#[pyclass(name = "_Boards", module = "tictactoe_rs._core")]
pub struct PyBoards(pub Boards);

/// The compiled half of a `BoardBatch`.
pub fn boards_of<'py>(batch: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyBoards>> {
    Ok(batch.getattr(pyo3::intern!(batch.py(), "_boards"))?.cast_into()?)
}

#[pymethods]
impl PyBoards {
    #[new]
    fn new(like: &Bound<'_, PyBoard>, count: usize) -> PyResult<Self> {
        let (shape, first) = view(like, |board| (board.shape(), board.first()));
        let no_room =
            |_| PyMemoryError::new_err(format!("no room for {count} boards of {}", shape.size()));
        Boards::new(shape, first, count).map(Self).map_err(no_room)
    }

    /// Puts in `boards` as the games from number `start` on.
    fn set(slf: &Bound<'_, Self>, start: usize, boards: &Bound<'_, PyList>) -> PyResult<()> {
        let (kind, count) = look(slf, |Self(this)| ((this.shape(), this.first()), this.count()));
        for (game, given) in (start..count).zip(boards) {
            check_signals_at_times(slf.py(), game)?;
            let board = given.cast::<PyBoard>().map_err(|_| {
                refusal::<PyTypeError>(format_args!("game {game} must be a Board"), &given)
            })?;
            let other = with_locked_beside(board, slf.as_any(), |board| {
                let own = (board.shape(), board.first());
                if own == kind {
                    slf.borrow_mut().0.set(game, board);
                }
                own
            });
            if other != kind {
                let (other, kind) = (in_words(other), in_words(kind));
                return Err(PyValueError::new_err(format!(
                    "game {game} is {other}, but the batch is {kind}"
                )));
            }
        }
        Ok(())
    }

    /// Puts in `grids` as the games from number `start` on.
    fn load(slf: &Bound<'_, Self>, start: usize, grids: Numbers<'_>) -> PyResult<()> {
        let cells = look(slf, |Self(this)| this.shape().cells());
        let games = LOADED_AT_ONCE.div_ceil(cells);
        with_numbers!(grids, array => {
            for (start, part) in (start..).step_by(games).zip(array.as_slice()?.chunks(games * cells)) {
                slf.py().check_signals()?;
                change(slf, |Self(this)| this.load(start, part)).map_err(|(game, why)| bad_grid(slf.py(), game, why))?;
            }
        });
        Ok(())
    }

    /// Steps by `[n]` or `[n, 2]` `moves`, which were made from the array `given`.
    fn step_array(
        slf: &Bound<'_, Self>,
        moves: Numbers<'_>,
        given: &Bound<'_, PyAny>,
        moving: Mask<'_>,
        mark: bool,
        mut codes: Output<'_, Code>,
    ) -> PyResult<()> {
        let (moving, codes) =
            (moving.as_ref().map(|m| m.as_slice()).transpose()?, codes.as_slice_mut()?);
        let stepped = with_numbers!(moves, array => {
            let rows = MoveRows { numbers: array.as_slice()?, length: 1, pairs: array.ndim() == 2 };
            change(slf, |Self(this)| match moving {
                None => this.step(move |game| Some(rows.get(game, 0)), mark, codes),
                Some(flags) => this.step(move |game| (flags[game] != 0).then_some(rows.get(game, 0)), mark, codes),
            })
        });
        explain(slf, stepped, |game| calls::method(&given.get_item(game)?, "tolist", ()))
    }

    fn step_list(
        slf: &Bound<'_, Self>,
        moves: &Bound<'_, PyAny>,
        moving: Mask<'_>,
        mark: bool,
        mut codes: Output<'_, Code>,
    ) -> PyResult<()> {
        let (count, moving) =
            (look(slf, |Self(this)| this.count()), moving.map(|m| m.to_vec()).transpose()?);
        let given = few(moves, count)?
            .ok_or_else(|| refusal::<PyTypeError>("moves must be an array or a list", moves))?;
        if given.len() != count {
            return Err(PyValueError::new_err(format!(
                "moves must hold {count} moves, one for each game"
            )));
        }
        let read = |(game, given)| {
            check_signals_at_times(slf.py(), game)?;
            let is_over = look(slf, |Self(this)| this.standing(game).outcome.is_over());
            let plays = !is_over && moving.as_ref().is_none_or(|flags| flags[game] != 0);
            plays
                .then(|| moves::read(given, Origin { source: Source::Step(game), index: 0 }))
                .transpose()
        };
        let asked = given.iter().enumerate().map(read).collect::<PyResult<Vec<_>>>()?;
        let codes = codes.as_slice_mut()?;
        let stepped = change(slf, |Self(this)| this.step(|game| asked[game], mark, codes));
        explain(slf, stepped, |game| Ok(given[game].clone()))
    }

    fn reset(slf: &Bound<'_, Self>, chosen: PyReadonlyArray1<'_, u8>) -> PyResult<()> {
        let chosen = chosen.as_slice()?;
        change(slf, |Self(this)| this.reset(chosen));
        Ok(())
    }

    fn results(slf: &Bound<'_, Self>, out: Output<'_, Code>) -> PyResult<()> {
        fill(slf, out, Boards::results)
    }

    fn turns(slf: &Bound<'_, Self>, out: Output<'_, i8>) -> PyResult<()> {
        fill(slf, out, Boards::turns)
    }

    fn grids(slf: &Bound<'_, Self>, out: Output<'_, i8>) -> PyResult<()> {
        fill(slf, out, Boards::grids)
    }

    fn legal_mask(slf: &Bound<'_, Self>, out: Output<'_, u8>) -> PyResult<()> {
        fill(slf, out, Boards::legal_mask)
    }

    fn keys(slf: &Bound<'_, Self>, out: Output<'_, i64>) -> PyResult<()> {
        let size = look(slf, |Self(this)| this.shape().size());
        at_most_cells(size, MAX_KEY_CELLS, "int64 keys take", "")?;
        fill(slf, out, Boards::keys)
    }

    fn random_moves(
        slf: &Bound<'_, Self>,
        seed: Option<&Bound<'_, PyAny>>,
        out: Output<'_, i64>,
    ) -> PyResult<()> {
        let rng = rng(seed)?;
        fill(slf, out, |boards, moves| boards.random_moves(rng, moves))
    }

    fn observe(
        slf: &Bound<'_, Self>,
        viewers: Option<PyReadonlyArray1<'_, i8>>,
        out: Output<'_, i8>,
    ) -> PyResult<()> {
        let viewers = viewers.as_ref().map(|signs| signs.as_slice()).transpose()?;
        if viewers.is_some_and(|signs| {
            signs.iter().fold(false, |any, sign| any | (sign.unsigned_abs() != 1))
        }) {
            return Err(PyValueError::new_err("side must be 1 for X or -1 for O in each game"));
        }
        fill(slf, out, |boards, flags| boards.observe(viewers, bytemuck::cast_slice_mut(flags)))
    }

    fn move_values(
        slf: &Bound<'_, Self>,
        timeout: Option<f64>,
        progress: Option<&Bound<'_, PyAny>>,
        out: Output<'_, i8>,
    ) -> PyResult<()> {
        label::<MoveValues>(slf, Waiting::new(timeout, progress)?, out)
    }

    fn moves_to_end(
        slf: &Bound<'_, Self>,
        timeout: Option<f64>,
        progress: Option<&Bound<'_, PyAny>>,
        out: Output<'_, i64>,
    ) -> PyResult<()> {
        label::<MovesToEnd>(slf, Waiting::new(timeout, progress)?, out)
    }

    fn board(slf: &Bound<'_, Self>, game: usize) -> PyResult<PyBoard> {
        slf.py().check_signals()?; // `list(boards)` never returns to the interpreter
        Ok(PyBoard::from(look(slf, |Self(this)| this.board(game))))
    }
}

fn fill<T: Element>(
    batch: &Bound<'_, PyBoards>,
    mut out: Output<'_, T>,
    write: impl FnOnce(&Boards, &mut [T]),
) -> PyResult<()> {
    let out = out.as_slice_mut()?;
    look(batch, |PyBoards(boards)| write(boards, out));
    Ok(())
}

fn label<Kind: Labelling<Number: Element>>(
    batch: &Bound<'_, PyBoards>,
    waiting: Waiting,
    mut out: Output<'_, Kind::Number>,
) -> PyResult<()> {
    let (shape, out) = (look(batch, |PyBoards(boards)| boards.shape()), out.as_slice_mut()?);
    at_most_cells(shape.size(), CAPACITY, "the labels of a batch take", "")?;
    let positions = look(batch, |PyBoards(boards)| boards.sides())
        .map_err(|_| PyMemoryError::new_err("no room for a copy of the positions"))?;
    let tablebase = look(batch, |PyBoards(boards)| boards.tablebase());
    waiting.run(batch.py(), |monitor| {
        labels::label::<Kind>(shape, &positions, tablebase.as_deref(), monitor, out)
    })
}

fn in_words((shape, first): (Shape, Mark)) -> String {
    format!("{} with k={} and {first} first", shape.size(), shape.k())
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
            let (size, marks) =
                look(batch, |PyBoards(this)| (this.shape().size(), this.standing(game).marks));
            let origin = Origin { source: Source::Step(game), index: marks as usize };
            Err(illegal_move(&given(game)?, asked, why, size, origin))
        }
    }
}
