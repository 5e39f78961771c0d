//! The records of a journal as bytes, and back. Each begins with a byte for its kind.
//!
//! ```text
//! 0  a lemma                                   as in a proof; the checker vouches for it
//! 1  a key  a cell  an effort                  only in version 1; it has no checksum, and is skipped
//! 2  a key  whether that is all  a count       our moves in a position, in place of any earlier
//!      for each: cell, effort, guess, number
//!      a CRC-32 of the record so far
//! ```
//!
//! A key has eight bytes and a CRC-32 four, both little-endian. The rest are unsigned LEB128.

use super::choices::{Choice, Choices};
use super::library::{Admitted, Key, Library};
use crate::checker::grid::Grid;

const LEMMA: u8 = 0;
const UNCHECKED_CHOICE: u8 = 1;
const CHOICES: u8 = 2;

pub enum Record<'a> {
    Lemma(Admitted<'a>),
    Choices(Key, Choices),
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
    let mut bytes = vec![CHOICES];
    bytes.extend(key.to_le_bytes());
    for number in numbers {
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
            let checksum = crc32fast::hash(&bytes[..bytes.len() - rest.len()]);
            if u32::from_le_bytes(take_bytes(&mut rest)?) != checksum {
                return None;
            }
            Record::Choices(key, choices)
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

fn take_bytes<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}

fn take_number(rest: &mut &[u8]) -> Option<u64> {
    leb128::read::unsigned(rest).ok()
}
