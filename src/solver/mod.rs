//! Perfect play on up to 64 cells.
//!
//! Everything comes from one question: can the attacker force a line, at all or in so many moves?
//! `values` asks it for each side, and `choice` picks a move. `search` answers it with a `walk` on
//! each thread, which has the rules of `reduced`, `node` and `pairing`, the `guesses`, and a `table`.

mod answers;
mod children;
mod choice;
mod crew;
mod grid;
mod guesses;
mod matching;
mod node;
mod pairing;
mod position;
mod potential;
mod proof;
mod reduced;
mod search;
mod slot;
mod table;
pub mod tablebase;
mod terrain;
#[cfg(test)]
mod tests;
mod threats;
mod ties;
pub mod tuning;
mod values;
mod verdict;
mod walk;

pub use answers::Solver;
pub use choice::EXACT_CELLS;
pub use table::DEFAULT_BYTES;
pub use verdict::{Value, Verdict};
