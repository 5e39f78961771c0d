//! Every reachable position of a small board, once each.
//!
//! Nothing is remembered: it counts through every filling whose mark counts fit, fewest marks
//! first, and keeps those that [`reach`] allows.

use super::general::Board;
use super::reach::{self, CompleteLines, Tally};
use crate::rules::{CellSet, Mark, Outcome, Shape, SymmetryTable, cell_set};

/// The most cells of a board whose positions can be listed.
pub const MAX_LISTED_CELLS: usize = 16;

/// The positions of one shape, with X first.
#[derive(Debug)]
pub struct Positions {
    shape: Shape,
    lines: Vec<u16>,
    /// The complete lines of every set of cells.
    complete: Vec<CompleteLines>,
    /// A position is skipped if one of these gives it a smaller key.
    symmetries: Vec<SymmetryTable>,
    fillings: Fillings,
}

impl Positions {
    /// All positions, or only the `canonical` ones. `shape` has up to [`MAX_LISTED_CELLS`].
    pub fn new(shape: Shape, canonical: bool) -> Self {
        let cells = shape.cells();
        let lines: Vec<_> = shape.lines().map(cell_set::of_line).collect();
        Self {
            shape,
            lines: lines.iter().map(|&line| line as u16).collect(),
            complete: (0..1 << cells).map(|marks| CompleteLines::of_sets(&lines, marks)).collect(),
            symmetries: if canonical { SymmetryTable::all(shape.size()) } else { vec![] },
            fillings: Fillings { cells, marks: 0, x: 0, o: 0 },
        }
    }

    /// The cells of X and of O in the next position, and its outcome.
    #[inline]
    pub fn next_sides(&mut self) -> Option<([CellSet; 2], Outcome)> {
        loop {
            let (marks, sides) = self.fillings.next()?;
            let Some(outcome) = self.outcome(marks, sides) else { continue };
            let image = |symmetry: &SymmetryTable| sides.map(|side| symmetry.image(side));
            if !self.symmetries.iter().any(|symmetry| has_smaller_key(image(symmetry), sides)) {
                return Some((sides, outcome));
            }
        }
    }

    fn outcome(&self, marks: usize, [x, o]: [CellSet; 2]) -> Option<Outcome> {
        let tally = |marks, mask| Tally { marks, lines: self.complete[mask as usize] };
        let tallies = [tally(marks.div_ceil(2), x), tally(marks / 2, o)];
        reach::outcome(tallies, self.fillings.cells, Mark::X).ok()
    }
}

impl Iterator for Positions {
    type Item = Board;

    #[inline]
    fn next(&mut self) -> Option<Board> {
        let (sides, outcome) = self.next_sides()?;
        Some(Board::from_bits(self.shape, &self.lines, sides.map(|side| side as u16), outcome))
    }
}

/// The highest cell where two positions differ decides which key is smaller.
fn has_smaller_key(a: [CellSet; 2], b: [CellSet; 2]) -> bool {
    let digit = |[x, o]: [CellSet; 2], cell| (x >> cell & 1) + 2 * (o >> cell & 1);
    let highest = ((a[0] ^ b[0]) | (a[1] ^ b[1])).checked_ilog2();
    highest.is_some_and(|cell| digit(a, cell) < digit(b, cell))
}

/// Every choice of cells for X and then for O, with X as many as O or one more.
#[derive(Debug)]
struct Fillings {
    cells: usize,
    marks: usize,
    x: CellSet,
    /// Bit `n` stands for the `n`th cell that X leaves free.
    o: CellSet,
}

impl Iterator for Fillings {
    /// The number of marks, and the cells of X and O.
    type Item = (usize, [CellSet; 2]);

    fn next(&mut self) -> Option<Self::Item> {
        let Self { cells, marks, x, o } = *self;
        if marks > cells {
            return None;
        }
        let lowest = cell_set::below;
        *self = if let Some(o) = next_choice(o, cells - marks.div_ceil(2)) {
            Self { o, ..*self }
        } else if let Some(x) = next_choice(x, cells) {
            Self { x, o: lowest(marks / 2), ..*self }
        } else {
            Self { cells, marks: marks + 1, x: lowest(marks / 2 + 1), o: lowest(marks.div_ceil(2)) }
        };
        Some((marks, [x, spread_around(o, x)]))
    }
}

/// Moves the bits of `packed` up and apart, so that none is on a cell of `taken`.
fn spread_around(packed: CellSet, taken: CellSet) -> CellSet {
    // Adding the bits from `cell` up to themselves moves them one place up.
    cell_set::cells(taken).fold(packed, |set, cell| set + (set & !cell_set::below(cell)))
}

/// Gosper's hack: the next larger number of `width` bits that has as many ones.
///
/// Of the lowest run of ones, the top one moves up a place and the others drop to the bottom:
/// `0101100` becomes `0110001`.
fn next_choice(choice: CellSet, width: usize) -> Option<CellSet> {
    let lowest = cell_set::cells(choice).next()?;
    let moved_up = choice + cell_set::one::<CellSet>(lowest);
    let dropped = (choice ^ moved_up) >> (lowest + 2);
    Some(moved_up | dropped).filter(|next| next >> width == 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::shape;

    #[test]
    fn counts_of_4x4_are_the_published_ones() {
        let count = |canonical| Positions::new(shape(4, 4, 4), canonical).count();
        assert_eq!((count(false), count(true)), (9_722_011, 1_217_977));
    }
}
