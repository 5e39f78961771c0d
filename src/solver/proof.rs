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

    /// An open question.
    pub const fn open(attacker_moves: bool, of_mover: Efforts) -> Self {
        let of_attacker = if attacker_moves { of_mover } else { of_mover.turned_round() };
        Self { to_win: of_attacker.to_succeed, to_hold: of_attacker.to_fail, zone: 0 }
    }

    /// The efforts as the attacker sees them, or else the defender.
    pub const fn efforts(self, of_attacker: bool) -> Efforts {
        let efforts = Efforts { to_succeed: self.to_win, to_fail: self.to_hold };
        if of_attacker { efforts } else { efforts.turned_round() }
    }

    pub const fn is_won(self) -> bool {
        self.to_win == 0
    }

    pub const fn is_held(self) -> bool {
        self.to_hold == 0
    }
}

/// A proof's two efforts as one side sees them, or limits on those.
#[derive(Clone, Copy)]
pub struct Efforts {
    /// The effort of showing that this side gets its way.
    pub to_succeed: u32,
    /// The effort of showing that it does not.
    pub to_fail: u32,
}

impl Efforts {
    pub const UNLIMITED: Self = Self { to_succeed: NEVER, to_fail: NEVER };

    /// The same as the other side sees them.
    pub const fn turned_round(self) -> Self {
        Self { to_succeed: self.to_fail, to_fail: self.to_succeed }
    }

    /// Whether either effort has come to its limit.
    pub const fn reach(self, limits: Self) -> bool {
        self.to_succeed >= limits.to_succeed || self.to_fail >= limits.to_fail
    }
}
