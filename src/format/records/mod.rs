//! Records of games, as gomoku players keep them. Read in this order:
//!
//! 1. `replay`: what both formats share, which is the rule, the board and each move checked.
//! 2. `syntax` finds the games of an SGF file and their main lines. [`sgf`] reads and writes one.
//! 3. [`psq`]: the files of Piskvork.
//! 4. `file`: a file's encoding and format, and its limits.

mod file;
pub mod psq;
mod replay;
pub mod sgf;
mod syntax;

pub use file::{MAX_BYTES, decode, is_record, read};
