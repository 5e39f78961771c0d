//! Which cells form lines, and which lines pass through a cell.
//!
//! Lines are numbered rows first, then columns, diagonals and anti-diagonals, each kind by its
//! first cell.

use super::shape::Shape;

/// How the row and the column change along a line.
pub const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

impl Shape {
    /// The number of lines.
    pub const fn line_count(self) -> usize {
        self.families()[3].end()
    }

    /// The line with this number, if there is one.
    pub const fn line(self, number: usize) -> Option<Line> {
        let (families, cols) = (self.families(), self.size().cols());
        let mut kind = 0;
        while kind < families.len() {
            let family = families[kind];
            if number < family.end() {
                let place = number - family.base;
                return Some(Line {
                    first: place / family.cols * cols + place % family.cols + family.indent(),
                    step: (family.down * cols as isize + family.right) as usize,
                    len: family.k,
                });
            }
            kind += 1;
        }
        None
    }

    /// Every line, in order of number.
    pub fn lines(self) -> impl Iterator<Item = Line> {
        (0..).map_while(move |number| self.line(number))
    }

    /// Every whole row, column and diagonal that has room for a line.
    pub fn runs(self) -> impl Iterator<Item = Line> {
        let (rows, cols) = (self.size().rows(), self.size().cols());
        self.families().into_iter().filter(|family| family.end() > family.base).flat_map(
            move |family| {
                // A run begins where a step back leaves the board: at the top, or at one side.
                let top = (0..cols).filter(move |_| family.down == 1).map(|col| (0, col));
                let side = (family.down as usize..rows).filter(move |_| family.right != 0);
                let side = side.map(move |row| (row, if family.right > 0 { 0 } else { cols - 1 }));
                let run = move |(row, col): (usize, usize)| {
                    let downward = if family.down == 1 { rows - row } else { usize::MAX };
                    let sideways = match family.right {
                        1 => cols - col,
                        -1 => col + 1,
                        _ => usize::MAX,
                    };
                    let step = (family.down * cols as isize + family.right) as usize;
                    Line { first: row * cols + col, step, len: downward.min(sideways) }
                };
                top.chain(side).map(run).filter(move |run| run.len >= family.k)
            },
        )
    }

    /// Calls `visit` with the number of each line through `cell`: at most `4 * k` of them.
    #[inline(always)]
    pub fn for_lines_through(self, cell: usize, mut visit: impl FnMut(usize)) {
        let (row, col) = self.size().row_col(cell);
        // Spelled out, so that each call is compiled for its own direction.
        let [rows, columns, diagonals, anti_diagonals] = self.families();
        rows.for_lines_through(row, col, &mut visit);
        columns.for_lines_through(row, col, &mut visit);
        diagonals.for_lines_through(row, col, &mut visit);
        anti_diagonals.for_lines_through(row, col, &mut visit);
    }

    #[inline]
    const fn families(self) -> [Family; 4] {
        let (rows, cols, k) = (self.size().rows(), self.size().cols(), self.k());
        // With k = 1 every direction would give the same lines, so only rows count.
        let tall = if k == 1 { 0 } else { (rows + 1).saturating_sub(k) };
        let wide = (cols + 1).saturating_sub(k);
        let across = Family { down: 0, right: 1, rows, cols: wide, k, base: 0 };
        let down = Family { down: 1, right: 0, rows: tall, cols, k, base: across.end() };
        let diagonal = Family { right: 1, cols: wide, base: down.end(), ..down };
        let anti_diagonal = Family { right: -1, base: diagonal.end(), ..diagonal };
        [across, down, diagonal, anti_diagonal]
    }
}

/// The lines of one direction, numbered from `base`. Their first cells fill a box of `rows` by
/// `cols` at the top of the board.
#[derive(Clone, Copy)]
struct Family {
    down: isize,
    right: isize,
    rows: usize,
    cols: usize,
    k: usize,
    base: usize,
}

impl Family {
    const fn end(self) -> usize {
        self.base + self.rows * self.cols
    }

    /// The column where the box begins.
    const fn indent(self) -> usize {
        if self.right < 0 { self.k - 1 } else { 0 }
    }

    #[inline(always)]
    fn for_lines_through(self, row: usize, col: usize, visit: &mut impl FnMut(usize)) {
        let (row, col) = (row as isize, col as isize - self.indent() as isize);
        let (rows, cols) = (self.rows as isize, self.cols as isize);
        // How many steps back from the cell a line may begin, and still begin inside the box.
        let (mut least, mut most) = (0, self.k as isize - 1);
        for (at, stride, span) in [(row, self.down, rows), (col, self.right, cols)] {
            match stride {
                1 => (least, most) = (least.max(at - span + 1), most.min(at)),
                -1 => (least, most) = (least.max(-at), most.min(span - 1 - at)),
                _ => {}
            }
        }
        let (here, step) = (self.base as isize + row * cols + col, self.down * cols + self.right);
        #[expect(clippy::range_plus_one, reason = "an inclusive range makes a slower loop")]
        for back in least..most + 1 {
            visit((here - back * step) as usize);
        }
    }
}

/// Cells in a straight line: the `k` that win together, or a whole [run](Shape::runs).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    first: usize,
    step: usize,
    len: usize,
}

impl Line {
    /// The cells, in reading order.
    pub fn cells(self) -> impl ExactSizeIterator<Item = usize> {
        (0..self.len).map(move |place| self.cell(place))
    }

    /// The cell in this place, from 0.
    pub const fn cell(self, place: usize) -> usize {
        self.first + place * self.step
    }

    /// Whether `cell` is on the line.
    pub const fn contains(self, cell: usize) -> bool {
        cell >= self.first
            && (cell - self.first).is_multiple_of(self.step)
            && (cell - self.first) / self.step < self.len
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::shape::shape;

    #[test]
    fn classic_lines_are_rows_then_columns_then_diagonals() {
        let lines: Vec<Vec<_>> = Shape::CLASSIC.lines().map(|l| l.cells().collect()).collect();
        let rows = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        let columns = [[0, 3, 6], [1, 4, 7], [2, 5, 8]];
        assert_eq!(lines, [&rows[..], &columns, &[[0, 4, 8], [2, 4, 6]]].concat());
    }

    #[test]
    fn lines_through_a_cell_are_those_that_hold_it() {
        for (rows, cols) in (1..=7).flat_map(|rows| (1..=7).map(move |cols| (rows, cols))) {
            for shape in (1..=rows.max(cols)).map(|k| shape(rows, cols, k)) {
                let lines: Vec<_> = shape.lines().collect();
                assert_eq!(lines.len(), shape.line_count());
                let windows = |run: Line| {
                    let starts = 0..=run.len - shape.k();
                    starts.map(move |at| Line { first: run.cell(at), len: shape.k(), ..run })
                };
                let in_runs: Vec<_> = shape.runs().flat_map(windows).collect();
                assert!(in_runs.len() == lines.len() && lines.iter().all(|l| in_runs.contains(l)));
                for cell in 0..shape.cells() {
                    let mut through = vec![];
                    shape.for_lines_through(cell, |number| through.push(number));
                    through.sort_unstable();
                    let holding = (0..lines.len()).filter(|&n| lines[n].contains(cell));
                    assert_eq!(through, holding.collect::<Vec<_>>(), "{shape:?}, cell {cell}");
                }
            }
        }
    }
}
