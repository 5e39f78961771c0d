//! What perfect play makes of a position.

/// A win, a draw or a loss for the side to move: 1, 0 or -1.
pub type Value = i8;

/// A perfect move, and what comes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The move.
    pub cell: usize,
    /// The value for the mover.
    pub value: Value,
    /// At most this many moves of both sides remain, when the winner hurries.
    pub ends_within: usize,
}
