//! A proof that the checker has accepted, and its file.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::library::lemma_bytes;
use super::text::{self, Branch};
use crate::board::Board;
use crate::checker::grid::Grid;
use crate::checker::rules::{Cell, Step};
use crate::checker::{self, HEADER, Reader, Statement};
use crate::rules::{MAX_SIDE, Mark, Shape, Size};
use crate::runtime::memory::{self, Allowance};
use crate::runtime::{Monitor, Stopped, files};
use crate::solver::Value;

/// The largest file that is read.
const MAX_BYTES: u64 = 16 << 30;

/// The most memory of a grid, for each cell.
pub(super) const GRID_BYTES: usize = 96;

/// A file is read and written in pieces of this size, between which the work may be stopped.
const PIECE: usize = 1 << 22;

/// Why there is no proof.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The checker refuses it.
    #[error("{0}")]
    Refused(String),
    /// The engine has run out of moves to try.
    #[error("no win was found for either side, and past 64 cells a draw cannot be proven")]
    NoWin,
    /// The work was stopped.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] io::Error),
}

impl From<String> for Failure {
    fn from(why: String) -> Self {
        Self::Refused(why)
    }
}

/// The only way to make one is to have it checked.
pub struct Proof {
    board: Board,
    statement: Statement,
    steps: u64,
    file: Vec<u8>,
    /// Where each lemma begins in the file, and then each strategy.
    starts: Vec<usize>,
}

impl Proof {
    /// Checks the bytes of a file, and counts its steps on `monitor`.
    pub fn check(file: Vec<u8>, monitor: &mut Monitor) -> Result<Self, Failure> {
        let (mut starts, mut counted, mut allowance) = (vec![], 0, Allowance::default());
        let mut sides = Reader(file.get(HEADER..).unwrap_or_default(), 0);
        let cells: usize = (0..2).map(|_| 1 + sides.number(MAX_SIDE).unwrap_or(0)).product();
        // A file that lacks two bits for each cell is refused before its grid is made.
        memory::require(GRID_BYTES * cells.min(4 * file.len()))?;
        let (statement, steps) = checker::check(&file, |grid, &Reader(rest, steps)| {
            // The lists of lemmas double when they are full.
            let growth = if starts.len().is_power_of_two() { 128 * starts.len() } else { 0 };
            allowance.take(lemma_bytes(grid) + growth)?;
            memory::require(8 * lemma_bytes(grid))?;
            starts.push(file.len() - rest.len());
            Ok::<_, Failure>(monitor.add(steps - std::mem::replace(&mut counted, steps))?)
        })?;
        monitor.add(steps - counted)?;
        Ok(Self { board: board_of(&statement)?, statement, steps, file, starts })
    }

    /// The same for bytes that are not ours to keep.
    pub fn copy_and_check(file: &[u8], monitor: &mut Monitor) -> Result<Self, Failure> {
        memory::require(file.len())?;
        Self::check(file.to_vec(), monitor)
    }

    /// Reads a file and checks it. One that is no whole proof is refused by its header alone.
    pub fn load(path: &Path, monitor: &mut Monitor) -> Result<Self, Failure> {
        files::refuse_if_special(path)?;
        let (mut file, mut bytes) = (File::open(path)?, vec![]);
        (&mut file).take(HEADER as u64).read_to_end(&mut bytes)?;
        let len = file.metadata()?.len();
        checker::check_header(&bytes, len).map_err(String::from)?;
        if len > MAX_BYTES {
            return Err(format!("a proof has at most {} GiB", MAX_BYTES >> 30).into());
        }
        memory::require(usize::try_from(len).unwrap_or(usize::MAX))?;
        bytes.reserve_exact(len as usize);
        let mut rest = file.take(len - HEADER as u64);
        while (&mut rest).take(PIECE as u64).read_to_end(&mut bytes)? > 0 {
            monitor.add(0)?;
        }
        Self::check(bytes, monitor)
    }

    /// Writes the file whole, or not at all.
    pub fn save(&self, path: &Path, monitor: &mut Monitor) -> Result<(), Failure> {
        files::save(path, |file| {
            for piece in self.file.chunks(PIECE) {
                file.write_all(piece)?;
                monitor.add(0)?;
            }
            Ok(())
        })
    }

    /// The position that a file is about, if it begins as a proof does. No step is checked.
    pub fn stated_board(path: &Path) -> io::Result<Option<Board>> {
        let mut start = vec![];
        File::open(path)?.take(PIECE as u64).read_to_end(&mut start)?;
        let body = start.get(HEADER..).filter(|_| start.starts_with(b"mnk proof 1\n"));
        let statement = body.and_then(|body| Reader(body, 0).statement().ok());
        Ok(statement.and_then(|statement| board_of(&statement).ok()))
    }

    /// The position, without history.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Its value for the side to move.
    pub fn value(&self) -> Value {
        self.statement.value
    }

    /// The number of steps.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The bytes of its file.
    pub fn bytes(&self) -> &[u8] {
        &self.file
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.statement.grid
    }

    /// The first steps of a side, unless it loses.
    pub(super) fn strategy(&self, side: Mark) -> Option<Vec<Step>> {
        let from_end = match (self.value(), side == self.board.turn()) {
            (0, true) => 2,
            (0 | -1, false) | (1, true) => 1,
            _ => return None,
        };
        let start = self.starts[self.starts.len() - from_end];
        Some(text::steps(self.grid(), &mut Reader(&self.file[start..], 0)))
    }

    pub(super) fn branches(&self, lemma: usize) -> Vec<Branch> {
        text::lemma(self.grid(), &self.file[self.starts[lemma]..]).1
    }
}

fn board_of(Statement { grid, is_x_to_move, cells, .. }: &Statement) -> Result<Board, String> {
    let shape = Size::new(grid.rows, grid.cols).and_then(|size| Shape::new(size, grid.k));
    let mover = if *is_x_to_move { Mark::X } else { Mark::O };
    let content = |&cell| match cell {
        Cell::Free => None,
        Cell::Ours => Some(mover),
        Cell::Theirs => Some(mover.other()),
    };
    let cells: Vec<_> = cells.iter().map(content).collect();
    let first = mover.after(cells.iter().flatten().count());
    Board::from_cells(shape.ok_or("k is larger than its board")?, first, &cells)
        .map_err(|why| format!("no game reaches its position: {why}"))
}
