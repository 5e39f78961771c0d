//! The signs with which a picture explains an error.

use crate::rules::Mark;

/// They are drawn on the board after the error.
pub struct Diagram {
    /// The better move.
    pub star: usize,
    /// The side that begins the `line`, and has the `shaded` threat.
    pub side: Mark,
    /// The moves that are numbered.
    pub line: Vec<usize>,
    /// The marks of a threat, of which some are still to be played.
    pub shaded: Vec<usize>,
}

impl Diagram {
    /// What is written on a cell, if anything, and the side whose move it numbers.
    pub fn sign(&self, cell: usize) -> Option<(String, Option<Mark>)> {
        let star = if cell == self.star { "★" } else { "" };
        match self.line.iter().position(|&at| at == cell) {
            Some(ply) => Some((format!("{star}{}", ply + 1), Some(self.side.after(ply)))),
            None => (cell == self.star).then(|| (star.to_owned(), None)),
        }
    }
}
