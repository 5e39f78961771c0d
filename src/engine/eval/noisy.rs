//! Any evaluator, made to misjudge. The numbered levels play by it, so that their games vary.

use super::evaluator::{Candidate, Estimate, Evaluator};
use crate::engine::position::SearchPosition;
use crate::engine::rng::Rng;
use crate::engine::score;
use crate::rules::Mark;

/// Adds an error to each value, which is the same whenever a position comes again.
pub struct Noisy<'a, E> {
    /// The evaluator without the error.
    pub inner: &'a E,
    /// The largest error, in logarithms of the odds.
    pub amplitude: f32,
    /// Decides which position gets which error.
    pub seed: u64,
}

impl<E: Evaluator> Evaluator for Noisy<'_, E> {
    /// With the position's Zobrist key.
    type Accumulator = (E::Accumulator, u64);

    fn refresh(&self, position: &SearchPosition) -> Self::Accumulator {
        (self.inner.refresh(position), position.key())
    }

    fn update(
        &self,
        before: &Self::Accumulator,
        after: &mut Self::Accumulator,
        position: &SearchPosition,
    ) {
        self.inner.update(&before.0, &mut after.0, position);
        after.1 = position.key();
    }

    fn estimate(&self, (accumulator, key): &Self::Accumulator, turn: Mark) -> Estimate {
        let error = self.amplitude * (2.0 * Rng(key ^ self.seed).fraction() - 1.0);
        let estimate = self.inner.estimate(accumulator, turn);
        Estimate { value: estimate.value + score::from_odds(error), ..estimate }
    }

    fn policy(
        &self,
        (accumulator, _): &Self::Accumulator,
        position: &SearchPosition,
        moves: &mut [Candidate],
    ) {
        self.inner.policy(accumulator, position, moves);
    }
}
