//! How a game stands.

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
        if line {
            // The first player makes the odd moves.
            if marks % 2 == 1 { Self::A } else { Self::B }
        } else if marks == cells {
            Self::Draw
        } else {
            Self::Pending
        }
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
    pub const fn is_over(self) -> bool {
        !matches!(self, Self::Pending)
    }
}
