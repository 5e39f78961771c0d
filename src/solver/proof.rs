//! How far the question "can the attacker force a line?" is from its answer.

use crate::rules::CellSet;

/// The effort of showing what is false.
pub const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub struct Proof {
    /// The estimated effort of showing that the attacker wins: the proof number.
    pub to_win: u32,
    /// The same for showing that the defender holds: the disproof number.
    pub to_hold: u32,
    /// The relevancy zone of a position that is held: the defender would hold even if the
    /// attacker were given every free cell outside it.
    pub zone: CellSet,
}

impl Proof {
    pub const WON: Self = Self { to_win: 0, to_hold: NEVER, zone: 0 };

    pub const fn held(zone: CellSet) -> Self {
        Self { to_win: NEVER, to_hold: 0, zone }
    }

    /// An open question, from the efforts that [`Self::efforts`] gives.
    pub const fn open(attacker_moves: bool, (own, other): (u32, u32)) -> Self {
        let (to_win, to_hold) = if attacker_moves { (own, other) } else { (other, own) };
        Self { to_win, to_hold, zone: 0 }
    }

    /// The efforts of showing that the side to move gets its way, and that it does not.
    pub const fn efforts(self, attacker_moves: bool) -> (u32, u32) {
        if attacker_moves { (self.to_win, self.to_hold) } else { (self.to_hold, self.to_win) }
    }

    pub const fn is_won(self) -> bool {
        self.to_win == 0
    }

    pub const fn is_held(self) -> bool {
        self.to_hold == 0
    }
}
