//! A move, and why it may be refused.

use super::mark::{Content, Mark};
use super::outcome::Outcome;
use super::shape::Size;

/// A move as it was asked for, which may be anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// A cell number.
    Number(i64),
    /// A row and a column.
    Pair(i64, i64),
}

impl Move {
    /// The cell that the move names, if it is on the board.
    #[inline]
    pub fn cell(self, size: Size) -> Option<usize> {
        let below = |n, limit| usize::try_from(n).ok().filter(|&n| n < limit);
        match self {
            Self::Number(cell) => below(cell, size.cells()),
            Self::Pair(row, col) => {
                Some(below(row, size.rows())? * size.cols() + below(col, size.cols())?)
            }
        }
    }

    /// The cell that the move names, if it is on the board and `content` finds it empty.
    #[inline]
    pub fn free_cell(
        self,
        size: Size,
        content: impl FnOnce(usize) -> Content,
    ) -> Result<usize, Illegal> {
        let cell = self.cell(size).ok_or(Illegal::OffBoard(size))?;
        content(cell).map_or(Ok(cell), |mark| Err(Illegal::Occupied(mark)))
    }
}

/// Why a move is refused. The text follows the name of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    /// The game has ended like this.
    #[error("comes after the game is over ({})", .0.in_words())]
    GameOver(Outcome),
    /// The game was cut short by the padding of a batch.
    #[error("comes after the padding that ends the game")]
    AfterPadding,
    /// The move names no cell of this size.
    #[error("is off the {0} board")]
    OffBoard(Size),
    /// The cell holds this mark.
    #[error("is already taken by {0}")]
    Occupied(Mark),
}
