//! Answers "can the attacker force a line?" on one shape.
//!
//! The work goes in rounds. Between them the table grows, as no thread is using it then.

use std::sync::OnceLock;
use std::sync::mpsc::Receiver;

use super::context::Context;
use super::shared::Shared;
use super::transposition::TranspositionTable;
use super::worker::Worker;
use crate::rules::Bitboard;
use crate::runtime::{Monitor, Stopped, UNLIMITED, threads};
use crate::solver::bitboard::position::Position;
use crate::solver::finding::{Finding, LEAST_WORK};
use crate::solver::numbers::NodeResult;

/// A question gets this many positions on one thread, before more threads are worth starting.
const SINGLE_THREADED: u64 = 2048;

/// About how many times as many positions a proof takes as the search for its value.
const PROOF_FACTOR: u64 = 4;

pub struct Search<B: Bitboard> {
    pub context: Context<B>,
    pub threads: usize,
    table: TranspositionTable<B>,
    /// The positions searched with this table.
    searched: u64,
}

impl<B: Bitboard> Search<B> {
    /// A search on one thread that knows nothing yet.
    pub fn new(context: Context<B>, table_bytes: usize) -> Self {
        Self { context, threads: 1, table: TranspositionTable::new(table_bytes), searched: 0 }
    }

    /// Takes in the `earlier` findings, and gives those that are made from now on.
    pub fn resume(
        &mut self,
        earlier: Vec<Finding>,
        monitor: &mut Monitor,
    ) -> Result<Receiver<Finding>, Stopped> {
        // The table gets about the size that it had then.
        self.searched += LEAST_WORK * earlier.len() as u64;
        self.table.make_room(self.searched, monitor)?;
        Ok(self.table.resume(earlier))
    }

    /// Works on the question for about `budget` positions. The table keeps the progress, so
    /// asking again goes on from there.
    pub fn ask(
        &mut self,
        position: Position<B>,
        budget: u64,
        monitor: &mut Monitor,
    ) -> Result<NodeResult<B>, Stopped> {
        let end = self.searched.saturating_add(budget);
        let alone_until =
            if self.threads == 1 { UNLIMITED } else { self.searched + SINGLE_THREADED };
        loop {
            let outgrown_at = self.table.make_room(self.searched, monitor)?;
            let (before, budget) = (monitor.done(), end.min(outgrown_at) - self.searched);
            let result = if self.searched < alone_until {
                let budget = budget.min(alone_until - self.searched);
                Worker::ask(&self.context, &self.table, None, position, budget, monitor)
            } else {
                self.ask_in_parallel(position, budget, monitor)
            };
            self.searched += monitor.done() - before;
            if !result?.proof.is_open() || self.searched >= end {
                return result;
            }
        }
    }

    /// Grows the table for the questions of a proof, which are many more than those of its search.
    pub fn make_room_for_proof(&mut self, monitor: &mut Monitor) -> Result<(), Stopped> {
        self.table.make_room(self.searched.saturating_mul(PROOF_FACTOR).max(256), monitor).map(drop)
    }

    /// Answers a question with the table as it is, so that several threads may ask at once.
    pub fn ask_shared(
        &self,
        position: Position<B>,
        monitor: &mut Monitor,
    ) -> Result<NodeResult<B>, Stopped> {
        Worker::ask(&self.context, &self.table, None, position, UNLIMITED, monitor)
    }

    fn ask_in_parallel(
        &self,
        position: Position<B>,
        budget: u64,
        monitor: &mut Monitor,
    ) -> Result<NodeResult<B>, Stopped> {
        let (shared, answer) = (Shared::new(), OnceLock::new());
        let share = budget.div_ceil(self.threads as u64);
        threads::run_on_threads(self.threads - 1, monitor, |monitor| {
            let result =
                Worker::ask(&self.context, &self.table, Some(&shared), position, share, monitor)?;
            if !result.proof.is_open() {
                answer.get_or_init(|| result);
            }
            shared.earliest.get_or_init(|| result);
            Ok(())
        })?;
        Ok(*answer.get().or(shared.earliest.get()).expect("every thread leaves a result"))
    }
}
