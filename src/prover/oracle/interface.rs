//! What the builder of a proof asks. It believes none of the answers.

use crate::checker::position::Position;
use crate::checker::steps::Step;
use crate::prover::choices::ProofNumber;
use crate::runtime::{Monitor, Stopped};

/// What the builder knows when it asks for a move.
pub struct Request {
    /// The moves that it has already.
    pub excluded: Vec<usize>,
    /// The move whose proof has spent its budget.
    pub begun: Option<usize>,
    /// The fewest positions to search, unless a move is proven sooner.
    pub effort: u64,
}

pub enum Answer {
    /// The best move that is left, and the first guess at its proof number.
    Move { cell: usize, guess: ProofNumber },
    /// No move is left that is worth a try.
    NoMove,
    /// The game follows a hint, and another move in its place would cost less than one here.
    HintFailed,
}

/// Whoever chooses our moves.
pub trait Oracle {
    /// Its own view of a position.
    type Game;

    /// Whether more effort may give a better move.
    const GUESSES: bool;

    /// The game after the side to move takes a free cell, or passes.
    fn after(&self, game: &Self::Game, cell: Option<usize>) -> Self::Game;

    /// The game after a move that it has chosen.
    fn after_choice(&mut self, game: &Self::Game, cell: usize) -> Self::Game {
        self.after(game, Some(cell))
    }

    /// The game after a move that has succeeded in a like position, if that is worth a try.
    fn after_hint(&mut self, _game: &Self::Game, _cell: usize) -> Option<Self::Game> {
        None
    }

    /// Our next move to try.
    fn choose(
        &mut self,
        game: &Self::Game,
        request: &Request,
        monitor: &mut Monitor,
    ) -> Result<Answer, Stopped>;

    /// Their moves, the strongest first. Any that are left out come last.
    fn replies(&mut self, game: &Self::Game) -> Vec<usize>;

    /// Steps that take no turn: pairs, which may end in a hold.
    fn pairs(&self, _game: &Self::Game) -> Vec<Step> {
        vec![]
    }

    /// Gives away what we do not need of a position, so that its lemma serves more of them.
    fn generalise(&self, _game: &Self::Game, _position: &mut Position) {}
}
