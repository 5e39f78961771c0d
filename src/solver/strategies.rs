//! The moves and pairs behind an answer, which the search uses and does not keep.
//!
//! Every set here is a `u128`, so that the prover need not know the search's bitboard.

use std::cmp::Reverse;

use super::bitboard::geometry::Bitboards;
use super::bitboard::position::Position;
use super::bitboard::reduction::Reduced;
use super::dfpn::context::Context;
use super::dfpn::search::Search;
use super::pairing::groups;
use super::pairing::matching::Matching;
use crate::board::Board;
use crate::rules::{Bitboard, Mark, cell_set};
use crate::runtime::{Monitor, Stopped};

/// A position in which we are known to succeed against them.
#[derive(Clone, Copy)]
pub struct Contest {
    position: Position<u128>,
    /// Whether we win, and do not merely hold.
    we_attack: bool,
}

impl Contest {
    /// The `board` for the side with this `mark`.
    pub fn new(board: &Board, mark: Mark, we_attack: bool) -> Self {
        let (position, mover_attacks) = (Position::of(board), (mark == board.turn()) == we_attack);
        let position = if mover_attacks { position } else { position.with_roles_swapped() };
        Self { position, we_attack }
    }
}

/// All that matters of a [`Contest`].
pub struct Essence {
    /// The free cells.
    pub free: u128,
    /// Our marks.
    pub ours: u128,
    /// The free cells of each of their lines.
    pub theirs: Vec<u128>,
}

/// A solver that several threads may ask about contests.
pub trait Strategies: Sync {
    /// The contest after the side to move takes a free cell, or passes.
    fn after(&self, contest: Contest, cell: Option<usize>) -> Contest;

    /// A move by which we succeed.
    fn good_move(&self, contest: Contest, monitor: &mut Monitor) -> Result<usize, Stopped>;

    /// The partial pairs that leave the [`Essence`], and whether more of them make a whole pairing.
    fn pairs(&self, contest: Contest) -> (Vec<u128>, bool);

    /// What is left of a contest without its dominated lines, partial pairs and dead cells.
    fn essence(&self, contest: Contest) -> Essence;

    /// The free cells of the [`Essence`], those on the weightier lines first.
    fn replies(&self, contest: Contest) -> Vec<usize>;
}

impl<B: Bitboard> Search<B> {
    fn reduced(&self, contest: Contest) -> Reduced<B> {
        Reduced::of(&self.context.geometry, contest.position.on_another_bitboard())
    }
}

impl<B: Bitboard> Strategies for Search<B> {
    fn after(&self, contest: Contest, cell: Option<usize>) -> Contest {
        let position = self.reduced(contest).position.on_another_bitboard();
        let passed = Position { attacker_moves: !position.attacker_moves, ..position };
        Contest { position: cell.map_or(passed, |cell| position.after(cell)), ..contest }
    }

    fn good_move(&self, contest: Contest, monitor: &mut Monitor) -> Result<usize, Stopped> {
        let position = contest.position.on_another_bitboard();
        let good_moves = self.ask_shared(position, monitor)?.good_moves;
        Ok((good_moves & position.free()).trailing_zeros() as usize)
    }

    fn pairs(&self, contest: Contest) -> (Vec<u128>, bool) {
        let Context { geometry, tuning, .. } = &self.context;
        let mut pairs = vec![];
        let add_pairs = |mut cells: B, lines| {
            let through = |cell| lines & geometry.through(Bitboards::all(cell_set::one(cell)));
            while let Some(first) = cell_set::cells(cells).next() {
                let same = cell_set::cells(cells).filter(|&at| through(at) == through(first));
                pairs.push(cell_set::of(same.clone().take(2)));
                cells &= !cell_set::of::<B>(same);
            }
        };
        let Reduced { position, attack, .. } =
            Reduced::telling(geometry, contest.position.on_another_bitboard(), add_pairs);
        if contest.we_attack {
            return (pairs, false);
        }
        let whole = self.context.with_bit_instructions(
            #[inline(always)]
            || groups::find(geometry, attack, position.free(), tuning, Matching::pairs).ok(),
        );
        pairs.extend(whole.iter().flatten().map(|&pair| pair.into()));
        (pairs, whole.is_some())
    }

    fn essence(&self, contest: Contest) -> Essence {
        let Reduced { position, attack, defence, .. } = self.reduced(contest);
        let (usable, their_lines) = if contest.we_attack {
            (position.attacker, defence)
        } else {
            (position.defender, attack)
        };
        let free = position.free();
        let mut theirs = vec![];
        self.context.geometry.for_each(their_lines, |_, _, line| theirs.push((line & free).into()));
        Essence { free: free.into(), ours: (usable & !free).into(), theirs }
    }

    fn replies(&self, contest: Contest) -> Vec<usize> {
        let Context { geometry, line_weights, .. } = &self.context;
        let Reduced { position, attack, .. } = self.reduced(contest);
        let potential = line_weights.potential(geometry, attack, position.free());
        let mut cells: Vec<_> = cell_set::cells(position.free()).collect();
        cells.sort_by_key(|&cell| Reverse(potential.through(cell) as u32));
        cells
    }
}
