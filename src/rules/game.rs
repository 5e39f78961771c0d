//! What every kind of board can do, and the checks that every move passes.

use super::mark::Content;
use super::moves::{Illegal, Move};
use super::outcome::Outcome;
use super::shape::Shape;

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
    #[inline(always)]
    fn check(&self, asked: Move) -> Result<usize, Illegal> {
        if self.outcome().is_over() {
            return Err(Illegal::GameOver(self.outcome()));
        }
        asked.free_cell(self.shape().size(), |cell| self.at(cell))
    }

    /// Plays a move, or changes nothing.
    #[inline(always)]
    fn play(&mut self, asked: Move) -> Result<Outcome, Illegal> {
        self.check(asked).map(|cell| self.place(cell))
    }
}
