//! The search for a pairing strategy.
//!
//! Sound: if each of the attacker's lines needs both cells of some pair, and no two pairs share
//! a cell, the defender answers a mark on one cell of a pair with the other. No line is then
//! ever completed, whoever is to move and whoever gets the cells outside the pairs.
//!
//! Neighbouring lines form a group, which one pair serves, so a group accepts the free cells that
//! are on all its lines. The groups start as large as they can be. If they compete for cells, the
//! search moves the border between two of them, or cuts one in two. With four in a row:
//!
//! ```text
//! 0 1 2 3 4 5 6
//! -------            The first three lines are a group, which accepts cells 2 and 3.
//!   -------
//!     -------
//!       -------      The fourth shares only cell 3 with them, so it starts the next group.
//! ```

use super::matching::{HallViolator, Matching, max_groups};
use crate::rules::cell_set::several;
use crate::rules::{Array, Bitboard, cell_set};
use crate::solver::bitboard::geometry::{Bitboards, Geometry};
use crate::solver::tuning::Tuning;

/// No pairing serves more lines than twice the cells. With lines of up to five a pair serves at
/// most four, and a board has fewer than that many longer ones. A [`Span`] counts up to 255.
fn max_lines<B: Bitboard>() -> usize {
    usize::min(2 * B::CAPACITY, u8::MAX.into())
}

/// The lines from the first number up to, but without, the second.
type Span = (u8, u8);

/// The free cells of each line, with lines that overlap side by side.
struct FreeCells<B: Bitboard>(B::TwoPerCell<B>);

#[derive(Clone)]
struct Groups<B: Bitboard> {
    spans: B::PerPair<Span>,
    count: usize,
    matching: Matching<B>,
}

/// What `read` makes of a pairing for these `lines` and its number of pairs, or else the groups
/// that prevent one.
#[inline(always)]
pub fn find<B: Bitboard, T>(
    geometry: &Geometry<B>,
    lines: Bitboards<B>,
    free: B,
    tuning: &Tuning,
    read: impl FnOnce(&Matching<B>, usize) -> T,
) -> Result<T, HallViolator<B>> {
    let mut needs = FreeCells::<B>(Array::filled(B::EMPTY));
    let mut groups = Groups { spans: Array::filled((0, 0)), count: 0, matching: Matching::empty() };
    let (mut start, mut end, mut shared) = (0, 0, B::EMPTY);
    for (line_mask, mut rest) in geometry.line_masks.into_iter().zip(lines.0) {
        let mut line = B::EMPTY;
        while rest != B::EMPTY {
            let line_start =
                if rest & line == B::EMPTY { rest } else { rest & line }.trailing_zeros() as usize;
            (line, rest) = (line_mask << line_start, rest & !cell_set::one::<B>(line_start));
            let joins = several(shared & line);
            (start, shared) = if joins { (start, shared & line) } else { (end, free & line) };
            groups.count += usize::from(!joins);
            if groups.count > max_groups::<B>() || usize::from(end) == max_lines::<B>() {
                return Err(HallViolator {
                    cells: free,
                    deficiency: max_groups::<B>() as u32,
                    ..Default::default()
                });
            }
            needs.0[usize::from(end)] = free & line;
            end += 1;
            groups.set(groups.count - 1, (start, end), shared);
        }
    }
    let mut violator = groups.matching.fill(u32::MAX);
    if violator.deficiency > tuning.pairing_deficiency as u32 {
        return Err(violator);
    }
    while violator.deficiency > 0 {
        let tight = groups.matching.tight_cells(groups.count);
        violator = match groups.regroup(&needs, violator, tight) {
            Some(smaller) => smaller,
            None if violator.deficiency > tuning.widening_deficiency as u32 => {
                return Err(violator);
            }
            None => groups.widen(&needs, violator, tight).ok_or(violator)?,
        };
    }
    debug_assert!(groups.matching.serves(&needs.0.as_ref()[..end.into()]));
    Ok(read(&groups.matching, groups.count))
}

impl<B: Bitboard> FreeCells<B> {
    /// The cells that all the lines of a span need.
    #[inline(always)]
    fn shared(&self, (start, end): Span) -> B {
        self.0.as_ref()[start.into()..end.into()].iter().fold(B::FULL, |all, &need| all & need)
    }

    /// How many of those are not `barred`, up to the two that a group can use.
    #[inline(always)]
    fn relief(&self, span: Span, barred: B) -> u32 {
        (self.shared(span) & !barred).count_ones().min(2)
    }
}

impl<B: Bitboard> Groups<B> {
    /// Regroups some lines of the `violator` so that fewer cells are missing, if it sees how. That
    /// takes cells that are not `tight`.
    #[inline(always)]
    fn regroup(
        &mut self,
        needs: &FreeCells<B>,
        violator: HallViolator<B>,
        tight: B,
    ) -> Option<HallViolator<B>> {
        for group in cell_set::cells(violator.groups) {
            let (start, end) = self.spans[group];
            for cut in start + 1..end {
                let (left, right) = ((start, cut), (cut, end));
                let (of_left, of_right) = (needs.relief(left, tight), needs.relief(right, tight));
                let spans = &self.spans.as_ref()[..self.count];

                // Each option is what the group keeps, and another group with its new span.
                let mut options = [None; 3];
                if of_right > 0 {
                    let before = spans.iter().position(|span| span.1 == start);
                    options[0] = before.map(|other| (right, other, (spans[other].0, cut)));
                }
                if of_left > 0 {
                    let after = spans.iter().position(|span| span.0 == end);
                    options[1] = after.map(|other| (left, other, (cut, spans[other].1)));
                }
                // One more group needs two more cells, so it must bring three.
                if of_left + of_right > 2 {
                    options[2] = Some((left, self.count, right));
                }
                for (kept, other, span) in options.into_iter().flatten() {
                    let change = [(group, kept), (other, span)];
                    if let Some(smaller) = self.try_change(needs, change, violator.deficiency - 1) {
                        return Some(smaller);
                    }
                }
            }
        }
        None
    }

    /// Cuts a group of the `violator` so that as many cells are missing, but more groups compete
    /// for them. One of those may then be regrouped.
    #[inline(always)]
    fn widen(
        &mut self,
        needs: &FreeCells<B>,
        violator: HallViolator<B>,
        tight: B,
    ) -> Option<HallViolator<B>> {
        for group in cell_set::cells(violator.groups) {
            let (start, end) = self.spans[group];
            for cut in start + 1..end {
                let (left, right) = ((start, cut), (cut, end));
                // Two of its new cells must be to spare, and the third must be another group's.
                if needs.relief(left, tight) + needs.relief(right, tight) >= 2
                    && needs.relief(left, violator.cells) + needs.relief(right, violator.cells) > 2
                    && let change = [(group, left), (self.count, right)]
                    && let Some(wider) = self.try_change(needs, change, violator.deficiency)
                {
                    return Some(wider);
                }
            }
        }
        None
    }

    /// Gives a group and an old or new one these spans, unless more than `most_missing` cells
    /// would then be missing.
    #[inline(always)]
    fn try_change(
        &mut self,
        needs: &FreeCells<B>,
        [(group, kept), (other, span)]: [(usize, Span); 2],
        most_missing: u32,
    ) -> Option<HallViolator<B>> {
        if other == max_groups::<B>() || !several(needs.shared(span)) {
            return None;
        }
        let mut trial = Self { count: self.count.max(other + 1), ..self.clone() };
        trial.set(group, kept, needs.shared(kept));
        trial.set(other, span, needs.shared(span));
        let violator = trial.matching.fill(most_missing);
        if violator.deficiency > most_missing {
            return None;
        }
        *self = trial;
        Some(violator)
    }

    #[inline(always)]
    fn set(&mut self, group: usize, span: Span, shared: B) {
        self.spans[group] = span;
        self.matching.accept(group, shared);
    }
}
