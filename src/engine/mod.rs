//! Good moves in time, on any board.
//!
//! `player` decides who answers: a `glance` for the lower levels, the solver where it can finish,
//! and otherwise `search`. The search plays on a `field`, which knows the `pattern` that a mark on
//! each free cell would make. The `model` turns patterns into a score and an order of moves.
//!
//! Threats go by their names in five in a row, whatever `k` is: a four lacks one mark, and a
//! three lacks two.

mod analysis;
mod chance;
pub mod combination;
mod deepening;
pub mod field;
mod fours;
mod glance;
mod level;
pub mod model;
mod moves;
mod pattern;
mod player;
pub mod score;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod thinker;
mod threats;
pub mod tuning;
pub mod weights;

pub use analysis::Analysis;
pub use chance::Chance;
pub use level::Level;
pub use player::{Limits, Player};
pub use thinker::Thinker;
