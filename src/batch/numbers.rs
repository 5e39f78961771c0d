//! The numbers that arrays bring in and take out.

use crate::rules::{Move, Outcome};

/// An [`Outcome`] as a number, or [`ILLEGAL`].
pub type Code = i8;

/// The code of a game or position that breaks the rules.
pub const ILLEGAL: Code = 4;

/// What fills a row after its game's last move.
pub const PADDING: i8 = -1;

/// An integer type that arrays come in.
pub trait Number: Copy + Into<i64> + Sync {
    /// The same numbers, if they are bytes already.
    fn as_bytes(_: &[Self]) -> Option<&[u8]> {
        None
    }
}

impl Number for i32 {}

impl Number for i64 {}

impl Number for i8 {
    fn as_bytes(numbers: &[i8]) -> Option<&[u8]> {
        Some(bytemuck::cast_slice(numbers))
    }
}

/// The code of a verdict.
pub fn code<E>(verdict: Result<Outcome, E>) -> Code {
    verdict.map_or(ILLEGAL, |outcome| outcome as Code)
}

/// Rows of moves, all as long.
#[derive(Clone, Copy)]
pub struct MoveRows<'a, T> {
    /// The rows, one after another.
    pub numbers: &'a [T],
    /// The moves in a row.
    pub length: usize,
    /// Whether a move is a row and a column, and not a cell number.
    pub pairs: bool,
}

impl<T: Number> MoveRows<'_, T> {
    /// A move of a game.
    #[inline]
    pub fn get(self, game: usize, ply: usize) -> Move {
        let at = game * self.length + ply;
        if self.pairs {
            Move::Pair(self.numbers[2 * at].into(), self.numbers[2 * at + 1].into())
        } else {
            Move::Number(self.numbers[at].into())
        }
    }
}

/// Whether a move is padding.
pub fn is_padding(asked: Move) -> bool {
    let padding = PADDING.into();
    asked == Move::Number(padding) || asked == Move::Pair(padding, padding)
}
