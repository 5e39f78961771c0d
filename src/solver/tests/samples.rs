//! Positions to test on. Plain random play would nearly always leave a trivial one.

use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_xoshiro::SplitMix64;

use super::reference::{self, Reference};
use crate::board::Board;
use crate::rules::{Game, Mark, Shape, SymmetryTable, cell_set};
use crate::solver::bitboard::position::Position;

/// A pending game with about `free` cells left. Each move is the best by `merit`, of those after
/// which nobody can win at once.
fn quiet_game(
    shape: Shape,
    free: usize,
    first: Mark,
    mut merit: impl FnMut(&[u128], usize) -> f64,
) -> Board {
    let (mut board, reference) = (Board::new(shape, first), Reference::new(shape));
    while board.legal_cells().count() > free {
        let position = Position::of(&board);
        let needs = |usable| reference.needs(usable, position.free());
        let loud = needs(position.attacker).filter(|need| need.count_ones() <= 2);
        let quiet = loud.fold(position.free(), |quiet, need| quiet & !need);
        let needs: Vec<_> = needs(position.attacker).chain(needs(position.defender)).collect();
        let rated = cell_set::cells(quiet).map(|cell| (merit(&needs, cell).to_bits(), cell));
        let Some((_, cell)) = rated.max() else { break };
        board.place(cell);
    }
    board
}

pub fn random_game(shape: Shape, free: usize, rng: &mut SplitMix64) -> Board {
    let first = if rng.random() { Mark::X } else { Mark::O };
    quiet_game(shape, free, first, |_, _| rng.random())
}

/// Both sides like the cells that build and block the most.
pub fn sensible_game(shape: Shape, free: usize, rng: &mut SplitMix64) -> Board {
    quiet_game(shape, free, Mark::X, |needs, cell| {
        reference::potential(needs, cell_set::one(cell)) * rng.random_range(1.0..2.5)
    })
}

/// Marks in any numbers, and cells of use to neither side, as deep in a search. With a `symmetry`
/// the marks are such that it keeps them, which play would seldom do.
pub fn scattered(
    shape: Shape,
    free: usize,
    symmetry: Option<&SymmetryTable>,
    rng: &mut SplitMix64,
) -> Position<u128> {
    let (reference, blank) =
        (Reference::new(shape), Position::<u128>::of(&Board::new(shape, Mark::X)));
    let mut position = Position { attacker_moves: rng.random(), ..blank };
    let attackers_share = rng.random_range(0.4..0.9);
    while position.free().count_ones() as usize > free {
        let cell: u128 = cell_set::one(cell_set::cells(position.free()).choose(rng).unwrap());
        let image = |cells| symmetry.map_or(0, |symmetry| symmetry.image(cells));
        let rest = !(0..3).fold(cell, |orbit, _| orbit | image(orbit));
        let Position { attacker, defender, .. } = position;
        let (marked, usable) = if rng.random_bool(attackers_share) {
            (Position { defender: defender & rest, ..position }, attacker)
        } else {
            (Position { attacker: attacker & rest, ..position }, defender)
        };
        let least = if rng.random_ratio(1, 16) { 1 } else { 2 };
        let is_quiet =
            reference.needs(usable, marked.free()).all(|need| need.count_ones() >= least);
        let blocked = Position { attacker: attacker & rest, defender: defender & rest, ..position };
        position = if is_quiet { marked } else { blocked };
    }
    position
}
