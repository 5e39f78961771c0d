//! The free cells of a position, as an iterator that needs the board no longer.

use smallvec::SmallVec;

use crate::rules::cell_set::{self, CAPACITY};
use crate::rules::{CellSet, Content};

/// The free cells of a position, row by row.
#[derive(Clone, Debug)]
pub struct LegalCells {
    /// The free cells among each 64.
    sets: SmallVec<[CellSet; 6]>,
    /// What is left of the set that begins at the cell `start`.
    rest: CellSet,
    start: usize,
    count: usize,
}

impl LegalCells {
    #[inline]
    pub(super) fn of(cells: &[Content]) -> Self {
        let mut sets = SmallVec::new();
        let mut count = 0;
        for chunk in cells.chunks(CAPACITY) {
            let set = cell_set::flagged(chunk, |content| content.is_none());
            count += set.count_ones() as usize;
            sets.push(set);
        }
        Self { rest: sets.first().copied().unwrap_or(0), sets, start: 0, count }
    }
}

impl Iterator for LegalCells {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.count = self.count.checked_sub(1)?;
        while self.rest == 0 {
            self.start += CAPACITY;
            self.rest = self.sets[self.start / CAPACITY];
        }
        let cell = self.start + self.rest.trailing_zeros() as usize;
        self.rest = cell_set::without_lowest(self.rest);
        Some(cell)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.count, Some(self.count))
    }
}

impl ExactSizeIterator for LegalCells {}
