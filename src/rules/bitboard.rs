//! The unsigned integers that hold a set of cells.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, IndexMut, Not, Shl, Shr};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// An array whose length a [`Bitboard`] chooses.
pub trait Array<T>:
    Copy + Send + Sync + AsRef<[T]> + AsMut<[T]> + IndexMut<usize, Output = T>
{
    /// The array with this `item` throughout.
    fn filled(item: T) -> Self;
}

impl<T: Copy + Send + Sync, const N: usize> Array<T> for [T; N] {
    #[inline(always)]
    fn filled(item: T) -> Self {
        [item; N]
    }
}

/// A set of cells, in which cell `n` is bit `n`. It is a `u64`, or a `u128`, which is slower.
pub trait Bitboard:
    Copy
    + Debug
    + Default
    + Eq
    + Hash
    + Send
    + Sync
    + 'static
    + From<u64>
    + Into<u128>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    /// The most cells.
    const CAPACITY: usize;
    /// The set of no cell.
    const EMPTY: Self;
    /// The set of every cell.
    const FULL: Self;

    /// Half as many items as cells.
    type PerPair<T: Copy + Send + Sync>: Array<T>;
    /// An item for each cell.
    type PerCell<T: Copy + Send + Sync>: Array<T>;
    /// Twice as many items as cells.
    type TwoPerCell<T: Copy + Send + Sync>: Array<T>;
    /// Its 64-bit words, for threads to share.
    type Atomic: Default + Send + Sync;

    /// The set of those of these cells that it can hold.
    fn narrowed(cells: u128) -> Self;
    /// The number of cells.
    fn count_ones(self) -> u32;
    /// The lowest cell.
    fn trailing_zeros(self) -> u32;
    /// The integer less 1, or all ones for 0.
    fn decremented(self) -> Self;
    /// Reads word by word, so a thread that writes meanwhile can leave a mixture.
    fn load(words: &Self::Atomic) -> Self;
    /// Writes word by word.
    fn store(self, words: &Self::Atomic);

    /// Whether it has no cell.
    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

macro_rules! impl_bitboard {
    ($integer:ty, $bits:literal) => {
        #[allow(clippy::cast_lossless, clippy::unnecessary_cast, reason = "it serves both widths")]
        impl Bitboard for $integer {
            const CAPACITY: usize = $bits;
            const EMPTY: Self = 0;
            const FULL: Self = Self::MAX;

            type PerPair<T: Copy + Send + Sync> = [T; $bits / 2];
            type PerCell<T: Copy + Send + Sync> = [T; $bits];
            type TwoPerCell<T: Copy + Send + Sync> = [T; 2 * $bits];
            type Atomic = [AtomicU64; $bits / 64];

            #[inline(always)]
            fn narrowed(cells: u128) -> Self {
                cells as Self
            }

            #[inline(always)]
            fn count_ones(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn trailing_zeros(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn decremented(self) -> Self {
                self.wrapping_sub(1)
            }

            #[inline(always)]
            fn load(words: &Self::Atomic) -> Self {
                let part =
                    |(at, word): (usize, &AtomicU64)| (word.load(Relaxed) as Self) << (64 * at);
                words.iter().enumerate().map(part).sum()
            }

            #[inline(always)]
            fn store(self, words: &Self::Atomic) {
                for (at, word) in words.iter().enumerate() {
                    word.store((self >> (64 * at)) as u64, Relaxed);
                }
            }
        }
    };
}

impl_bitboard!(u64, 64);
impl_bitboard!(u128, 128);
