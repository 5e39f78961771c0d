//! The cells and lines of a board.

use std::iter::successors;
use std::ops::Range;

/// Cells are numbered row by row. Lines are numbered by direction, and then along each row, column
/// or diagonal, so that those through a cell are four ranges of numbers.
pub struct Grid {
    pub rows: usize,
    pub cols: usize,
    pub k: usize,
    /// The first cell of each line, and how much a cell's number grows along it.
    pub lines: Vec<[u32; 2]>,
    through: Vec<[Range<u32>; 4]>,
}

impl Grid {
    pub fn new(rows: usize, cols: usize, k: usize) -> Self {
        let (mut lines, mut through) = (vec![], vec![[const { 0..0 }; 4]; rows * cols]);
        for (way, (down, across)) in [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().enumerate() {
            let next = |cell: usize, sign: isize| {
                let row = (cell / cols).checked_add_signed(sign * down)?;
                let col = (cell % cols).checked_add_signed(sign * across)?;
                (row < rows && col < cols).then_some(row * cols + col)
            };
            for start in (0..rows * cols).filter(|&cell| next(cell, -1).is_none()) {
                let run: Vec<_> = successors(Some(start), |&cell| next(cell, 1)).collect();
                let (first, step) = (lines.len(), (down * cols as isize + across) as u32);
                lines.extend(run.windows(k).map(|line| [line[0] as u32, step]));
                for (cell, count) in run.into_iter().zip(1usize..) {
                    let (from, to) = (first + count.saturating_sub(k), first + count);
                    through[cell][way] = from as u32..to.min(lines.len()) as u32;
                }
            }
        }
        Self { rows, cols, k, lines, through }
    }

    pub fn cells(&self) -> usize {
        self.rows * self.cols
    }

    pub fn cells_of(&self, line: usize) -> impl Iterator<Item = usize> + Clone {
        let [first, step] = self.lines[line].map(|number| number as usize);
        (0..self.k).map(move |place| first + place * step)
    }

    /// The lines through both cells, which may be the same.
    pub fn through(&self, a: usize, b: usize) -> impl Iterator<Item = usize> {
        let ranges = self.through[a].iter().zip(&self.through[b]);
        ranges.flat_map(|(a, b)| a.start.max(b.start) as usize..a.end.min(b.end) as usize)
    }

    /// Bit 0 of `symmetry` flips the rows, bit 1 the columns, and bit 2 then transposes a square.
    pub fn image(&self, cell: usize, symmetry: usize) -> usize {
        let Self { rows, cols, .. } = *self;
        let flip = |at, len, bit| if symmetry & bit == 0 { at } else { len - 1 - at };
        let (row, col) = (flip(cell / cols, rows, 1), flip(cell % cols, cols, 2));
        if symmetry & 4 == 0 { row * cols + col } else { col * cols + row }
    }

    pub fn line_image(&self, line: usize, symmetry: usize) -> usize {
        let [first, step] = self.lines[line].map(|number| number as usize);
        let [a, b] = [first, first + (self.k - 1) * step].map(|end| self.image(end, symmetry));
        self.through(a, b).next().expect("the image of a line is a line")
    }
}
