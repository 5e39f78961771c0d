//! The window of an alpha-beta search.

use super::transposition::Bound;
use crate::engine::score::{INFINITE, Score};

/// The scores between which the answer matters.
#[derive(Clone, Copy)]
pub struct SearchWindow {
    pub alpha: Score,
    pub beta: Score,
}

impl SearchWindow {
    pub const ALL: Self = Self { alpha: -INFINITE, beta: INFINITE };

    /// The same for the other side.
    pub const fn negated(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// The null window, which asks only whether the score is above alpha.
    pub const fn null(self) -> Self {
        Self { alpha: self.alpha, beta: self.alpha + 1 }
    }

    /// Whether the exact score is wanted, as it is on the principal variation.
    pub const fn is_pv(self) -> bool {
        self.beta > self.alpha + 1
    }

    /// What a search in this window has shown if it gives this score.
    pub const fn bound(self, score: Score) -> Bound {
        match score {
            _ if score >= self.beta => Bound::Lower,
            _ if score <= self.alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}
