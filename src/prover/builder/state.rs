//! One thread's work on a proof.

use super::shared::SharedLemmas;
use crate::checker::steps::Step;
use crate::prover::branch::Reply;
use crate::prover::choices::{ProofNumber, REFUTED};
use crate::runtime::{Monitor, Stopped, UNLIMITED};

/// Why the builder leaves a position unproven.
pub enum Setback {
    /// Its proof number is this, which is [`REFUTED`] or over the threshold.
    Number(ProofNumber),
    /// One of the moves under way has spent its budget.
    OverBudget,
    /// It needs a search, which the hint that led to it is not worth.
    HintFailed,
    /// The whole work ends.
    Stopped(Stopped),
}

impl Setback {
    pub const REFUTED: Self = Self::Number(REFUTED);
}

impl From<Stopped> for Setback {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

/// The steps from a position to an end.
pub type Found = Result<Vec<Step>, Setback>;

/// When the moves under way want the builder back.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The count of the monitor at which one of them has spent its budget.
    pub count: u64,
    /// A position with a higher proof number makes a rival of one of them the most proving move.
    pub threshold: ProofNumber,
}

pub struct Builder<'a, 'm, O> {
    pub(super) shared: &'a SharedLemmas<'a>,
    pub(super) oracle: O,
    pub(super) monitor: &'a mut Monitor<'m>,
    /// The number of lemmas under way.
    pub(super) depth: usize,
    /// The moves of both sides that are under way.
    pub(super) line: Vec<Reply>,
    pub(super) limits: Limits,
}

impl<'a, 'm, O> Builder<'a, 'm, O> {
    /// It gives up on a position whose proof number is over the `threshold`.
    pub fn new(
        shared: &'a SharedLemmas<'a>,
        oracle: O,
        threshold: ProofNumber,
        monitor: &'a mut Monitor<'m>,
    ) -> Self {
        let limits = Limits { count: UNLIMITED, threshold };
        Self { shared, oracle, monitor, depth: 0, line: vec![], limits }
    }
}
