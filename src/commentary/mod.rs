//! All that we say to a player about a position, a game or a proof, and which pictures go with it.
//!
//! `phrases` has the small words, and `threats` the shapes on a board. A `story` tells a line
//! in those, for an `error`. Each other file has one subject. `format/picture/` draws.

pub mod analysis;
mod error;
pub mod phrases;
pub mod proof;
pub mod review;
mod story;
mod threats;
