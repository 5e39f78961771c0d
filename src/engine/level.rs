//! How well an engine plays, and the moves that it makes without a search.

use super::one_ply::OnePly;
use super::rng::Rng;
use crate::board::Board;
use crate::rules::{Content, Game, Mark, Shape};
use crate::runtime::Stopped;
use crate::solver::EXACT_CELLS;

/// How well an engine plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Any legal move.
    Random,
    /// Builds its own lines, and often forgets to look at the other side's.
    Easy,
    /// Weighs every line, but does not look ahead.
    Medium,
    /// Searches.
    Best,
    /// A rung of the [`LADDER`], from 1 on.
    Numbered(u8),
}

/// How a move is chosen by the one-ply evaluation.
#[derive(Clone, Copy)]
struct Habits {
    /// The chance that it looks at the other side's lines at all.
    attention: f32,
    /// What one of those is worth beside one of its own.
    block_weight: f32,
    /// The largest share by which it misjudges a cell.
    noise: f32,
}

const EASY: Habits = Habits { attention: 0.65, block_weight: 0.3, noise: 0.8 };
const MEDIUM: Habits = Habits { attention: 1.0, block_weight: 0.8, noise: 0.3 };

/// The numbered levels play the first few moves by these, so that their games differ from the start.
const OPENING: Habits = Habits { attention: 1.0, block_weight: 1.0, noise: 0.9 };
const OPENING_MARKS: usize = 3;

/// How a numbered level plays: some moves by a short search, and the others on impulse.
#[derive(Clone, Copy)]
pub struct Rung {
    /// The share of its moves that it searches.
    care: f32,
    /// The chance that a move on impulse takes the other side's lines into account.
    attention: f32,
    /// The positions of a search.
    pub nodes: u64,
    /// The largest error of its evaluation, in logarithms of the odds.
    pub error: f32,
}

/// Levels 1 to 10. `make bench TOPICS=ladder` measures the steps between them.
pub const LADDER: [Rung; 10] = [
    Rung { care: 0.0, attention: 0.62, nodes: 0, error: 0.0 },
    Rung { care: 0.19, attention: 0.88, nodes: 20, error: 2.0 },
    Rung { care: 0.42, attention: 0.99, nodes: 30, error: 1.5 },
    Rung { care: 0.72, attention: 1.0, nodes: 55, error: 1.2 },
    Rung { care: 0.87, attention: 1.0, nodes: 120, error: 0.75 },
    Rung { care: 0.93, attention: 1.0, nodes: 250, error: 0.6 },
    Rung { care: 0.96, attention: 1.0, nodes: 450, error: 0.45 },
    Rung { care: 0.98, attention: 1.0, nodes: 850, error: 0.3 },
    Rung { care: 0.99, attention: 1.0, nodes: 1650, error: 0.2 },
    Rung { care: 1.0, attention: 1.0, nodes: 4500, error: 0.1 },
];

impl Level {
    /// The levels that have a name, the weakest first.
    pub const NAMED: [(Self, &str); 4] = [
        (Self::Random, "random"),
        (Self::Easy, "easy"),
        (Self::Medium, "medium"),
        (Self::Best, "best"),
    ];

    /// The level with this number, if there is one.
    pub fn numbered(number: i64) -> Option<Self> {
        (1..=LADDER.len() as i64).contains(&number).then_some(Self::Numbered(number as u8))
    }

    /// How it plays, if it is a numbered level.
    pub fn rung(self) -> Option<Rung> {
        if let Self::Numbered(number) = self { Some(LADDER[usize::from(number) - 1]) } else { None }
    }

    /// Whether it may look ahead, and so take long.
    pub fn searches(self) -> bool {
        matches!(self, Self::Best | Self::Numbered(_))
    }

    /// The move in a pending game, or `None` for a level that [searches](Self::searches).
    pub fn one_ply_move(
        self,
        shape: Shape,
        cells: &[Content],
        mover: Mark,
        rng: &mut Rng,
    ) -> Result<Option<usize>, Stopped> {
        let habits = match self {
            Self::Random => {
                return Ok(Some(rng.among((0..cells.len()).filter(|&cell| cells[cell].is_none()))));
            }
            Self::Easy => EASY,
            Self::Medium => MEDIUM,
            Self::Best | Self::Numbered(_) => return Ok(None),
        };
        Ok(Some(habits.choose(&OnePly::at(shape, cells, mover)?, |_| true, rng)))
    }
}

impl Rung {
    /// The move in a pending game, unless this is one that it searches.
    pub fn impulse(self, board: &Board, rng: &mut Rng) -> Result<Option<usize>, Stopped> {
        let habits = if board.marks() < OPENING_MARKS && board.shape().cells() > EXACT_CELLS {
            OPENING
        } else if rng.fraction() < self.care {
            return Ok(None);
        } else {
            Habits { attention: self.attention, ..EASY }
        };
        let one_ply = OnePly::at(board.shape(), board.cells(), board.turn())?;
        Ok(Some(habits.choose(&one_ply, |cell| is_near_the_play(board, cell), rng)))
    }
}

impl Habits {
    fn choose(self, one_ply: &OnePly, allowed: impl Fn(usize) -> bool, rng: &mut Rng) -> usize {
        let block_weight = if rng.fraction() < self.attention { self.block_weight } else { 0.0 };
        one_ply.best(allowed, |weight| weight.noisy_merit(block_weight, self.noise, rng))
    }
}

/// Whether a cell is within two steps of a mark, or on an empty board, of the middle.
pub fn is_near_the_play(board: &Board, cell: usize) -> bool {
    let size = board.shape().size();
    let (row, col) = size.row_col(cell);
    if board.is_blank() {
        return row.abs_diff(size.rows() / 2).max(col.abs_diff(size.cols() / 2)) <= 2;
    }
    let around = |at: usize, len: usize| at.saturating_sub(2)..len.min(at + 3);
    around(row, size.rows())
        .any(|row| around(col, size.cols()).any(|col| board.at(row * size.cols() + col).is_some()))
}
