//! The solver, on the smallest bitboard that holds its board.

use std::ops::{Deref, DerefMut};

use super::cached::CachedSearch;
use super::questions::Questions;
use super::tuning::Tuning;
use crate::rules::{Bitboard, Shape};

/// The most cells of a board that the solver takes.
pub const MAX_CELLS: usize = u128::CAPACITY;

/// Answers [`Questions`] about positions of one shape, and remembers them until it is dropped.
pub struct Solver(Box<dyn Questions>);

impl Solver {
    /// A solver for boards of `shape`, which has at most [`MAX_CELLS`].
    pub fn new(shape: Shape, table_bytes: usize) -> Self {
        Self::with_tuning(shape, table_bytes, Tuning::of(shape))
    }

    /// The same with other parameters, to try them.
    pub fn with_tuning(shape: Shape, table_bytes: usize, tuning: Tuning) -> Self {
        if shape.cells() <= u64::CAPACITY {
            Self(Box::new(CachedSearch::<u64>::new(shape, table_bytes, tuning)))
        } else {
            Self(Box::new(CachedSearch::<u128>::new(shape, table_bytes, tuning)))
        }
    }

    /// The solver in `kept` if it is one for `shape`, or else a new one in its place.
    pub fn reuse(kept: &mut Option<Self>, shape: Shape, table_bytes: usize) -> &mut Self {
        kept.take_if(|solver| solver.shape() != shape);
        kept.get_or_insert_with(|| Self::new(shape, table_bytes))
    }
}

impl Deref for Solver {
    type Target = dyn Questions;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl DerefMut for Solver {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut *self.0
    }
}
