//! What the threads of one search share beside the table.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::rules::CellSet;
use crate::solver::bitboard::position::Position;
use crate::solver::numbers::NodeResult;

/// Enough that the positions under search seldom share a slot.
const CLAIM_SLOTS: usize = 1 << 12;

pub struct Shared {
    /// The moves that some thread is searching, by the hash of their position. A collision only
    /// changes the order of the search.
    claims: Vec<AtomicU64>,
    /// The result of the first thread to return. The others then return too.
    pub earliest: OnceLock<NodeResult>,
}

impl Shared {
    pub fn new() -> Self {
        Self {
            claims: (0..CLAIM_SLOTS).map(|_| AtomicU64::new(0)).collect(),
            earliest: OnceLock::new(),
        }
    }

    #[inline(always)]
    pub fn claims(&self, position: Position) -> Claims<'_> {
        Claims(self.claims.get(position.hash() as usize % CLAIM_SLOTS))
    }
}

/// The claims on the moves of one position. A thread that works alone has none.
#[derive(Default)]
pub struct Claims<'a>(Option<&'a AtomicU64>);

impl Claims<'_> {
    #[inline(always)]
    pub fn moves(&self) -> CellSet {
        self.0.map_or(0, |claims| claims.load(Relaxed))
    }

    /// Claims these `moves` while `work` runs.
    #[inline(always)]
    pub fn during<T>(&self, moves: CellSet, work: impl FnOnce() -> T) -> T {
        let Some(claims) = self.0 else { return work() };
        let ours = moves & !claims.fetch_or(moves, Relaxed);
        let result = work();
        claims.fetch_and(!ours, Relaxed);
        result
    }
}
