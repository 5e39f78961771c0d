//! All that the search asks of an evaluation. Another evaluator need only implement this.

use crate::engine::position::{SearchPosition, Square};
use crate::engine::score::Score;
use crate::rules::Mark;

/// A move, and how good it looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    /// Its [`Square`].
    pub square: u32,
    /// The logarithm of its chance to be the best, but for a constant.
    pub logit: f32,
}

impl From<Square> for Candidate {
    #[inline]
    fn from(square: Square) -> Self {
        Self { square: square as u32, logit: 0.0 }
    }
}

/// A static evaluation, and how far to trust it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// How well the side to move stands.
    pub value: Score,
    /// How far below that a search would come out on average, in logarithms of the odds. One that
    /// comes out above counts as 0.
    pub downside: f32,
    /// The same above.
    pub upside: f32,
}

/// Guesses at the value of a position and at its best move.
pub trait Evaluator: Sync {
    /// What it keeps of a position, so that a move needs only an incremental update.
    type Accumulator: Clone;

    /// The accumulator of a position, from nothing.
    fn refresh(&self, position: &SearchPosition) -> Self::Accumulator;

    /// Makes the accumulator `after` the last move of a position from the one `before` it.
    fn update(
        &self,
        before: &Self::Accumulator,
        after: &mut Self::Accumulator,
        position: &SearchPosition,
    );

    /// The static evaluation: how well the side to move stands.
    fn estimate(&self, accumulator: &Self::Accumulator, turn: Mark) -> Estimate;

    /// The policy: sets the logit of each of the `moves`.
    fn policy(
        &self,
        accumulator: &Self::Accumulator,
        position: &SearchPosition,
        moves: &mut [Candidate],
    );
}
