//! The search context: what stays the same throughout the searches on one shape.

use fearless_simd::Level as SimdLevel;

use crate::rules::{Bitboard, Shape, SymmetryTable};
use crate::solver::bitboard::geometry::Geometry;
use crate::solver::bitboard::potential::LineWeights;
use crate::solver::tuning::Tuning;

#[derive(Clone)]
pub struct Context<B: Bitboard> {
    pub geometry: Geometry<B>,
    pub symmetries: Vec<SymmetryTable>,
    pub line_weights: LineWeights<B>,
    pub tuning: Tuning,
    /// The instructions that this processor has.
    #[cfg_attr(not(any(target_arch = "x86", target_arch = "x86_64")), expect(dead_code))]
    simd: SimdLevel,
}

impl<B: Bitboard> Context<B> {
    pub fn new(shape: Shape, tuning: Tuning) -> Self {
        let (geometry, symmetries) = (Geometry::new(shape), SymmetryTable::all(shape.size()));
        let line_weights = LineWeights::new(&geometry, tuning.decay);
        Self { geometry, symmetries, line_weights, tuning, simd: SimdLevel::new() }
    }

    /// Runs `work`, and all that it inlines, with the bit instructions that came with AVX2 if the
    /// processor has them. A copy for each level of vectors would double the solver's code.
    #[inline(always)]
    pub fn with_bit_instructions<T>(&self, work: impl FnOnce() -> T) -> T {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx2) = self.simd.as_avx2() {
            return fearless_simd::Simd::vectorize(avx2, work);
        }
        work()
    }
}
