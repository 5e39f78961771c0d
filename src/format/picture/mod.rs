//! Every picture that we draw. Read in this order:
//!
//! 1. `svg`: what all pictures share.
//! 2. `board`, with the `labels` on its cells, and `graph`, the score through a game.
//! 3. `html`: a picture in a notebook.

pub mod board;
pub mod graph;
pub mod html;
pub mod labels;
pub mod svg;
