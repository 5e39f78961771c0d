//! Sets of cells as bits: cell `n` is bit `n`.

use super::bitboard::Bitboard;
use super::line::Line;

/// A set of up to 64 cells.
pub type CellSet = u64;

/// The most cells that such a set holds.
pub const CAPACITY: usize = CellSet::CAPACITY;

/// The set of one cell.
#[inline(always)]
pub fn one<B: Bitboard>(cell: usize) -> B {
    B::from(1) << cell
}

/// The set without its lowest cell.
#[inline(always)]
pub fn without_lowest<B: Bitboard>(set: B) -> B {
    set & set.decremented()
}

/// Whether a set has two cells or more.
#[inline(always)]
pub fn several(set: impl Bitboard) -> bool {
    !without_lowest(set).is_empty()
}

/// Whether a set has exactly two cells.
#[inline(always)]
pub fn is_pair(set: impl Bitboard) -> bool {
    several(set) & !several(without_lowest(set))
}

/// Whether `cell` is in the set.
#[inline(always)]
pub fn has(set: impl Bitboard, cell: usize) -> bool {
    !(set & one(cell)).is_empty()
}

/// The cells from 0 to `count - 1`.
pub const fn below(count: usize) -> CellSet {
    if count == 0 { 0 } else { CellSet::MAX >> (CAPACITY - count) }
}

/// The set of these cells.
#[inline]
pub fn of<B: Bitboard>(cells: impl IntoIterator<Item = usize>) -> B {
    cells.into_iter().fold(B::EMPTY, |set, cell| set | one(cell))
}

/// The set of the cells whose item passes `test`, given up to 64 items from cell 0 on.
#[inline(always)]
pub fn flagged<T: Copy>(items: &[T], test: impl Fn(T) -> bool) -> CellSet {
    with_bit(items, 0, |item| test(item).into())
}

/// The same for the cells whose item, as a `byte`, has this `bit`.
#[inline(always)]
pub fn with_bit<T: Copy>(items: &[T], bit: u32, byte: impl Fn(T) -> u8) -> CellSet {
    const LOWEST_BITS: u64 = 0x0101_0101_0101_0101;
    // This product gathers the lowest bit of each of eight bytes in its highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (eights, rest) = items.as_chunks::<8>();
    let mut set =
        rest.iter().rev().fold(0, |set, &item| set << 1 | CellSet::from(byte(item) >> bit & 1));
    for eight in eights.iter().rev() {
        let bytes = u64::from_le_bytes(std::array::from_fn(|at| byte(eight[at])));
        set = set << 8 | (bytes >> bit & LOWEST_BITS).wrapping_mul(GATHER) >> 56;
    }
    set
}

/// The set of a line.
pub fn of_line(line: Line) -> CellSet {
    of(line.cells())
}

/// The cells of a set, lowest first.
#[inline]
pub fn cells(mut set: impl Bitboard) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (!set.is_empty()).then_some(set.trailing_zeros() as usize)?;
        set = without_lowest(set);
        Some(cell)
    })
}
