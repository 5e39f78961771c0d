//! The private functions behind `tictactoe_rs.batch`.
//!
//! That module imports NumPy and allocates the results. `like` is an empty board that gives the
//! shape and the first player.

use numpy::{
    Element, PyArray1, PyArrayDyn, PyArrayMethods, PyReadwriteArray1, PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::board::{PyBoard, view};
use super::convert::arrays::{Numbers, with_numbers};
use super::convert::errors::{Source, bad_grid};
use super::convert::moves::play_all;
use super::convert::options::at_most_cells;
use super::convert::package::IllegalMoveError;
use super::convert::position;
use super::convert::values::{ordered, refusal};
use super::convert::waiting::Waiting;
use crate::batch::numbers::{Code, ILLEGAL, MoveRows};
use crate::batch::padded::Padded;
use crate::batch::random::{self, CellNumber};
use crate::batch::{games, grids};
use crate::board::Board;
use crate::board::listing::{MAX_LISTED_CELLS, Positions};
use crate::rules::{Game, Mark, Size, Symmetry};
use crate::runtime::Stopped;
use crate::runtime::threads::Threads;

/// Writes the codes of `[n, length]` or `[n, length, 2]` games; returns the first illegal one.
#[pyfunction(name = "_judge_array")]
pub fn judge_array(
    like: &Bound<'_, PyBoard>,
    games: Numbers<'_>,
    strict: bool,
    threads: Threads,
    mut codes: PyReadwriteArray1<'_, Code>,
) -> PyResult<Option<usize>> {
    let (shape, codes) = (view(like, Board::shape), codes.as_slice_mut()?);
    with_numbers!(games, array => {
        let (length, pairs) = (array.shape()[1], array.ndim() == 3);
        let rows = MoveRows { numbers: array.as_slice()?, length, pairs };
        Waiting::PATIENTLY.run(like.py(), |monitor| {
            games::judge(rows, shape, strict, threads, monitor, codes)
        })?;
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
        refusal::<PyTypeError>("games must be an array or a list of move lists", games)
    })?;
    let mut game = Padded::new(Board::new(view(like, Board::shape), Mark::X));
    for (number, moves) in (first..).zip(games) {
        py.check_signals()?;
        codes.try_reserve(1).map_err(|_| PyMemoryError::new_err("no room for more results"))?;
        game.restart();
        codes.push(match play_all(&mut game, &moves?, strict, Source::Games(number)) {
            Ok(outcome) => outcome as Code,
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
    threads: Threads,
    mut codes: PyReadwriteArray1<'_, Code>,
) -> PyResult<()> {
    let (py, codes) = (like.py(), codes.as_slice_mut()?);
    let (shape, first_mark) = view(like, |board| (board.shape(), board.first()));
    let judge = grids::Judge::new(shape, first_mark);
    with_numbers!(grids, array => {
        let grids = array.as_slice()?;
        Waiting::PATIENTLY.run(py, |monitor| judge.all(grids, threads, monitor, codes))?;
        let Some(at) = first_illegal(codes).filter(|_| !mark_errors) else { return Ok(()) };
        // The codes only flag a grid. Judging it again says why.
        let (game, grid) = (first + at, &grids[at * shape.cells()..][..shape.cells()]);
        Err(match judge.one(grid) {
            Err(why) => bad_grid(py, game, why),
            Ok(_) => PyRuntimeError::new_err("grids changed while it was being judged"),
        })
    })
}

/// Writes the numbers for a flat list of the `cells` of grids, as `from_position` takes cells.
#[pyfunction(name = "_decode_cells")]
pub fn decode_cells(
    cells: &Bound<'_, PyList>,
    size: Size,
    marks: Option<&Bound<'_, PyAny>>,
    mark_errors: bool,
    first: usize,
    mut signs: PyReadwriteArray1<'_, i8>,
) -> PyResult<()> {
    position::signs(cells, size, marks, (first, mark_errors), signs.as_slice_mut()?)
}

/// Fills int8, int16 or int32 rows with random games.
#[pyfunction(name = "_random_games")]
pub fn random_games(like: &Bound<'_, PyBoard>, seed: u64, rows: &Bound<'_, PyAny>) -> PyResult<()> {
    fn fill<T: CellNumber + Element>(
        like: &Bound<'_, PyBoard>,
        seed: u64,
        rows: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let mut rows = rows.cast::<PyArrayDyn<T>>()?.try_readwrite()?;
        let (shape, rows) = (view(like, Board::shape), rows.as_slice_mut()?);
        Waiting::PATIENTLY.run(like.py(), |monitor| random::fill(shape, seed, monitor, rows))
    }
    match rows.getattr("itemsize")?.extract()? {
        1 => fill::<i8>(like, seed, rows),
        2 => fill::<i16>(like, seed, rows),
        _ => fill::<i32>(like, seed, rows),
    }
}

/// The cells of every position, one after another: 1 for X, -1 for O and 0 for a blank.
#[pyfunction(name = "_position_grids")]
pub fn position_grids<'py>(
    like: &Bound<'py, PyBoard>,
    canonical: bool,
) -> PyResult<Bound<'py, PyArray1<i8>>> {
    let shape = view(like, Board::shape);
    at_most_cells(shape.size(), MAX_LISTED_CELLS, "positions() takes", "")?;
    let signs = Waiting::PATIENTLY.run(like.py(), |monitor| {
        let (mut positions, mut signs) = (Positions::new(shape, canonical), Vec::new());
        while let Some(([x, o], _)) = positions.next_sides() {
            let has = |side: u64, cell: usize| i8::from(side as u16 & 1 << cell != 0);
            let sign = |cell| has(x, cell) - has(o, cell);
            signs.try_reserve(shape.cells()).map_err(Stopped::from)?;
            signs.extend_from_slice(
                &std::array::from_fn::<_, MAX_LISTED_CELLS, _>(sign)[..shape.cells()],
            );
            monitor.tick()?;
        }
        signs.shrink_to_fit();
        Ok(signs)
    })?;
    Ok(PyArray1::from_vec(like.py(), signs))
}

/// For each symmetry in turn, the cell that each cell of the image comes from.
#[pyfunction(name = "_symmetries")]
pub fn symmetries(py: Python<'_>, size: Size) -> Bound<'_, PyArray1<isize>> {
    let sources = |symmetry: Symmetry| {
        (0..size.cells()).map(move |cell| symmetry.inverse().apply(cell) as isize)
    };
    PyArray1::from_iter(py, Symmetry::all(size).flat_map(sources))
}

fn first_illegal(codes: &[Code]) -> Option<usize> {
    // A pass that cannot stop early is vectorised, and usually the last word.
    let any = codes.iter().fold(false, |any, &code| any | (code == ILLEGAL));
    any.then(|| codes.iter().position(|&code| code == ILLEGAL))?
}
