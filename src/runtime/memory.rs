//! Whether there is memory for something large.
//!
//! A small allocation that fails ends the process, and so does a stack that cannot grow. Whatever
//! takes much must therefore leave some over.

use std::collections::{HashMap, TryReserveError};
use std::hash::Hash;

use memmap2::MmapMut;

use super::monitor::Stopped;

/// What must be left for the stack and for small allocations.
const SPARE_BYTES: usize = 2 << 20;

/// Less than this counts as a small allocation, so a short search never waits for the system.
const SMALL_BYTES: usize = 64 << 10;

/// Whether `bytes` bytes can be allocated with some to spare.
pub fn has_room(bytes: usize) -> bool {
    // This asks the system. The allocator would keep what it got, where the stack cannot use it.
    bytes < SMALL_BYTES || MmapMut::map_anon(bytes.saturating_add(SPARE_BYTES)).is_ok()
}

/// An error unless there is room for `bytes` bytes.
pub fn require(bytes: usize) -> Result<(), Stopped> {
    has_room(bytes).then_some(()).ok_or(Stopped::OutOfMemory)
}

/// Runs a `try_reserve` so that it leaves some over.
fn sparing(reserve: impl FnOnce() -> Result<(), TryReserveError>) -> Result<(), Stopped> {
    let _spare = MmapMut::map_anon(SPARE_BYTES).map_err(|_| Stopped::OutOfMemory)?;
    Ok(reserve()?)
}

/// Makes room in a `list` for `more` items, as `try_reserve` does, and leaves some over.
pub fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<(), Stopped> {
    let len = list.len().saturating_add(more);
    if len <= list.capacity() || len.saturating_mul(size_of::<T>()) < SMALL_BYTES {
        return Ok(list.try_reserve(more)?);
    }
    sparing(|| list.try_reserve(more))
}

/// The same for one more entry of a `map`.
pub(crate) fn reserve_entry<K: Eq + Hash, V>(map: &mut HashMap<K, V>) -> Result<(), Stopped> {
    if map.len() < map.capacity() || map.len() * size_of::<(K, V)>() < SMALL_BYTES {
        return Ok(map.try_reserve(1)?);
    }
    sparing(|| map.try_reserve(1))
}

/// Room for very many small allocations, which is asked for a piece at a time.
#[derive(Default)]
pub struct Allowance {
    /// The bytes that were taken since the system was last asked.
    taken: usize,
}

impl Allowance {
    /// An error unless there is room for `bytes` more bytes.
    pub fn take(&mut self, bytes: usize) -> Result<(), Stopped> {
        self.taken = self.taken.saturating_add(bytes);
        if self.taken < SPARE_BYTES / 8 { Ok(()) } else { require(std::mem::take(&mut self.taken)) }
    }
}
