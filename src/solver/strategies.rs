//! The moves and pairs behind an answer, which the search uses and does not keep.

use std::cmp::Reverse;

use fearless_simd::dispatch;

use super::bitboard::geometry::Bitboards;
use super::bitboard::position::Position;
use super::bitboard::reduction::Reduced;
use super::dfpn::context::Context;
use super::dfpn::search::Search;
use super::pairing::groups;
use super::pairing::matching::Matching;
use crate::board::Board;
use crate::rules::{CellSet, Mark, cell_set};
use crate::runtime::{Monitor, Stopped};

/// A position in which we are known to succeed against them.
#[derive(Clone, Copy)]
pub struct Contest {
    position: Position,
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
    pub free: CellSet,
    /// Our marks.
    pub ours: CellSet,
    /// The free cells of each of their lines.
    pub theirs: Vec<CellSet>,
}

/// A solver that several threads may ask about contests.
#[derive(Clone, Copy)]
pub struct Strategies<'a>(pub(super) &'a Search);

impl Strategies<'_> {
    /// The contest after the side to move takes a free cell, or passes.
    pub fn after(self, contest: Contest, cell: Option<usize>) -> Contest {
        let position = self.reduced(contest).0.position;
        let passed = Position { attacker_moves: !position.attacker_moves, ..position };
        Contest { position: cell.map_or(passed, |cell| position.after(cell)), ..contest }
    }

    /// A move by which we succeed.
    pub fn good_move(self, contest: Contest, monitor: &mut Monitor) -> Result<usize, Stopped> {
        let good_moves = self.0.ask_shared(contest.position, monitor)?.good_moves;
        Ok((good_moves & contest.position.free()).trailing_zeros() as usize)
    }

    /// The partial pairs that leave the [`Essence`], and whether more of them make a whole pairing.
    pub fn pairs(self, contest: Contest) -> (Vec<CellSet>, bool) {
        let (Context { geometry, tuning, simd, .. }, mut pairs) = (&self.0.context, vec![]);
        let Reduced { position, attack, .. } =
            Reduced::telling(geometry, contest.position, |mut cells, lines| {
                let through = |cell| lines & geometry.through(Bitboards::all(cell_set::one(cell)));
                while let Some(first) = cell_set::cells(cells).next() {
                    let same = cell_set::cells(cells).filter(|&at| through(at) == through(first));
                    pairs.push(cell_set::of(same.clone().take(2)));
                    cells &= !cell_set::of(same);
                }
            });
        if contest.we_attack {
            return (pairs, false);
        }
        let whole = dispatch!(*simd, _ => {
            groups::find(geometry, attack, position.free(), tuning, Matching::pairs).ok()
        });
        pairs.extend(whole.iter().flatten());
        (pairs, whole.is_some())
    }

    /// What is left of a contest without its dominated lines, partial pairs and dead cells.
    pub fn essence(self, contest: Contest) -> Essence {
        let ((Reduced { position, .. }, lines), mut theirs) = (self.reduced(contest), vec![]);
        let (free, geometry) = (position.free(), &self.0.context.geometry);
        geometry.for_each(lines, |_, _, line| theirs.push(line & free));
        let usable = if contest.we_attack { position.attacker } else { position.defender };
        Essence { free, ours: usable & !free, theirs }
    }

    /// The free cells of the [`Essence`], those on the weightier lines first.
    pub fn replies(self, contest: Contest) -> Vec<usize> {
        let Context { geometry, line_weights, .. } = &self.0.context;
        let Reduced { position, attack, .. } = self.reduced(contest).0;
        let potential = line_weights.potential(geometry, attack, position.free());
        let mut cells: Vec<_> = cell_set::cells(position.free()).collect();
        cells.sort_by_key(|&cell| Reverse(potential.through(cell) as u32));
        cells
    }

    /// The reduced position, and their lines in it.
    fn reduced(self, contest: Contest) -> (Reduced, Bitboards) {
        let reduced = Reduced::of(&self.0.context.geometry, contest.position);
        (reduced, if contest.we_attack { reduced.defence } else { reduced.attack })
    }
}
