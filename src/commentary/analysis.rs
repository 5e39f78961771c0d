//! What the engine advises in one position.

use super::phrases::{self, counted, rounded};
use crate::board::Board;
use crate::format::names;
use crate::format::picture::board::Picture;
use crate::format::picture::html;
use crate::rules::Game;
use crate::solver::Value;

/// An analysis as users hold it.
pub struct Advice<'a> {
    /// The position, which an analysis of the first pickle format lacks.
    pub board: Option<&'a Board>,
    /// The legal moves that the engine expects, as rows and columns, starting with its own.
    pub line: &'a [(usize, usize)],
    /// The value, if it is proven.
    pub value: Option<Value>,
    /// For a proven win or loss, the most moves of both sides that remain.
    pub ends_within: Option<usize>,
    /// The estimate for the mover, from -1 to 1.
    pub score: f64,
}

impl Advice<'_> {
    /// A cell of the line in words.
    pub fn name(&self, (row, col): (usize, usize)) -> String {
        match self.board.map(|board| board.shape().size()) {
            Some(size) => names::in_words(size, row * size.cols() + col),
            None => format!("({row}, {col})"),
        }
    }

    /// What comes of the move: a proven result, or else the rounded score.
    pub fn outlook(&self) -> String {
        let verb = if self.value == Some(1) { "wins" } else { "loses" };
        match self.ends_within.map(|plies| plies.div_ceil(2)) {
            Some(1) => format!("{verb} at once"),
            Some(moves) => format!("{verb} within {}", counted(moves as u64, "move")),
            None if self.value == Some(0) => "draws".to_owned(),
            None => rounded(self.score),
        }
    }

    /// Such as "h8 scores +0.40 for X".
    pub fn headline(&self) -> String {
        let verb = if self.value.is_none() { "scores " } else { "" };
        let mover = self.board.map(|board| format!(" for {}", board.turn())).unwrap_or_default();
        format!("{} {verb}{}{mover}", self.name(self.line[0]), self.outlook())
    }

    /// The start of the line.
    pub fn line(&self) -> String {
        phrases::line(self.line.iter().map(|&cell| self.name(cell)))
    }

    /// The headline and the line.
    pub fn text(&self) -> String {
        format!("{}\nLine: {}", self.headline(), self.line())
    }

    /// The board with the line numbered, above the headline.
    pub fn html(&self) -> String {
        let Some(board) = self.board.filter(|board| Picture::fits(board.shape().size())) else {
            return self.text().lines().map(html::paragraph).collect();
        };
        let mut after = board.without_history();
        for &(row, col) in self.line {
            after.place(row * board.shape().size().cols() + col);
        }
        let picture = Picture::of_advice(&after, &[]);
        html::figure(&picture.svg(), &[self.headline()])
    }
}
