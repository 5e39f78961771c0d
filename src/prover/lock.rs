//! The locks of the prover's threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A thread that panics leaves nothing half done in what these locks guard.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
