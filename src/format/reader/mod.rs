//! Reading a position as people write it. Whether play can reach it is for [`crate::board::reach`].
//!
//! `coding` says what one cell holds. `text`, `cells` and `items` list the ways in which the input
//! could part into rows and cells, and `reading` picks the one way that fits, or refuses.

mod cells;
mod coding;
mod grid;
mod items;
mod page;
mod reading;
mod text;

pub use coding::{Coding, Token, number_content};
pub use grid::{Grid, MAX_LINES, MAX_READ_CELLS, MAX_TEXT, Unreadable};
pub use items::{Item, read_items};
pub use text::read_text;
