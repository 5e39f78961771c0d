//! How far a proof has come, for whoever waits for it.

use std::sync::Mutex;

use super::branch::Reply;
use super::lock::lock;

/// The state of the work at one moment.
#[derive(Clone, Default)]
pub struct Report {
    /// How many of their first moves are answered.
    pub answered: usize,
    /// How many first moves they have.
    pub replies: usize,
    /// The lemmas so far, with those of earlier runs.
    pub lemmas: usize,
    /// The first moves of both sides that are under way, or all up to a long search. `None` is a pass.
    pub line: Vec<Reply>,
}

/// Every thread of a proof writes to it.
#[derive(Default)]
pub struct Progress(Mutex<Report>);

impl Progress {
    /// The latest state.
    pub fn report(&self) -> Report {
        lock(&self.0).clone()
    }

    pub(super) fn count_lemma(&self) {
        lock(&self.0).lemmas += 1;
    }

    pub(super) fn set_replies(&self, answered: usize, replies: usize) {
        let mut report = lock(&self.0);
        report.answered = answered;
        report.replies = replies;
    }

    pub(super) fn set_line(&self, line: &[Reply]) {
        line.clone_into(&mut lock(&self.0).line);
    }
}
