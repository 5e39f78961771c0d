//! Pairing strategies.
//!
//! Sound: if each of the attacker's lines needs both cells of some pair, and no two pairs share
//! a cell, the defender answers a mark on one cell of a pair with the other. No line is then
//! ever completed, whoever is to move and whoever gets the cells outside the pairs.

use crate::rules::cell_set::{CAPACITY, several};
use crate::rules::{CellSet, cell_set};

/// The cells of a pairing for lines with these `needs`, if one is found.
pub fn find(needs: impl Iterator<Item = CellSet>) -> Option<CellSet> {
    // Lines in a row that share two free cells form a group, which one pair serves.
    let mut groups = [0; CAPACITY / 2];
    let mut count = 0;
    for need in needs {
        if count > 0 && several(groups[count - 1] & need) {
            groups[count - 1] &= need;
        } else {
            *groups.get_mut(count)? = need;
            count += 1;
        }
    }
    let groups = &groups[..count];
    if 2 * count > groups.iter().fold(0, |cells, group| cells | group).count_ones() as usize {
        return None;
    }
    let mut matching = Matching { groups, owners: [0; CAPACITY], taken: 0 };
    let paired = (0..2 * count).all(|slot| matching.give_cell(slot / 2, &mut 0));
    paired.then_some(matching.taken)
}

struct Matching<'a> {
    groups: &'a [CellSet],
    owners: [u8; CAPACITY],
    taken: CellSet,
}

impl Matching<'_> {
    /// Gives `group` one more cell: a spare one, or one whose owner can get another.
    fn give_cell(&mut self, group: usize, tried: &mut CellSet) -> bool {
        let spare = cell_set::cells(self.groups[group] & !self.taken).next();
        let cell = spare.or_else(|| {
            let untried = self.groups[group] & !*tried;
            *tried |= untried;
            cell_set::cells(untried).find(|&cell| {
                let owner = usize::from(self.owners[cell]);
                owner != group && self.give_cell(owner, tried)
            })
        });
        let Some(cell) = cell else { return false };
        self.taken |= cell_set::one(cell);
        self.owners[cell] = group as u8;
        true
    }
}
