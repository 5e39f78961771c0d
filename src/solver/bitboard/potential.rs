//! Erdős and Selfridge's potential: a line weighs less for each mark that it needs.

use super::geometry::{Bitboards, DIRECTIONS, Geometry};
use crate::rules::{Array, Bitboard, cell_set};

/// The weight of a line that needs two marks. Small enough for a cell's lines to fit 16 bits.
pub const UNIT: f32 = 1024.0;

/// Lines that need more marks weigh the same.
const MOST_NEED: usize = 15;

pub struct Potential<B: Bitboard> {
    /// The weight of all lines.
    pub total: f32,
    through: B::PerCell<u16>,
}

impl<B: Bitboard> Potential<B> {
    /// The weight of the lines through `cell`.
    #[inline(always)]
    pub fn through(&self, cell: usize) -> f32 {
        self.through[cell].into()
    }
}

/// Weighs the lines of one shape.
#[derive(Clone)]
pub struct LineWeights<B: Bitboard> {
    by_need: [u16; MOST_NEED + 1],
    /// For each direction, a mask of the line that starts in the middle. The entries from
    /// `start` before the middle on are then the mask of the line at `start`, with no shift to compute.
    stencils: [B::TwoPerCell<u16>; DIRECTIONS],
}

impl<B: Bitboard> LineWeights<B> {
    /// Each mark that a line needs makes it `decay` times lighter.
    pub fn new(geometry: &Geometry<B>, decay: f32) -> Self {
        let (mut by_need, mut weight) = ([0; MOST_NEED + 1], UNIT * decay);
        for slot in &mut by_need[1..] {
            (*slot, weight) = ((weight as u16).max(1), weight / decay);
        }
        let stencils = geometry.line_masks.map(|line_mask| {
            let mut stencil = B::TwoPerCell::filled(0);
            cell_set::cells(line_mask).for_each(|cell| stencil[B::CAPACITY + cell] = u16::MAX);
            stencil
        });
        Self { by_need, stencils }
    }

    #[inline(always)]
    pub fn potential(&self, geometry: &Geometry<B>, lines: Bitboards<B>, free: B) -> Potential<B> {
        let (mut total, mut through) = (0.0, B::PerCell::filled(0u16));
        for (direction, stencil) in self.stencils.iter().enumerate() {
            for start in cell_set::cells(lines.0[direction]) {
                let need = (geometry.line_masks[direction] << start & free).count_ones();
                let weight = self.by_need[MOST_NEED.min(need as usize)];
                total += f32::from(weight);
                // All cells at once, which takes only a few vector instructions.
                let window = &stencil.as_ref()[B::CAPACITY - start..][..B::CAPACITY];
                for cell in 0..B::CAPACITY {
                    through[cell] = through[cell].saturating_add(window[cell] & weight);
                }
            }
        }
        Potential { total, through }
    }
}
