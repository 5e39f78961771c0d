//! A proof that the checker has accepted, and its file.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::OnceLock;

use super::branch::Branch;
use super::encoding::{decode_lemma, decode_steps};
use super::library::lemma_bytes;
use crate::board::Board;
use crate::checker::claim::Lemma;
use crate::checker::grid::Grid;
use crate::checker::header::{HEADER_BYTES, MAGIC, check_header};
use crate::checker::position::Cell;
use crate::checker::reader::{Reader, Statement};
use crate::checker::steps::Step;
use crate::checker::{self, Accepted};
use crate::rules::{MAX_SIDE, Mark, Shape, Size};
use crate::runtime::memory::{self, Allowance};
use crate::runtime::{Monitor, Stopped, files};
use crate::solver::{MAX_CELLS, Value};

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
    /// There is no pairing, and the engine has run out of moves to try.
    #[error(
        "nothing settles this board: no win was found for either side, and past {MAX_CELLS} cells \
         only a pairing strategy can show a draw. Its value is unknown"
    )]
    Unsettled,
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
    /// The most moves from each lemma to the end, once someone has asked.
    pub(super) known_plies: OnceLock<Vec<u32>>,
}

impl Proof {
    /// Checks the bytes of a file, and counts its steps on `monitor`.
    pub fn check(file: Vec<u8>, monitor: &mut Monitor) -> Result<Self, Failure> {
        memory::require(GRID_BYTES * stated_cells(&file))?;
        let mut starts = vec![];
        let mut counted = 0;
        let mut allowance = Allowance::default();
        let Accepted { statement, steps } = checker::check(&file, |grid, reader| {
            // The checker stays plain, so its memory is seen to here. Its list doubles when full.
            let is_full = starts.len().is_power_of_two();
            let growth = if is_full { 2 * size_of::<Lemma>() * starts.len() } else { 0 };
            allowance.take(lemma_bytes(grid) + growth)?;
            memory::require(8 * lemma_bytes(grid))?;

            memory::reserve(&mut starts, 1)?;
            starts.push(file.len() - reader.rest.len());
            monitor.add(reader.steps_read - counted)?;
            counted = reader.steps_read;
            Ok::<_, Failure>(())
        })?;
        monitor.add(steps - counted)?;
        let board = board_of(&statement)?;
        Ok(Self { board, statement, steps, file, starts, known_plies: OnceLock::new() })
    }

    /// The same for bytes that are not ours to keep.
    pub fn copy_and_check(file: &[u8], monitor: &mut Monitor) -> Result<Self, Failure> {
        let mut copy = vec![];
        memory::reserve(&mut copy, file.len())?;
        copy.extend(file);
        Self::check(copy, monitor)
    }

    /// Reads a file and checks it. One that is no whole proof is refused by its header alone.
    pub fn load(path: &Path, monitor: &mut Monitor) -> Result<Self, Failure> {
        files::refuse_if_special(path)?;
        let mut file = File::open(path)?;
        let mut bytes = vec![];
        (&mut file).take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        let len = file.metadata()?.len();
        check_header(&bytes, len).map_err(String::from)?;
        if len > MAX_BYTES {
            return Err(format!("a proof has at most {} GiB", MAX_BYTES >> 30).into());
        }
        memory::reserve(&mut bytes, len.try_into().unwrap_or(usize::MAX))?;
        let mut rest = file.take(len - HEADER_BYTES as u64);
        while (&mut rest).take(PIECE as u64).read_to_end(&mut bytes)? > 0 {
            monitor.report()?;
        }
        Self::check(bytes, monitor)
    }

    /// Writes the file whole, or not at all.
    pub fn save(&self, path: &Path, monitor: &mut Monitor) -> Result<(), Failure> {
        files::save(path, |file| {
            for piece in self.file.chunks(PIECE) {
                file.write_all(piece)?;
                monitor.report()?;
            }
            Ok(())
        })
    }

    /// The position that a file is about, if it begins as a proof does. No step is checked.
    pub fn stated_board(path: &Path) -> io::Result<Option<Board>> {
        let mut start = vec![];
        File::open(path)?.take(PIECE as u64).read_to_end(&mut start)?;
        let body = start.get(HEADER_BYTES..).filter(|_| start.starts_with(MAGIC));
        let statement = body.and_then(|body| Reader::new(body).statement().ok());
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
        Some(decode_steps(self.grid(), &mut Reader::new(&self.file[start..])))
    }

    pub(super) fn lemma_count(&self) -> usize {
        let strategy_count = if self.value() == 0 { 2 } else { 1 };
        self.starts.len() - strategy_count
    }

    pub(super) fn branches(&self, lemma: usize) -> Vec<Branch> {
        decode_lemma(self.grid(), &self.file[self.starts[lemma]..]).branches
    }
}

/// The number of cells for which the checker will make a grid.
fn stated_cells(file: &[u8]) -> usize {
    let mut reader = Reader::new(file.get(HEADER_BYTES..).unwrap_or_default());
    let rows = reader.number(MAX_SIDE).unwrap_or(0) + 1;
    let cols = reader.number(MAX_SIDE).unwrap_or(0) + 1;
    // It refuses a file that lacks two bits for each cell before it makes one.
    usize::min(rows * cols, 4 * file.len())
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
