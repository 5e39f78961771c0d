//! The board of the search, which knows every threat on it. Read in this order:
//!
//! 1. `pattern`: what a mark on a free cell would make along one direction.
//! 2. [`window`]: the cells around a square in one direction, from which its patterns are looked up.
//! 3. [`threat`]: what the patterns of four directions make together.
//! 4. `threat_sets`: where each side could make each threat.
//! 5. `search_position` keeps all that up to date through moves and undos, on the squares of a
//!    `mailbox`.
//! 6. `tactics`: what the threats decide. The engine's proofs rest on it.

mod mailbox;
pub(super) mod pattern;
mod search_position;
mod tactics;
pub mod threat;
mod threat_sets;
pub mod window;

pub use mailbox::{NO_MOVE, Square};
pub use search_position::{BYTES_A_CELL, SearchPosition};
