//! Our moves in one position, with their proof numbers (Allis, van der Meulen and van den Herik 1994).
//!
//! A proof number here is the count of positions that a move's proof is expected to take. It starts
//! as a guess from the engine's score. Once a hard reply is met, that reply's number is added.
//!
//! ```text
//! move    guess   hard reply   number
//! f6         2           40       42     set aside
//! f7         3                     3     the most proving move: it is followed up to 2 * 6
//! others                           6     twice the last guess, until one of them is searched
//! ```

/// See the top of this file.
pub type ProofNumber = u64;

/// The number of what will not be proven.
pub const REFUTED: ProofNumber = ProofNumber::MAX;

/// The oracle gives its best moves first, so an untried move counts this many times the last guess.
const WIDENING: u64 = 2;

/// A move is followed until its number is this many times the next one's, as changing costs time.
/// That is the 1 + ε trick (Pawlewicz and Lew 2007).
const OVERSHOOT: u64 = 2;

/// Less work than this is done depth first. It is the guess for a move with odds of about 5 to 1.
const LEAST_THRESHOLD: ProofNumber = 1 << 25;

/// How far a number may rise before the search turns to a rival with the number `second`.
pub fn threshold_beside(second: ProofNumber) -> ProofNumber {
    second.saturating_mul(OVERSHOOT).max(LEAST_THRESHOLD)
}

/// A move that the oracle has chosen.
#[derive(Clone, Copy, PartialEq)]
pub struct Choice {
    pub cell: usize,
    /// The positions that were searched to choose it.
    pub effort: u64,
    pub guess: ProofNumber,
    pub number: ProofNumber,
}

/// The moves that have been chosen in a position.
#[derive(Clone, Default, PartialEq)]
pub struct Choices {
    pub tried: Vec<Choice>,
    /// Whether the oracle has no other.
    pub is_complete: bool,
}

impl Choices {
    /// The number of the position: that of its easiest move.
    pub fn number(&self) -> ProofNumber {
        self.number_without(None)
    }

    /// The move to follow, or `None` if an untried one promises more.
    pub fn most_proving(&self) -> Option<Choice> {
        let best = self.tried.iter().min_by_key(|choice| choice.number);
        best.copied().filter(|best| best.number <= self.untried_number())
    }

    /// How far the number of the move on `cell` may rise before another is due.
    pub fn threshold(&self, cell: usize) -> ProofNumber {
        threshold_beside(self.number_without(Some(cell)))
    }

    /// Notes that the move on `cell` has a reply with this number.
    pub fn back_up(&mut self, cell: usize, of_reply: ProofNumber) {
        if let Some(choice) = self.tried.iter_mut().find(|choice| choice.cell == cell) {
            choice.number = choice.number.max(choice.guess.saturating_add(of_reply));
        }
    }

    fn number_without(&self, cell: Option<usize>) -> ProofNumber {
        let others = self.tried.iter().filter(|choice| Some(choice.cell) != cell);
        others.map(|choice| choice.number).fold(self.untried_number(), ProofNumber::min)
    }

    fn untried_number(&self) -> ProofNumber {
        match self.tried.last() {
            _ if self.is_complete => REFUTED,
            Some(last) => WIDENING.saturating_mul(last.guess),
            None => 0,
        }
    }
}
