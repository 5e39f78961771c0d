//! The distance to a win, by iterative deepening on the number of moves that the winner may take.

use super::bitboard::position::Position;
use super::dfpn::search::Search;
use crate::rules::Bitboard;
use crate::runtime::{Monitor, Stopped, UNLIMITED};

/// The number of plies, if the winner makes `moves` moves.
pub fn plies(moves: u8, winner_moves_next: bool) -> usize {
    2 * usize::from(moves) - usize::from(winner_moves_next)
}

/// What is known of how many moves the winner needs.
#[derive(Default)]
pub struct Distance<B: Bitboard> {
    /// The winner cannot force a line in this many moves.
    pub too_few: u8,
    /// If the loser is to move: cells by which it outlasts that many.
    pub defences: B,
    /// `Some` once one more move is known to be enough. If the winner is to move, it has cells
    /// that win that quickly.
    pub wins: Option<B>,
}

impl<B: Bitboard> Distance<B> {
    /// Tries one move more at a time, up to `most`.
    pub fn run(
        &mut self,
        search: &mut Search<B>,
        won: Position<B>,
        most: u8,
        monitor: &mut Monitor,
    ) -> Result<(), Stopped> {
        while self.wins.is_none() && self.too_few < most {
            let found = search.ask(won.limited_to(self.too_few + 1), UNLIMITED, monitor)?;
            if found.proof.is_proven() {
                self.wins = Some(found.good_moves);
            } else {
                (self.too_few, self.defences) = (self.too_few + 1, found.good_moves);
            }
        }
        Ok(())
    }
}
