//! Where each side could make each kind of threat.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::threat::Threat;
use crate::rules::{Mark, cell_set};

const FORCES: usize = Threat::Five.force() + 1;

/// The sets of squares.
pub struct ThreatSets {
    /// For each square, the OR of the threats of the two sides. Most moves change many of these,
    /// and a byte is quicker to write than a bit.
    either: Vec<u8>,
    /// For each 64 squares, side and [force](Threat::force), a bit for each square. The set of no
    /// force is never read, and so starts empty, not full.
    forcing: Vec<[[u64; FORCES]; 2]>,
    counts: [[u32; FORCES]; 2],
}

impl ThreatSets {
    /// The sets for `squares` squares, all of them idle.
    pub fn new(squares: usize) -> Self {
        let words = squares.div_ceil(64);
        Self { either: vec![0; 64 * words], forcing: vec![[[0; _]; _]; words], counts: [[0; _]; _] }
    }

    /// Moves a square from the sets of its threats `before` to those of the ones `after`.
    #[inline(always)]
    pub fn update(&mut self, square: usize, before: [Threat; 2], after: [Threat; 2]) {
        self.either[square] = after[0] as u8 | after[1] as u8;
        let differences = |side: usize| before[side] as u8 ^ after[side] as u8;
        if (differences(0) | differences(1)) & Threat::FORCE_BITS == 0 {
            return;
        }
        let (word, bit) = (&mut self.forcing[square / 64], cell_set::one::<u64>(square % 64));
        for side in 0..2 {
            let (old, new) = (before[side].force(), after[side].force());
            word[side][old] ^= bit;
            word[side][new] ^= bit;
            self.counts[side][old] = self.counts[side][old].wrapping_sub(1);
            self.counts[side][new] = self.counts[side][new].wrapping_add(1);
        }
    }

    #[inline]
    pub fn count(&self, mark: Mark, threat: Threat) -> u32 {
        self.counts[mark.index()][threat.force()]
    }

    #[inline]
    pub fn with(&self, mark: Mark, threat: Threat) -> impl Iterator<Item = usize> {
        let words = if self.count(mark, threat) == 0 { &[] } else { &self.forcing[..] };
        squares(words, move |word| word[mark.index()][threat.force()])
    }

    /// The squares where either side has this threat or a greater one. Its number must be a power
    /// of two, which no OR of smaller numbers reaches.
    #[inline]
    pub fn at_least(&self, least: Threat) -> impl Iterator<Item = usize> {
        debug_assert!((least as u8).is_power_of_two());
        squares(self.either.as_chunks::<64>().0, move |bytes| {
            dispatch!(Level::baseline(), simd => {
                u8x64::from_slice(simd, bytes).simd_ge(least as u8).to_bitmask()
            })
        })
    }
}

#[inline]
fn squares<W>(words: &[W], set: impl Fn(&W) -> u64) -> impl Iterator<Item = usize> {
    let (mut read, mut bits) = (0, 0);
    std::iter::from_fn(move || {
        while bits == 0 {
            (bits, read) = (set(words.get(read)?), read + 1);
        }
        let square = 64 * (read - 1) + bits.trailing_zeros() as usize;
        bits = cell_set::without_lowest(bits);
        Some(square)
    })
}
