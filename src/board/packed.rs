//! The counter method for boards such as gomoku's, with the counters of a whole run in one word.
//!
//! A run is a row, a column or a diagonal. Each side has four bits for each line along it, and a
//! move adds 1 to all the lines through its cell at once. With `k` of 3:
//!
//! ```text
//! the run                  . X X . X .
//! the line from each cell  2 2 2 1        a move on the fourth cell adds 0 1 1 1
//! ```

use crate::rules::{Content, Game, Mark, Outcome, Shape};

const COUNTER_BITS: usize = 4;

/// The highest bit of each counter.
const HIGH_BITS: u64 = 0x8888_8888_8888_8888;

/// A counter that starts at `8 - k` sets its highest bit when it has counted `k`.
const MAX_K: usize = 8;

/// The lines of one run that a word holds.
const MAX_LINES: usize = u64::BITS as usize / COUNTER_BITS;

const MAX_SIDE: usize = 20;

/// The rows, the columns, and two kinds of diagonals.
const RUNS: usize = 6 * MAX_SIDE;

/// A game that X began, without history.
pub struct Packed {
    shape: Shape,
    marks: usize,
    outcome: Outcome,
    /// What a mark adds to the word of a run, by its place along it.
    increments: [u64; MAX_SIDE],
    /// The counters of X and of O.
    runs: [[u64; RUNS]; 2],
    cells: [Content; MAX_SIDE * MAX_SIDE],
}

impl Packed {
    /// An empty board, if the counters of this shape fit.
    pub fn new(shape: Shape) -> Option<Self> {
        let (k, side) = (shape.k(), shape.size().rows().max(shape.size().cols()));
        if k > MAX_K || side > MAX_SIDE || side + 1 - k > MAX_LINES {
            return None;
        }
        let ones = HIGH_BITS >> (COUNTER_BITS - 1);
        // The lines through a cell start at most `k - 1` cells before it.
        let k_ones = u128::from(ones >> (COUNTER_BITS * (MAX_LINES - k)));
        let increment =
            |place| (k_ones << (COUNTER_BITS * place) >> (COUNTER_BITS * (k - 1))) as u64;
        Some(Self {
            shape,
            marks: 0,
            outcome: Outcome::Pending,
            increments: std::array::from_fn(increment),
            runs: [[ones * (MAX_K - k) as u64; RUNS]; 2],
            cells: [None; _],
        })
    }
}

impl Game for Packed {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn outcome(&self) -> Outcome {
        self.outcome
    }

    fn at(&self, cell: usize) -> Content {
        self.cells[cell]
    }

    #[inline(always)]
    fn place(&mut self, cell: usize) -> Outcome {
        let (row, col) = self.shape.size().row_col(cell);
        let mark = Mark::X.after(self.marks);
        // A line that would hang over the edge has too few cells ever to count `k`.
        let runs_and_places = [
            (row, col),
            (MAX_SIDE + col, row),
            (2 * MAX_SIDE + row + col, row),
            (5 * MAX_SIDE + row - col, row),
        ];
        let mut counters = 0;
        for (run, place) in runs_and_places {
            let word = &mut self.runs[mark.index()][run];
            *word += self.increments[place];
            counters |= *word;
        }
        self.cells[cell] = Some(mark);
        self.marks += 1;
        self.outcome = Outcome::after(self.marks, self.shape.cells(), counters & HIGH_BITS != 0);
        self.outcome
    }

    fn restart(&mut self) {
        *self = Self::new(self.shape).expect("it has fitted before");
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::SliceRandom;
    use rand_xoshiro::SplitMix64;

    use super::*;
    use crate::board::Board;
    use crate::rules::{Move, shape};

    #[test]
    fn every_shape_that_fits_goes_as_on_a_board() {
        let (mut rng, mut fitting) = (SplitMix64::seed_from_u64(0), 0);
        for (rows, cols) in (1..=21).flat_map(|rows| (1..=21).map(move |cols| (rows, cols))) {
            for shape in (1..=rows.max(cols)).map(|k| shape(rows, cols, k)) {
                let Some(mut packed) = Packed::new(shape) else { continue };
                let mut board = Board::new(shape, Mark::X);
                let mut cells: Vec<_> = (0..shape.cells() as i64).collect();
                for _ in 0..10 {
                    cells.shuffle(&mut rng);
                    for asked in cells.iter().flat_map(|&cell| [Move::Number(cell); 2]) {
                        assert_eq!(packed.play(asked), board.play(asked), "{shape:?}");
                    }
                    packed.restart();
                    board.restart();
                }
                fitting += 1;
            }
        }
        assert!(fitting > 2000 && Packed::new(shape(20, 20, 5)).is_some());
    }
}
