//! One thread's work on a proof.

use super::shared::SharedLemmas;
use crate::checker::steps::Step;
use crate::runtime::{Monitor, Stopped, UNLIMITED};

/// The steps from a position to an end, or `None` if none were found.
pub type Found = Result<Option<Vec<Step>>, Stopped>;

pub struct Builder<'a, 'm, O> {
    pub(super) shared: &'a SharedLemmas<'a>,
    pub(super) oracle: O,
    pub(super) monitor: &'a mut Monitor<'m>,
    /// The number of lemmas under way.
    pub(super) depth: usize,
    /// The count of the monitor at which one of the moves under way has spent its budget.
    pub(super) limit: u64,
}

impl<'a, 'm, O> Builder<'a, 'm, O> {
    pub fn new(shared: &'a SharedLemmas<'a>, oracle: O, monitor: &'a mut Monitor<'m>) -> Self {
        Self { shared, oracle, monitor, depth: 0, limit: UNLIMITED }
    }
}
