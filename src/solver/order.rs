//! Which moves look best. These guesses steer the search and never decide an answer.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::lines::Live;
use super::node::Node;
use super::position::Position;
use super::proof::Proof;
use super::table::Table;
use crate::rules::cell_set::CAPACITY;
use crate::rules::{CellSet, cell_set};

/// A move, and what is known of the position after it.
#[derive(Clone, Copy)]
pub struct Child {
    pub cell: CellSet,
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
            let weight = f32::from_bits(1f32.to_bits() - (need.count_ones() << 23)); // 2^-n
            potential.total += weight;
            cell_set::cells(need & moves).for_each(|cell| potential.through[cell] += weight);
        }
        potential
    }
}

/// The children by these `moves`, the most promising first.
pub fn children(node: &Node, moves: CellSet, table: &Table) -> Vec<Child> {
    let (free, attacker_moves) = (node.position.free(), node.position.attacker_moves);
    let [attack, defence] =
        [&node.attack, &node.defence].map(|side| Potential::of(side, free, moves));
    let defence_share = if attacker_moves { 0.375 } else { 1.0 };
    let merit = |cell: usize| attack.through[cell] + defence_share * defence.through[cell];
    let (attack_cells, defence_cells) = (node.attack.cells(), node.defence.cells());
    // The bits of a float that is not negative sort as it does.
    let mut ranked: SmallVec<[_; CAPACITY]> =
        cell_set::cells(moves).map(|cell| (Reverse(merit(cell).to_bits()), cell as u8)).collect();
    ranked.sort_unstable();
    let top = ranked.first().map_or(0.0, |&(_, cell)| merit(cell.into()));

    let child = |number: usize| {
        let (cell, gain) = (cell_set::one(number), attack.through[number] / 2.0);
        let (attack_cells, defence_cells, danger) = if attacker_moves {
            (attack_cells, node.defence.cells_without(cell), attack.total + gain)
        } else {
            (node.attack.cells_without(cell), defence_cells, attack.total - gain)
        };
        let position =
            Position::of_lines(attack_cells, defence_cells, free & !cell, !attacker_moves);
        Child { cell, position, proof: guess(attacker_moves, top / merit(number), danger) }
    };
    let mut children: Vec<_> = ranked.iter().map(|&(_, cell)| child(cell.into())).collect();
    // A loop of its own lets the cache misses overlap.
    for child in &mut children {
        child.proof = table.get(child.position).unwrap_or(child.proof);
    }
    children
}

/// The efforts for a move whose merit is `gap` times below the best, and which leaves the
/// attacker a potential of `danger`. The constants were tuned on the benchmark's boards.
fn guess(by_attacker: bool, gap: f32, danger: f32) -> Proof {
    let square = |x: f32| x * x;
    let (gap, danger) = (gap.min(20.0), 4.0 * danger);
    let defence = 4.0 * danger * square(danger);
    let (to_win, to_hold) = if by_attacker {
        (16.0 * square(square(gap)), 2.0 * defence / gap)
    } else {
        (1.0 / gap, defence * square(square(square(gap))))
    };
    let effort = |estimate: f32| estimate.min(1e7) as u32 + 1;
    Proof { to_win: effort(to_win), to_hold: effort(to_hold), zone: 0 }
}
