//! What the engine makes of a position.

use super::score::{self, Score};
use crate::solver::{Solution, Value};

/// A move, and what is expected of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// The cells of the moves it expects, starting with its own.
    pub line: Vec<usize>,
    /// The value, if it is proven.
    pub value: Option<Value>,
    /// The estimate for the mover.
    pub score: Score,
}

impl Analysis {
    /// The analysis with this score, which says whether a win or a loss is proven.
    pub fn scored(line: Vec<usize>, score: Score) -> Self {
        Self { line, value: score::proven_plies(score).map(|_| score.signum() as Value), score }
    }

    /// The cell to play.
    pub fn cell(&self) -> usize {
        self.line[0]
    }

    /// The analysis of the move on `cell` that led to this position.
    pub(super) fn before(&self, cell: usize) -> Self {
        let (line, value) = ([&[cell], &self.line[..]].concat(), self.value.map(|value| -value));
        Self { line, value, score: score::relative_to(-self.score, -1) }
    }

    /// The analysis of the position after its own move.
    pub(super) fn after_its_move(&self) -> Self {
        let (line, value) = (self.line[1..].to_vec(), self.value.map(|value| -value));
        Self { line, value, score: score::relative_to(-self.score, 1) }
    }

    /// What the analysis of one move says of its position: a win is proven, but no other value.
    pub(super) fn as_one_of_many(&self) -> Self {
        let value = self.value.filter(|&value| value == 1);
        Self { line: self.line.clone(), value, score: score::with_untried_defences(self.score) }
    }

    /// For a proven win or loss, the most moves of both sides that remain.
    pub fn ends_within(&self) -> Option<usize> {
        score::proven_plies(self.score)
    }
}

impl From<Solution> for Analysis {
    fn from(Solution { cell, value, ends_within }: Solution) -> Self {
        let score = Score::from(value) * score::win(ends_within);
        Self { line: vec![cell], value: Some(value), score }
    }
}
