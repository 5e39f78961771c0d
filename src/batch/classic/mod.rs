//! The vector paths for 3x3.

pub mod boards;
pub mod games;
