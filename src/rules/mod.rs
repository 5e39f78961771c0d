//! What the game is. `line` says which cells form lines, and every table is derived from it.

mod bitboard;
pub mod cell_set;
pub mod counters;
mod game;
mod line;
mod mark;
mod moves;
mod outcome;
mod shape;
mod symmetry;
pub mod three_by_three;

pub use bitboard::{Array, Bitboard};
pub use cell_set::CellSet;
pub use game::Game;
pub use line::{DIRECTIONS, Line};
pub use mark::{Content, Mark};
pub use moves::{Illegal, MAX_NAMED_COLS, Move};
pub use outcome::Outcome;
#[cfg(test)]
pub use shape::shape;
pub use shape::{GOMOKU, MAX_SIDE, Shape, Size};
pub use symmetry::{Symmetry, SymmetryTable};
