//! The part of a lemma that answers some of their moves.

use crate::checker::steps::Step;

/// A move, or `None` for a pass.
pub type Reply = Option<usize>;

/// Their moves, and our answer to any one of them.
#[derive(Clone)]
pub struct Branch {
    /// The steps follow the first of these, or a pass if there is none.
    pub moves: Vec<usize>,
    pub steps: Vec<Step>,
}

impl Branch {
    /// Which of a lemma's `branches` answers a `reply`: the one that names it, or else the last.
    pub fn answering(branches: &[Self], reply: Reply) -> Option<&Self> {
        let names_it = |branch: &&Self| reply.is_some_and(|cell| branch.moves.contains(&cell));
        branches.iter().find(names_it).or(branches.last())
    }
}
