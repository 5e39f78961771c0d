//! Proof and disproof numbers: how far the question "can the attacker force a line?" is from its
//! answer.

use crate::rules::Bitboard;

/// The proof number of what is false, and the disproof number of what is true.
pub const INFINITY: u64 = u64::MAX;

/// The relevancy zone that rules no move out.
pub const fn whole_board<B: Bitboard>() -> B {
    B::FULL
}

/// What is known of one position.
#[derive(Clone, Copy, Debug)]
pub struct ProofNumbers<B: Bitboard> {
    /// The proof number: the estimated work of showing that the attacker wins.
    pub pn: u64,
    /// The disproof number: the same for showing that the defender holds.
    pub dn: u64,
    /// [`Self::zone`] or [`Self::refuted`]. No proof needs both, so they share a word of the table.
    cells: B,
}

impl<B: Bitboard> ProofNumbers<B> {
    /// A proof if `attacker_wins`, and otherwise a disproof.
    pub const fn solved(attacker_wins: bool, zone: B) -> Self {
        let (pn, dn) = if attacker_wins { (0, INFINITY) } else { (INFINITY, 0) };
        Self { pn, dn, cells: zone }
    }

    /// An open question, with numbers as the attacker sees them, or else the defender.
    pub const fn open(of_attacker: bool, numbers: PhiDelta, refuted: B) -> Self {
        let PhiDelta { phi, delta } = if of_attacker { numbers } else { numbers.swapped() };
        Self { pn: phi, dn: delta, cells: refuted }
    }

    /// The two numbers and the cells, as a table stores them.
    pub const fn to_parts(self) -> (u64, u64, B) {
        (self.pn, self.dn, self.cells)
    }

    pub const fn from_parts(pn: u64, dn: u64, cells: B) -> Self {
        Self { pn, dn, cells }
    }

    /// The relevancy zone of a solved position: the answer would stand if the side that fails were
    /// given one more mark, on any free cell outside the zone.
    ///
    /// ```text
    /// . . . . . .        . . . . . .      With four in a row, X to move wins on the second or
    /// . . X X . .   ->   z z X X z z      the fifth cell. An extra O changes that only in the
    /// . . . . . .        . . . . . .      zone z, so O's other moves need no search.
    /// ```
    pub const fn zone(self) -> B {
        debug_assert!(!self.is_open());
        self.cells
    }

    /// The moves of an open position that are known to fail.
    pub const fn refuted(self) -> B {
        debug_assert!(self.is_open());
        self.cells
    }

    /// The numbers as the attacker sees them, or else the defender.
    pub const fn phi_delta(self, of_attacker: bool) -> PhiDelta {
        let numbers = PhiDelta { phi: self.pn, delta: self.dn };
        if of_attacker { numbers } else { numbers.swapped() }
    }

    pub const fn is_proven(self) -> bool {
        self.pn == 0
    }

    pub const fn is_open(self) -> bool {
        self.pn != 0 && self.dn != 0
    }
}

/// The two numbers as one side sees them, or thresholds on those. This negamax form lets one piece
/// of code serve the attacker's OR nodes and the defender's AND nodes.
#[derive(Clone, Copy)]
pub struct PhiDelta {
    /// The work of showing that this side succeeds: the attacker wins, or the defender holds.
    pub phi: u64,
    /// The work of showing that it fails.
    pub delta: u64,
}

impl PhiDelta {
    pub const UNLIMITED: Self = Self { phi: INFINITY, delta: INFINITY };

    /// The same as the other side sees them.
    pub const fn swapped(self) -> Self {
        Self { phi: self.delta, delta: self.phi }
    }

    /// Whether either number has come to its threshold.
    pub const fn reach(self, thresholds: Self) -> bool {
        self.phi >= thresholds.phi || self.delta >= thresholds.delta
    }
}

/// As [`NodeResult::good_moves`]: whatever the mover plays, it succeeds.
pub const fn any_move<B: Bitboard>() -> B {
    B::FULL
}

/// What a visit to a position found.
#[derive(Clone, Copy)]
pub struct NodeResult<B: Bitboard> {
    pub proof: ProofNumbers<B>,
    /// Some moves by which the mover succeeds. The set is empty if none is known.
    pub good_moves: B,
}

impl<B: Bitboard> NodeResult<B> {
    #[inline(always)]
    pub fn solved(attacker_wins: bool, zone: B, good_moves: B) -> Self {
        Self { proof: ProofNumbers::solved(attacker_wins, zone), good_moves }
    }

    #[inline(always)]
    pub fn without_moves(proof: ProofNumbers<B>) -> Self {
        Self { proof, good_moves: B::EMPTY }
    }
}
