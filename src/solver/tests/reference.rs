//! Searches that have none of the solver's rules, to check it by.

use std::collections::HashMap;

use crate::rules::{Shape, cell_set};
use crate::solver::bitboard::position::Position;

/// Whether the attacker can force a line, by trying every move on a live line.
///
/// It only takes a win at once, blocks one, and stops by the theorem of Erdős and Selfridge,
/// which the solver does not use.
pub struct Reference {
    lines: Vec<u128>,
    known: HashMap<Position<u128>, bool>,
}

impl Reference {
    pub fn new(shape: Shape) -> Self {
        Self {
            lines: shape.lines().map(|line| cell_set::of(line.cells())).collect(),
            known: HashMap::new(),
        }
    }

    /// The cells that each line within `usable` needs.
    pub fn needs(&self, usable: u128, free: u128) -> impl Iterator<Item = u128> {
        self.lines.iter().filter(move |&line| line & !usable == 0).map(move |line| line & free)
    }

    pub fn attacker_wins(&mut self, position: Position<u128>) -> bool {
        let sides = [position.attacker, position.defender];
        let [attack, defence] =
            sides.map(|side| self.needs(side, position.free()).collect::<Vec<_>>());
        if attack.contains(&0) || defence.contains(&0) {
            return attack.contains(&0);
        }
        if position.moves_left == 0 {
            return false;
        }
        let attacks = position.attacker_moves;
        let (mover, opponent) = if attacks { (&attack, &defence) } else { (&defence, &attack) };
        if wins(mover) != 0 {
            return attacks;
        }
        if potential(&attack, u128::MAX) < if attacks { 0.5 } else { 1.0 } {
            return false;
        }
        if let Some(&answer) = self.known.get(&position) {
            return answer;
        }
        let needs = [&attack[..], &defence].concat();
        let live = needs.iter().fold(0, |all, need| all | need);
        let mut tries: Vec<_> =
            cell_set::cells(if wins(opponent) == 0 { live } else { wins(opponent) }).collect();
        tries.sort_by_cached_key(|&cell| !potential(&needs, cell_set::one(cell)).to_bits());
        let succeeds =
            tries.into_iter().any(|cell| self.attacker_wins(position.after(cell)) == attacks);
        self.known.insert(position, succeeds == attacks);
        succeeds == attacks
    }
}

/// The cells that complete one of the lines with these `needs`.
pub fn wins(needs: &[u128]) -> u128 {
    needs.iter().filter(|need| need.is_power_of_two()).fold(0, |all, need| all | need)
}

/// The sum of `2^-need` over the lines through these `cells`.
pub fn potential(needs: &[u128], cells: u128) -> f64 {
    let weight = |need: &u128| 1.0 / f64::from(1 << need.count_ones());
    needs.iter().filter(|&need| need & cells != 0).map(weight).sum()
}

/// Whether pairs of `spare` cells can serve lines with these `needs`, by trying every pair.
pub fn has_pairing(needs: &[u128], spare: u128) -> bool {
    let Some(need) = needs.iter().map(|need| need & spare).min_by_key(|need| need.count_ones())
    else {
        return true;
    };
    let without =
        |pair| needs.iter().copied().filter(|need| need & pair != pair).collect::<Vec<_>>();
    let mut options: Vec<_> = cell_set::cells(need)
        .flat_map(|high| cell_set::cells(need & ((1 << high) - 1)).map(move |low| [low, high]))
        .map(cell_set::of::<u128>)
        .map(|pair| (without(pair), spare & !pair))
        .collect();
    options.sort_by_key(|(rest, _)| rest.len());
    options.iter().any(|(rest, spare)| has_pairing(rest, *spare))
}
