//! The checker: all that must be trusted to believe a proof. It uses nothing else in the crate.
//!
//! A proof is a strategy by which we win, or at least hold, against them. It is a list of lemmas.
//! Each answers every move that they have in one position, and cites only earlier lemmas, so one
//! pass checks them all. This file reads the bytes, which `docs/proofs.md` specifies.

pub mod grid;
pub mod rules;

use grid::Grid;
use rules::{Cell, Checked, Claim, DEAD, Lemma, Position, Step, require};

/// The bytes before the statement: twelve of text, a checksum of four and a length of eight.
pub const HEADER: usize = 24;

/// Checks all of a `header` but its checksum, for a file of `len` bytes.
pub fn check_header(header: &[u8], len: u64) -> Checked {
    require(header.starts_with(b"mnk proof "), "it is not a proof file")?;
    require(header.starts_with(b"mnk proof 1\n"), "this release reads only format version 1")?;
    require(header.get(16..HEADER) == Some(&len.to_le_bytes()), "the file has the wrong length")
}

/// What a proof shows. Our marks in `cells`, and the `value`, are those of the side to move.
pub struct Statement {
    pub grid: Grid,
    pub is_x_to_move: bool,
    pub value: i8,
    pub cells: Vec<Cell>,
}

/// The bytes that are yet to be read, and the number of steps that were.
pub struct Reader<'a>(pub &'a [u8], pub u64);

impl Reader<'_> {
    /// A number below `end`, in at most four bytes of LEB128.
    pub fn number(&mut self, end: usize) -> Checked<usize> {
        let len = 1 + self.0.iter().take(3).take_while(|&&byte| byte > 127).count();
        let bytes = self.0.split_off(..len).ok_or("the proof ends too soon")?;
        let number = bytes.iter().rfold(0, |high, &byte| high << 7 | usize::from(byte & 127));
        require(number < end && bytes[len - 1] < 128, "a number is out of range").map(|()| number)
    }

    fn bits(&mut self, count: usize) -> Checked<Vec<bool>> {
        let bytes = self.0.split_off(..count.div_ceil(8)).ok_or("the proof ends too soon")?;
        Ok((0..count).map(|at| bytes[at / 8] >> (at % 8) & 1 == 1).collect())
    }

    fn cells(&mut self, count: usize) -> Checked<Vec<Cell>> {
        let mark = |is_ours| if is_ours { Cell::Ours } else { Cell::Theirs };
        let cells = self.bits(count)?.into_iter().zip(self.bits(count)?);
        Ok(cells.map(|(taken, is_ours)| if taken { mark(is_ours) } else { Cell::Free }).collect())
    }

    pub fn statement(&mut self) -> Checked<Statement> {
        let mut side = || self.number(1000).map(|less_one| less_one + 1);
        let [rows, cols, k] = [side()?, side()?, side()?];
        let (is_x_to_move, value) = (self.number(2)? == 0, self.number(3)? as i8 - 1);
        let cells = self.cells(rows * cols)?;
        Ok(Statement { grid: Grid::new(rows, cols, k), is_x_to_move, value, cells })
    }

    /// The position of a lemma, in which we move next, once they have.
    pub fn position<'g>(&mut self, grid: &'g Grid) -> Checked<Position<'g>> {
        let mut position = Position::new(grid, &self.cells(grid.cells())?, true);
        let paired = position.gaps.iter_mut().zip(self.bits(grid.lines.len())?);
        paired.for_each(|(gap, is_dead)| *gap = if is_dead { DEAD } else { *gap });
        Ok(position)
    }

    /// The moves that a branch names.
    pub fn moves(&mut self, grid: &Grid) -> Checked<Vec<usize>> {
        (0..self.number(grid.cells() + 1)?).map(|_| self.number(grid.cells())).collect()
    }

    pub fn step(&mut self, grid: &Grid, lemmas: usize) -> Checked<Step> {
        let symmetries = if grid.rows == grid.cols { 8 } else { 4 };
        self.1 += 1;
        Ok(match self.number(5 + grid.cells())? {
            0 => Step::Hold,
            1 => Step::Win(self.number(grid.lines.len())?),
            2 => Step::Cite(self.number(lemmas)?, self.number(symmetries)?),
            3 => Step::Play(self.number(grid.cells())?),
            4 => Step::Threat(self.number(grid.lines.len())?),
            pair => Step::Pair(pair - 5, self.number(grid.cells())?),
        })
    }

    /// Checks steps, up to one that ends them.
    fn steps(&mut self, mut at: Position, lemmas: &[Lemma]) -> Checked<Claim> {
        let (mut claim, mut last) = (Claim::new(at.grid), None);
        while !matches!(last, Some(Step::Hold | Step::Win(_) | Step::Cite(..))) {
            let step = *last.insert(self.step(at.grid, lemmas.len())?);
            claim.step(&mut at, step, lemmas)?;
        }
        Ok(claim)
    }

    /// Checks a lemma. They play the first move that a branch names, or pass if it names none. The
    /// last branch also answers every move that no branch names.
    pub fn lemma(&mut self, grid: &Grid, lemmas: &[Lemma]) -> Checked<Lemma> {
        let (position, mut claim) = (self.position(grid)?, Claim::new(grid));
        let mut is_left: Vec<_> = position.cells.iter().map(|&cell| cell == Cell::Free).collect();
        for later in (0..=self.number(grid.cells() + 1)?).rev() {
            let (mut moves, mut after) = (self.moves(grid)?, position.clone());
            for &cell in &moves {
                is_left[cell] = false;
            }
            moves.drain(..moves.len().min(1)).try_for_each(|at| after.place(at, Cell::Theirs))?;
            moves.extend((0..if later == 0 { grid.cells() } else { 0 }).filter(|&at| is_left[at]));
            claim.branch(grid, &self.steps(after, lemmas)?, &moves)?;
        }
        Ok(claim.into_lemma(&position))
    }
}

/// Checks a proof, and gives its statement and its number of steps. `before` hears where each lemma
/// and each strategy begins, and may stop the work.
pub fn check<E: From<String>>(
    file: &[u8],
    mut before: impl FnMut(&Grid, &Reader) -> Result<(), E>,
) -> Result<(Statement, u64), E> {
    check_header(file, file.len() as u64).map_err(String::from)?;
    let (mut reader, mut lemmas) = (Reader(&file[HEADER..], 0), vec![]);
    let is_whole = file[12..16] == crc32fast::hash(reader.0).to_le_bytes();
    let statement = require(is_whole, "the file is damaged").and_then(|()| reader.statement());
    let statement = statement.map_err(String::from)?;
    let Statement { grid, value, cells, .. } = &statement;
    for number in 0..reader.number(usize::MAX).map_err(String::from)? {
        before(grid, &reader)?;
        let lemma = reader.lemma(grid, &lemmas);
        lemmas.push(lemma.map_err(|why| format!("step {}, in lemma {number}: {why}", reader.1))?);
    }
    // A win needs a strategy for the winner, and a draw one for each side.
    for is_mover in [true, false].into_iter().filter(|&is| *value != if is { -1 } else { 1 }) {
        before(grid, &reader)?;
        let side = |mark| if (mark == Cell::Ours) == is_mover { Cell::Ours } else { Cell::Theirs };
        let marks: Vec<_> =
            cells.iter().map(|&c| if c == Cell::Free { c } else { side(c) }).collect();
        let claim = reader.steps(Position::new(grid, &marks, is_mover), &lemmas);
        let claim = claim.and_then(|it| require(it.wins || *value == 0, "it does not win"));
        claim.map_err(|why| format!("step {}, in a strategy: {why}", reader.1))?;
    }
    require(reader.0.is_empty(), "bytes follow the proof").map_err(String::from)?;
    Ok((statement, reader.1))
}
