//! The tuned [`Boards`] for 3x3: nine bytes a game, and no branch on how a game stands.

use std::collections::TryReserveError;
use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use crate::batch::boards::{Boards, Refused, filled};
use crate::board::classic::Classic;
use crate::rules::three_by_three::CELLS;
use crate::rules::{Content, Game, Move, Outcome, Shape};

/// For each set of cells, 1 for each cell in it and 0 for the others, in whole vectors.
static SPREAD: [[u8; 16]; 1 << CELLS] = {
    let mut table = [[0; _]; _];
    let mut at = 0;
    while at < CELLS << CELLS {
        let (set, cell) = (at / CELLS, at % CELLS);
        table[set][cell] = (set >> cell & 1) as u8;
        at += 1;
    }
    table
};

/// For each set of cells, the key of a board with an X on each.
static X_KEYS: [u16; 1 << CELLS] = {
    let mut table = [0; _];
    let mut set = 1;
    while set < table.len() {
        table[set] = 3 * table[set / 2] + set as u16 % 2;
        set += 1;
    }
    table
};

/// 3x3 games.
pub struct ClassicBoards {
    games: Vec<Classic>,
    /// The moves of a step, with `CELLS` for one off the board.
    cells: Vec<u8>,
}

impl ClassicBoards {
    /// `count` empty boards, if there is memory for them.
    pub fn new(count: usize) -> Result<Self, TryReserveError> {
        Ok(Self { games: filled(count)?, cells: filled(count)? })
    }
}

impl Boards for ClassicBoards {
    #[inline]
    fn outcome(&self, game: usize) -> Outcome {
        self.games[game].outcome()
    }

    #[inline]
    fn marks(&self, game: usize) -> usize {
        self.games[game].marks()
    }

    #[inline]
    fn at(&self, game: usize, cell: usize) -> Content {
        self.games[game].at(cell)
    }

    #[inline]
    fn key(&self, game: usize) -> i64 {
        let [mover, waiter] = self.games[game].sides().map(|side| X_KEYS[side as usize]);
        let x_moves = self.marks(game).is_multiple_of(2);
        let noughts = select_unpredictable(x_moves, waiter, mover);
        (mover + waiter + noughts).into() // an O counts twice
    }

    fn step(&mut self, asked: impl Fn(usize) -> Move) -> Result<(), Refused> {
        // Cells first, as bytes, so that the compiler can vectorise the passes over them.
        for (game, cell) in self.cells.iter_mut().enumerate() {
            *cell = asked(game).cell(Shape::CLASSIC.size()).unwrap_or(CELLS) as u8;
        }
        if dispatch!(Level::new(), _ => step_if_legal(&mut self.games, &self.cells)) {
            return Ok(());
        }
        for (game, classic) in self.games.iter().enumerate().filter(|(_, c)| !c.is_over()) {
            let asked = asked(game);
            classic.check(asked).map_err(|why| Refused::Illegal { game, asked, why })?;
        }
        Err(Refused::Changed)
    }

    #[inline]
    fn reset(&mut self, game: usize) {
        self.games[game].restart();
    }

    fn observe(&self, flags: &mut [[u8; 2]]) {
        dispatch!(Level::new(), simd => interleave_sides(simd, &self.games, flags));
    }

    fn legal_mask(&self, flags: &mut [u8]) {
        const BLOCK: usize = 64;
        let blocks = flags.as_chunks_mut::<CELLS>().0.chunks_mut(BLOCK);
        let mut legal = [0; BLOCK];
        for (games, flags) in self.games.chunks(BLOCK).zip(blocks) {
            // Apart from the look-ups, so that this loop is vectorised.
            for (legal, game) in legal.iter_mut().zip(games) {
                *legal = game.legal();
            }
            for (flags, legal) in flags.iter_mut().zip(&legal) {
                flags.copy_from_slice(&SPREAD[*legal as usize % SPREAD.len()][..CELLS]);
            }
        }
    }
}

#[inline(always)]
fn step_if_legal(games: &mut [Classic], cells: &[u8]) -> bool {
    let allows = |game: &Classic, cell: u8| game.is_over() | (game.legal() >> (cell % 16) & 1 == 1);
    let legal =
        games.iter().zip(cells).fold(true, |legal, (game, &cell)| legal & allows(game, cell));
    if legal {
        for (game, &cell) in games.iter_mut().zip(cells) {
            let mut after = *game;
            after.place(usize::from(cell).min(CELLS - 1));
            *game = select_unpredictable(game.is_over(), *game, after);
        }
    }
    legal
}

#[inline(always)]
fn interleave_sides<S: Simd>(simd: S, games: &[Classic], flags: &mut [[u8; 2]]) {
    for (game, [eight @ .., ninth]) in games.iter().zip(flags.as_chunks_mut::<CELLS>().0) {
        let [mover, waiter] = game.sides().map(|side| &SPREAD[side as usize]);
        let pairs = u8x16::load_array_ref(simd, mover).zip_low(u8x16::load_array_ref(simd, waiter));
        pairs.store_slice(eight.as_flattened_mut());
        *ninth = [mover[CELLS - 1], waiter[CELLS - 1]];
    }
}
