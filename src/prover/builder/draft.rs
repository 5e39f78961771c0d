//! A lemma while it is being proven: which of their moves are answered, and which are left.

use super::text::Branch;
use crate::checker::grid::Grid;
use crate::checker::rules::{Claim, Step};

/// A move of theirs, or `None` for a pass.
pub type Reply = Option<usize>;

/// Threads that come to the same position share one.
pub struct Draft {
    /// The moves that no branch answers, the strongest first.
    pub left: Vec<usize>,
    /// The moves that some thread is working on.
    taken: Vec<usize>,
    /// The pass comes first. Its branch answers most moves, and is the model for the others.
    pub pass: Option<Branch>,
    branches: Vec<Branch>,
    /// The symmetries of the position.
    pub symmetries: Vec<usize>,
    /// The number of the lemma once it is proven, or `None` once a move has refuted it.
    #[expect(clippy::option_option, reason = "an open question has no outcome")]
    pub outcome: Option<Option<usize>>,
}

impl Draft {
    pub fn new(left: Vec<usize>, symmetries: Vec<usize>) -> Self {
        Self { left, taken: vec![], pass: None, branches: vec![], symmetries, outcome: None }
    }

    /// The reply to work on, if any is left. Where all are taken, a thread helps with one of those.
    pub fn take(&mut self, grid: &Grid) -> Option<Reply> {
        if self.pass.is_none() {
            return Some(None);
        }
        let is_taken = |cell| {
            let images = self.symmetries.iter().map(|&symmetry| grid.image(cell, symmetry));
            images.chain([cell]).any(|image| self.taken.contains(&image))
        };
        let fresh = self.left.iter().find(|&&cell| !is_taken(cell));
        let cell = *fresh
            .or_else(|| self.left.iter().find(|cell| self.taken.contains(cell)))
            .or(self.left.first())?;
        self.taken.push(cell);
        Some(Some(cell))
    }

    /// A thread has stopped working on the `reply`.
    pub fn release(&mut self, reply: Reply) {
        if let Some(at) = self.taken.iter().position(|&cell| Some(cell) == reply) {
            self.taken.swap_remove(at);
        }
    }

    pub fn needs(&self, reply: Reply) -> bool {
        reply.map_or(self.pass.is_none(), |cell| self.left.contains(&cell))
    }

    /// Adds the `steps` that answer a `reply`, and gives them each other move that their `claim` allows.
    pub fn add(&mut self, grid: &Grid, reply: Reply, steps: Vec<Step>, claim: &Claim) {
        let is_harmless = |cell: usize| {
            !claim.zone[cell] && grid.through(cell, cell).all(|line| claim.slack[line] > 0)
        };
        self.left.retain(|&cell| Some(cell) != reply);
        let others = self.left.extract_if(.., |cell| is_harmless(*cell));
        let branch = Branch { moves: reply.into_iter().chain(others).collect(), steps };
        match reply {
            Some(_) => self.branches.push(branch),
            None => self.pass = Some(branch),
        }
    }

    /// The branches so far, as a lemma has them.
    pub fn branches(&self) -> Vec<Branch> {
        let mut branches = self.branches.clone();
        // The last branch answers every move that is not named. A pass that answers none is left out.
        let pass = self.pass.as_ref().filter(|pass| !pass.moves.is_empty() || branches.is_empty());
        match pass {
            Some(pass) => branches.push(Branch { moves: vec![], steps: pass.steps.clone() }),
            None => branches.last_mut().into_iter().for_each(|last| last.moves.truncate(1)),
        }
        branches
    }
}
