//! The parts of a proof as the bytes of `docs/proofs.md`, and back. The checker has their reader.

use super::branch::Branch;
use crate::checker::grid::Grid;
use crate::checker::header::{CHECKSUM, HEADER_BYTES, LENGTH, MAGIC};
use crate::checker::position::{Cell, DEAD, Position};
use crate::checker::reader::{CITE, HOLD, PAIR, PLAY, Reader, Statement, THREAT, WIN};
use crate::checker::steps::Step;

const CHECKED: &str = "the checker has read these bytes";

/// A lemma whose branches are decoded.
pub struct DecodedLemma<'a> {
    pub encoded_position: &'a [u8],
    pub branches: Vec<Branch>,
}

/// The lemma at the start of `bytes`, which must be checked.
pub fn decode_lemma<'a>(grid: &Grid, bytes: &'a [u8]) -> DecodedLemma<'a> {
    let position_bytes = 2 * grid.cell_count().div_ceil(8) + grid.line_count().div_ceil(8);
    let (encoded_position, rest) = bytes.split_at(position_bytes);
    let mut reader = Reader::new(rest);
    let branches = (0..reader.branch_count(grid).expect(CHECKED)).map(|_| Branch {
        moves: reader.moves(grid).expect(CHECKED),
        steps: decode_steps(grid, &mut reader),
    });
    DecodedLemma { encoded_position, branches: branches.collect() }
}

/// A list of steps, which must be checked.
pub fn decode_steps(grid: &Grid, reader: &mut Reader) -> Vec<Step> {
    let mut steps = vec![];
    loop {
        let step = reader.step(grid, usize::MAX).expect(CHECKED);
        steps.push(step);
        if step.is_last() {
            return steps;
        }
    }
}

/// Writes the header over the first bytes of a `file`, which were kept free for it.
pub fn seal(file: &mut [u8]) {
    let checksum = crc32fast::hash(&file[HEADER_BYTES..]);
    let length = file.len() as u64;
    file[..MAGIC.len()].copy_from_slice(MAGIC);
    file[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
    file[LENGTH].copy_from_slice(&length.to_le_bytes());
}

#[derive(Default)]
pub struct Writer {
    pub bytes: Vec<u8>,
}

impl Writer {
    pub fn numbers(&mut self, numbers: &[usize]) {
        for &number in numbers {
            leb128::write::unsigned(&mut self.bytes, number as u64).expect("a Vec takes it all");
        }
    }

    /// The set of those `things` that are `chosen`.
    fn set<T>(&mut self, things: &[T], chosen: impl Fn(&T) -> bool) {
        let byte = |eight: &[T]| {
            eight.iter().enumerate().map(|(bit, thing)| u8::from(chosen(thing)) << bit).sum::<u8>()
        };
        self.bytes.extend(things.chunks(8).map(byte));
    }

    fn cells(&mut self, cells: &[Cell]) {
        self.set(cells, |&cell| cell != Cell::Free);
        self.set(cells, |&cell| cell == Cell::Ours);
    }

    pub fn statement(&mut self, statement: &Statement) {
        let Statement { grid, is_x_to_move, value, cells } = statement;
        self.numbers(&[grid.rows - 1, grid.cols - 1, grid.k - 1]);
        self.numbers(&[usize::from(!is_x_to_move), (value + 1) as usize]);
        self.cells(cells);
    }

    pub fn position(&mut self, position: &Position) {
        self.cells(&position.cells);
        self.set(&position.gaps, |&gap| gap == DEAD);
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
                Step::Hold => self.numbers(&[HOLD]),
                Step::Win { line } => self.numbers(&[WIN, line]),
                Step::Cite { lemma, symmetry } => self.numbers(&[CITE, lemma, symmetry]),
                Step::Play { cell } => self.numbers(&[PLAY, cell]),
                Step::Threat { line } => self.numbers(&[THREAT, line]),
                Step::Pair { a, b } => self.numbers(&[PAIR + a, b]),
            }
        }
    }
}
