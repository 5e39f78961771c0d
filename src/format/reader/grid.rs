//! What reading gives, and its limits.

use crate::rules::{Content, MAX_SIDE, Size};

/// The cells of the largest board.
pub const MAX_READ_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// The most lines in a position: the largest board with a rule around every row.
pub const MAX_LINES: usize = 2 * MAX_SIDE + 1;

/// The most text in a position. `numpy.savetxt` writes up to 26 characters a cell.
pub const MAX_TEXT: usize = 32 * MAX_READ_CELLS;

/// What was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The rows and columns.
    pub size: Size,
    /// The cells, row by row.
    pub cells: Vec<Content>,
}

/// Why a position cannot be read, and the way out if there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    /// The input is past one of the limits above.
    #[error("the position is larger than the largest board, {MAX_SIDE}x{MAX_SIDE}")]
    TooLarge,
    /// It has no cell.
    #[error("the position is empty")]
    Empty,
    /// A cell holds no mark, or could hold either.
    #[error("{0}")]
    Cell(String),
    /// The cells make no board, or not the one asked for.
    #[error("{0}")]
    Shape(String),
    /// There is more than one way to read it.
    #[error("the position is ambiguous: {0}")]
    Ambiguous(String),
}
