//! A board as it is stored: where it started, and the moves since.
//!
//! Opening one checks the start and replays the moves, so damage never gives an impossible board.

use super::text::{self, RowEnd};
use crate::board::Board;
use crate::board::reach::Unreachable;
use crate::rules::{Game, Illegal, Mark, Move, Shape, Size};

/// Why a stored board cannot be opened.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Damaged {
    /// The start is not in the strict text form.
    #[error("its start is not one of XO. for each cell of {0}")]
    Start(Size),
    /// No game leads to the start.
    #[error(transparent)]
    Unreachable(#[from] Unreachable),
    /// The move with this index cannot be played.
    #[error("moves[{0}] {1}")]
    Move(usize, Illegal),
}

/// The text of the position that was loaded, or `None` if the game began on an empty board.
pub fn start(board: &Board, end: RowEnd) -> Option<String> {
    let mut cells = board.cells().to_vec();
    for cell in board.history() {
        cells[cell] = None;
    }
    cells.iter().any(Option::is_some).then(|| text::write(&cells, board.shape().size(), end))
}

/// The board with this [`start`] and these moves on top.
pub fn open(
    shape: Shape,
    first: Mark,
    start: Option<&str>,
    end: RowEnd,
    moves: &[Move],
) -> Result<Board, Damaged> {
    let mut board = match start {
        Some(start) => {
            let cells = text::read(start, shape.size(), end).ok_or(Damaged::Start(shape.size()))?;
            Board::from_cells(shape, first, &cells)?
        }
        None => Board::new(shape, first),
    };
    for (index, &asked) in moves.iter().enumerate() {
        board.play(asked).map_err(|why| Damaged::Move(index, why))?;
    }
    Ok(board)
}
