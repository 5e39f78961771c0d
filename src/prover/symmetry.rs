//! Symmetries of steps and positions, and one symmetry after another.

use crate::checker::grid::{FLIP_COLS, FLIP_ROWS, Grid, IDENTITY, TRANSPOSE};
use crate::checker::position::{Cell, Position};
use crate::checker::steps::Step;

/// The step on the board's image under a `symmetry`.
pub fn step_image(grid: &Grid, step: Step, symmetry: usize) -> Step {
    let cell_image = |cell| grid.cell_image(cell, symmetry);
    match step {
        Step::Play { cell } => Step::Play { cell: cell_image(cell) },
        Step::Pair { a, b } => Step::Pair { a: cell_image(a), b: cell_image(b) },
        Step::Threat { line } => Step::Threat { line: grid.line_image(line, symmetry) },
        Step::Win { line } => Step::Win { line: grid.line_image(line, symmetry) },
        Step::Hold => Step::Hold,
        Step::Cite { lemma, symmetry: to_lemma } => {
            Step::Cite { lemma, symmetry: compose(inverse(symmetry), to_lemma) }
        }
    }
}

/// The symmetries that map a position to itself, beginning with the identity.
pub fn of(position: &Position) -> Vec<usize> {
    let Position { grid, cells, .. } = position;
    let keeps_marks = |symmetry| {
        let mut marks = (0..grid.cell_count()).filter(|&cell| cells[cell] != Cell::Free);
        marks.all(|cell| cells[grid.cell_image(cell, symmetry)] == cells[cell])
    };
    let keeps_lines = |symmetry| {
        let mut live = (0..grid.line_count()).filter(|&line| position.is_live(line));
        live.all(|line| position.is_live(grid.line_image(line, symmetry)))
    };
    let keeps =
        |&symmetry: &usize| symmetry == IDENTITY || keeps_marks(symmetry) && keeps_lines(symmetry);
    (0..grid.symmetry_count()).filter(keeps).collect()
}

/// The symmetry that does `first` and then `second`.
pub fn compose(first: usize, second: usize) -> usize {
    if first & TRANSPOSE == 0 { first ^ second } else { first ^ with_flips_swapped(second) }
}

pub fn inverse(symmetry: usize) -> usize {
    if symmetry & TRANSPOSE == 0 { symmetry } else { with_flips_swapped(symmetry) }
}

/// After a transposition, a flip of the rows is one of the columns.
fn with_flips_swapped(symmetry: usize) -> usize {
    match symmetry & (FLIP_ROWS | FLIP_COLS) {
        FLIP_ROWS | FLIP_COLS => symmetry ^ FLIP_ROWS ^ FLIP_COLS,
        _ => symmetry,
    }
}
