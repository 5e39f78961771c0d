//! One slot of the transposition table: a position with its proof, which threads share. It has 32
//! bytes, or 56 on a board of over 64 cells.
//!
//! ```text
//! attacker   the attacker's bitboard
//! defender   the defender's bitboard
//! cells      the relevancy zone, or the refuted moves
//!            bits 63..48   47..32   31..16   15..8        7..0
//! numbers         work     dn       pn       moves left   1 if the attacker moves
//! ```
//!
//! Work, dn and pn are each the upper half of an `f32`. A free slot is all zeros.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::rules::Bitboard;
use crate::solver::bitboard::position::{NO_LIMIT, Position};
use crate::solver::finding::Finding;
use crate::solver::numbers::{INFINITY, ProofNumbers};

/// The numbers of a slot that a thread is using. Others pass it by, so that none ever waits.
const IN_USE: u64 = u64::MAX << 16;

#[derive(Default)]
pub struct Slot<B: Bitboard> {
    attacker: B::Atomic,
    defender: B::Atomic,
    cells: B::Atomic,
    /// It is also the slot's lock.
    numbers: AtomicU64,
}

#[derive(Clone, Copy)]
pub struct Entry<B: Bitboard> {
    pub position: Position<B>,
    pub proof: ProofNumbers<B>,
    /// The positions searched to learn this, at least 1.
    pub work: u64,
}

impl<B: Bitboard> From<Entry<B>> for Finding {
    fn from(Entry { position, proof, work }: Entry<B>) -> Self {
        let Position { attacker, defender, attacker_moves, .. } = position.on_another_bitboard();
        let (pn, dn, cells) = proof.to_parts();
        Self { attacker, defender, attacker_moves, pn, dn, cells: cells.into(), work }
    }
}

impl<B: Bitboard> From<Finding> for Entry<B> {
    fn from(finding: Finding) -> Self {
        let Finding { attacker, defender, attacker_moves, pn, dn, cells, work } = finding;
        let position = Position { attacker, defender, attacker_moves, moves_left: NO_LIMIT };
        let proof = ProofNumbers::from_parts(pn, dn, B::narrowed(cells));
        Self { position: position.on_another_bitboard(), proof, work }
    }
}

impl<B: Bitboard> Slot<B> {
    /// Whether the slot has this position. While another thread writes, the answer may be wrong.
    #[inline(always)]
    pub fn seems_to_hold(&self, position: Position<B>) -> bool {
        (B::load(&self.attacker) == position.attacker)
            & (B::load(&self.defender) == position.defender)
            & (self.numbers.load(Relaxed) as u16 == turn(position))
    }

    /// A number that grows with the work in the slot.
    #[inline(always)]
    pub fn priority(&self) -> u64 {
        self.numbers.load(Relaxed) >> 48
    }

    /// The entry, unless the slot is free or in use.
    #[inline(always)]
    pub fn read(&self) -> Option<Entry<B>> {
        let numbers = self.lock()?;
        let entry = self.entry(numbers);
        self.numbers.store(numbers, Release);
        entry
    }

    /// Replaces the entry with what `change` makes of it, unless the slot is in use.
    #[inline(always)]
    pub fn write(&self, change: impl FnOnce(Option<Entry<B>>) -> Entry<B>) {
        let Some(numbers) = self.lock() else { return };
        let Entry { position, proof, work } = change(self.entry(numbers));
        position.attacker.store(&self.attacker);
        position.defender.store(&self.defender);
        let (pn, dn, cells) = proof.to_parts();
        cells.store(&self.cells);
        let counts = pack(pn) << 16 | pack(dn) << 32 | pack(work) << 48;
        self.numbers.store(u64::from(turn(position)) | counts, Release);
    }

    /// Locks the slot and gives its numbers, unless it is in use. Storing numbers unlocks it.
    #[inline(always)]
    fn lock(&self) -> Option<u64> {
        Some(self.numbers.swap(IN_USE, Acquire)).filter(|&numbers| numbers != IN_USE)
    }

    #[inline(always)]
    fn entry(&self, numbers: u64) -> Option<Entry<B>> {
        let [attacker_moves, moves_left] = (numbers as u16).to_le_bytes();
        let position = Position {
            attacker: B::load(&self.attacker),
            defender: B::load(&self.defender),
            attacker_moves: attacker_moves == 1,
            moves_left,
        };
        let (pn, dn) = (unpack(numbers >> 16), unpack(numbers >> 32));
        let proof = ProofNumbers::from_parts(pn, dn, B::load(&self.cells));
        (numbers != 0).then_some(Entry { position, proof, work: unpack(numbers >> 48) })
    }
}

#[inline(always)]
fn turn<B: Bitboard>(position: Position<B>) -> u16 {
    u16::from_le_bytes([position.attacker_moves.into(), position.moves_left])
}

/// A count as the upper half of a float. Only 0 comes back as 0, and only [`INFINITY`] as that.
#[inline(always)]
#[expect(clippy::cast_precision_loss, reason = "the counts are estimates")]
fn pack(count: u64) -> u64 {
    let count = if count == INFINITY { f32::MAX } else { count.min(INFINITY / 2) as f32 };
    (count.to_bits() >> 16).into()
}

#[inline(always)]
fn unpack(half: u64) -> u64 {
    f32::from_bits((half as u32) << 16) as u64
}
