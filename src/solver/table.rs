//! What is known of the positions searched so far.
//!
//! An entry holds its whole position, so a hash collision can cost time but never an answer.
//! The table starts empty and doubles shard by shard, which keeps each pause short.

use std::collections::TryReserveError;
use std::hint::black_box;

use super::position::Position;
use super::proof::Proof;
use crate::rules::CellSet;
use crate::search::Stopped;

const SHARDS: usize = 16;
/// A position may be in any of this many neighbouring slots.
const WAYS: usize = 4;
/// The most memory that a table takes, unless it is given a limit.
pub const DEFAULT_BYTES: usize = 320 << 20;
/// The memory that growing must leave free, since the search's own small needs cannot fail softly.
const SPARE_BYTES: usize = 2 << 20;
/// A shard of fewer slots is too small to search with, and too small to use up the spare memory.
const FEW_SLOTS: usize = 256;

#[derive(Clone, Copy, Default)]
struct Entry {
    // The position's fields stand apart so that its padding can hold `work`.
    cells: [CellSet; 2],
    attacker_moves: bool,
    moves_left: u8,
    proof: Proof,
    /// The positions searched to learn this. Cheap entries make way first; 0 is a free slot.
    work: u32,
}

impl Entry {
    fn position(&self) -> Position {
        let [attacker, defender] = self.cells;
        Position {
            attacker,
            defender,
            attacker_moves: self.attacker_moves,
            moves_left: self.moves_left,
        }
    }
}

#[derive(Default)]
struct Shard {
    slots: Vec<Entry>,
    used: usize,
}

pub struct Table {
    shards: [Shard; SHARDS],
    max_slots: usize,
}

impl Table {
    pub fn new(max_bytes: usize) -> Self {
        let max_slots = max_bytes / SHARDS / size_of::<Entry>();
        Self { shards: Default::default(), max_slots }
    }

    #[inline]
    pub fn get(&self, position: Position) -> Option<Proof> {
        let hash = hash(position);
        let shard = &self.shards[hash % SHARDS];
        let bucket = shard.slots.get(shard.bucket(hash))?;
        bucket.iter().find(|entry| entry.position() == position && entry.work > 0).map(|e| e.proof)
    }

    /// Remembers a proof. Where memory is short the table stops growing, or if it is tiny, fails.
    pub fn put(&mut self, position: Position, proof: Proof, work: u64) -> Result<(), Stopped> {
        let shard = &mut self.shards[hash(position) % SHARDS];
        let slots = shard.slots.len();
        if 2 * shard.used >= slots && 2 * slots <= self.max_slots && shard.grow().is_err() {
            if slots <= FEW_SLOTS {
                return Err(Stopped::OutOfMemory);
            }
            self.max_slots = slots;
        }
        let Position { attacker, defender, attacker_moves, moves_left } = position;
        shard.put(Entry {
            cells: [attacker, defender],
            attacker_moves,
            moves_left,
            proof,
            work: work.clamp(1, u32::MAX.into()) as u32,
        });
        Ok(())
    }
}

impl Shard {
    #[inline]
    fn bucket(&self, hash: usize) -> std::ops::Range<usize> {
        let start = (hash / SHARDS * WAYS) & self.slots.len().wrapping_sub(1);
        start..start + WAYS
    }

    fn put(&mut self, mut entry: Entry) {
        let bucket = self.bucket(hash(entry.position()));
        let bucket = self.slots.get_mut(bucket).unwrap_or_default();
        let slot =
            bucket.iter_mut().min_by_key(|old| (old.position() != entry.position(), old.work));
        let Some(slot) = slot else { return };
        self.used += usize::from(slot.work == 0);
        if slot.position() == entry.position() {
            entry.work = entry.work.saturating_add(slot.work);
        }
        *slot = entry;
    }

    /// Doubles the slots, if that leaves memory to spare.
    fn grow(&mut self) -> Result<(), TryReserveError> {
        let (mut slots, len) = (Vec::new(), (2 * self.slots.len()).max(WAYS));
        slots.try_reserve_exact(len)?;
        if len >= FEW_SLOTS {
            black_box(&mut Vec::<u8>::new()).try_reserve_exact(SPARE_BYTES)?;
        }
        slots.resize(len, Entry::default());
        let old = std::mem::replace(self, Self { slots, used: 0 });
        old.slots.into_iter().filter(|entry| entry.work > 0).for_each(|entry| self.put(entry));
        Ok(())
    }
}

#[inline]
fn hash(position: Position) -> usize {
    // A multiplication mixes upward only, so its high half is folded back down.
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        (product >> 64) as u64 ^ product as u64
    };
    let turn = u64::from(position.attacker_moves) | u64::from(position.moves_left) << 1;
    let attacker = fold(position.attacker ^ turn, 0x9e37_79b9_7f4a_7c15);
    (fold(attacker ^ position.defender, 0xbf58_476d_1ce4_e5b9) >> 32) as usize
}
