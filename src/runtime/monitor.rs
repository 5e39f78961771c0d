//! How long work counts what it has done, and learns that it must stop.

use std::collections::TryReserveError;
use std::time::Instant;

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
    #[error("there is no memory left for the work")]
    OutOfMemory,
    /// The work's own `progress` asked for what the work is using.
    #[error("a Solver cannot be asked again from its own progress callback")]
    Reentered,
    /// A [`Budget`] is spent. [`Monitor::within`] never lets this out.
    #[error("the budget is spent")]
    OverBudget,
}

impl From<TryReserveError> for Stopped {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// Work behind a pointer, so that whatever runs it is compiled once, and not for each caller.
pub type Work<'a> = &'a mut dyn FnMut(&mut Monitor) -> Result<(), Stopped>;

/// How many ticks make a report.
const TICKS: u64 = 128;

/// A count of work that is never reached.
pub const UNLIMITED: u64 = u64::MAX;

/// How much work may be spent on trying something.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// When to give up, if ever.
    pub deadline: Option<Instant>,
    /// The most to count.
    pub count: u64,
}

impl Budget {
    /// A budget of `count` units of work, such as positions, with no limit on time.
    pub const fn of(count: u64) -> Self {
        Self { deadline: None, count }
    }

    /// What is left after `done` units of work.
    pub fn less(self, done: u64) -> Self {
        Self { count: self.count.saturating_sub(done), ..self }
    }

    /// What is left, divided by `parts`.
    pub fn share(self, parts: u32) -> Self {
        let now = Instant::now();
        let sooner = |deadline: Instant| now + deadline.saturating_duration_since(now) / parts;
        Self { deadline: self.deadline.map(sooner), count: self.count / u64::from(parts) }
    }
}

/// A count of work done, which is reported to someone who may stop the work.
pub struct Monitor<'a> {
    done: u64,
    reported: u64,
    /// The count at which a tick is reported.
    due: u64,
    /// A count that must not pass without a report.
    limit: u64,
    report: &'a mut dyn FnMut(u64) -> Result<(), Stopped>,
}

impl<'a> Monitor<'a> {
    /// `report` often gets the count since its last call. Its error stops the work.
    pub fn new(report: &'a mut dyn FnMut(u64) -> Result<(), Stopped>) -> Self {
        Self { done: 0, reported: 0, due: TICKS, limit: UNLIMITED, report }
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
        if self.done < self.due { Ok(()) } else { self.report() }
    }

    /// Counts any amount, and reports at once.
    pub fn add(&mut self, amount: u64) -> Result<(), Stopped> {
        self.done += amount;
        self.report()
    }

    /// Reports what has been counted, and so learns whether the work must stop.
    pub fn report(&mut self) -> Result<(), Stopped> {
        let count = self.unreported();
        self.reported = self.done;
        self.due = self.limit.min(self.done + TICKS);
        (self.report)(count)
    }

    /// The answer of `work`, or `None` if it spends its budget first. Its count adds to this one.
    pub fn within<T>(
        &mut self,
        budget: Budget,
        work: impl FnOnce(&mut Monitor) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let is_spent = |spent| {
            spent >= budget.count || budget.deadline.is_some_and(|end| Instant::now() >= end)
        };
        if is_spent(0) {
            return Ok(None);
        }
        let (mut spent, mut over) = (0, false);
        let mut report = |count| {
            self.add(count)?;
            spent += count;
            over = is_spent(spent);
            if over { Err(Stopped::OverBudget) } else { Ok(()) }
        };
        let limit = budget.count;
        let mut inner = Monitor { due: limit.min(TICKS), limit, ..Monitor::new(&mut report) };
        let (answer, unreported) = (work(&mut inner), inner.unreported());
        self.done += unreported;
        if over { Ok(None) } else { answer.map(Some) }
    }

    /// Runs `work` so that it can be stopped, but adds nothing to the count.
    pub fn uncounted<T>(&mut self, work: impl FnOnce(&mut Monitor) -> T) -> T {
        work(&mut Monitor::new(&mut |_| self.report()))
    }

    /// Runs `work` with nobody to stop it.
    pub fn never_stopping<T>(work: impl FnOnce(&mut Monitor) -> T) -> T {
        work(&mut Monitor::new(&mut |_| Ok(())))
    }
}
