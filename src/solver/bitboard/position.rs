//! A position as the search sees it: one side attacks, and the other only has to stop it.

use crate::board::Board;
use crate::rules::{Bitboard, SymmetryTable, cell_set};

/// The cells that each side can still use for a line: its own marks, and the free cells.
///
/// ```text
/// attacker  defender
///        1         1   free
///        1         0   the attacker's mark
///        0         1   the defender's mark
///        0         0   of no use to either
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position<B: Bitboard> {
    pub attacker: B,
    pub defender: B,
    pub attacker_moves: bool,
    /// The most moves that the attacker may take for its line, or [`NO_LIMIT`].
    pub moves_left: u8,
}

/// As [`Position::moves_left`]: the attacker may take any number of moves.
pub const NO_LIMIT: u8 = u8::MAX;

impl<B: Bitboard> Position<B> {
    /// The board with the side to move as the attacker.
    pub fn of(board: &Board) -> Self {
        let cells = board.cells();
        let without = |mark| cell_set::of((0..cells.len()).filter(|&c| cells[c] != Some(mark)));
        let mover = board.turn();
        let (attacker, defender) = (without(mover.other()), without(mover));
        Self { attacker, defender, attacker_moves: true, moves_left: NO_LIMIT }
    }

    /// The same on a bitboard that also holds its cells.
    pub fn on_another_bitboard<Other: Bitboard>(self) -> Position<Other> {
        Position {
            attacker: Other::narrowed(self.attacker.into()),
            defender: Other::narrowed(self.defender.into()),
            attacker_moves: self.attacker_moves,
            moves_left: self.moves_left,
        }
    }

    /// The same, if the attacker has only `moves_left` moves.
    pub fn limited_to(self, moves_left: u8) -> Self {
        Self { moves_left, ..self }
    }

    /// The position after the side to move takes the free `cell`.
    #[inline(always)]
    pub fn after(self, cell: usize) -> Self {
        let rest = !cell_set::one::<B>(cell);
        if self.attacker_moves {
            let moves_left = self.moves_left - u8::from(self.moves_left != NO_LIMIT);
            Self { defender: self.defender & rest, attacker_moves: false, moves_left, ..self }
        } else {
            Self { attacker: self.attacker & rest, attacker_moves: true, ..self }
        }
    }

    /// The position with only the cells of each side's lines that matter. Every other cell is
    /// forgotten, so positions that differ only in marks that no longer matter become one.
    ///
    /// ```text
    /// X O X      O X O           # # #
    /// . . .  and . . .   become  . . .      if only the second row has a live line.
    /// ```
    ///
    /// Sound: no dead line comes back, since neither set gains a cell. A free cell on no live
    /// line is a pass, and a pass never helps, because an extra mark never hurts.
    #[inline(always)]
    pub fn keeping(self, attack: B, defence: B) -> Self {
        let free = self.free() & (attack | defence);
        Self { attacker: attack | free, defender: defence | free, ..self }
    }

    #[inline(always)]
    pub fn free(self) -> B {
        self.attacker & self.defender
    }

    /// Whether neither side has a mark that matters.
    ///
    /// The mover then never loses: if the other side could force a line, the mover could copy
    /// that strategy a move ahead, which is strategy stealing. For the same reason, if the mover cannot win, no move loses.
    pub fn is_blank(self) -> bool {
        self.attacker == self.defender
    }

    /// Whether the position is its own image.
    #[inline(always)]
    pub fn is_kept_by(self, symmetry: &SymmetryTable) -> bool {
        // The first test follows from the others, but has few cells and usually fails at once.
        symmetry.keeps(self.attacker & !self.defender)
            && symmetry.keeps(self.attacker)
            && symmetry.keeps(self.defender)
    }

    #[inline(always)]
    pub fn hash(self) -> u64 {
        // A multiplication mixes upward only, so its high half is folded back down.
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            (product >> 64) as u64 ^ product as u64
        };
        let turn = u64::from(self.attacker_moves) | u64::from(self.moves_left) << 1;
        let (attacker, defender): (u128, u128) = (self.attacker.into(), self.defender.into());
        let mut hash = turn;
        for shift in (0..B::CAPACITY).step_by(64) {
            hash = fold(hash ^ (attacker >> shift) as u64, 0x9e37_79b9_7f4a_7c15);
            hash = fold(hash ^ (defender >> shift) as u64, 0xbf58_476d_1ce4_e5b9);
        }
        hash
    }

    /// The same board, with the defender as the attacker.
    pub fn with_roles_swapped(self) -> Self {
        let Self { attacker, defender, attacker_moves, .. } = self;
        Self { attacker: defender, defender: attacker, attacker_moves: !attacker_moves, ..self }
    }
}
