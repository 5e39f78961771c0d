//! What the builder of a proof asks. It believes none of the answers.

use crate::checker::position::Position;
use crate::checker::steps::Step;
use crate::runtime::{Monitor, Stopped};

/// What the builder knows when it asks for a move.
#[derive(Default)]
pub struct Attempt {
    /// A move that has succeeded in a position that differs only outside its zone.
    pub hint: Option<usize>,
    /// The moves that have led nowhere.
    pub refuted: Vec<usize>,
    /// The move whose proof has spent its budget.
    pub begun: Option<usize>,
    /// The fewest positions to search, unless a move is proven sooner.
    pub effort: u64,
}

/// Whoever chooses our moves.
pub trait Oracle {
    /// Its own view of a position.
    type Game;

    /// Whether more effort may give a better move.
    const GUESSES: bool;

    /// The game after the side to move takes a free cell, or passes.
    fn after(&self, game: &Self::Game, cell: Option<usize>) -> Self::Game;

    /// Our next move to try and the game after it, if any is left.
    fn choose(
        &mut self,
        game: &Self::Game,
        attempt: &Attempt,
        monitor: &mut Monitor,
    ) -> Result<Option<(usize, Self::Game)>, Stopped>;

    /// Their moves, the strongest first. Any that are left out come last.
    fn replies(&mut self, game: &Self::Game) -> Vec<usize>;

    /// Steps that take no turn: pairs, which may end in a hold.
    fn pairs(&self, _game: &Self::Game) -> Vec<Step> {
        vec![]
    }

    /// Gives away what we do not need of a position, so that its lemma serves more of them.
    fn generalise(&self, _game: &Self::Game, _position: &mut Position) {}
}
