//! The search context: what stays the same throughout the searches on one shape.

use crate::rules::Bitboard;
use fearless_simd::Level as SimdLevel;

use crate::rules::{Shape, SymmetryTable};
use crate::solver::bitboard::geometry::Geometry;
use crate::solver::bitboard::potential::LineWeights;
use crate::solver::tuning::Tuning;

#[derive(Clone)]
pub struct Context<B: Bitboard> {
    pub geometry: Geometry<B>,
    pub symmetries: Vec<SymmetryTable>,
    pub line_weights: LineWeights<B>,
    pub tuning: Tuning,
    /// The vector instructions that this processor has.
    pub simd: SimdLevel,
}

impl<B: Bitboard> Context<B> {
    pub fn new(shape: Shape, tuning: Tuning) -> Self {
        let (geometry, symmetries) = (Geometry::new(shape), SymmetryTable::all(shape.size()));
        let line_weights = LineWeights::new(&geometry, tuning.decay);
        Self { geometry, symmetries, line_weights, tuning, simd: SimdLevel::new() }
    }
}
