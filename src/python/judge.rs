//! `tictactoe()`.

use pyo3::prelude::*;

use super::convert::errors::Source;
use super::convert::moves::play_all;
use super::convert::options::{THREE, shape};
use crate::board::Board;
use crate::board::classic::Classic;
use crate::board::packed::Packed;
use crate::rules::{Mark, Outcome, Shape, Size};

/// Judge a game: "A" or "B" if the first or second player won, else "Draw" or "Pending".
///
/// A move is a (row, col) pair or a cell number, from 0 at the top left, or a name such as "b2".
/// Names may come as one string. `size` is n or (rows, cols), and `k` marks in a line win. Up to
/// a shorter side of 5, that side is the default.
///
/// An illegal move raises IllegalMoveError. So does a move after the end of the game, unless
/// `strict` is false, which stops reading there.
///
/// >>> tictactoe([[0, 0], [2, 0], [1, 1], [2, 1], [2, 2]])
/// 'A'
/// >>> tictactoe([0, 4, 8])
/// 'Pending'
#[pyfunction]
#[pyo3(
    signature = (moves, size=THREE, *, k=None, strict=true),
    text_signature = "(moves, size=3, *, k=None, strict=True)"
)]
pub fn tictactoe(
    moves: &Bound<'_, PyAny>,
    size: Size,
    k: Option<&Bound<'_, PyAny>>,
    strict: bool,
) -> PyResult<Outcome> {
    match shape(size, k)? {
        Shape::CLASSIC => play_all(&mut Classic::default(), moves, strict, Source::Moves),
        shape => judge_any(shape, moves, strict),
    }
}

/// It stands apart so that its large boards do not weigh on a game of 3x3.
#[inline(never)]
fn judge_any(shape: Shape, moves: &Bound<'_, PyAny>, strict: bool) -> PyResult<Outcome> {
    match &mut Packed::new(shape) {
        Some(game) => play_all(game, moves, strict, Source::Moves),
        None => play_all(&mut Board::new(shape, Mark::X), moves, strict, Source::Moves),
    }
}
