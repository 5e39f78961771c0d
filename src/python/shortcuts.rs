//! Quick answers to the commonest calls, tried before PyO3 looks at the arguments.
//!
//! PyO3's way into a function costs as much as judging a game of 3x3. A shortcut changes nothing
//! unless it answers, so every other call, and every error, takes the usual way.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList};

use super::board::{PyBoard, edit};
use super::convert::cells::Cells;
use super::convert::moves::play_plain;
use super::convert::raw::{self, Shortcut, plain_int, plain_move};
use super::convert::words::word;
use crate::board::Board;
use crate::board::classic::Classic;
use crate::rules::{Game, Move, Outcome, Shape, cell_set};

type Any<'py> = Bound<'py, PyAny>;

/// Puts each shortcut before its function in the `module`.
pub fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let board = module.py().get_type::<PyBoard>();
    raw::put_before::<Judge, 0>(&module.getattr("tictactoe")?);
    raw::put_before::<Play, 1>(&board.getattr("play")?);
    raw::put_before::<Undo, 2>(&board.getattr("undo")?);
    raw::put_before::<LegalCells, 3>(&board.getattr("legal_cells")?);
    raw::put_before_constructor::<PyBoard>(module.py());
    Ok(())
}

/// `tictactoe(moves)` on a list of plain moves.
struct Judge;

impl Shortcut for Judge {
    type Owner = PyModule;

    #[inline(always)]
    fn answer<'py>(_: &Bound<'py, PyModule>, arguments: &[Any<'py>]) -> Option<Any<'py>> {
        let [moves] = arguments else { return None };
        let (list, mut game) = (moves.cast_exact::<PyList>().ok()?, Classic::default());
        if play_plain(&mut game, list) != list.len() {
            return None;
        }
        Some(word(list.py(), game.outcome()).to_owned().into_any())
    }
}

/// `board.play(move)` or `board.play(row, col)`, for a plain move that is legal.
struct Play;

impl Shortcut for Play {
    type Owner = PyBoard;

    #[inline(always)]
    fn answer<'py>(board: &Bound<'py, PyBoard>, arguments: &[Any<'py>]) -> Option<Any<'py>> {
        let number = |given: &Any<'py>| plain_int(given.as_borrowed());
        match arguments {
            [cell] if cell.is_exact_instance_of::<PyInt>() => {
                play(board, Move::Number(number(cell)?))
            }
            [pair] => play(board, plain_move(pair.as_borrowed())?),
            [row, col] => play(board, Move::Pair(number(row)?, number(col)?)),
            _ => None,
        }
    }
}

/// Each form of a move gets a copy of this, which keeps the move in registers.
#[inline(always)]
fn play<'py>(board: &Bound<'py, PyBoard>, asked: Move) -> Option<Any<'py>> {
    let outcome = edit(
        board,
        #[inline(always)]
        |board| board.play(asked).ok(),
    )?;
    // With a branch, Python can go on before the counters have been added.
    if outcome.is_over() {
        return Some(ended(board.py(), outcome));
    }
    Some(word(board.py(), Outcome::Pending).to_owned().into_any())
}

#[cold]
#[inline(never)]
fn ended(py: Python<'_>, outcome: Outcome) -> Any<'_> {
    word(py, outcome).to_owned().into_any()
}

/// `board.undo()` on 3x3.
struct Undo;

impl Shortcut for Undo {
    type Owner = PyBoard;

    #[inline(always)]
    fn answer<'py>(board: &Bound<'py, PyBoard>, _: &[Any<'py>]) -> Option<Any<'py>> {
        let cell = on_classic(board, Board::undo)??;
        Some(Cells::pairs(board.py(), Shape::CLASSIC.size()).one(cell))
    }
}

/// `board.legal_cells()` on 3x3.
struct LegalCells;

impl Shortcut for LegalCells {
    type Owner = PyBoard;

    #[inline(always)]
    fn answer<'py>(board: &Bound<'py, PyBoard>, _: &[Any<'py>]) -> Option<Any<'py>> {
        let cells = on_classic(board, |board| board.legal_set())?;
        let (numbers, mut rest) = (Cells::numbers(board.py()), cell_set::cells(cells));
        let next = || numbers.one(rest.next().unwrap_or_default());
        raw::new_list(board.py(), cells.count_ones() as usize, next).ok().map(Bound::into_any)
    }
}

/// What `work` makes of a board, if that is one of 3x3.
#[inline(always)]
fn on_classic<T>(board: &Bound<'_, PyBoard>, work: impl FnOnce(&mut Board) -> T) -> Option<T> {
    edit(board, |board| (board.shape() == Shape::CLASSIC).then(|| work(board)))
}
