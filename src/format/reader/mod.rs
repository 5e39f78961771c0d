//! Reading a position as people write it. Whether play can reach it is for [`crate::board::reach`].
//!
//! `coding` says what one cell holds. `text`, `cells` and `items` list the ways in which the input
//! could part into rows and cells, and `reading` picks the one way that fits, or refuses.

mod cells;
mod coding;
mod items;
mod reading;
mod text;

use std::fmt;

pub use coding::{Coding, Token, number_content};
pub use items::{Item, read_items};
pub use text::read_text;

use crate::rules::{Content, MAX_SIDE, Size};

/// The cells of the largest board.
pub const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// The most lines in a position: the largest board with a rule around every row.
pub const MAX_LINES: usize = 2 * MAX_SIDE + 1;

/// The most text in a position. `numpy.savetxt` writes up to 26 characters a cell.
pub const MAX_TEXT: usize = 32 * MAX_CELLS;

/// What was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The rows and columns.
    pub size: Size,
    /// The cells, row by row.
    pub cells: Vec<Content>,
}

/// Why a position cannot be read, and the way out if there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable(pub String);

impl Unreadable {
    /// The input is past one of this module's limits.
    pub fn too_large() -> Self {
        Self(format!("the position is larger than the largest board, {MAX_SIDE}x{MAX_SIDE}"))
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
