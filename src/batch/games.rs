//! Judging many games.

use std::num::NonZero;

use fearless_simd::Level;

use super::{Code, Number, PADDING, code};
use crate::board::Board;
use crate::board::classic::Classic;
use crate::rules::{Content, Game, Illegal, Mark, Move, Outcome, Shape, counters, three_by_three};
use crate::search::threads::for_each_piece;

/// Rows of moves, all as long.
#[derive(Clone, Copy)]
pub struct MoveRows<'a, T> {
    /// The rows, one after another.
    pub numbers: &'a [T],
    /// The moves in a row.
    pub length: usize,
    /// Whether a move is a row and a column, and not a cell number.
    pub pairs: bool,
}

impl<T: Number> MoveRows<'_, T> {
    /// A move of a game.
    #[inline]
    pub fn get(self, game: usize, ply: usize) -> Move {
        let at = game * self.length + ply;
        if self.pairs {
            Move::Pair(self.numbers[2 * at].into(), self.numbers[2 * at + 1].into())
        } else {
            Move::Number(self.numbers[at].into())
        }
    }
}

/// Whether a move is padding.
pub fn is_padding(asked: Move) -> bool {
    let padding = PADDING.into();
    asked == Move::Number(padding) || asked == Move::Pair(padding, padding)
}

/// Writes the code of each game. Unless `strict`, what follows the end of a game is not read.
pub fn judge<T: Number>(
    games: MoveRows<T>,
    shape: Shape,
    strict: bool,
    threads: Option<NonZero<usize>>,
    codes: &mut [Code],
) {
    let in_lanes = shape == Shape::CLASSIC && games.length <= three_by_three::CELLS;
    let cost = if in_lanes { 2 } else { games.length * counters::cost(shape) };
    for_each_piece(codes, 1, cost, threads, |first, codes| match shape {
        _ if in_lanes => super::classic::judge::judge(Level::new(), games, first, strict, codes),
        Shape::CLASSIC => replay(Classic::default(), games, first, strict, codes),
        _ => replay(Board::new(shape, Mark::X), games, first, strict, codes),
    });
}

pub(super) fn replay<T: Number>(
    game: impl Game,
    games: MoveRows<T>,
    first: usize,
    strict: bool,
    codes: &mut [Code],
) {
    let mut game = Padded::new(game);
    for (number, slot) in (first..).zip(codes) {
        game.restart();
        *slot = code((0..games.length).try_fold(Outcome::Pending, |outcome, ply| {
            if outcome.is_over() && !strict {
                Ok(outcome)
            } else {
                game.play(games.get(number, ply))
            }
        }));
    }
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
        } else if self.padded {
            Err(Illegal::GameOver(self.outcome()))
        } else {
            self.game.play(asked)
        }
    }
}
