//! Python values in, and values and errors out.
//!
//! Almost any look at a value can run Python code, and so meet Ctrl-C. No error is dropped here
//! but by `values::unless`, which names the kind that is about the value.

pub mod arrays;
pub mod calls;
pub mod cells;
pub mod dict;
pub mod errors;
pub mod export;
pub mod labels;
pub mod moves;
pub mod options;
pub mod package;
pub mod pickle;
pub mod position;
pub mod raw;
pub mod values;
pub mod waiting;
pub mod words;
