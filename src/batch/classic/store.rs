//! The tuned [`Store`] for 3x3: nine bytes a game, and no branch on how a game stands.

use std::collections::TryReserveError;
use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch, u8x16};

use crate::batch::store::{Refused, Store, filled};
use crate::board::classic::Classic;
use crate::board::{Board, Standing};
use crate::engine::Rng;
use crate::rules::three_by_three::CELLS;
use crate::rules::{Content, Game, Mark, Move, Outcome, Shape, cell_set};
use crate::solver::tablebase::Sides;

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

/// In place of a cell: a move off the board, and no move.
const OFF: u8 = CELLS as u8;
const SITS_OUT: u8 = OFF + 1;

/// 3x3 games.
pub struct Packed {
    first: Mark,
    /// As if X had begun each.
    games: Vec<Classic>,
    /// The cells of a step.
    cells: Vec<u8>,
}

impl Packed {
    /// `count` empty boards, if there is memory for them.
    pub fn new(first: Mark, count: usize) -> Result<Self, TryReserveError> {
        Ok(Self { first, games: filled(count)?, cells: filled(count)? })
    }

    /// The games, each as if X had begun it.
    pub fn games_mut(&mut self) -> &mut [Classic] {
        &mut self.games
    }
}

impl Store for Packed {
    #[inline]
    fn standing(&self, game: usize) -> Standing {
        Standing { marks: self.games[game].marks() as u32, outcome: self.games[game].outcome() }
    }

    #[inline]
    fn at(&self, game: usize, cell: usize) -> Content {
        self.games[game].at(cell).map(|mark| self.first.after(mark.index()))
    }

    fn board(&self, game: usize) -> Board {
        let cells: [_; CELLS] = std::array::from_fn(|cell| self.at(game, cell));
        Board::from_cells(Shape::CLASSIC, self.first, &cells).expect("play has reached it")
    }

    fn random_cell(&self, game: usize, rng: &mut Rng) -> usize {
        rng.among(cell_set::cells(u64::from(self.games[game].legal())))
    }

    #[inline]
    fn key(&self, game: usize) -> i64 {
        let [mover, opponent] = self.games[game].sides().map(|side| X_KEYS[side as usize]);
        let x_moves = self.first.after(self.games[game].marks()) == Mark::X;
        let noughts = select_unpredictable(x_moves, opponent, mover);
        (mover + opponent + noughts).into() // an O counts twice
    }

    #[inline]
    fn sides(&self, game: usize) -> Sides {
        let [mover, opponent] = self.games[game].sides().map(u64::from);
        Sides { mover, opponent }
    }

    fn step(
        &mut self,
        asked: impl Fn(usize) -> Option<Move>,
        excuse: Option<impl FnMut(usize)>,
    ) -> Result<(), Refused> {
        // Cells first, as bytes, so that the compiler can vectorise the passes over them.
        let byte = |asked: Move| asked.cell(Shape::CLASSIC.size()).map_or(OFF, |cell| cell as u8);
        for (game, cell) in self.cells.iter_mut().enumerate() {
            *cell = asked(game).map_or(SITS_OUT, byte);
        }
        let step = |games: &mut _, cells: &_| dispatch!(SimdLevel::new(), _ => step_if_legal(games, cells));
        if step(&mut self.games, &self.cells) {
            return Ok(());
        }
        let mut illegal = self
            .games
            .iter()
            .zip(&mut self.cells)
            .enumerate()
            .filter(|(_, (g, c))| !allows(**g, **c));
        if let Some(mut excuse) = excuse {
            for (game, (_, cell)) in illegal {
                *cell = SITS_OUT;
                excuse(game);
            }
            step(&mut self.games, &self.cells);
            return Ok(());
        }
        let explained = illegal.next().and_then(|(game, (classic, _))| {
            let asked = asked(game)?;
            Some(Refused::Illegal { game, asked, why: classic.check(asked).err()? })
        });
        Err(explained.unwrap_or(Refused::Changed))
    }

    fn set(&mut self, game: usize, board: &Board) {
        self.set_cells(game, board.cells().iter().copied(), board.outcome());
    }

    fn set_cells(&mut self, game: usize, mut given: impl Iterator<Item = Content>, _: Outcome) {
        let cells: [_; CELLS] = std::array::from_fn(|_| given.next().flatten());
        let Sides { mover, opponent } =
            Sides::of(&cells, self.first.after(cells.iter().flatten().count()));
        self.games[game] = Classic::from_sides([mover, opponent]);
    }

    #[inline]
    fn reset(&mut self, game: usize) {
        self.games[game].restart();
    }

    fn observe(&self, turned: impl Fn(usize) -> bool, flags: &mut [[u8; 2]]) {
        dispatch!(SimdLevel::new(), simd => interleave_sides(simd, &self.games, turned, flags));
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
fn allows(game: Classic, cell: u8) -> bool {
    game.is_over() | ((game.legal() | 1 << SITS_OUT) >> (cell % 16) & 1 == 1)
}

#[inline(always)]
fn step_if_legal(games: &mut [Classic], cells: &[u8]) -> bool {
    let legal =
        games.iter().zip(cells).fold(true, |legal, (&game, &cell)| legal & allows(game, cell));
    if legal {
        for (game, &cell) in games.iter_mut().zip(cells) {
            let mut after = *game;
            after.place(usize::from(cell).min(CELLS - 1));
            *game = select_unpredictable(game.is_over() | (cell == SITS_OUT), *game, after);
        }
    }
    legal
}

#[inline(always)]
fn interleave_sides<S: Simd>(
    simd: S,
    games: &[Classic],
    turned: impl Fn(usize) -> bool,
    flags: &mut [[u8; 2]],
) {
    let rows = games.iter().zip(flags.as_chunks_mut::<CELLS>().0).enumerate();
    for (number, (game, [eight @ .., ninth])) in rows {
        let [mover, opponent] = game.sides();
        let sides = select_unpredictable(turned(number), [opponent, mover], [mover, opponent]);
        let [own, other] = sides.map(|side| &SPREAD[side as usize % SPREAD.len()]);
        let pairs = u8x16::load_array_ref(simd, own).zip_low(u8x16::load_array_ref(simd, other));
        pairs.store_slice(eight.as_flattened_mut());
        *ninth = [own[CELLS - 1], other[CELLS - 1]];
    }
}
