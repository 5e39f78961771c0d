//! The words of the game, and the checks that every move passes.

use std::fmt;

use crate::rules::shape::{Shape, Size};

/// What a player writes in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A cross.
    X = 1,
    /// A nought.
    O = 2,
}

impl Mark {
    /// The opponent's mark.
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// Whose turn it is after so many moves, if this mark moved first.
    pub const fn after(self, moves: usize) -> Self {
        if moves.is_multiple_of(2) { self } else { self.other() }
    }

    /// 1 for X and -1 for O.
    pub const fn sign(self) -> i8 {
        match self {
            Self::X => 1,
            Self::O => -1,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// The content of a cell.
pub type Content = Option<Mark>;

/// How a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    /// No line, and a cell is free.
    #[default]
    Pending,
    /// Whoever moved first has a line.
    A,
    /// Whoever moved second has a line.
    B,
    /// No line, and the board is full.
    Draw,
}

impl Outcome {
    /// The outcome once `marks` of `cells` are filled, given whether the last one made a line.
    pub const fn after(marks: usize, cells: usize, line: bool) -> Self {
        // Arithmetic, as branches here would be hard to predict.
        match line as u8 * (2 - marks as u8 % 2) + 3 * (!line & (marks == cells)) as u8 {
            0 => Self::Pending,
            1 => Self::A,
            2 => Self::B,
            _ => Self::Draw,
        }
    }

    /// Whether the game takes no more moves.
    pub const fn is_over(self) -> bool {
        !matches!(self, Self::Pending)
    }
}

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
        let cell = self.cell(size).ok_or(Illegal::OffBoard)?;
        content(cell).map_or(Ok(cell), |mark| Err(Illegal::Occupied(mark)))
    }
}

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    /// The game has ended like this, or, if that is `Pending`, by padding.
    GameOver(Outcome),
    /// The move names no cell.
    OffBoard,
    /// The cell holds this mark.
    Occupied(Mark),
}

/// A game in progress: a checked `play` over an unchecked `place`.
pub trait Game {
    /// The shape it is played on.
    fn shape(&self) -> Shape;

    /// How it stands.
    fn outcome(&self) -> Outcome;

    /// The content of a cell.
    fn at(&self, cell: usize) -> Content;

    /// Moves on `cell`, which must be free, in a game that must be pending.
    fn place(&mut self, cell: usize) -> Outcome;

    /// Takes back every move.
    fn restart(&mut self);

    /// The cell of a legal move.
    #[inline]
    fn check(&self, asked: Move) -> Result<usize, Illegal> {
        if self.outcome().is_over() {
            return Err(Illegal::GameOver(self.outcome()));
        }
        asked.free_cell(self.shape().size(), |cell| self.at(cell))
    }

    /// Plays a move, or changes nothing.
    #[inline]
    fn play(&mut self, asked: Move) -> Result<Outcome, Illegal> {
        self.check(asked).map(|cell| self.place(cell))
    }
}
