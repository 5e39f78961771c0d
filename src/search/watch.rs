//! How long work counts what it has done, and learns that it must stop.

/// Why work ended without its answer.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Stopped {
    /// The time ran out.
    #[error("no answer after {seconds} s and {done} positions")]
    #[expect(missing_docs, reason = "the message explains the fields")]
    TimedOut { seconds: f64, done: u64 },
    /// Whoever asked no longer wants the answer.
    #[error("the work was interrupted")]
    Interrupted,
    /// There is too little memory to go on.
    #[error("there is no memory left to search in")]
    OutOfMemory,
}

/// How many ticks make a report.
const TICKS: u64 = 128;

/// A count of work done, which is reported to someone who may stop the work.
pub struct Watch<'a> {
    done: u64,
    reported: u64,
    report: &'a mut dyn FnMut(u64) -> Result<(), Stopped>,
}

impl<'a> Watch<'a> {
    /// `report` often gets the count since its last call. Its error stops the work.
    pub fn new(report: &'a mut dyn FnMut(u64) -> Result<(), Stopped>) -> Self {
        Self { done: 0, reported: 0, report }
    }

    /// The count so far.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// The part of the count that no report has had.
    pub fn unreported(&self) -> u64 {
        self.done - self.reported
    }

    /// Counts one small step. Only some ticks are reported, so it suits an inner loop.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        self.done += 1;
        if self.unreported() < TICKS { Ok(()) } else { self.add(0) }
    }

    /// Counts any amount, and reports at once.
    pub fn add(&mut self, amount: u64) -> Result<(), Stopped> {
        self.done += amount;
        let count = self.unreported();
        self.reported = self.done;
        (self.report)(count)
    }
}
