//! Every picture that we draw. Read in this order:
//!
//! 1. `svg`: what all pictures share.
//! 2. `board`, with the `labels` on its cells, the `diagram` of an error, and the same in `words`.
//! 3. `graph`, the score through a game.
//! 4. `html`: a picture in a notebook.

pub mod board;
pub mod diagram;
pub mod graph;
pub mod html;
pub mod labels;
pub mod svg;
mod words;
