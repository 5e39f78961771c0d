//! Which moves look best. These guesses steer the search and never decide an answer.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::lines::Live;
use super::node::Node;
use super::position::Position;
use super::proof::Proof;
use super::table::Table;
use super::tuning::{Guess, TUNING};
use crate::rules::cell_set::CAPACITY;
use crate::rules::{CellSet, cell_set};

/// A move, and what is known of the position after it.
#[derive(Clone, Copy)]
pub struct Child {
    pub cell: usize,
    pub position: Position,
    pub proof: Proof,
}

/// Erdős and Selfridge's potential: a line that needs `n` more marks weighs `2^-n`.
struct Potential {
    total: f32,
    through: [f32; CAPACITY],
}

impl Potential {
    #[inline]
    fn of(lines: &Live, free: CellSet, moves: CellSet) -> Self {
        let mut potential = Self { total: 0.0, through: [0.0; CAPACITY] };
        for need in lines.needs(free) {
            let weight = half_to_the(need.count_ones());
            potential.total += weight;
            cell_set::cells(need & moves).for_each(|cell| potential.through[cell] += weight);
        }
        potential
    }
}

/// `2^-power`, by writing the exponent of a float directly.
fn half_to_the(power: u32) -> f32 {
    f32::from_bits(1f32.to_bits() - (power << (f32::MANTISSA_DIGITS - 1)))
}

/// How much each move of a position builds and blocks.
pub struct Merits {
    attack: Potential,
    defence: Potential,
    defence_share: f32,
    moves: CellSet,
}

impl Merits {
    #[inline]
    pub fn of(node: &Node, moves: CellSet) -> Self {
        let Node { position, attack, defence, .. } = node;
        let [attack, defence] =
            [attack, defence].map(|side| Potential::of(side, position.free(), moves));
        let defence_share = if position.attacker_moves { TUNING.attacker_blocks } else { 1.0 };
        Self { attack, defence, defence_share, moves }
    }

    fn merit(&self, cell: usize) -> f32 {
        self.attack.through[cell] + self.defence_share * self.defence.through[cell]
    }

    /// The moves, the weightiest first, and of equals the lowest.
    #[inline]
    pub fn ranked(&self) -> impl Iterator<Item = usize> + use<> {
        // The bits of a float that is not negative sort as it does.
        let rank = |cell| (Reverse(self.merit(cell).to_bits()), cell as u8);
        let mut ranks: SmallVec<[_; CAPACITY]> = cell_set::cells(self.moves).map(rank).collect();
        ranks.sort_unstable();
        ranks.into_iter().map(|(_, cell)| cell.into())
    }
}

/// The children by these `moves`, the most promising first.
pub fn children(node: &Node, moves: CellSet, table: &Table) -> Vec<Child> {
    let attacker_moves = node.position.attacker_moves;
    let merits = Merits::of(node, moves);
    let mut ranked = merits.ranked().peekable();
    let top = ranked.peek().map_or(0.0, |&cell| merits.merit(cell));
    let (attack_cells, defence_cells) = (node.attack.cells(), node.defence.cells());

    let child = |cell: usize| {
        let (taken, gain) = (cell_set::one(cell), merits.attack.through[cell] / 2.0);
        let (attack_cells, defence_cells, danger) = if attacker_moves {
            (attack_cells, node.defence.cells_without(taken), merits.attack.total + gain)
        } else {
            (node.attack.cells_without(taken), defence_cells, merits.attack.total - gain)
        };
        let position = node.position.after(cell).keeping(attack_cells, defence_cells);
        Child { cell, position, proof: guess(attacker_moves, top / merits.merit(cell), danger) }
    };
    let mut children: Vec<_> = ranked.map(child).collect();
    // A loop of its own lets the cache misses overlap.
    for child in &mut children {
        child.proof = table.get(child.position).unwrap_or(child.proof);
    }
    children
}

/// The efforts after a move that has not been searched.
fn guess(by_attacker: bool, gap: f32, danger: f32) -> Proof {
    let effort = |guess: Guess| guess.effort(gap.min(TUNING.widest_gap), danger);
    let (to_win, to_hold) = if by_attacker {
        (effort(TUNING.win_after_attack), effort(TUNING.hold_after_attack))
    } else {
        (effort(TUNING.win_after_defence), effort(TUNING.hold_after_defence))
    };
    Proof { to_win, to_hold, zone: 0 }
}
