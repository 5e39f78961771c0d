//! The two marks, and what a cell holds.

use std::fmt;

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

    /// Whose turn it is after `moves` moves, if this mark moved first.
    pub const fn after(self, moves: usize) -> Self {
        if moves.is_multiple_of(2) { self } else { self.other() }
    }

    /// 0 for X and 1 for O, to index what each side has.
    pub const fn index(self) -> usize {
        self as usize - 1
    }

    /// The mark with this [sign](Self::sign).
    pub const fn of_sign(sign: i8) -> Self {
        if sign < 0 { Self::O } else { Self::X }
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
