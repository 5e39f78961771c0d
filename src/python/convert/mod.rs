//! Python values in, and values and errors out.

pub mod errors;
pub mod export;
pub mod labels;
pub mod moves;
pub mod options;
pub mod pickle;
pub mod position;
pub mod raw;
pub mod values;
mod words;
