//! Games in rows that padding fills up.

use super::numbers::{Code, MoveRows, Number, code, is_padding};
use crate::rules::{Content, Game, Illegal, Move, Outcome, Shape};

/// Writes the codes of the games from number `first` on, by playing each on `game`.
pub fn judge<T: Number>(
    game: impl Game,
    games: MoveRows<T>,
    first: usize,
    strict: bool,
    codes: &mut [Code],
) {
    let mut game = Padded::new(game);
    for (number, slot) in (first..).zip(codes) {
        game.restart();
        let moves = (0..games.length).map(|ply| games.get(number, ply));
        *slot = code(replay(&mut game, moves, strict));
    }
}

/// Plays all the `moves` if `strict`, and else up to the one that ends the game.
#[inline]
fn replay(
    game: &mut impl Game,
    moves: impl Iterator<Item = Move>,
    strict: bool,
) -> Result<Outcome, Illegal> {
    let mut outcome = game.outcome();
    for asked in moves {
        outcome = game.play(asked)?;
        if outcome.is_over() && !strict {
            break;
        }
    }
    Ok(outcome)
}

/// A game that also takes padding, and no move after it.
pub struct Padded<G> {
    game: G,
    padded: bool,
}

impl<G> Padded<G> {
    /// `game`, before any padding.
    pub fn new(game: G) -> Self {
        Self { game, padded: false }
    }
}

impl<G: Game> Game for Padded<G> {
    fn shape(&self) -> Shape {
        self.game.shape()
    }

    fn outcome(&self) -> Outcome {
        self.game.outcome()
    }

    fn at(&self, cell: usize) -> Content {
        self.game.at(cell)
    }

    fn place(&mut self, cell: usize) -> Outcome {
        self.game.place(cell)
    }

    fn restart(&mut self) {
        self.game.restart();
        self.padded = false;
    }

    #[inline]
    fn play(&mut self, asked: Move) -> Result<Outcome, Illegal> {
        if is_padding(asked) {
            self.padded = true;
            Ok(self.outcome())
        } else if self.padded && !self.outcome().is_over() {
            Err(Illegal::AfterPadding)
        } else {
            self.game.play(asked)
        }
    }
}
