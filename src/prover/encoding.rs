//! The parts of a proof as values, and their bytes. The checker has the reader of those.

use crate::checker::grid::Grid;
use crate::checker::rules::{Cell, DEAD, Position, Step};
use crate::checker::{HEADER, Reader, Statement};

/// Their moves, and our answer to any one of them.
#[derive(Clone)]
pub struct Branch {
    /// The steps follow the first of these, or a pass if there is none.
    pub moves: Vec<usize>,
    pub steps: Vec<Step>,
}

impl Branch {
    /// Which of a lemma's `branches` answers a move or a pass.
    pub fn answering(branches: &[Self], reply: Option<usize>) -> Option<&Self> {
        let names = |branch: &&Self| reply.is_some_and(|cell| branch.moves.contains(&cell));
        branches.iter().find(names).or(branches.last())
    }
}

const CHECKED: &str = "the checker has read these bytes";

/// Reads a lemma that is checked: the bytes of its position, and its branches.
pub fn lemma<'a>(grid: &Grid, bytes: &'a [u8]) -> (&'a [u8], Vec<Branch>) {
    let (position, rest) =
        bytes.split_at(2 * grid.cells().div_ceil(8) + grid.lines.len().div_ceil(8));
    let mut reader = Reader(rest, 0);
    let branches = (0..=reader.number(usize::MAX).expect(CHECKED)).map(|_| Branch {
        moves: reader.moves(grid).expect(CHECKED),
        steps: steps(grid, &mut reader),
    });
    (position, branches.collect())
}

/// Reads steps that are checked, up to the one that ends them.
pub fn steps(grid: &Grid, reader: &mut Reader) -> Vec<Step> {
    let mut steps = vec![];
    while !matches!(steps.last(), Some(Step::Hold | Step::Win(_) | Step::Cite(..))) {
        steps.push(reader.step(grid, usize::MAX).expect(CHECKED));
    }
    steps
}

/// The step on the board's image under a `symmetry`.
pub fn image(grid: &Grid, step: Step, symmetry: usize) -> Step {
    let (cell, line) = (|at| grid.image(at, symmetry), |at| grid.line_image(at, symmetry));
    match step {
        Step::Play(at) => Step::Play(cell(at)),
        Step::Pair(a, b) => Step::Pair(cell(a), cell(b)),
        Step::Threat(at) => Step::Threat(line(at)),
        Step::Win(at) => Step::Win(line(at)),
        Step::Hold => Step::Hold,
        Step::Cite(lemma, old) => Step::Cite(lemma, compose(inverse(symmetry), old)),
    }
}

/// The symmetry that does `first` and then `second`.
pub fn compose(first: usize, second: usize) -> usize {
    first ^ if first & 4 == 0 { second } else { with_flips_swapped(second) }
}

pub fn inverse(symmetry: usize) -> usize {
    if symmetry & 4 == 0 { symmetry } else { with_flips_swapped(symmetry) }
}

/// After a transposition, a flip of the rows is one of the columns.
fn with_flips_swapped(symmetry: usize) -> usize {
    symmetry & 4 | (symmetry & 1) << 1 | (symmetry & 2) >> 1
}

/// Bytes in the format of `docs/proofs.md`.
#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    pub fn numbers(&mut self, numbers: &[usize]) {
        for &(mut number) in numbers {
            while number > 127 {
                self.0.push(number as u8 | 128);
                number >>= 7;
            }
            self.0.push(number as u8);
        }
    }

    fn bits<T>(&mut self, items: &[T], is_set: impl Fn(&T) -> bool) {
        let byte = |eight: &[T]| eight.iter().rfold(0, |byte, it| byte << 1 | u8::from(is_set(it)));
        self.0.extend(items.chunks(8).map(byte));
    }

    fn cells(&mut self, cells: &[Cell]) {
        self.bits(cells, |&cell| cell != Cell::Free);
        self.bits(cells, |&cell| cell == Cell::Ours);
    }

    pub fn statement(&mut self, Statement { grid, is_x_to_move, value, cells }: &Statement) {
        self.numbers(&[grid.rows - 1, grid.cols - 1, grid.k - 1]);
        self.numbers(&[usize::from(!is_x_to_move), (value + 1) as usize]);
        self.cells(cells);
    }

    pub fn position(&mut self, position: &Position) {
        self.cells(&position.cells);
        self.bits(&position.gaps, |&gap| gap == DEAD);
    }

    pub fn branches(&mut self, branches: &[Branch]) {
        self.numbers(&[branches.len() - 1]);
        for Branch { moves, steps } in branches {
            self.numbers(&[moves.len()]);
            self.numbers(moves);
            self.steps(steps);
        }
    }

    pub fn steps(&mut self, steps: &[Step]) {
        for &step in steps {
            match step {
                Step::Hold => self.numbers(&[0]),
                Step::Win(line) => self.numbers(&[1, line]),
                Step::Cite(lemma, symmetry) => self.numbers(&[2, lemma, symmetry]),
                Step::Play(cell) => self.numbers(&[3, cell]),
                Step::Threat(line) => self.numbers(&[4, line]),
                Step::Pair(a, b) => self.numbers(&[5 + a, b]),
            }
        }
    }

    /// The file, once the header takes the place of the first [`HEADER`] bytes.
    pub fn sealed(mut self) -> Vec<u8> {
        let (checksum, len) = (crc32fast::hash(&self.0[HEADER..]), self.0.len() as u64);
        let header = [b"mnk proof 1\n", &checksum.to_le_bytes()[..], &len.to_le_bytes()].concat();
        self.0[..HEADER].copy_from_slice(&header);
        self.0
    }
}
