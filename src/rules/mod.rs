//! What the game is. `shape` says which cells form lines, and every table is derived from it.

pub mod cell_set;
pub mod counters;
pub mod game;
pub mod shape;
pub mod symmetry;
