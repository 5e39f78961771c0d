//! The journal of a long proof: a file from which it can go on.
//!
//! It holds `mnk work 2`, a newline, the statement with a value of 0, and any number of records.
//! Those are only ever added, and each is checked when it is read. So a kill, or any damage, loses
//! only the records from there on.

use std::fs::{File, TryLockError};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::Receiver;

use super::choices::Choices;
use super::encoding::Writer;
use super::library::{self, Key, Library};
use super::lock::lock;
use super::progress::Progress;
use super::record::{self, Record};
use crate::checker::reader::{Reader, Statement};
use crate::runtime::{Monitor, Stopped, memory};
use crate::solver::Finding;

const MAGIC: &[u8] = b"mnk work 2\n";

/// Version 2 only adds kinds of record, so such a file is migrated by writing the header anew.
const MAGIC_1: &[u8] = b"mnk work 1\n";

/// The default one has no file.
#[derive(Default)]
pub struct Journal {
    /// How far the work has come.
    pub progress: Progress,
    file: Option<Mutex<BufWriter<File>>>,
    error: Mutex<Option<io::Error>>,
}

impl Journal {
    /// The journal in this file, which is made if there is none. No other process may have it open.
    pub fn open(path: &Path) -> io::Result<Self> {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Self { file: Some(BufWriter::new(file).into()), ..Self::default() }),
            Err(TryLockError::WouldBlock) => Err(io::Error::other("another run is using it")),
            Err(TryLockError::Error(cause)) => {
                Err(io::Error::other(format!("it cannot be locked: {cause}")))
            }
        }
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
    ) -> Result<(Library, Vec<Finding>), Stopped> {
        let grid = &statement.grid;
        let bytes = self.read()?;
        let mut rest = records_of(&bytes, statement).map_err(|error| self.fail(error))?;
        let record_bytes = rest.len();

        let (mut library, mut findings) = (Library::default(), vec![]);
        while let Some((record, after)) = record::read(rest, grid, &library) {
            monitor.report()?;
            match record {
                Record::Lemma(lemma) => {
                    let position = Reader::new(lemma.encoding).position(grid);
                    library.add(grid, library::key(&position.expect("it is checked")), lemma)?;
                    self.progress.count_lemma();
                }
                Record::Choices(key, choices) => library.keep_choices(key, choices)?,
                Record::Finding(finding) => {
                    memory::reserve(&mut findings, 1)?;
                    findings.push(finding);
                }
                Record::Skipped => {}
            }
            rest = after;
        }

        let header = header(MAGIC, statement);
        let whole = (header.len() + record_bytes - rest.len()) as u64;
        self.with_file(|file| {
            file.rewind()?;
            file.write_all(&header)?;
            file.seek(SeekFrom::Start(whole))?;
            file.get_ref().set_len(whole)
        })?;
        Ok((library, findings))
    }

    pub(super) fn note_lemma(&self, encoding: &[u8]) -> Result<(), Stopped> {
        self.progress.count_lemma();
        self.with_file(|file| file.write_all(&record::of_lemma(encoding)))
    }

    /// Choices are rarer than lemmas and cost more, so the file is flushed for them.
    pub(super) fn note_choices(&self, key: Key, choices: &Choices) -> Result<(), Stopped> {
        self.with_file(|file| {
            file.write_all(&record::of_choices(key, choices))?;
            file.flush()
        })
    }

    /// Runs the solver's `work`, and at each of its reports notes the `findings` that have come.
    pub(super) fn noting<T>(
        &self,
        findings: &Receiver<Finding>,
        monitor: &mut Monitor,
        work: impl FnOnce(&mut Monitor) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        let mut report = |count| {
            for finding in findings.try_iter() {
                self.with_file(|file| file.write_all(&record::of_finding(finding)))?;
            }
            monitor.add(count)
        };
        let mut noting = Monitor::new(&mut report);
        let answer = work(&mut noting)?;
        noting.report()?;
        Ok(answer)
    }

    fn read(&self) -> Result<Vec<u8>, Stopped> {
        let len = self.with_file(|file| Ok(file.get_ref().metadata()?.len()))?;
        let mut bytes = vec![];
        memory::reserve(&mut bytes, len as usize)?;
        self.with_file(|file| file.get_mut().read_to_end(&mut bytes))?;
        Ok(bytes)
    }

    /// Without a file, the `work` is left undone.
    fn with_file<T: Default>(
        &self,
        work: impl FnOnce(&mut BufWriter<File>) -> io::Result<T>,
    ) -> Result<T, Stopped> {
        match &self.file {
            Some(file) => work(&mut lock(file)).map_err(|error| self.fail(error)),
            None => Ok(T::default()),
        }
    }

    fn fail(&self, error: io::Error) -> Stopped {
        *lock(&self.error) = Some(error);
        Stopped::Interrupted
    }
}

fn header(magic: &[u8], statement: &Statement) -> Vec<u8> {
    let mut writer = Writer { bytes: magic.to_vec() };
    writer.statement(statement);
    writer.bytes
}

/// What follows the header in the `bytes` of a file, if that is the journal of the `statement`.
fn records_of<'a>(bytes: &'a [u8], statement: &Statement) -> io::Result<&'a [u8]> {
    let mut holds = "it is no journal that this version can read";
    for magic in [MAGIC, MAGIC_1] {
        let header = header(magic, statement);
        // A new file has nothing, and a kill may leave part of a header.
        if header.starts_with(bytes) {
            return Ok(&[]);
        }
        if let Some(records) = bytes.strip_prefix(&header[..]) {
            return Ok(records);
        }
        if bytes.starts_with(magic) {
            holds = "it is the work on another position";
        }
    }
    Err(io::Error::other(format!("{holds}. Move it away, or give the proof another name")))
}
