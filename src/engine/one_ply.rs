//! The one-ply evaluation: how much a mark on each free cell builds, and how much it blocks.
//!
//! It takes time linear in the cells, whatever `k` is.

use std::cmp::Reverse;

use smallvec::{SmallVec, smallvec};

use super::rng::Rng;
use crate::rules::{Content, Line, Mark, Shape};
use crate::runtime::{Stopped, memory};

/// What a live line weighs, by the marks that it needs. One that needs more weighs less still.
const WEIGHTS: [u64; 7] = [0, WINNING, 1 << 26, 1 << 22, 1 << 18, 1 << 15, 1 << 12];

/// More than all the lines through a cell can weigh, unless it completes one.
const WINNING: u64 = 1 << 44;

/// What the other side's lines are worth beside the mover's own, to a player without habits.
pub const BLOCK_WEIGHT: f32 = 0.8;

/// The weights of the live lines through one free cell.
#[derive(Clone, Copy, Default)]
pub struct CellWeight {
    /// The lines of the side to move.
    pub building: u64,
    /// The lines of the other side.
    pub blocking: u64,
}

impl CellWeight {
    /// Whether a mark here wins.
    pub const fn wins(self) -> bool {
        self.building >= WINNING
    }

    /// Whether the other side would win here.
    pub const fn saves(self) -> bool {
        self.blocking >= WINNING
    }

    /// Whether no line through the cell can be completed.
    pub const fn is_idle(self) -> bool {
        self.building == 0 && self.blocking == 0
    }

    /// Both in one number, made smaller by a random share of up to `noise`. Unless
    /// `block_weight` is 0, the block of a win outweighs all that does not win.
    #[expect(clippy::cast_precision_loss, reason = "it only ranks moves")]
    pub fn noisy_merit(self, block_weight: f32, noise: f32, rng: &mut Rng) -> f32 {
        let building = if self.wins() { 8 * WINNING } else { self.building };
        let merit = 1.0 + building as f32 + block_weight * self.blocking.min(WINNING) as f32;
        merit * (1.0 - noise * rng.fraction())
    }
}

/// The weight of every cell.
pub struct OnePly<'a> {
    cells: &'a [Content],
    weights: SmallVec<[CellWeight; 16]>,
}

impl<'a> OnePly<'a> {
    /// Looks at a pending game.
    pub fn at(shape: Shape, cells: &'a [Content], mover: Mark) -> Result<Self, Stopped> {
        memory::require(size_of::<CellWeight>() * cells.len())?;
        let mut one_ply = Self { cells, weights: smallvec![CellWeight::default(); cells.len()] };
        let mut lines = SmallVec::new();
        for run in shape.runs() {
            one_ply.slide_along(run, shape.k(), mover, &mut lines);
        }
        Ok(one_ply)
    }

    /// Each free cell, with its weight.
    pub fn free(&self) -> impl Iterator<Item = (usize, CellWeight)> + Clone {
        self.weights.iter().copied().enumerate().filter(|&(cell, _)| self.cells[cell].is_none())
    }

    /// The free cells, wins first and then the weightier, each misjudged by a share of up to `noise`.
    pub fn ordered(&self, noise: f32, rng: &mut Rng) -> Result<Vec<usize>, Stopped> {
        // This is room for the list, the sort and the result.
        memory::require(5 * size_of::<usize>() * self.cells.len())?;
        let rate = |(cell, weight): (usize, CellWeight)| {
            (cell, rank(weight, weight.noisy_merit(BLOCK_WEIGHT, noise, rng)))
        };
        let mut rated = Vec::with_capacity(self.cells.len());
        rated.extend(self.free().map(rate));
        rated.sort_by_key(|&(_, rank)| Reverse(rank));
        Ok(rated.into_iter().map(|(cell, _)| cell).collect())
    }

    /// Of the free cells that are `allowed`, one that wins, or else the one of most `merit`.
    pub fn best(
        &self,
        allowed: impl Fn(usize) -> bool,
        mut merit: impl FnMut(CellWeight) -> f32,
    ) -> usize {
        let cells = self.free().filter(|&(cell, _)| allowed(cell));
        cells.max_by_key(|&(_, weight)| rank(weight, merit(weight))).map_or(0, |(cell, _)| cell)
    }

    fn slide_along(
        &mut self,
        run: Line,
        k: usize,
        mover: Mark,
        lines: &mut SmallVec<[CellWeight; 16]>,
    ) {
        let (cells, weights) = (self.cells, &mut self.weights[..]);
        let holds = |index, mark| usize::from(cells[run.cell(index)] == Some(mark));
        let weight = |marks: usize, against| match WEIGHTS.get(k - marks) {
            _ if against > 0 => 0,
            Some(&weight) => weight,
            None => 1 + marks as u64,
        };
        lines.clear();
        let (mut own, mut other) = (0, 0);
        for last in 0..run.cells().len() {
            (own, other) = (own + holds(last, mover), other + holds(last, mover.other()));
            if let Some(start) = (last + 1).checked_sub(k) {
                lines.push(CellWeight {
                    building: weight(own, other),
                    blocking: weight(other, own),
                });
                (own, other) = (own - holds(start, mover), other - holds(start, mover.other()));
            }
        }
        // A cell is on the line that begins there, and on the k - 1 lines before it.
        let (lines, mut through) = (&lines[..], CellWeight::default());
        for (index, cell) in run.cells().enumerate() {
            let begun = lines.get(index).copied().unwrap_or_default();
            let ended = index.checked_sub(k).map(|start| lines[start]).unwrap_or_default();
            through.building = through.building + begun.building - ended.building;
            through.blocking = through.blocking + begun.blocking - ended.blocking;
            weights[cell].building += through.building;
            weights[cell].blocking += through.blocking;
        }
    }
}

/// A win comes first by rule, whatever noise has made of its `merit`. The bits of a float that is
/// not negative sort as it does.
fn rank(weight: CellWeight, merit: f32) -> (bool, u32) {
    (weight.wins(), merit.to_bits())
}
