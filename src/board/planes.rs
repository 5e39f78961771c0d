//! A position as the flags that a learner reads.

use crate::rules::{Content, Mark, Outcome};

/// Writes two flags for each cell: whether `viewer` has it, and whether the other side has.
#[inline]
pub fn observe(cells: &[Content], viewer: Mark, flags: &mut [[u8; 2]]) {
    // As plain numbers, so that the loop is vectorised.
    let (own, other) = (viewer as u8, viewer.other() as u8);
    for (pair, cell) in flags.iter_mut().zip(cells) {
        let mark = cell.map_or(0, |mark| mark as u8);
        *pair = [u8::from(mark == own), u8::from(mark == other)];
    }
}

/// Writes a flag for each cell: whether it may be played.
#[inline]
pub fn legal_mask(cells: &[Content], outcome: Outcome, flags: &mut [u8]) {
    for (flag, cell) in flags.iter_mut().zip(cells) {
        *flag = u8::from(!outcome.is_over() & cell.is_none());
    }
}
