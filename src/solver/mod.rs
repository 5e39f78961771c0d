//! Perfect play on up to 128 cells.
//!
//! Everything comes from one question: can the attacker force a line, at all or within a limit?
//! Read in this order:
//!
//! 1. `numbers`: what is known of that question, as proof numbers and a relevancy zone.
//! 2. `bitboard`: the position, its reductions, and what its threats decide without search.
//! 3. `pairing`: the pairing strategies that prove most draws.
//! 4. `dfpn`: depth-first proof-number search, which answers the question. It can go on from each
//!    `finding` of an earlier run.
//! 5. `values` asks it for each side, `distance` for ever more moves, and `best_move` for each move.
//! 6. [`strategies`] gives the moves and pairs behind an answer, for a proof.
//! 7. `cached` answers the `questions` that other folders ask. `answers` has their [`Solver`].
//!
//! All but the last is generic over its bitboard `B`, which is a `u64` or a `u128`.
//!
//! [`tuning`] has the numbers that steer them. [`tablebase`] stands apart: it is
//! plain minimax, for very many positions of a small board.

mod answers;
mod best_move;
mod bitboard;
mod cached;
mod dfpn;
mod distance;
mod finding;
mod numbers;
mod pairing;
mod questions;
mod solution;
pub mod strategies;
pub mod tablebase;
#[cfg(test)]
mod tests;
pub mod tuning;
mod values;

pub use answers::{MAX_CELLS, Solver};
pub use best_move::EXACT_CELLS;
pub use dfpn::transposition::DEFAULT_BYTES;
pub use finding::Finding;
pub use questions::Questions;
pub use solution::{Solution, Value};
