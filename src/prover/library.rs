//! The lemmas proven so far, which the threads of a builder share. The checker admits each one.

use std::collections::HashMap;

use super::text::{self, Branch, Writer};
use crate::checker::grid::Grid;
use crate::checker::rules::{Cell, Checked, DEAD, Lemma, Position, Step};
use crate::checker::{HEADER, Reader, Statement};
use crate::engine::scramble;
use crate::runtime::memory::Allowance;
use crate::runtime::{Monitor, Stopped};

/// A hash of a position. A collision costs time but no truth, as each citation is checked.
pub type Key = u64;

/// Journals store these keys, so another hash would make their choices useless.
pub fn key(position: &Position) -> Key {
    let mut bytes = Writer::default();
    bytes.position(position);
    let word = |eight: &[u8]| eight.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    bytes.0.chunks(8).fold(0, |key, eight| scramble(key ^ word(eight)))
}

/// About the memory that the checker keeps for a lemma.
pub fn lemma_bytes(grid: &Grid) -> usize {
    2 * grid.cells() + grid.lines.len() + 3 * size_of::<Lemma>()
}

/// A move of ours, and the number of positions that were searched for it.
#[derive(Clone, Copy)]
pub struct Choice {
    pub cell: usize,
    pub effort: u64,
}

#[derive(Default)]
pub struct Library {
    pub lemmas: Vec<Lemma>,
    /// The bytes of each lemma.
    texts: Vec<Box<[u8]>>,
    numbers: HashMap<Key, u32>,
    /// The moves that were costly to choose, so that other threads and later runs keep to them.
    pub choices: HashMap<Key, Choice>,
    allowance: Allowance,
}

impl Library {
    /// The lemma of a position.
    pub fn find(&self, key: Key) -> Option<usize> {
        self.numbers.get(&key).map(|&number| number as usize)
    }

    pub fn keep_choice(&mut self, key: Key, choice: Choice) -> Result<(), Stopped> {
        let is_full = self.choices.len() == self.choices.capacity();
        self.allowance.take(if is_full { 64 * self.choices.len() } else { 0 })?;
        self.choices.insert(key, choice);
        Ok(())
    }

    /// Forgets that `cell` was chosen, unless another has been since.
    pub fn forget_choice(&mut self, key: Key, cell: usize) {
        if self.choices.get(&key).is_some_and(|choice| choice.cell == cell) {
            self.choices.remove(&key);
        }
    }

    pub fn branches(&self, grid: &Grid, lemma: usize) -> Vec<Branch> {
        text::lemma(grid, &self.texts[lemma]).1
    }

    /// Checks the lemma at the start of `bytes`, and gives it with its text.
    pub fn check<'a>(&self, grid: &Grid, bytes: &'a [u8]) -> Checked<(Lemma, &'a [u8])> {
        let mut reader = Reader(bytes, 0);
        let lemma = reader.lemma(grid, &self.lemmas)?;
        Ok((lemma, &bytes[..bytes.len() - reader.0.len()]))
    }

    /// Keeps a lemma, and gives its number.
    pub fn add(
        &mut self,
        grid: &Grid,
        key: Key,
        lemma: Lemma,
        text: &[u8],
    ) -> Result<usize, Stopped> {
        let number = self.lemmas.len();
        // The lists double when they are full, and the map is then there twice.
        let growth = if number.is_power_of_two() { 256 * number } else { 0 };
        self.allowance.take(lemma_bytes(grid) + text.len() + growth)?;
        self.lemmas.push(lemma);
        self.texts.push(text.into());
        self.numbers.insert(key, number as u32);
        Ok(number)
    }

    /// The file that proves the `statement` by these `strategies`, with only the lemmas they need.
    pub fn into_file(
        self,
        statement: &Statement,
        mut strategies: Vec<Vec<Step>>,
        monitor: &mut Monitor,
    ) -> Result<Vec<u8>, Stopped> {
        let (Self { texts, mut allowance, .. }, grid) = ({ self }, &statement.grid);
        allowance.take(texts.iter().map(|text| text.len() + 9).sum())?;
        let (mut is_needed, mut len) = (vec![false; texts.len()], HEADER + grid.cells());
        strategies.iter_mut().filter_map(|steps| cited(steps)).for_each(|n| is_needed[*n] = true);
        for (number, text) in texts.iter().enumerate().rev() {
            if is_needed[number] {
                monitor.add(0)?;
                len += text.len();
                for mut branch in text::lemma(grid, text).1 {
                    if let Some(lemma) = cited(&mut branch.steps) {
                        is_needed[*lemma] = true;
                    }
                }
            }
        }
        let (mut file, mut count) = (Writer(Vec::with_capacity(len + 4096)), 0);
        let before = |&is_needed| (count, count += usize::from(is_needed)).0;
        let numbers: Vec<_> = is_needed.iter().map(before).collect();
        let renumber = |steps: &mut [Step]| cited(steps).into_iter().for_each(|n| *n = numbers[*n]);
        file.0.resize(HEADER, 0);
        file.statement(statement);
        file.numbers(&[count]);
        for (text, _) in texts.into_iter().zip(is_needed).filter(|&(_, is_needed)| is_needed) {
            monitor.add(0)?;
            let (position, mut branches) = text::lemma(grid, &text);
            for branch in &mut branches {
                renumber(&mut branch.steps);
            }
            file.0.extend(position);
            file.branches(&branches);
        }
        for steps in &mut strategies {
            renumber(steps);
            file.steps(steps);
        }
        Ok(file.sealed())
    }
}

/// The number of the lemma that some steps end in.
fn cited(steps: &mut [Step]) -> Option<&mut usize> {
    if let Some(Step::Cite(lemma, _)) = steps.last_mut() { Some(lemma) } else { None }
}

/// The symmetries, but the identity, that map a position to itself.
pub fn symmetries(Position { grid, cells, gaps, .. }: &Position) -> Vec<usize> {
    let marks = || (0..cells.len()).filter(|&cell| cells[cell] != Cell::Free);
    let live = || (0..gaps.len()).filter(|&line| gaps[line] != DEAD);
    let keeps = |&symmetry: &usize| {
        marks().all(|cell| cells[grid.image(cell, symmetry)] == cells[cell])
            && live().all(|line| gaps[grid.line_image(line, symmetry)] != DEAD)
    };
    (1..if grid.rows == grid.cols { 8 } else { 4 }).filter(keeps).collect()
}
