//! Reading a position as people and programs write it. Whether play can reach it is for
//! [`crate::board::reach`].
//!
//! One pass takes off what can only be decoration, and reads the rest plainly. `steps` has the
//! order:
//!
//! ```text
//! input        1. wrapping    2. drawing    3. splitting    4. table    5. shape
//!
//! My game:
//! X|O|         X|O|           X|O|          X  O  ""        X O         It is square,
//! -+-+         -+-+           .|X|          .  X  ""        . X         so it stands.
//! .|X|         .|X|
//! ```
//!
//! 1. `wrapping` takes off titles, code fences, indents and quotes. `brackets` opens a printed list.
//! 2. `drawing` takes off rules and spacer lines, and `labels` those of the rows and columns.
//! 3. `splitting` takes off a frame, and splits each line into `token`s.
//! 4. `table` takes off empty margins, and has `coding` say what each token stands for.
//! 5. `shape` refuses an oblong that could as well be a square, or cuts it to the size asked for.

mod brackets;
mod coding;
mod drawing;
mod grid;
mod labels;
mod shape;
mod splitting;
mod steps;
mod table;
mod token;
mod wrapping;

pub use coding::{Coding, content_named, number_content};
pub use grid::{Grid, MAX_LINES, MAX_READ_CELLS, MAX_TEXT, PLANES, Unreadable, Wanted};
pub use steps::{read_items, read_text};
pub use token::{Item, Value};
