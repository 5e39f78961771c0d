//! The rotations and reflections that keep a board's size, and the keys that rank their images.

use crate::rules::game::Content;
use crate::rules::shape::Size;

/// The most cells whose key always fits an `i64`.
pub const MAX_KEY_CELLS: usize = 39;

/// The digit of a cell in a key: 0 blank, 1 X, 2 O.
fn digit(content: Content) -> u8 {
    content.map_or(0, |mark| mark as u8)
}

/// The sum of `digit * 3**cell` over up to [`MAX_KEY_CELLS`] cells.
pub fn key(cells: impl DoubleEndedIterator<Item = Content>) -> i64 {
    cells.rev().fold(0, |key, content| 3 * key + i64::from(digit(content)))
}

/// A rotation or reflection. It maps lines to lines, whatever `k` is.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    size: Size,
    flip_rows: bool,
    flip_cols: bool,
    transpose: bool,
}

impl Symmetry {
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

    /// The one whose image of `cells` has the smallest key; the identity wins ties.
    pub fn canonical(size: Size, cells: &[Content]) -> Self {
        let digits = |symmetry: Self| {
            (0..cells.len()).rev().map(move |cell| digit(cells[symmetry.inverse().apply(cell)]))
        };
        let identity = Self { size, flip_rows: false, flip_cols: false, transpose: false };
        Self::all(size).skip(1).fold(identity, |a, b| if digits(b).lt(digits(a)) { b } else { a })
    }

    /// Where `cell` goes.
    pub fn apply(self, cell: usize) -> usize {
        let (row, col) = self.size.row_col(cell);
        let row = if self.flip_rows { self.size.rows() - 1 - row } else { row };
        let col = if self.flip_cols { self.size.cols() - 1 - col } else { col };
        let (row, col) = if self.transpose { (col, row) } else { (row, col) };
        row * self.size.cols() + col
    }

    fn inverse(self) -> Self {
        if self.transpose {
            Self { flip_rows: self.flip_cols, flip_cols: self.flip_rows, ..self }
        } else {
            self
        }
    }
}
