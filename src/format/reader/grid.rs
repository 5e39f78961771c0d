//! What reading is asked for and gives, its limits, and why it may fail.

use std::fmt;

use crate::rules::{Content, MAX_SIDE, Size};

/// The cells of the largest board.
pub const MAX_READ_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// The most lines in a position: the largest board with rules and spacers around every row.
pub const MAX_LINES: usize = 4 * MAX_SIDE + 20;

/// The most text in a position. `numpy.savetxt` writes up to 26 characters a cell.
pub const MAX_TEXT: usize = 32 * MAX_READ_CELLS;

/// What the caller said of the board.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// Its size.
    pub size: Option<Size>,
    /// Whether `k` was given. A single row or column makes sense only with one.
    pub has_k: bool,
}

impl Wanted {
    /// Whether these sides are the size asked for or, without one, a square.
    pub(super) fn fits(self, rows: usize, cols: usize) -> bool {
        self.size.map_or(rows == cols, |size| (size.rows(), size.cols()) == (rows, cols))
    }

    /// The size that fits, and has this many cells.
    pub(super) fn with_cells(self, cells: usize) -> Option<Size> {
        let size = self.size.or(Size::new(cells.isqrt(), cells.isqrt()))?;
        (size.cells() == cells).then_some(size)
    }
}

/// What was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The rows and columns.
    pub size: Size,
    /// The cells, row by row.
    pub cells: Vec<Content>,
}

/// Where a cell was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub cell: usize,
    /// The cells of a row, or `None` in a flat position.
    pub cols: Option<usize>,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cols {
            Some(cols) => write!(f, "row {}, column {}", self.cell / cols, self.cell % cols),
            None => write!(f, "cell {}", self.cell),
        }
    }
}

/// Why a position cannot be read, and the way out if there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages explain them")]
pub enum Unreadable {
    #[error("the position is larger than the largest board, {MAX_SIDE}x{MAX_SIDE}")]
    TooLarge,
    #[error("the position is empty")]
    Empty,
    #[error("{0}: {1}")]
    Cell(Location, String),
    #[error("item {0}: {1} stands among rows")]
    CellAmongRows(usize, String),
    #[error("the lists are nested too deeply for rows of cells; {PLANES}")]
    TooDeep,
    #[error(
        "the rows differ in length: row {short} ('{written}') has {cells} cells, but row {long} \
         has {cols}"
    )]
    Ragged { short: usize, written: String, cells: usize, long: usize, cols: usize },
    #[error("the header names {labels} columns, but the rows have {cols}")]
    OtherHeader { labels: usize, cols: usize },
    #[error("{0} cells make no square; pass size=(rows, cols)")]
    NoSquare(usize),
    #[error(
        "{0} cells make no square; if the first is unused, pass position[1:], or else pass \
         size=(rows, cols)"
    )]
    SquareAndOne(usize),
    #[error("the position {found}, but size= asks for {asked}")]
    OtherSize { found: String, asked: Size },
    #[error(
        "the position is ambiguous: it reads as {0} in two ways, as either edge may be a margin; \
         write each blank as '.'"
    )]
    TwoWays(Size),
    #[error(
        "the position is ambiguous: it reads as {}x{}, or as {other} if {why}; pass size={plain:?} \
         or size=({}, {})", plain.0, plain.1, other.rows(), other.cols()
    )]
    TwoSizes { plain: (usize, usize), other: Size, why: String },
}

/// The advice for cells that are themselves lists.
pub const PLANES: &str = "if these are planes, as of an observation, with X's marks in the first, \
    pass planes[..., 0] - planes[..., 1] of a NumPy array";
