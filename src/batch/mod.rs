//! Many games at once, over flat slices that the caller owns.

pub mod boards;
pub mod classic;
pub mod games;
pub mod grids;
pub mod random;

use crate::rules::Outcome;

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
