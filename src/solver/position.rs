//! A position as the search sees it: one side attacks, and the other only has to stop it.

use crate::board::Board;
use crate::rules::{CellSet, SymmetryTable, cell_set};

/// The cells that each side can still use for a line: its own marks, and the free cells.
///
/// ```text
/// attacker  defender
///        1         1   free
///        1         0   the attacker's mark
///        0         1   the defender's mark
///        0         0   of no use to either
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub attacker: CellSet,
    pub defender: CellSet,
    pub attacker_moves: bool,
}

impl Position {
    /// The board with the side to move as the attacker.
    pub fn of(board: &Board) -> Self {
        let cells = board.cells();
        let without = |mark| cell_set::of((0..cells.len()).filter(|&c| cells[c] != Some(mark)));
        let mover = board.turn();
        Self { attacker: without(mover.other()), defender: without(mover), attacker_moves: true }
    }

    /// The position whose live lines cover these cells. Every other cell is forgotten, so
    /// positions that differ only in marks that no longer matter become one.
    ///
    /// Sound: no dead line comes back, since neither set gains a cell. A free cell on no live
    /// line is a pass, and a pass never helps, because an extra mark never hurts.
    #[inline]
    pub fn of_lines(
        attack: CellSet,
        defence: CellSet,
        free: CellSet,
        attacker_moves: bool,
    ) -> Self {
        let free = free & (attack | defence);
        Self { attacker: attack | free, defender: defence | free, attacker_moves }
    }

    #[inline]
    pub fn free(self) -> CellSet {
        self.attacker & self.defender
    }

    /// Whether the position is its own image.
    #[inline]
    pub fn is_kept_by(self, symmetry: &SymmetryTable) -> bool {
        // The first test follows from the others, but has few cells and usually fails at once.
        symmetry.keeps(self.attacker & !self.defender)
            && symmetry.keeps(self.attacker)
            && symmetry.keeps(self.defender)
    }

    /// The same board, with the defender as the attacker.
    pub fn with_roles_swapped(self) -> Self {
        Self {
            attacker: self.defender,
            defender: self.attacker,
            attacker_moves: !self.attacker_moves,
        }
    }
}
