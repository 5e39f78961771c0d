//! The rotations and reflections that keep a board's size.

use super::bitboard::Bitboard;
use super::cell_set;
use super::shape::Size;

/// A rotation or reflection. It maps lines to lines, whatever `k` is.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    size: Size,
    flip_rows: bool,
    flip_cols: bool,
    transpose: bool,
}

impl Symmetry {
    /// The one that moves nothing.
    pub fn identity(size: Size) -> Self {
        Self { size, flip_rows: false, flip_cols: false, transpose: false }
    }

    /// The eight of a square or the four of an oblong, the identity first.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let count = if size.rows() == size.cols() { 8 } else { 4 };
        (0..count).map(move |bits| Self {
            size,
            flip_rows: bits & 1 != 0,
            flip_cols: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    /// Where `cell` goes.
    pub fn apply(self, cell: usize) -> usize {
        let (row, col) = self.size.row_col(cell);
        self.apply_to(row, col)
    }

    /// Where each cell goes, in their order.
    pub fn images(self) -> Vec<usize> {
        let mut images = Vec::with_capacity(self.size.cells());
        for row in 0..self.size.rows() {
            images.extend((0..self.size.cols()).map(|col| self.apply_to(row, col)));
        }
        images
    }

    #[inline]
    fn apply_to(self, row: usize, col: usize) -> usize {
        let row = if self.flip_rows { self.size.rows() - 1 - row } else { row };
        let col = if self.flip_cols { self.size.cols() - 1 - col } else { col };
        let (row, col) = if self.transpose { (col, row) } else { (row, col) };
        row * self.size.cols() + col
    }

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Self {
        if self.transpose {
            Self { flip_rows: self.flip_cols, flip_cols: self.flip_rows, ..self }
        } else {
            self
        }
    }
}

/// A symmetry as a table of where each cell goes.
#[derive(Clone, Debug)]
pub struct SymmetryTable([u8; u128::CAPACITY]);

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
    pub fn keeps(&self, set: impl Bitboard) -> bool {
        cell_set::cells(set).all(|cell| cell_set::has(set, self.cell(cell)))
    }

    /// The image of a set.
    #[inline]
    pub fn image<B: Bitboard>(&self, set: B) -> B {
        cell_set::of(cell_set::cells(set).map(|cell| self.cell(cell)))
    }
}
