//! Whether there is memory for something large.
//!
//! A small allocation that fails ends the process, and so does a stack that cannot grow. Whatever
//! takes much must therefore leave some over.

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
