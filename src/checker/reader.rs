//! The bytes of a proof as values. `docs/proofs.md` specifies them.

use super::fault::{Checked, require};
use super::grid::Grid;
use super::position::{Cell, DEAD, Position};
use super::steps::Step;

/// The most rows, columns or cells of a line.
const MAX_SIDE: usize = 1000;

const MAX_NUMBER_BYTES: usize = 4;

/// The number that begins each kind of step. That of a pair has its first cell added to it.
pub const HOLD: usize = 0;
pub const WIN: usize = 1;
pub const CITE: usize = 2;
pub const PLAY: usize = 3;
pub const THREAT: usize = 4;
pub const PAIR: usize = 5;

/// What a proof shows.
pub struct Statement {
    pub grid: Grid,
    pub is_x_to_move: bool,
    /// 1, 0 or -1, for the side to move.
    pub value: i8,
    /// The marks of the side to move are ours.
    pub cells: Vec<Cell>,
}

pub struct Reader<'a> {
    /// The bytes that are yet to be read.
    pub rest: &'a [u8],
    pub steps_read: u64,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, steps_read: 0 }
    }

    /// A number below `end`.
    pub fn number(&mut self, end: usize) -> Checked<usize> {
        let before = self.rest.len();
        let number = leb128::read::unsigned(&mut self.rest);
        require(before - self.rest.len() <= MAX_NUMBER_BYTES, "a number is out of range")?;
        let number = number.map_err(|_| "the proof ends too soon")? as usize;
        require(number < end, "a number is out of range")?;
        Ok(number)
    }

    /// A set of some of `count` things, which tells of each whether it is in it.
    fn set(&mut self, count: usize) -> Checked<impl Fn(usize) -> bool + use<'a>> {
        let bytes = self.rest.split_off(..count.div_ceil(8)).ok_or("the proof ends too soon")?;
        Ok(move |thing: usize| bytes[thing / 8] & (1 << (thing % 8)) != 0)
    }

    fn cells(&mut self, count: usize) -> Checked<Vec<Cell>> {
        let is_taken = self.set(count)?;
        let is_ours = self.set(count)?;
        let owner = |cell| match (is_taken(cell), is_ours(cell)) {
            (false, _) => Cell::Free,
            (true, true) => Cell::Ours,
            (true, false) => Cell::Theirs,
        };
        Ok((0..count).map(owner).collect())
    }

    pub fn statement(&mut self) -> Checked<Statement> {
        let rows = self.number(MAX_SIDE)? + 1;
        let cols = self.number(MAX_SIDE)? + 1;
        let k = self.number(MAX_SIDE)? + 1;
        let is_x_to_move = self.number(2)? == 0;
        let value = self.number(3)? as i8 - 1;
        // The cells come first, so that a short file cannot ask for a large grid.
        let cells = self.cells(rows * cols)?;
        Ok(Statement { grid: Grid::new(rows, cols, k), is_x_to_move, value, cells })
    }

    /// The position of a lemma. It has our turn, as the steps of a branch follow their move.
    pub fn position<'g>(&mut self, grid: &'g Grid) -> Checked<Position<'g>> {
        let cells = self.cells(grid.cell_count())?;
        let is_dead = self.set(grid.line_count())?;
        let mut position = Position::new(grid, &cells, true);
        for (line, gap) in position.gaps.iter_mut().enumerate() {
            *gap = if is_dead(line) { DEAD } else { *gap };
        }
        Ok(position)
    }

    pub fn branch_count(&mut self, grid: &Grid) -> Checked<usize> {
        Ok(self.number(grid.cell_count() + 1)? + 1)
    }

    /// The moves that a branch names.
    pub fn moves(&mut self, grid: &Grid) -> Checked<Vec<usize>> {
        let count = self.number(grid.cell_count() + 1)?;
        (0..count).map(|_| self.number(grid.cell_count())).collect()
    }

    /// A step, which may cite one of the first `lemma_count` lemmas.
    pub fn step(&mut self, grid: &Grid, lemma_count: usize) -> Checked<Step> {
        self.steps_read += 1;
        Ok(match self.number(PAIR + grid.cell_count())? {
            HOLD => Step::Hold,
            WIN => Step::Win { line: self.number(grid.line_count())? },
            CITE => {
                let lemma = self.number(lemma_count)?;
                let symmetry = self.number(grid.symmetry_count())?;
                Step::Cite { lemma, symmetry }
            }
            PLAY => Step::Play { cell: self.number(grid.cell_count())? },
            THREAT => Step::Threat { line: self.number(grid.line_count())? },
            kind => Step::Pair { a: kind - PAIR, b: self.number(grid.cell_count())? },
        })
    }
}
