//! A lock whose waiters can be interrupted, and that a forked child never waits for.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, TryLockError};
use std::time::Duration;
use std::{process, ptr, thread};

use super::monitor::{Monitor, Stopped};

/// As [`InterruptibleLock::holder`]: no thread has this number.
const NOBODY: usize = 0;

/// A lock for long work on a cache: a value that a new one could replace.
pub struct InterruptibleLock<T> {
    value: Mutex<T>,
    /// The [`thread_number`] of the thread that has the value.
    holder: AtomicUsize,
    /// The process that made the lock.
    process: u32,
}

impl<T: Default> Default for InterruptibleLock<T> {
    fn default() -> Self {
        Self { value: Mutex::default(), holder: NOBODY.into(), process: process::id() }
    }
}

impl<T: Default> InterruptibleLock<T> {
    /// Waits for the value, and then runs `work` on it.
    pub fn with<Answer>(
        &self,
        monitor: &mut Monitor,
        work: impl FnOnce(&mut T, &mut Monitor) -> Result<Answer, Stopped>,
    ) -> Result<Answer, Stopped> {
        let mut value = loop {
            match self.value.try_lock() {
                Ok(value) => break value,
                Err(TryLockError::Poisoned(value)) => break value.into_inner(),
                // The holder may be a thread of the parent, which does not exist here.
                Err(_) if process::id() != self.process => return work(&mut T::default(), monitor),
                Err(_) if self.holder.load(Relaxed) == thread_number() => {
                    return Err(Stopped::Reentered);
                }
                Err(_) => monitor.report()?,
            }
            thread::sleep(Duration::from_micros(200));
        };
        self.holder.store(thread_number(), Relaxed);
        let answer = work(&mut value, monitor);
        self.holder.store(NOBODY, Relaxed);
        answer
    }
}

/// A number that no other living thread has. Unlike a `ThreadId` it fits an atomic.
fn thread_number() -> usize {
    thread_local!(static OWN: u8 = const { 0 });
    OWN.with(|own| ptr::from_ref(own).addr())
}
