//! Boards, and the positions that play can reach on them.

pub mod classic;
mod general;
pub mod key;
pub mod listing;
pub mod planes;
pub mod reach;
mod standing;

pub use general::Board;
pub use standing::Standing;
