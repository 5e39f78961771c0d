//! A mailbox is the board with a margin around it, so that no step needs a test for the edge.
//! A square is an index into it. On 2x3 with a margin of one:
//!
//! ```text
//!  #  #  #  #        0  1  2  3
//!  #  .  .  .        4  5  6  7      One margin is both the right of a row
//!  #  .  .  .        8  9 10 11      and the left of the next.
//!  #  #  #  #  #    12 13 14 15 16
//! ```

use crate::rules::Size;

/// An index into a [`Mailbox`].
pub type Square = usize;

/// A square of the margin, which stands for no move where an `Option` would cost room or time.
pub const NO_MOVE: Square = 0;

/// Where the cells of a board lie among the squares.
pub struct Mailbox {
    cols: usize,
    margin: usize,
    /// The distance to the next square in each direction.
    pub steps: [usize; 4],
    /// The row and the column of each square.
    pub places: Vec<[i16; 2]>,
}

impl Mailbox {
    pub fn new(size: Size, margin: usize) -> Self {
        let (cols, stride) = (size.cols(), size.cols() + margin);
        let places = vec![[0; 2]; (size.rows() + 2 * margin) * stride + margin + 1];
        let mut mailbox = Self { cols, margin, steps: [1, stride, stride + 1, stride - 1], places };
        for cell in 0..size.cells() {
            let (square, (row, col)) = (mailbox.square(cell), size.row_col(cell));
            mailbox.places[square] = [row as i16, col as i16];
        }
        mailbox
    }

    pub fn square(&self, cell: usize) -> Square {
        (cell / self.cols + self.margin) * self.steps[1] + cell % self.cols + self.margin
    }

    pub fn cell(&self, square: Square) -> usize {
        let [row, col] = self.places[square];
        row as usize * self.cols + col as usize
    }

    /// Whether a line of `k` cells could hold both squares.
    #[inline]
    pub fn in_line(&self, from: Square, to: Square, k: usize) -> bool {
        let [rows, cols] =
            [0, 1].map(|axis| self.places[from][axis].abs_diff(self.places[to][axis]));
        usize::from(rows.max(cols)) < k && (rows == 0 || cols == 0 || rows == cols)
    }
}
