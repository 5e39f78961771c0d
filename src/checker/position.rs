//! A position as a strategy sees it. The strategy is ours, and it is played against them.

use super::fault::{Checked, require};
use super::grid::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Free,
    Ours,
    Theirs,
}

impl Cell {
    /// The cell as the other side sees it.
    pub fn for_the_other_side(self) -> Self {
        match self {
            Self::Free => Self::Free,
            Self::Ours => Self::Theirs,
            Self::Theirs => Self::Ours,
        }
    }
}

/// Stands for the gap of a dead line: one with a mark of ours or a pair, which they cannot
/// complete. It is far more than any real gap, which is at most 1000.
pub const DEAD: i16 = i16::MAX;

#[derive(Clone)]
pub struct Position<'a> {
    pub grid: &'a Grid,
    pub cells: Vec<Cell>,
    /// The gap of each live line, which is the number of its cells that are not theirs.
    pub gaps: Vec<i16>,
    pub is_our_turn: bool,
}

impl<'a> Position<'a> {
    /// The position in which every line without a mark of ours is live.
    pub fn new(grid: &'a Grid, cells: &[Cell], is_our_turn: bool) -> Self {
        let gaps = vec![grid.k as i16; grid.line_count()];
        let mut position = Self { grid, cells: cells.to_vec(), gaps, is_our_turn };
        for cell in 0..cells.len() {
            position.count_in_gaps(cell);
        }
        position
    }

    pub fn is_live(&self, line: usize) -> bool {
        self.gaps[line] != DEAD
    }

    pub fn kill(&mut self, line: usize) {
        self.gaps[line] = DEAD;
    }

    /// Gives a free cell to an `owner`.
    pub fn place(&mut self, cell: usize, owner: Cell) -> Checked {
        require(self.cells[cell] == Cell::Free, "the cell is not free")?;
        self.cells[cell] = owner;
        self.count_in_gaps(cell);
        Ok(())
    }

    fn count_in_gaps(&mut self, cell: usize) {
        let lines = self.grid.lines_through(cell);
        let gaps = &mut self.gaps[..];
        match self.cells[cell] {
            Cell::Free => {}
            Cell::Ours => lines.for_each(|line| gaps[line] = DEAD),
            Cell::Theirs => lines.for_each(|line| {
                gaps[line] = if gaps[line] == DEAD { DEAD } else { gaps[line] - 1 };
            }),
        }
    }
}
