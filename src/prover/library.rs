//! The lemmas that are proven so far. The checker admits each one.

use std::collections::HashMap;

use super::branch::Branch;
use super::choices::Choices;
use super::encoding::{Writer, decode_lemma};
use crate::checker::claim::{Claim, Lemma, LemmaCell};
use crate::checker::fault::Checked;
use crate::checker::grid::Grid;
use crate::checker::lemmas::check_lemma;
use crate::checker::position::Position;
use crate::checker::reader::Reader;
use crate::checker::steps::Step;
use crate::engine::scramble;
use crate::runtime::Stopped;
use crate::runtime::memory::{self, Allowance};

/// A hash of a position. A collision costs time but no truth, as each citation is checked.
pub type Key = u64;

/// Journals store these keys, so another hash would make their choices useless.
pub fn key(position: &Position) -> Key {
    let mut writer = Writer::default();
    writer.position(position);
    let word = |eight: &[u8]| eight.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    writer.bytes.chunks(8).fold(0, |key, eight| scramble(key ^ word(eight)))
}

/// About the memory that the checker keeps for a lemma.
pub fn lemma_bytes(grid: &Grid) -> usize {
    size_of::<LemmaCell>() * grid.cell_count() + grid.line_count() + 3 * size_of::<Lemma>()
}

/// A lemma that the checker has accepted.
pub struct Admitted<'a> {
    lemma: Lemma,
    pub encoding: &'a [u8],
}

#[derive(Default)]
pub struct Library {
    lemmas: Vec<Lemma>,
    encodings: Vec<Box<[u8]>>,
    numbers: HashMap<Key, u32>,
    /// The moves that were costly to choose, so that other threads and later runs keep to them.
    choices: HashMap<Key, Choices>,
    allowance: Allowance,
}

impl Library {
    /// The number of the lemma of a position.
    pub fn find(&self, key: Key) -> Option<usize> {
        self.numbers.get(&key).map(|&number| number as usize)
    }

    pub fn branches(&self, grid: &Grid, lemma: usize) -> Vec<Branch> {
        decode_lemma(grid, &self.encodings[lemma]).branches
    }

    /// What the checker makes of some `steps`.
    pub fn check_steps(&self, mut position: Position, steps: &[Step]) -> Checked<Claim> {
        let mut claim = Claim::new(position.grid);
        for step in steps {
            step.take(&mut position, &mut claim, &self.lemmas)?;
        }
        Ok(claim)
    }

    /// Checks the lemma at the start of `bytes`.
    pub fn admit<'a>(&self, grid: &Grid, bytes: &'a [u8]) -> Checked<Admitted<'a>> {
        let mut reader = Reader::new(bytes);
        let lemma = check_lemma(&mut reader, grid, &self.lemmas)?;
        Ok(Admitted { lemma, encoding: &bytes[..bytes.len() - reader.rest.len()] })
    }

    /// Keeps a lemma, and gives its number.
    pub fn add(&mut self, grid: &Grid, key: Key, admitted: Admitted) -> Result<usize, Stopped> {
        memory::reserve(&mut self.lemmas, 1)?;
        memory::reserve(&mut self.encodings, 1)?;
        memory::reserve_entry(&mut self.numbers)?;
        self.allowance.take(lemma_bytes(grid) + admitted.encoding.len())?;

        let number = self.lemmas.len();
        self.lemmas.push(admitted.lemma);
        self.encodings.push(admitted.encoding.into());
        self.numbers.insert(key, number as u32);
        Ok(number)
    }

    /// The bytes of each lemma. All else is freed.
    pub fn into_encodings(self) -> Vec<Box<[u8]>> {
        self.encodings
    }

    pub fn choices(&self, key: Key) -> Option<&Choices> {
        self.choices.get(&key)
    }

    pub fn keep_choices(&mut self, key: Key, choices: Choices) -> Result<(), Stopped> {
        memory::reserve_entry(&mut self.choices)?;
        self.allowance.take(size_of_val(&choices.tried[..]))?;
        self.choices.insert(key, choices);
        Ok(())
    }
}
