//! Records of games, as gomoku players keep them. Read in this order:
//!
//! 1. `replay`: what both formats share, which is the rule, the board and each move checked.
//! 2. [`psq`]: the files of Piskvork.
//! 3. `collection` parts an SGF file into its games, and [`sgf`] reads and writes one.
//! 4. `file`: which format a file has, and its limits.

mod collection;
mod file;
pub mod psq;
mod replay;
pub mod sgf;

pub use file::{MAX_BYTES, is_record, read};
