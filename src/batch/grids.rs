//! Judging many positions.

use std::fmt;
use std::num::NonZero;

use super::{Code, Number, code};
use crate::board::Board;
use crate::board::reach::{self, CompleteLines, Tally, Unreachable};
use crate::format::reader::number_content;
use crate::rules::{CellSet, Game, Mark, Outcome, Shape, cell_set, counters};
use crate::search::threads::for_each_piece;

/// Why a grid is no position.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// The number in this row and column stands for nothing.
    Unknown((usize, usize)),
    /// Both -1 and 2 appear.
    TwoCodes,
    /// No game leads to it.
    Unreachable(Unreachable),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown((row, col)) => {
                write!(f, "row {row}, column {col} is not 1 (X), -1 or 2 (O) or 0 (blank)")
            }
            Self::TwoCodes => f.write_str("-1 and 2 both appear, which are two codes for O"),
            Self::Unreachable(unreachable) => unreachable.fmt(f),
        }
    }
}

/// Judges grids of one shape.
pub struct Judge {
    shape: Shape,
    first: Mark,
    /// Every line, if the board fits a mask.
    lines: Option<Vec<CellSet>>,
}

impl Judge {
    /// A judge of games that `first` began.
    pub fn new(shape: Shape, first: Mark) -> Self {
        let lines = || shape.lines().map(cell_set::of_line).collect();
        Self { shape, first, lines: (shape.cells() <= cell_set::CAPACITY).then(lines) }
    }

    /// Writes the code of each of the `grids`, which stand one after another.
    pub fn all<T: Number>(&self, grids: &[T], threads: Option<NonZero<usize>>, codes: &mut [Code]) {
        let cells = self.shape.cells();
        let cost = cells * if self.lines.is_some() { 4 } else { counters::cost(self.shape) };
        for_each_piece(codes, 1, cost, threads, |first, codes| {
            for (grid, slot) in grids[first * cells..].chunks(cells).zip(codes) {
                *slot = code(self.one(grid));
            }
        });
    }

    /// The outcome of one grid.
    #[inline]
    pub fn one<T: Number>(&self, grid: &[T]) -> Result<Outcome, Fault> {
        let numbers = || grid.iter().map(|&number| number.into());
        if let Some(cell) = numbers().position(|number| number_content(number).is_none()) {
            return Err(Fault::Unknown(self.shape.size().row_col(cell)));
        }
        let appears = |code| numbers().fold(false, |seen, number| seen | (number == code));
        if appears(-1) & appears(2) {
            return Err(Fault::TwoCodes);
        }
        let cells = || numbers().map(|number| number_content(number).flatten());
        let outcome = if let Some(lines) = &self.lines {
            let tallies = [Mark::X, Mark::O].map(|mark| {
                let marks = cells()
                    .rev()
                    .fold(0, |mask, cell| mask << 1 | CellSet::from(cell == Some(mark)));
                Tally {
                    marks: marks.count_ones() as usize,
                    lines: CompleteLines::of_sets(lines, marks),
                }
            });
            reach::outcome(tallies, grid.len(), self.first)
        } else {
            Board::from_cells(self.shape, self.first, &cells().collect::<Vec<_>>())
                .map(|board| board.outcome())
        };
        outcome.map_err(Fault::Unreachable)
    }
}
