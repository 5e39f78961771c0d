//! The transposition table: what is known of the positions searched so far. Threads may share it.
//!
//! An entry holds its whole position, so a hash collision can cost time but never an answer.
//! The table starts empty and grows shard by shard, which keeps each pause short and needs
//! little memory beside the table's own.

use std::hint::black_box;
use std::sync::mpsc::{self, Receiver, Sender};

use super::slot::{Entry, Slot};
use crate::rules::Bitboard;
use crate::runtime::{Monitor, Stopped, UNLIMITED, memory};
use crate::solver::bitboard::position::{NO_LIMIT, Position};
use crate::solver::finding::{Finding, LEAST_WORK};
use crate::solver::numbers::ProofNumbers;

/// The most memory that a table takes, unless it is given a limit.
pub const DEFAULT_BYTES: usize = 320 << 20;
/// A position may be in any of this many neighbouring slots.
const WAYS: usize = 4;
const SHARDS: usize = 16;
/// How many times larger the table gets at once.
const GROWTH: usize = 4;
/// A search of up to this many positions needs no table.
const FEW_POSITIONS: u64 = 16;
/// A shard of so few buckets is too small to search with.
const FEW_BUCKETS: usize = 64;
/// While the table grows, it reports after this many buckets.
const REPORT_INTERVAL: usize = 1 << 14;

/// Two lines of the processor's cache, or four.
#[derive(Default)]
#[repr(align(128))]
struct Bucket<B: Bitboard>([Slot<B>; WAYS]);

#[derive(Default)]
struct Shard<B: Bitboard>(Vec<Bucket<B>>);

pub struct TranspositionTable<B: Bitboard> {
    shards: [Shard<B>; SHARDS],
    /// The most buckets of a shard.
    max_buckets: usize,
    /// Where the costly entries are told.
    listener: Option<Sender<Finding>>,
}

impl<B: Bitboard> TranspositionTable<B> {
    pub fn new(max_bytes: usize) -> Self {
        // While a shard grows, there are two of it, and the allocator may keep the smaller ones.
        let max_buckets = max_bytes / (SHARDS + 2) / size_of::<Bucket<B>>();
        Self { shards: Default::default(), max_buckets, listener: None }
    }

    #[inline(always)]
    pub fn get(&self, position: Position<B>) -> Option<ProofNumbers<B>> {
        let slot = self.bucket(position).iter().find(|slot| slot.seems_to_hold(position))?;
        slot.read().filter(|entry| entry.position == position).map(|entry| entry.proof)
    }

    /// Brings the slots of some positions into the cache. Together the waits for memory overlap.
    #[inline(always)]
    pub fn prefetch(&self, positions: impl Iterator<Item = Position<B>>) {
        for position in positions {
            if let [first, .., last] = self.bucket(position) {
                black_box(first.priority() ^ last.priority());
            }
        }
    }

    /// Remembers a proof that took `work` positions, which is at least 1.
    #[inline(always)]
    pub fn put(&self, position: Position<B>, proof: ProofNumbers<B>, work: u64) {
        let entry = Entry { position, proof, work };
        store(self.bucket(position), entry);
        if work >= LEAST_WORK {
            self.tell(entry);
        }
    }

    /// Takes in the `earlier` findings, and gives those that are made from now on.
    pub fn resume(&mut self, earlier: Vec<Finding>) -> Receiver<Finding> {
        for entry in earlier.into_iter().map(Entry::from) {
            store(self.bucket(entry.position), entry);
        }
        let (listener, findings) = mpsc::channel();
        self.listener = Some(listener);
        findings
    }

    #[cold]
    fn tell(&self, entry: Entry<B>) {
        if let Some(listener) = &self.listener
            && entry.position.moves_left == NO_LIMIT
        {
            // It fails only if nobody listens any more.
            _ = listener.send(entry.into());
        }
    }

    /// Grows to suit a search of `searched` positions, and returns the count at which to ask again.
    ///
    /// Where memory is short the table stops growing, or if it is tiny, fails.
    pub fn make_room(&mut self, searched: u64, monitor: &mut Monitor) -> Result<u64, Stopped> {
        loop {
            // The last shard is the last to grow.
            let buckets = self.shards[SHARDS - 1].0.len();
            let suits = FEW_POSITIONS.max((buckets * SHARDS * WAYS) as u64);
            if buckets >= self.max_buckets {
                return Ok(UNLIMITED);
            }
            if searched < suits {
                return Ok(suits);
            }
            // Sizes are found by dividing the limit, so that the last growth ends just there.
            let mut larger = self.max_buckets;
            while larger / GROWTH > buckets.max(1) {
                larger /= GROWTH;
            }
            match self.grow(larger, monitor) {
                Err(Stopped::OutOfMemory) if buckets > FEW_BUCKETS => self.max_buckets = buckets,
                result => result?,
            }
        }
    }

    /// Gives each shard `buckets` buckets.
    fn grow(&mut self, buckets: usize, monitor: &mut Monitor) -> Result<(), Stopped> {
        if !memory::has_room(SHARDS * buckets * size_of::<Bucket<B>>()) {
            return Err(Stopped::OutOfMemory);
        }
        for shard in self.shards.iter_mut().filter(|shard| shard.0.len() < buckets) {
            *shard = shard.grown(buckets, monitor)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn bucket(&self, position: Position<B>) -> &[Slot<B>] {
        let hash = position.hash();
        self.shards[hash as usize % SHARDS].bucket(hash)
    }
}

impl<B: Bitboard> Shard<B> {
    #[inline(always)]
    fn bucket(&self, hash: u64) -> &[Slot<B>] {
        let at = (u128::from(hash) * self.0.len() as u128) >> u64::BITS;
        self.0.get(at as usize).map_or(&[], |bucket| &bucket.0)
    }

    /// A copy with `len` buckets.
    fn grown(&self, len: usize, monitor: &mut Monitor) -> Result<Self, Stopped> {
        let mut pause = |at: usize| {
            if (at + 1).is_multiple_of(REPORT_INTERVAL) { monitor.report() } else { Ok(()) }
        };
        let mut shard = Self::default();
        // Another thread may have taken the room meanwhile.
        shard.0.try_reserve_exact(len)?;
        for at in 0..len {
            shard.0.push(Bucket::default());
            pause(at)?;
        }
        for (at, bucket) in self.0.iter().enumerate() {
            for entry in bucket.0.iter().filter_map(Slot::read) {
                store(shard.bucket(entry.position.hash()), entry);
            }
            pause(at)?;
        }
        Ok(shard)
    }
}

/// Puts an entry in place of the one for its position, or else of the cheapest.
#[inline(always)]
fn store<B: Bitboard>(bucket: &[Slot<B>], new: Entry<B>) {
    let rank =
        |slot: &&Slot<B>| if slot.seems_to_hold(new.position) { 0 } else { 1 + slot.priority() };
    let Some(slot) = bucket.iter().min_by_key(rank) else { return };
    slot.write(|old| match old.filter(|old| old.position == new.position) {
        None => new,
        // Another thread has found the answer meanwhile.
        Some(old) if new.proof.is_open() && !old.proof.is_open() => old,
        Some(old) => Entry { work: old.work + new.work, ..new },
    });
}
