//! The cells, lines and symmetries of a board.

use std::ops::Range;

/// How the row and the column change along a line: right, down, down and right, down and left.
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A symmetry is a sum of these, which are done in this order.
pub const FLIP_ROWS: usize = 1;
pub const FLIP_COLS: usize = 2;
pub const TRANSPOSE: usize = 4;

/// The symmetry that moves nothing.
pub const IDENTITY: usize = 0;

#[derive(Clone, Copy)]
struct Line {
    first_cell: u32,
    /// How much the number of a cell grows along the line.
    stride: u32,
}

/// Cells are numbered row by row. Lines are numbered by direction, and then along each run, which
/// is a whole row, column or diagonal. With three in a row:
///
/// ```text
/// cells 0 1 2 3    line 0 is cells 0 1 2, and line 1 is cells 1 2 3
///       4 5 6 7    line 2 is cells 4 5 6, and line 3 is cells 5 6 7
/// ```
///
/// So the lines through a cell are one range of numbers for each direction.
pub struct Grid {
    pub rows: usize,
    pub cols: usize,
    pub k: usize,
    lines: Vec<Line>,
    lines_by_cell: Vec<[Range<u32>; 4]>,
}

impl Grid {
    pub fn new(rows: usize, cols: usize, k: usize) -> Self {
        let lines_by_cell = vec![[const { 0..0 }; 4]; rows * cols];
        let mut grid = Self { rows, cols, k, lines: vec![], lines_by_cell };
        for (direction, (down, across)) in DIRECTIONS.into_iter().enumerate() {
            for cell in 0..grid.cell_count() {
                let starts_a_run = grid.neighbour(cell, -down, -across).is_none();
                if starts_a_run {
                    grid.add_run(cell, direction);
                }
            }
        }
        grid
    }

    fn neighbour(&self, cell: usize, down: isize, across: isize) -> Option<usize> {
        let row = (cell / self.cols).checked_add_signed(down)?;
        let col = (cell % self.cols).checked_add_signed(across)?;
        if row < self.rows && col < self.cols { Some(row * self.cols + col) } else { None }
    }

    /// Numbers the lines along the run that begins on `start`.
    fn add_run(&mut self, start: usize, direction: usize) {
        let (down, across) = DIRECTIONS[direction];
        let next = |&cell: &usize| self.neighbour(cell, down, across);
        let run: Vec<usize> = std::iter::successors(Some(start), next).collect();
        let stride = (down * self.cols as isize + across) as u32;

        let first_line = self.lines.len();
        for cells in run.windows(self.k) {
            self.lines.push(Line { first_cell: cells[0] as u32, stride });
        }
        // A cell is on the lines that begin on it, or on one of the `k - 1` cells before it.
        for (place, cell) in run.into_iter().enumerate() {
            let from = first_line + place.saturating_sub(self.k - 1);
            let to = usize::min(first_line + place + 1, self.lines.len());
            self.lines_by_cell[cell][direction] = from as u32..to as u32;
        }
    }

    pub fn cell_count(&self) -> usize {
        self.rows * self.cols
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// Only a square may be transposed.
    pub fn symmetry_count(&self) -> usize {
        if self.rows == self.cols { 8 } else { 4 }
    }

    pub fn cells_of(&self, line: usize) -> impl Iterator<Item = usize> + Clone {
        let Line { first_cell, stride } = self.lines[line];
        (0..self.k).map(move |place| first_cell as usize + place * stride as usize)
    }

    pub fn lines_through(&self, cell: usize) -> impl Iterator<Item = usize> {
        let ranges = self.lines_by_cell[cell].iter();
        ranges.flat_map(|lines| lines.start as usize..lines.end as usize)
    }

    pub fn lines_through_both(&self, a: usize, b: usize) -> impl Iterator<Item = usize> {
        let ranges = self.lines_by_cell[a].iter().zip(&self.lines_by_cell[b]);
        ranges.flat_map(|(of_a, of_b)| {
            let from = u32::max(of_a.start, of_b.start);
            let to = u32::min(of_a.end, of_b.end);
            from as usize..to as usize
        })
    }

    /// Where a `symmetry` takes a cell.
    pub fn cell_image(&self, cell: usize, symmetry: usize) -> usize {
        if symmetry == IDENTITY {
            return cell;
        }
        let mut row = cell / self.cols;
        let mut col = cell % self.cols;
        if symmetry & FLIP_ROWS != 0 {
            row = self.rows - 1 - row;
        }
        if symmetry & FLIP_COLS != 0 {
            col = self.cols - 1 - col;
        }
        if symmetry & TRANSPOSE != 0 {
            std::mem::swap(&mut row, &mut col);
        }
        row * self.cols + col
    }

    /// Where a `symmetry` takes a line: to the line through the images of its two ends.
    pub fn line_image(&self, line: usize, symmetry: usize) -> usize {
        if symmetry == IDENTITY {
            return line;
        }
        let first = self.lines[line].first_cell as usize;
        let last = first + (self.k - 1) * self.lines[line].stride as usize;
        let first_image = self.cell_image(first, symmetry);
        let last_image = self.cell_image(last, symmetry);
        let mut lines = self.lines_through_both(first_image, last_image);
        lines.next().expect("the image of a line is a line")
    }
}
