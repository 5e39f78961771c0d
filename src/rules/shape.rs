//! The size of a board, and how many marks in a line win on it.
//!
//! Cells are numbered row by row from 0.

use std::fmt;

/// The most rows or columns a board may have.
pub const MAX_SIDE: usize = 1000;

/// The `k` of gomoku.
pub const GOMOKU: usize = 5;

/// The number of rows and columns of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    rows: u16,
    cols: u16,
}

impl Size {
    /// `None` unless each side is 1 to [`MAX_SIDE`].
    pub fn new(rows: usize, cols: usize) -> Option<Self> {
        let side = |n| (1..=MAX_SIDE).contains(&n).then_some(n as u16);
        Some(Self { rows: side(rows)?, cols: side(cols)? })
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    pub const fn cols(self) -> usize {
        self.cols as usize
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// The row and column of a cell.
    pub const fn row_col(self, cell: usize) -> (usize, usize) {
        let (cell, cols) = (cell as u32, self.cols as u32); // 32-bit division is faster
        ((cell / cols) as usize, (cell % cols) as usize)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// A size, and the number `k` of marks in a line that win on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    size: Size,
    k: u16,
}

impl Shape {
    /// Three in a row on 3x3.
    pub const CLASSIC: Self = Self { size: Size { rows: 3, cols: 3 }, k: 3 };

    /// `None` unless `k` is 1 to the longer side.
    pub fn new(size: Size, k: usize) -> Option<Self> {
        (1..=size.rows().max(size.cols())).contains(&k).then_some(Self { size, k: k as u16 })
    }

    /// The shape whose `k` is the shorter side. Past five there is none, as people who take such a
    /// board mostly mean gomoku.
    pub fn with_default_k(size: Size) -> Option<Self> {
        let k = size.rows.min(size.cols);
        (usize::from(k) <= GOMOKU).then_some(Self { size, k })
    }

    /// The rows and columns.
    pub const fn size(self) -> Size {
        self.size
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.size.cells()
    }

    /// The number of cells in a line.
    pub const fn k(self) -> usize {
        self.k as usize
    }
}

#[cfg(test)]
/// The shape with these sides and `k`.
#[expect(clippy::missing_panics_doc, reason = "for tests")]
pub fn shape(rows: usize, cols: usize, k: usize) -> Shape {
    Shape::new(Size::new(rows, cols).unwrap(), k).unwrap()
}
