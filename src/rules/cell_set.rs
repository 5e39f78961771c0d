//! Sets of cells as bits, for boards of up to 64 cells: cell `n` is bit `n`.

use crate::rules::shape::{Line, Size};
use crate::rules::symmetry::Symmetry;

/// A set of cells.
pub type CellSet = u64;

/// The most cells that a set holds.
pub const CAPACITY: usize = CellSet::BITS as usize;

/// The set of one cell.
pub const fn one(cell: usize) -> CellSet {
    1 << cell
}

/// Whether a set has two cells or more.
pub const fn several(set: CellSet) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// The set of these cells.
pub fn of(cells: impl IntoIterator<Item = usize>) -> CellSet {
    cells.into_iter().fold(0, |set, cell| set | one(cell))
}

/// The set of a line.
pub fn of_line(line: Line) -> CellSet {
    of(line.cells())
}

/// The cells of a set, lowest first.
#[inline]
pub fn cells(mut set: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

/// A symmetry as a table of where each cell goes.
#[derive(Clone, Debug)]
pub struct SymmetryTable([u8; CAPACITY]);

impl SymmetryTable {
    /// Every symmetry but the identity.
    pub fn all(size: Size) -> Vec<Self> {
        let table = |symmetry: Symmetry| {
            Self(std::array::from_fn(|cell| {
                if cell < size.cells() { symmetry.apply(cell) as u8 } else { 0 }
            }))
        };
        Symmetry::all(size).skip(1).map(table).collect()
    }

    /// Where `cell` goes.
    #[inline]
    pub fn cell(&self, cell: usize) -> usize {
        self.0[cell].into()
    }

    /// Whether a set is its own image.
    #[inline]
    pub fn keeps(&self, set: CellSet) -> bool {
        cells(set).all(|cell| set & one(self.cell(cell)) != 0)
    }

    /// The image of a set.
    #[inline]
    pub fn image(&self, set: CellSet) -> CellSet {
        of(cells(set).map(|cell| self.cell(cell)))
    }
}
