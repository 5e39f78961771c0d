//! The journal of a long proof: how far it has come, and a file from which it can go on.
//!
//! ```text
//! "mnk work 1\n"  the statement, with a value of 0      and then any number of
//! 0  a lemma                                            as in a proof
//! 1  a key in eight bytes  a cell  an effort            a move that was costly to choose
//! ```
//!
//! Records are only ever added, and each lemma is checked again when it is read. So a kill, or any
//! damage, loses only the records from there on.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::encoding::Writer;
use super::library::{self, Choice, Key, Library};
use crate::checker::reader::{Reader, Statement};
use crate::runtime::{Monitor, Stopped, memory};

const MAGIC: &[u8] = b"mnk work 1\n";

/// An effort is stored in units of 4,096 positions.
const EFFORT_SHIFT: u32 = 12;

/// The default one has no file.
#[derive(Default)]
pub struct Journal {
    file: Option<Mutex<BufWriter<File>>>,
    error: Mutex<Option<io::Error>>,
    counts: [AtomicUsize; 3],
}

impl Journal {
    /// The journal in this file, which is made if there is none. No other process may have it open.
    pub fn open(path: &Path) -> io::Result<Self> {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        file.try_lock().map_err(|_| io::Error::other("another run is using it"))?;
        Ok(Self { file: Some(BufWriter::new(file).into()), ..Self::default() })
    }

    /// Of their first moves, how many are answered and how many there are; and the lemmas so far.
    pub fn progress(&self) -> [usize; 3] {
        self.counts.each_ref().map(|count| count.load(Relaxed))
    }

    /// What went wrong with the file, if that is why the work was interrupted.
    pub fn take_error(&self) -> Option<io::Error> {
        lock(&self.error).take()
    }

    /// All that earlier runs have done towards the `statement`.
    pub(super) fn resume(
        &self,
        statement: &Statement,
        monitor: &mut Monitor,
    ) -> Result<Library, Stopped> {
        let (mut library, grid) = (Library::default(), &statement.grid);
        let (mut header, mut bytes, mut len) = (Writer { bytes: MAGIC.to_vec() }, vec![], 0);
        header.statement(statement);
        self.with_file(|file| file.get_ref().metadata().map(|about| len = about.len()))?;
        memory::require(len as usize)?;
        self.with_file(|file| file.get_mut().read_to_end(&mut bytes).map(drop))?;
        let Some(mut rest) = bytes.strip_prefix(&header.bytes[..]) else {
            self.with_file(|file| match header.bytes.strip_prefix(&bytes[..]) {
                Some(missing) => file.write_all(missing).and_then(|()| file.flush()),
                None => Err(io::Error::other("it is not the work on this position")),
            })?;
            return Ok(library);
        };
        loop {
            monitor.report()?;
            rest = match rest {
                [0, record @ ..] => {
                    let Ok(lemma) = library.admit(grid, record) else { break };
                    let text = lemma.encoding;
                    let position = Reader::new(text).position(grid).expect("it is checked");
                    library.add(grid, library::key(&position), lemma)?;
                    self.counts[2].fetch_add(1, Relaxed);
                    &record[text.len()..]
                }
                [1, record @ ..] => {
                    let Some((key, cell)) = record.split_first_chunk() else { break };
                    let mut reader = Reader::new(cell);
                    let Ok(cell) = reader.number(grid.cell_count()) else { break };
                    let Ok(effort) = reader.number(usize::MAX) else { break };
                    let choice = Choice { cell, effort: (effort as u64) << EFFORT_SHIFT };
                    library.keep_choice(Key::from_le_bytes(*key), choice)?;
                    reader.rest
                }
                _ => break,
            };
        }
        let whole = (bytes.len() - rest.len()) as u64;
        self.with_file(|file| file.get_ref().set_len(whole))?;
        self.with_file(|file| file.seek(SeekFrom::Start(whole)).map(drop))?;
        Ok(library)
    }

    pub(super) fn note_lemma(&self, text: &[u8]) -> Result<(), Stopped> {
        self.counts[2].fetch_add(1, Relaxed);
        self.with_file(|file| file.write_all(&[0]).and_then(|()| file.write_all(text)))
    }

    pub(super) fn note_choice(&self, key: Key, choice: Choice) -> Result<(), Stopped> {
        self.with_file(|file| {
            let mut record = Writer { bytes: [&[1], &key.to_le_bytes()[..]].concat() };
            record.numbers(&[choice.cell, (choice.effort >> EFFORT_SHIFT) as usize]);
            file.write_all(&record.bytes).and_then(|()| file.flush())
        })
    }

    pub(super) fn note_replies(&self, answered: usize, all: usize) {
        self.counts[0].store(answered, Relaxed);
        self.counts[1].store(all, Relaxed);
    }

    fn with_file(
        &self,
        work: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), Stopped> {
        let done = self.file.as_ref().map_or(Ok(()), |file| work(&mut lock(file)));
        done.map_err(|error| {
            *lock(&self.error) = Some(error);
            Stopped::Interrupted
        })
    }
}

/// A thread that panics leaves nothing half done in what these locks guard.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
