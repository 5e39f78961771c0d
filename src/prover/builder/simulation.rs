//! Kawano's simulation: the proof of a like position is tried before any search.
//!
//! ```text
//! . . . . . . . O     If they pass, we win by a fork. Their move in the corner changes nothing, so
//! . . X X . . . .     the same steps win. After a nearer move, the same moves of ours often do.
//! ```
//!
//! That is what makes the far replies of a large board cheap (Kawano 1996).

use crate::checker::grid::{Grid, IDENTITY};
use crate::checker::position::{DEAD, Position};
use crate::checker::steps::Step;
use crate::prover::branch::Branch;
use crate::prover::library::Library;

/// What has succeeded in a like position.
#[derive(Clone, Copy, Default)]
pub struct Simulation<'a> {
    steps: &'a [Step],
    /// Whether the positions differ only outside the zone of those steps.
    is_close: bool,
    /// For the next lemma, if the steps lead to none.
    branches: &'a [Branch],
}

impl<'a> Simulation<'a> {
    /// Follows the first of the `candidates` that is close to the `position`, or else the first
    /// that has any steps.
    pub fn new(
        library: &Library,
        position: &Position,
        candidates: [&'a [Step]; 2],
        branches: &'a [Branch],
    ) -> Self {
        // With no line of theirs live, only a cell in the zone can make the steps fail.
        let harmless = Position { gaps: vec![DEAD; position.gaps.len()], ..position.clone() };
        let candidates = candidates.into_iter().filter(|steps| !steps.is_empty());
        let is_close = |steps: &&[Step]| library.check_steps(harmless.clone(), steps).is_ok();
        let close = candidates.clone().find(is_close);
        let steps = close.into_iter().chain(candidates).next().unwrap_or_default();
        Self { steps, is_close: close.is_some(), branches }
    }

    /// What is left to follow after a `step`.
    pub fn after(self, step: Step) -> Self {
        match self.steps.split_first() {
            Some((&first, steps)) if first == step => Self { steps, ..self },
            _ => Self { steps: &[], ..self },
        }
    }

    /// The move to try first.
    pub fn hint(self) -> Option<usize> {
        match self.steps {
            &[Step::Play { cell }, ..] if self.is_close => Some(cell),
            _ => None,
        }
    }

    /// The branches to try first in the next lemma.
    pub fn branches(self, grid: &Grid, library: &Library) -> Vec<Branch> {
        match *self.steps {
            [Step::Cite { lemma, symmetry: IDENTITY }] => library.branches(grid, lemma),
            _ => self.branches.to_vec(),
        }
    }
}
