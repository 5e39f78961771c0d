//! How a game stands.

use std::hint::select_unpredictable;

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
    #[inline]
    pub fn after(marks: usize, cells: usize, line: bool) -> Self {
        // The first player makes the odd moves.
        let won = if marks % 2 == 1 { Self::A } else { Self::B };
        let otherwise = if marks == cells { Self::Draw } else { Self::Pending };
        select_unpredictable(line, won, otherwise)
    }

    /// "A won", "B won", "drawn" or "pending".
    pub const fn in_words(self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::A => "A won",
            Self::B => "B won",
            Self::Draw => "drawn",
        }
    }

    /// Whether the game takes no more moves.
    #[inline]
    pub const fn is_over(self) -> bool {
        !matches!(self, Self::Pending)
    }
}
