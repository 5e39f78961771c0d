//! Perfect play on up to 64 cells.
//!
//! Everything comes from one question: can the attacker force a line, at all or in so many moves?
//! `search` answers it, with the rules of `node`, the guesses of `order` and the memory of `table`.
//! `values` asks it for each side, and `choice` picks a move.

mod answers;
mod choice;
mod lines;
mod node;
mod order;
mod pairing;
mod position;
mod proof;
mod search;
mod table;
pub mod tablebase;
#[cfg(test)]
mod tests;
mod tuning;
mod values;
mod verdict;

pub use answers::Solver;
pub use choice::EXACT_CELLS;
pub use table::DEFAULT_BYTES;
pub use verdict::{Value, Verdict};
