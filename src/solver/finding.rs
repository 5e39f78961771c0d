//! What a search has learnt at some cost, so that a later search can go on from it.
//!
//! The table is all that a search knows. Most of its entries are cheap to make again, so the few
//! others keep most of the work.

/// A visit of fewer positions than this is not told of. About one visit in 300 has more.
pub const LEAST_WORK: u64 = 256;

/// An entry of the table, whatever its bitboard. The attacker may take any number of moves.
#[derive(Clone, Copy)]
pub struct Finding {
    /// The cells that the attacker can still use.
    pub attacker: u128,
    /// The cells that the defender can still use.
    pub defender: u128,
    /// Whose turn it is.
    pub attacker_moves: bool,
    /// The proof number.
    pub pn: u64,
    /// The disproof number.
    pub dn: u64,
    /// The relevancy zone if either number is 0, or else the moves that fail.
    pub cells: u128,
    /// The positions of the visit.
    pub work: u64,
}
