//! Many games that are played in step, on any shape.

use std::collections::TryReserveError;
use std::hint::black_box;

use crate::board::{Standing, key};
use crate::rules::counters::Counter;
use crate::rules::{Content, Illegal, Mark, Move, Outcome, Shape};

/// Why a step changed no game.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Refused {
    /// The first game at fault, and its move.
    #[error("the move of game {game} {why}")]
    #[expect(missing_docs, reason = "the message explains the fields")]
    Illegal { game: usize, asked: Move, why: Illegal },
    /// Another thread wrote to the moves.
    #[error("moves changed while it was being read")]
    Changed,
}

/// Games of one shape that X began, without history.
pub trait Boards {
    /// How a game stands.
    fn outcome(&self, game: usize) -> Outcome;

    /// The number of moves made in a game.
    fn marks(&self, game: usize) -> usize;

    /// The content of a cell of a game.
    fn at(&self, game: usize, cell: usize) -> Content;

    /// The [`key::key`] of a game.
    fn key(&self, game: usize) -> i64;

    /// Plays `asked(game)` in each pending game, or changes nothing.
    fn step(&mut self, asked: impl Fn(usize) -> Move) -> Result<(), Refused>;

    /// Empties the board of a game.
    fn reset(&mut self, game: usize);

    /// Writes two flags for each cell of each game: whether the side to move has it, and
    /// whether the other side has.
    fn observe(&self, flags: &mut [[u8; 2]]);

    /// Writes a flag for each cell of each game: whether it may be played.
    fn legal_mask(&self, flags: &mut [u8]);
}

/// Flat, so that an impossible number of games fails in one request and not in millions.
pub struct AnyBoards {
    shape: Shape,
    standings: Vec<Standing>,
    cells: Vec<Content>,
    counters: Vec<Counter>,
    /// The cells of a step, so that what is played is what was checked.
    checked: Vec<u32>,
}

impl AnyBoards {
    /// `count` empty boards, if there is memory for them.
    pub fn new(shape: Shape, count: usize) -> Result<Self, TryReserveError> {
        // Each part might be granted where the whole is not, so ask for the whole first.
        let bytes =
            size_of::<Standing>() + shape.cells() + shape.line_count() * size_of::<Counter>();
        black_box(&mut Vec::<u8>::new()).try_reserve_exact(count.saturating_mul(bytes))?;
        let (cells, counters) =
            (filled(count * shape.cells())?, filled(count * shape.line_count())?);
        Ok(Self { shape, standings: filled(count)?, cells, counters, checked: filled(count)? })
    }

    fn games(&self) -> impl Iterator<Item = (Standing, &[Content])> {
        self.standings.iter().copied().zip(self.cells.chunks_exact(self.shape.cells()))
    }
}

impl Boards for AnyBoards {
    fn outcome(&self, game: usize) -> Outcome {
        self.standings[game].outcome
    }

    fn marks(&self, game: usize) -> usize {
        self.standings[game].marks as usize
    }

    fn at(&self, game: usize, cell: usize) -> Content {
        self.cells[game * self.shape.cells() + cell]
    }

    fn key(&self, game: usize) -> i64 {
        key::key((0..self.shape.cells()).map(|cell| self.at(game, cell)))
    }

    fn step(&mut self, asked: impl Fn(usize) -> Move) -> Result<(), Refused> {
        let (shape, area) = (self.shape, self.shape.cells());
        let pending = |standing: &Standing| !standing.outcome.is_over();
        for (game, _) in self.standings.iter().enumerate().filter(|(_, s)| pending(s)) {
            let asked = asked(game);
            let cell = asked.free_cell(shape.size(), |cell| self.cells[game * area + cell]);
            self.checked[game] = cell.map_err(|why| Refused::Illegal { game, asked, why })? as u32;
        }
        let counters = self.counters.chunks_exact_mut(shape.line_count());
        let boards = self.cells.chunks_exact_mut(area).zip(counters);
        let games = self.standings.iter_mut().zip(&self.checked).zip(boards);
        for ((standing, &cell), (cells, counters)) in games {
            if pending(standing) {
                standing.place(shape, Mark::X, cells, counters, cell as usize);
            }
        }
        Ok(())
    }

    fn reset(&mut self, game: usize) {
        let (cells, lines) = (self.shape.cells(), self.shape.line_count());
        self.standings[game] = Standing::default();
        self.cells[game * cells..][..cells].fill(None);
        self.counters[game * lines..][..lines].fill(0);
    }

    fn observe(&self, flags: &mut [[u8; 2]]) {
        for ((standing, cells), flags) in
            self.games().zip(flags.chunks_exact_mut(self.shape.cells()))
        {
            let sides = [standing.turn(Mark::X), standing.turn(Mark::X).other()];
            for (pair, &cell) in flags.iter_mut().zip(cells) {
                *pair = sides.map(|side| u8::from(cell == Some(side)));
            }
        }
    }

    fn legal_mask(&self, flags: &mut [u8]) {
        for ((standing, cells), flags) in
            self.games().zip(flags.chunks_exact_mut(self.shape.cells()))
        {
            for (flag, cell) in flags.iter_mut().zip(cells) {
                *flag = u8::from(!standing.outcome.is_over() & cell.is_none());
            }
        }
    }
}

/// `len` default items, if there is memory for them.
pub(super) fn filled<T: Clone + Default>(len: usize) -> Result<Vec<T>, TryReserveError> {
    let mut items = Vec::new();
    items.try_reserve_exact(len)?;
    items.resize(len, T::default());
    Ok(items)
}
