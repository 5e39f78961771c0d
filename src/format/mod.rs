//! Boards as text, as stored state, as records of games and as pictures.

pub mod names;
pub mod picture;
pub mod reader;
pub mod records;
pub mod stored;
pub mod text;
