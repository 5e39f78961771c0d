//! A lemma while it is being proven: which of their moves are answered, and which are left.

use crate::checker::claim::Claim;
use crate::checker::grid::Grid;
use crate::checker::steps::Step;
use crate::prover::branch::{Branch, Reply};

#[derive(Clone, Copy)]
pub enum Status {
    Open,
    Proven { lemma: usize },
    Refuted,
}

/// Threads that come to the same position share one.
pub struct Draft {
    pub status: Status,
    /// The moves that no branch answers, the strongest first.
    pub left: Vec<usize>,
    /// The symmetries of the position.
    pub symmetries: Vec<usize>,
    /// The moves that some thread is working on.
    taken: Vec<usize>,
    /// The pass comes first. Its branch answers most moves, and is simulated for the others.
    pass: Option<Branch>,
    branches: Vec<Branch>,
}

impl Draft {
    pub fn new(left: Vec<usize>, symmetries: Vec<usize>) -> Self {
        Self { status: Status::Open, left, symmetries, taken: vec![], pass: None, branches: vec![] }
    }

    /// The reply to work on, if any is left. Where all are taken, a thread helps with one of those.
    pub fn take(&mut self, grid: &Grid) -> Option<Reply> {
        if self.pass.is_none() {
            return Some(None);
        }
        let has_a_taken_image = |cell| {
            let mut images = self.symmetries.iter().map(|&it| grid.cell_image(cell, it));
            images.any(|image| self.taken.contains(&image))
        };
        let fresh = self.left.iter().find(|&&cell| !has_a_taken_image(cell));
        let taken = || self.left.iter().find(|cell| self.taken.contains(cell));
        let cell = *fresh.or_else(taken).or(self.left.first())?;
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
        match reply {
            Some(cell) => self.left.contains(&cell),
            None => self.pass.is_none(),
        }
    }

    /// None until the pass is answered.
    pub fn steps_after_a_pass(&self) -> &[Step] {
        self.pass.as_ref().map_or(&[], |pass| &pass.steps)
    }

    /// Adds the `steps` that answer a `reply`, and gives them each other move that their `claim` allows.
    pub fn add(&mut self, grid: &Grid, reply: Reply, steps: Vec<Step>, claim: &Claim) {
        let is_harmless = |cell: usize| {
            !claim.zone[cell] && grid.lines_through(cell).all(|line| claim.slack[line] > 0)
        };
        self.left.retain(|&cell| Some(cell) != reply);
        let others = self.left.extract_if(.., |cell| is_harmless(*cell));
        let branch = Branch { moves: reply.into_iter().chain(others).collect(), steps };
        match reply {
            Some(_) => self.branches.push(branch),
            None => self.pass = Some(branch),
        }
    }

    /// The branches so far, as a lemma has them. The last one need not name its other moves.
    pub fn branches(&self) -> Vec<Branch> {
        let mut branches = self.branches.clone();
        // A pass that answers no move is left out.
        let pass = self.pass.as_ref().filter(|pass| !pass.moves.is_empty() || branches.is_empty());
        if let Some(pass) = pass {
            branches.push(Branch { moves: vec![], steps: pass.steps.clone() });
        } else if let Some(last) = branches.last_mut() {
            last.moves.truncate(1);
        }
        branches
    }
}
