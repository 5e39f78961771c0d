//! The work queue, on scoped threads. A lasting pool would hang in a forked child.

use std::num::NonZero;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, ScopedJoinHandle};
use std::time::{Duration, Instant};

use super::memory;
use super::monitor::{Monitor, Stopped, Work};

/// About how many nanoseconds of work make a piece, and pay for starting a thread.
const PIECE_COST: usize = 100_000;

/// The memory of a thread: its stack of 2 MiB, and as much again for its small allocations.
const THREAD_BYTES: usize = 4 << 20;

/// The longest that the calling thread sleeps while it waits for the others.
const LONGEST_PAUSE: Duration = Duration::from_millis(1);

/// The most threads to use. `None` is one for each core.
pub type Threads = Option<NonZero<usize>>;

/// No thread but the caller's.
pub const ONE_THREAD: Threads = NonZero::new(1);

/// The number of threads that [`Threads`] stands for.
pub fn count(threads: Threads) -> usize {
    threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get)
}

/// The same for a search, which more threads than cores would only hinder.
pub fn for_search(threads: Threads) -> usize {
    match threads.map_or(usize::MAX, NonZero::get) {
        1 => 1,
        most => most.min(count(None)),
    }
}

/// Runs `work` on this thread and on `helpers` others, until all return or one is stopped.
///
/// Only this thread reports to `monitor`, for all of them. If the system refuses a thread or has no
/// memory for it, the others must be able to do its share.
pub fn run_on_threads(
    helpers: usize,
    monitor: &mut Monitor,
    work: impl Fn(&mut Monitor) -> Result<(), Stopped> + Sync,
) -> Result<(), Stopped> {
    run(affordable(helpers, 0), Until::AllReturn, monitor, &mut &work, &work)
}

/// Runs `lead` on this thread, and for as long as that takes, `help` on `helpers` others.
///
/// A helper needs `bytes` bytes. There are fewer where memory or threads are short.
pub fn run_with_helpers(
    helpers: usize,
    bytes: usize,
    monitor: &mut Monitor,
    mut lead: impl FnMut(&mut Monitor) -> Result<(), Stopped>,
    help: impl Fn(&mut Monitor) -> Result<(), Stopped> + Sync,
) -> Result<(), Stopped> {
    run(affordable(helpers, bytes), Until::LeadReturns, monitor, &mut lead, &help)
}

/// As many of the `helpers` as there is room for, if each needs `bytes` bytes.
fn affordable(mut helpers: usize, bytes: usize) -> usize {
    while !memory::has_room(helpers.saturating_mul(THREAD_BYTES + bytes)) {
        helpers /= 2;
    }
    helpers
}

#[derive(Clone, Copy, PartialEq)]
enum Until {
    AllReturn,
    LeadReturns,
}

fn run(
    helpers: usize,
    until: Until,
    monitor: &mut Monitor,
    lead: Work,
    help: &(dyn Fn(&mut Monitor) -> Result<(), Stopped> + Sync),
) -> Result<(), Stopped> {
    if helpers == 0 {
        return lead(monitor);
    }
    let (done, stop) = (AtomicU64::new(0), AtomicBool::new(false));
    let help = || {
        let mut report = |count| {
            done.fetch_add(count, Relaxed);
            if stop.load(Relaxed) { Err(Stopped::Interrupted) } else { Ok(()) }
        };
        reporting(&mut report, &done, &mut &help)
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
        let mut running: Vec<_> = (0..helpers).filter_map(spawn).collect();
        let mut report = |count| monitor.add(count + done.swap(0, Relaxed));
        let mut result = reporting(&mut report, &done, lead);
        let join = |helper: ScopedJoinHandle<_>| {
            helper.join().unwrap_or_else(|panic| resume_unwind(panic))
        };
        // It polls and joins, as a channel or the end of the scope would park this thread. On
        // macOS parking uses libdispatch, which can crash in a forked child.
        let since = Instant::now();
        while until == Until::AllReturn && result.is_ok() && !running.is_empty() {
            if let Some(at) = running.iter().position(ScopedJoinHandle::is_finished) {
                result = join(running.swap_remove(at));
            } else {
                pause(since.elapsed());
            }
            result = result.and_then(|()| report(0));
        }
        stop.store(true, Relaxed);
        running.into_iter().map(join).for_each(drop);
        result
    })
}

/// Runs `work` with a monitor of its own, and adds to `done` what that has not reported.
fn reporting(
    report: &mut dyn FnMut(u64) -> Result<(), Stopped>,
    done: &AtomicU64,
    work: Work,
) -> Result<(), Stopped> {
    let mut monitor = Monitor::new(report);
    let result = work(&mut monitor);
    done.fetch_add(monitor.unreported(), Relaxed);
    result
}

/// Waits a little, and longer after a long wait, so that short work is not held up by a sleep.
fn pause(waited: Duration) {
    if waited < Duration::from_millis(1) {
        thread::yield_now();
    } else {
        thread::sleep(LONGEST_PAUSE.min(waited / 16));
    }
}

/// The work queue: up to `threads` threads each take the next of the `items` until none is left.
///
/// Each thread has a `State` of its own, for what it may keep from one item to the next.
pub fn for_each<Item, State: Default>(
    items: impl ExactSizeIterator<Item = Item> + Send,
    threads: usize,
    monitor: &mut Monitor,
    work: impl Fn(&mut State, Item, &mut Monitor) -> Result<(), Stopped> + Sync,
) -> Result<(), Stopped> {
    let helpers = threads.min(items.len()).saturating_sub(1);
    let items = Mutex::new(items);
    let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    run_on_threads(helpers, monitor, |monitor| {
        let mut state = State::default();
        std::iter::from_fn(next).try_for_each(|item| work(&mut state, item, monitor))
    })
}

/// Calls `work` on pieces of `output`, each with the number of its first row, and counts rows.
///
/// A row has `row_len` items and takes about `row_cost` nanoseconds. The pieces are the same
/// whatever the number of threads.
pub fn for_each_piece<T: Send>(
    output: &mut [T],
    row_len: usize,
    row_cost: usize,
    threads: Threads,
    monitor: &mut Monitor,
    work: impl Fn(usize, &mut [T]) + Sync,
) -> Result<(), Stopped> {
    let rows = PIECE_COST.div_ceil(row_cost.max(1));
    let pieces = output.chunks_mut(rows * row_len).enumerate();
    // A thread pays only if it gets two pieces.
    let useful = pieces.len() / 2;
    let threads = if useful < 2 { 1 } else { count(threads).min(useful) };
    for_each(pieces, threads, monitor, |(), (number, piece), monitor| {
        work(number * rows, piece);
        monitor.add((piece.len() / row_len) as u64)
    })
}
