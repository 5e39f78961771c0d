//! What the threads of one search share beside the table.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::rules::Bitboard;
use crate::solver::bitboard::position::Position;
use crate::solver::numbers::NodeResult;

/// Enough that the positions under search seldom share a slot.
const CLAIM_SLOTS: usize = 1 << 12;

pub struct Shared<B: Bitboard> {
    /// The moves that some thread is searching, by the hash of their position. A collision only
    /// changes the order of the search.
    claims: Vec<AtomicU64>,
    /// The result of the first thread to return. The others then return too.
    pub earliest: OnceLock<NodeResult<B>>,
}

impl<B: Bitboard> Shared<B> {
    pub fn new() -> Self {
        Self {
            claims: (0..CLAIM_SLOTS).map(|_| AtomicU64::new(0)).collect(),
            earliest: OnceLock::new(),
        }
    }

    #[inline(always)]
    pub fn claims(&self, position: Position<B>) -> Claims<'_> {
        Claims(self.claims.get(position.hash() as usize % CLAIM_SLOTS))
    }
}

/// The moves that other threads are searching. Cells that are 64 apart share a bit.
#[derive(Clone, Copy)]
pub struct Claimed(u64);

impl Claimed {
    #[inline(always)]
    fn bit(cell: usize) -> u64 {
        1 << (cell % 64)
    }

    #[inline(always)]
    pub fn has(self, cell: usize) -> bool {
        self.0 & Self::bit(cell) != 0
    }
}

/// The claims on the moves of one position. A thread that works alone has none.
#[derive(Default)]
pub struct Claims<'a>(Option<&'a AtomicU64>);

impl Claims<'_> {
    #[inline(always)]
    pub fn moves(&self) -> Claimed {
        Claimed(self.0.map_or(0, |claims| claims.load(Relaxed)))
    }

    /// Claims the move on `cell` while `work` runs.
    #[inline(always)]
    pub fn during<T>(&self, cell: usize, work: impl FnOnce() -> T) -> T {
        let Some(claims) = self.0 else { return work() };
        let ours = Claimed::bit(cell) & !claims.fetch_or(Claimed::bit(cell), Relaxed);
        let result = work();
        claims.fetch_and(!ours, Relaxed);
        result
    }
}
