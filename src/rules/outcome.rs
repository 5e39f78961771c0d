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
