//! Many games at once, over flat slices that the caller owns.

pub mod boards;
pub mod classic;
pub mod games;
pub mod grids;
pub mod numbers;
pub mod padded;
pub mod random;
