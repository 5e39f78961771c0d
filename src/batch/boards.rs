//! Many games that are played in step, on any shape.

use std::collections::TryReserveError;
use std::hint::black_box;

use crate::board::key;
use crate::rules::counters::{self, Counter};
use crate::rules::{Content, Illegal, Mark, Move, Outcome, Shape};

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

    /// Plays `step(game)` in each pending game, or changes nothing and names the first at fault.
    fn step(&mut self, step: impl Fn(usize) -> Move) -> Result<(), (usize, Illegal)>;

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
    states: Vec<State>,
    cells: Vec<Content>,
    counters: Vec<Counter>,
}

#[derive(Clone, Copy, Default)]
struct State {
    marks: u32,
    outcome: Outcome,
}

impl State {
    fn turn(self) -> Mark {
        Mark::X.after(self.marks as usize)
    }
}

impl AnyBoards {
    /// `count` empty boards, if there is memory for them.
    pub fn new(shape: Shape, count: usize) -> Result<Self, TryReserveError> {
        // Each part might be granted where the whole is not, so ask for the whole first.
        let bytes = size_of::<State>() + shape.cells() + shape.line_count() * size_of::<Counter>();
        black_box(&mut Vec::<u8>::new()).try_reserve_exact(count.saturating_mul(bytes))?;
        let (cells, counters) =
            (filled(count * shape.cells())?, filled(count * shape.line_count())?);
        Ok(Self { shape, states: filled(count)?, cells, counters })
    }

    fn games(&self) -> impl Iterator<Item = (State, &[Content])> {
        self.states.iter().copied().zip(self.cells.chunks_exact(self.shape.cells()))
    }
}

impl Boards for AnyBoards {
    fn outcome(&self, game: usize) -> Outcome {
        self.states[game].outcome
    }

    fn marks(&self, game: usize) -> usize {
        self.states[game].marks as usize
    }

    fn at(&self, game: usize, cell: usize) -> Content {
        self.cells[game * self.shape.cells() + cell]
    }

    fn key(&self, game: usize) -> i64 {
        key::key((0..self.shape.cells()).map(|cell| self.at(game, cell)))
    }

    fn step(&mut self, step: impl Fn(usize) -> Move) -> Result<(), (usize, Illegal)> {
        let shape = self.shape;
        for (game, (state, cells)) in self.games().enumerate() {
            if !state.outcome.is_over() {
                step(game)
                    .free_cell(shape.size(), |cell| cells[cell])
                    .map_err(|why| (game, why))?;
            }
        }
        let cells = self.cells.chunks_exact_mut(shape.cells());
        let counters = self.counters.chunks_exact_mut(shape.line_count());
        for (game, ((state, cells), counters)) in
            self.states.iter_mut().zip(cells).zip(counters).enumerate()
        {
            if let (Outcome::Pending, Some(cell)) = (state.outcome, step(game).cell(shape.size())) {
                cells[cell] = Some(state.turn());
                let line = counters::add(counters, shape, cell, state.turn());
                state.marks += 1;
                state.outcome = Outcome::after(state.marks as usize, shape.cells(), line);
            }
        }
        Ok(())
    }

    fn reset(&mut self, game: usize) {
        let (cells, lines) = (self.shape.cells(), self.shape.line_count());
        self.states[game] = State::default();
        self.cells[game * cells..][..cells].fill(None);
        self.counters[game * lines..][..lines].fill(0);
    }

    fn observe(&self, flags: &mut [[u8; 2]]) {
        for ((state, cells), flags) in self.games().zip(flags.chunks_exact_mut(self.shape.cells()))
        {
            let sides = [state.turn(), state.turn().other()];
            for (pair, &cell) in flags.iter_mut().zip(cells) {
                *pair = sides.map(|side| u8::from(cell == Some(side)));
            }
        }
    }

    fn legal_mask(&self, flags: &mut [u8]) {
        for ((state, cells), flags) in self.games().zip(flags.chunks_exact_mut(self.shape.cells()))
        {
            for (flag, cell) in flags.iter_mut().zip(cells) {
                *flag = u8::from(!state.outcome.is_over() & cell.is_none());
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
