//! Tic-tac-toe and its m,n,k relatives, judged with one counter for each line.
//!
//! A folder uses only those before it in this list, and no two files import each other:
//! [`rules`], [`board`], [`mod@format`], [`runtime`], [`solver`], [`engine`], `checker`,
//! [`prover`], [`commentary`], [`batch`], and `python`, which alone knows Python and holds no rule.

pub mod batch;
pub mod board;
mod checker;
pub mod commentary;
pub mod engine;
pub mod format;
pub mod prover;
pub mod rules;
pub mod runtime;
pub mod solver;

#[cfg(feature = "python")]
mod python;
