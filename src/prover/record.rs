//! The records of a journal as bytes, and back. Each begins with a byte for its kind.
//!
//! ```text
//! 0  a lemma                                   as in a proof; the checker vouches for it
//! 1  a key  a cell  an effort                  only in version 1; it has no checksum, and is skipped
//! 2  a key  whether that is all  a count       our moves in a position, in place of any earlier
//!      for each: cell, effort, guess, number
//!      a CRC-32 of the record so far
//! 3  attacker  defender  cells                 a finding of the solver, with three sets of cells
//!      whether the attacker moves, pn, dn, work
//!      a CRC-32 of the record so far
//! ```
//!
//! A set has 16 bytes, a key 8 and a CRC-32 4, all little-endian. The rest are unsigned LEB128.

use super::choices::{Choice, Choices};
use super::library::{Admitted, Key, Library};
use crate::checker::grid::Grid;
use crate::solver::Finding;

const LEMMA: u8 = 0;
const UNCHECKED_CHOICE: u8 = 1;
const CHOICES: u8 = 2;
const FINDING: u8 = 3;

pub enum Record<'a> {
    Lemma(Admitted<'a>),
    Choices(Key, Choices),
    Finding(Finding),
    Skipped,
}

pub fn of_lemma(encoding: &[u8]) -> Vec<u8> {
    [&[LEMMA], encoding].concat()
}

pub fn of_choices(key: Key, choices: &Choices) -> Vec<u8> {
    let mut numbers = vec![u64::from(choices.is_complete), choices.tried.len() as u64];
    for &Choice { cell, effort, guess, number } in &choices.tried {
        numbers.extend([cell as u64, effort, guess, number]);
    }
    sealed(CHOICES, &key.to_le_bytes(), &numbers)
}

pub fn of_finding(finding: Finding) -> Vec<u8> {
    let Finding { attacker, defender, attacker_moves, pn, dn, cells, work } = finding;
    let sets = [attacker, defender, cells].map(u128::to_le_bytes);
    sealed(FINDING, sets.as_flattened(), &[attacker_moves.into(), pn, dn, work])
}

/// A record that ends in its checksum.
fn sealed(kind: u8, head: &[u8], numbers: &[u64]) -> Vec<u8> {
    let mut bytes = [&[kind], head].concat();
    for &number in numbers {
        leb128::write::unsigned(&mut bytes, number).expect("a Vec takes it all");
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The record at the start of `bytes` and what follows it, unless it is cut or damaged.
pub fn read<'a>(bytes: &'a [u8], grid: &Grid, library: &Library) -> Option<(Record<'a>, &'a [u8])> {
    let (&kind, mut rest) = bytes.split_first()?;
    let record = match kind {
        LEMMA => {
            let lemma = library.admit(grid, rest).ok()?;
            rest = &rest[lemma.encoding.len()..];
            Record::Lemma(lemma)
        }
        UNCHECKED_CHOICE => {
            let _key = take_bytes::<8>(&mut rest)?;
            let _cell = take_number(&mut rest)?;
            let _effort = take_number(&mut rest)?;
            Record::Skipped
        }
        CHOICES => {
            let key = Key::from_le_bytes(take_bytes(&mut rest)?);
            let choices = take_choices(&mut rest, grid)?;
            take_checksum(bytes, &mut rest)?;
            Record::Choices(key, choices)
        }
        FINDING => {
            let finding = take_finding(&mut rest)?;
            take_checksum(bytes, &mut rest)?;
            Record::Finding(finding)
        }
        _ => return None,
    };
    Some((record, rest))
}

fn take_choices(rest: &mut &[u8], grid: &Grid) -> Option<Choices> {
    let is_complete = take_number(rest)? == 1;
    let count = take_number(rest).filter(|&count| count <= grid.cell_count() as u64)?;
    let mut tried = vec![];
    for _ in 0..count {
        tried.push(Choice {
            cell: take_number(rest)? as usize,
            effort: take_number(rest)?,
            guess: take_number(rest)?,
            number: take_number(rest)?,
        });
    }
    Some(Choices { tried, is_complete })
}

fn take_finding(rest: &mut &[u8]) -> Option<Finding> {
    Some(Finding {
        attacker: u128::from_le_bytes(take_bytes(rest)?),
        defender: u128::from_le_bytes(take_bytes(rest)?),
        cells: u128::from_le_bytes(take_bytes(rest)?),
        attacker_moves: take_number(rest)? == 1,
        pn: take_number(rest)?,
        dn: take_number(rest)?,
        work: take_number(rest)?,
    })
}

/// It must be that of all the `bytes` before the `rest`.
fn take_checksum(bytes: &[u8], rest: &mut &[u8]) -> Option<()> {
    let checksum = crc32fast::hash(&bytes[..bytes.len() - rest.len()]);
    (u32::from_le_bytes(take_bytes(rest)?) == checksum).then_some(())
}

fn take_bytes<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}

fn take_number(rest: &mut &[u8]) -> Option<u64> {
    leb128::read::unsigned(rest).ok()
}
