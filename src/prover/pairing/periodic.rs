//! The pairing of Hales and Jewett, which stops nine in a row on a board of any size.
//!
//! Take a tile of 8x8 whose edges wrap around. It has eight rows, eight columns and eight diagonals
//! each way. Cover it with 32 pairs of neighbours, one along each of those, and repeat it. Every row,
//! column and diagonal of the board then has a pair after each six other cells:
//!
//! ```text
//! a a . . . . . . b b . . . . . . c c
//!   -----------------                     Any nine cells in a row hold a whole pair.
//! ```

use crate::checker::position::{Cell, Position};
use crate::rules::DIRECTIONS;

/// The shortest lines that it stops.
pub const LEAST_K: usize = PERIOD + 1;

const PERIOD: usize = 8;

/// How the row and the column change from each cell to its partner.
struct Tile([[Option<(isize, isize)>; PERIOD]; PERIOD]);

impl Tile {
    /// Pairs the cells that are left, by backtracking. `is_served` tells, by direction, which rows,
    /// columns and diagonals have their pair.
    fn complete(&mut self, is_served: &mut [[bool; PERIOD]; 4]) -> bool {
        let mut cells = (0..PERIOD * PERIOD).map(|cell| (cell / PERIOD, cell % PERIOD));
        let Some((row, col)) = cells.find(|&(row, col)| self.0[row][col].is_none()) else {
            return true;
        };
        for (direction, (down, across)) in DIRECTIONS.into_iter().enumerate() {
            // This stays the same along the direction, and so numbers its runs.
            let run = wrapped(row as isize * across - col as isize * down);
            for (down, across) in [(down, across), (-down, -across)] {
                let other_row = wrapped(row as isize + down);
                let other_col = wrapped(col as isize + across);
                if is_served[direction][run] || self.0[other_row][other_col].is_some() {
                    continue;
                }
                self.0[row][col] = Some((down, across));
                self.0[other_row][other_col] = Some((-down, -across));
                is_served[direction][run] = true;
                if self.complete(is_served) {
                    return true;
                }
                self.0[row][col] = None;
                self.0[other_row][other_col] = None;
                is_served[direction][run] = false;
            }
        }
        false
    }

    /// The partner of a cell, if it is on the board. The board's first cell is the tile's `shift`.
    fn partner(&self, position: &Position, shift: usize, cell: usize) -> Option<usize> {
        let (rows, cols) = (position.grid.rows, position.grid.cols);
        let (row, col) = (cell / cols, cell % cols);
        let (down, across) = self.0[(row + shift / PERIOD) % PERIOD][(col + shift) % PERIOD]?;
        let (row, col) = (row.checked_add_signed(down)?, col.checked_add_signed(across)?);
        (row < rows && col < cols).then_some(row * cols + col)
    }
}

fn wrapped(number: isize) -> usize {
    number.rem_euclid(PERIOD as isize) as usize
}

/// Its pairs of free cells, with the tile shifted so that we have answered most of their marks.
pub fn pairs(position: &Position) -> Vec<(usize, usize)> {
    let mut tile = Tile(Default::default());
    assert!(tile.complete(&mut Default::default()), "Hales and Jewett found one");

    let cells = &position.cells;
    let theirs: Vec<_> = (0..cells.len()).filter(|&cell| cells[cell] == Cell::Theirs).collect();
    let unanswered = |&shift: &usize| {
        let partners = theirs.iter().filter_map(|&cell| tile.partner(position, shift, cell));
        partners.filter(|&partner| cells[partner] != Cell::Ours).count()
    };
    let shift = (0..PERIOD * PERIOD).min_by_key(unanswered).unwrap_or_default();

    let pairs = (0..cells.len()).filter_map(|a| Some((a, tile.partner(position, shift, a)?)));
    pairs.filter(|&(a, b)| a < b && cells[a] == Cell::Free && cells[b] == Cell::Free).collect()
}
