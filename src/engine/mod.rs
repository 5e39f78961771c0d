//! Good moves in time, on any board. Read in this order:
//!
//! 1. [`score`] and `analysis`: what the engine says of a position.
//! 2. `one_ply` and `level`: the levels, and the moves that they make without search.
//! 3. [`position`]: the board of the search, with the threats that a mark on each cell would make.
//! 4. [`eval`]: the guesses at who stands better and at which moves are good.
//! 5. [`search`]: alpha-beta search.
//! 6. `player`: asks the solver, through `exact`, where that can finish, and otherwise the search.
//!    `memory` says what it keeps between questions.
//! 7. [`review`]: finds the best of each position of a game, and [`verdict`] judges its moves by that.
//!
//! Threats go by their names in gomoku, whatever `k` is: a four lacks one mark, and a three two.

mod analysis;
pub mod eval;
mod exact;
mod level;
mod memory;
mod one_ply;
mod player;
pub mod position;
pub mod review;
mod rng;
pub mod score;
pub mod search;
#[cfg(test)]
mod tests;
pub mod verdict;

pub use analysis::Analysis;
pub use level::Level;
pub use memory::Occasion;
pub use player::{Limits, Player, Question};
pub use rng::{Rng, scramble};
pub use search::request::Request;
pub use search::searcher::Searcher;
