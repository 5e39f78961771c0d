//! The one strict text form: `X`, `O` or `.` for each cell, and one chosen end between rows.
//!
//! The `reader` takes what people write. This takes only what it writes itself.

use std::fmt;

use crate::board::Board;
use crate::rules::{Content, Game, Mark, Size};

/// What stands between two rows.
#[derive(Clone, Copy, Debug)]
pub enum RowEnd {
    /// `XO..X...O`
    Nothing,
    /// `XO./.X./..O`
    Slash,
    /// A row on each line.
    Newline,
}

impl RowEnd {
    const fn text(self) -> &'static str {
        match self {
            Self::Nothing => "",
            Self::Slash => "/",
            Self::Newline => "\n",
        }
    }
}

/// How the content of a cell is written.
pub const fn letter(content: Content) -> char {
    match content {
        Some(Mark::X) => 'X',
        Some(Mark::O) => 'O',
        None => '.',
    }
}

/// The text of these cells.
pub fn write(cells: &[Content], size: Size, end: RowEnd) -> String {
    let mut text = String::with_capacity(cells.len() + size.rows());
    for (number, row) in cells.chunks(size.cols()).enumerate() {
        text.push_str(if number == 0 { "" } else { end.text() });
        text.extend(row.iter().copied().map(letter));
    }
    text
}

/// The cells, if `text` is just what [`write`] gives for them.
pub fn read(text: &str, size: Size, end: RowEnd) -> Option<Vec<Content>> {
    let content =
        |written| [None, Some(Mark::X), Some(Mark::O)].into_iter().find(|&c| letter(c) == written);
    let cells: Vec<_> = text.chars().filter_map(content).take(size.cells()).collect();
    (cells.len() == size.cells() && write(&cells, size, end) == text).then_some(cells)
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write(self.cells(), self.shape().size(), RowEnd::Newline))
    }
}
