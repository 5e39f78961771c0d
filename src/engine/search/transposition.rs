//! The transposition table: what the search has found so far, by Zobrist key.
//!
//! Threads share it without a lock. A slot holds the XOR of its key and its entry, so one that
//! two threads wrote at once matches no position.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::engine::position::{NO_MOVE, Square};
use crate::engine::score::{self, Score};
use crate::runtime::memory;

/// The most memory that a table takes.
const MAX_BYTES: usize = 64 << 20;
const MIN_BUCKETS: u64 = 256;

/// Which kind of bound on the true score an entry has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

/// What is known of one position.
#[derive(Clone, Copy)]
pub struct Entry {
    pub score: Score,
    pub bound: Bound,
    pub depth: f32,
    /// The best move, or [`NO_MOVE`] if every move failed low.
    pub best: Square,
}

impl Entry {
    /// Whether the score is all that a search between `alpha` and `beta` could tell.
    pub fn cuts_off(self, depth: f32, alpha: Score, beta: Score) -> bool {
        let (at_least, at_most) = (self.bound != Bound::Upper, self.bound != Bound::Lower);
        // A win or a loss stands at any depth.
        let is_final =
            score::is_decisive(self.score) && if self.score > 0 { at_least } else { at_most };
        (self.depth >= depth || is_final)
            && (at_least && self.score >= beta || at_most && self.score <= alpha)
    }

    /// ```text
    /// bits 63..58   57..56   55..40   39..24   23..0
    ///      age      bound    depth    score    move
    /// ```
    fn pack(self, age: u8) -> u64 {
        let depth = ((self.depth - LEAST_DEPTH) * DEPTH_STEPS).ceil() as u16;
        let flags = self.bound as u8 | age << 2;
        self.best as u64
            | u64::from(self.score as u16) << 24
            | u64::from(depth) << 40
            | u64::from(flags) << 56
    }

    fn unpack(packed: u64) -> Self {
        Self {
            best: (packed & 0xff_ffff) as Square,
            score: ((packed >> 24) as i16).into(),
            depth: f32::from((packed >> 40) as u16) / DEPTH_STEPS + LEAST_DEPTH,
            bound: [Bound::Exact, Bound::Upper, Bound::Lower, Bound::Exact]
                [(packed >> 56 & 3) as usize],
        }
    }
}

const DEPTH_STEPS: f32 = 16.0;
const LEAST_DEPTH: f32 = -4.0;

/// All zeros while it is untouched, so that it then costs no time or memory.
type Slot = [AtomicU64; 2];
type Bucket = [Slot; 2];

/// The key and the packed entry in a slot.
#[inline]
fn read([mixed, packed]: &Slot) -> (u64, u64) {
    let packed = packed.load(Relaxed);
    (mixed.load(Relaxed) ^ packed, packed)
}

#[derive(Default)]
pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    /// Counts searches, so that what an earlier one found makes way first.
    age: u8,
}

impl TranspositionTable {
    /// Gets ready for about `positions` positions, and keeps its entries if it is large enough.
    /// Where memory is short it makes do with less, and leaves `spare` bytes free.
    pub fn prepare(&mut self, positions: u64, spare: usize, most_bytes: Option<usize>) {
        let bytes = most_bytes.map_or(MAX_BYTES, |most| most.min(MAX_BYTES));
        let most = MIN_BUCKETS.max((bytes / size_of::<Bucket>()) as u64);
        let mut buckets = (positions / 2).clamp(MIN_BUCKETS, most).next_power_of_two() as usize;
        while buckets > self.buckets.len()
            && buckets > MIN_BUCKETS as usize
            && !memory::has_room(buckets * size_of::<Bucket>() + spare)
        {
            buckets /= 2;
        }
        if buckets > self.buckets.len() {
            self.buckets = bytemuck::zeroed_vec(buckets);
        }
        self.age = (self.age + 1) % 64;
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[key as usize & (self.buckets.len() - 1)]
    }

    /// Brings the entry of a position into the cache, while the processor goes on with other work.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        // A bucket may lie across two cache lines.
        for slot in self.bucket(key) {
            branches::prefetch_read_data::<_, 0>(slot);
        }
    }

    /// The entry of a position that is `ply` moves from the root.
    #[inline]
    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let entry =
            Entry::unpack(self.bucket(key).iter().map(read).find(|&(known, _)| known == key)?.1);
        Some(Entry { score: score::relative_to(entry.score, -(ply as Score)), ..entry })
    }

    #[inline]
    pub fn put(&self, key: u64, ply: usize, entry: Entry) {
        let priority = |slot| {
            let (known, packed) = read(slot);
            (known != key, (packed >> 58) as u8 == self.age, (packed >> 40) as u16)
        };
        let [first, second] = self.bucket(key);
        let slot = if priority(first) <= priority(second) { first } else { second };
        let best = match read(slot) {
            (known, packed) if known == key && entry.best == NO_MOVE => Entry::unpack(packed).best,
            _ => entry.best,
        };
        let score = score::relative_to(entry.score, ply as Score);
        let packed = Entry { score, best, ..entry }.pack(self.age);
        slot[0].store(key ^ packed, Relaxed);
        slot[1].store(packed, Relaxed);
    }
}
