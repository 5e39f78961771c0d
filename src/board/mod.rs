//! Boards, and the positions that play can reach on them.

pub mod classic;
mod general;
pub mod key;
mod legal;
pub mod listing;
pub mod packed;
pub mod planes;
pub mod reach;
mod standing;

pub use general::Board;
pub use legal::LegalCells;
pub use standing::Standing;
