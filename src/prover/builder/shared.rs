//! What the threads of one proof share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::draft::Draft;
use crate::checker::grid::Grid;
use crate::prover::journal::Journal;
use crate::prover::library::{Key, Library};
use crate::prover::lock::lock;

/// The lemmas that are proven, and those that are under way.
pub struct SharedLemmas<'a> {
    pub grid: &'a Grid,
    pub journal: &'a Journal,
    library: RwLock<Library>,
    drafts: Mutex<HashMap<Key, Arc<Mutex<Draft>>>>,
}

impl<'a> SharedLemmas<'a> {
    pub fn new(grid: &'a Grid, library: Library, journal: &'a Journal) -> Self {
        Self { grid, journal, library: library.into(), drafts: Mutex::default() }
    }

    pub fn library(&self) -> RwLockReadGuard<'_, Library> {
        self.library.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn library_mut(&self) -> RwLockWriteGuard<'_, Library> {
        self.library.write().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn into_library(self) -> Library {
        self.library.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// The draft that another thread has begun for the position with this `key`, or else the `new`.
    pub(super) fn join_draft(&self, key: Key, new: Draft) -> Arc<Mutex<Draft>> {
        Arc::clone(lock(&self.drafts).entry(key).or_insert_with(|| Mutex::new(new).into()))
    }

    pub(super) fn drop_draft(&self, key: Key) {
        lock(&self.drafts).remove(&key);
    }

    /// Forgets the lemmas that were under way when their threads were stopped.
    pub fn drop_drafts(&self) {
        lock(&self.drafts).clear();
    }
}
