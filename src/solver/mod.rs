//! Perfect play on up to 64 cells.
//!
//! A value comes from two questions: can the mover force a line, and can the other side?
//! `answers` asks them, and `search` answers one, with the rules of `node`,
//! the guesses of `order` and the memory of `table`.

mod answers;
mod lines;
mod node;
mod order;
mod pairing;
mod position;
mod proof;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod tuning;

pub use answers::{Solver, Value};
