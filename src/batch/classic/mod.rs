//! The vector paths for 3x3.

pub mod games;
pub mod grids;
mod lanes;
pub mod store;
