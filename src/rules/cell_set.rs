//! Sets of cells as bits, for boards of up to 64 cells: cell `n` is bit `n`.

use super::line::Line;

/// A set of cells.
pub type CellSet = u64;

/// The most cells that a set holds.
pub const CAPACITY: usize = CellSet::BITS as usize;

/// The set of one cell.
pub const fn one(cell: usize) -> CellSet {
    1 << cell
}

/// The set without its lowest cell.
pub const fn without_lowest(set: CellSet) -> CellSet {
    set & set.wrapping_sub(1)
}

/// Whether a set has two cells or more.
pub const fn several(set: CellSet) -> bool {
    without_lowest(set) != 0
}

/// Whether a set has exactly two cells.
pub const fn is_pair(set: CellSet) -> bool {
    several(set) & !several(without_lowest(set))
}

/// Whether `cell` is in the set.
pub const fn has(set: CellSet, cell: usize) -> bool {
    set & one(cell) != 0
}

/// The cells from 0 to `count - 1`.
pub const fn first(count: usize) -> CellSet {
    if count == 0 { 0 } else { CellSet::MAX >> (CAPACITY - count) }
}

/// The set of these cells.
pub fn of(cells: impl IntoIterator<Item = usize>) -> CellSet {
    cells.into_iter().fold(0, |set, cell| set | one(cell))
}

/// The set of the cells whose flag is true, given one for each cell from 0 on.
#[inline]
pub fn flagged(flags: impl DoubleEndedIterator<Item = bool>) -> CellSet {
    flags.rev().fold(0, |set, flag| set << 1 | CellSet::from(flag))
}

/// The set of a line.
pub fn of_line(line: Line) -> CellSet {
    of(line.cells())
}

/// The cells of a set, lowest first.
#[inline]
pub fn cells(mut set: CellSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set = without_lowest(set);
        Some(cell)
    })
}
