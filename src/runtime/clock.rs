//! The time-out of long work, and when its caller hears from it.

use std::time::{Duration, Instant};

use super::monitor::{Monitor, Stopped, Work};

/// Reaching the caller may mean waiting for the GIL, so it is not done more often.
const CHECK_EVERY: Duration = Duration::from_millis(40);
const PROGRESS_EVERY: Duration = Duration::from_millis(200);

/// Whoever waits for the work.
pub trait Caller {
    /// Takes the count since the last such call.
    fn progress(&mut self, count: u64) -> Result<(), Stopped>;

    /// An error if the answer is no longer wanted.
    fn check(&mut self) -> Result<(), Stopped>;
}

/// Times one piece of work.
pub struct Clock {
    start: Instant,
    timeout: f64,
    next_check: Duration,
    next_progress: Duration,
    done: u64,
    told: u64,
}

impl Clock {
    /// Runs `work` for at most `timeout` seconds, and keeps `caller` informed.
    pub fn run(timeout: f64, caller: &mut impl Caller, work: Work) -> Result<(), Stopped> {
        let mut clock = Self {
            start: Instant::now(),
            timeout,
            next_check: CHECK_EVERY,
            next_progress: PROGRESS_EVERY,
            done: 0,
            told: 0,
        };
        let mut report = |count| clock.report(count, caller);
        let mut monitor = Monitor::new(&mut report);
        work(&mut monitor)?;
        let done = monitor.done();
        caller.progress(done - clock.told)
    }

    fn report(&mut self, count: u64, caller: &mut impl Caller) -> Result<(), Stopped> {
        self.done += count;
        let elapsed = self.start.elapsed();
        if elapsed.as_secs_f64() >= self.timeout {
            return Err(Stopped::TimedOut { seconds: self.timeout, done: self.done });
        }
        if elapsed >= self.next_progress {
            self.next_progress = elapsed + PROGRESS_EVERY;
            caller.progress(self.done - std::mem::replace(&mut self.told, self.done))?;
        }
        if elapsed >= self.next_check {
            caller.check()?;
            self.next_check = self.start.elapsed() + CHECK_EVERY;
        }
        Ok(())
    }
}
