//! Whoever chooses our moves: the `solver`, which is never wrong, or the `engine`, which guesses.

pub mod engine;
pub mod interface;
mod solver;
