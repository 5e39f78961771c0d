//! Sharing rows among scoped threads. A lasting pool would hang in a forked child.

use std::num::NonZero;
use std::sync::{Mutex, PoisonError};
use std::thread;

/// About how many nanoseconds of work make a piece, and pay for starting a thread.
const PIECE_COST: usize = 100_000;

/// Calls `work` on pieces of `output`, each with the number of its first row.
///
/// A row has `row_len` items and takes about `row_cost` nanoseconds. `threads` is the most to
/// use; `None` is one for each core. The pieces are the same whatever it is.
pub fn for_each_piece<T: Send>(
    output: &mut [T],
    row_len: usize,
    row_cost: usize,
    threads: Option<NonZero<usize>>,
    work: impl Fn(usize, &mut [T]) + Sync,
) {
    let rows = PIECE_COST.div_ceil(row_cost.max(1));
    let pieces = output.chunks_mut(rows * row_len).enumerate();
    let helpers = match pieces.len() / 2 {
        0 | 1 => 0,
        busy => {
            threads
                .or_else(|| thread::available_parallelism().ok())
                .map_or(1, NonZero::get)
                .min(busy)
                - 1
        }
    };
    let pieces = Mutex::new(pieces);
    let next = || pieces.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work_through =
        || std::iter::from_fn(next).for_each(|(number, piece)| work(number * rows, piece));
    thread::scope(|scope| {
        for _ in 0..helpers {
            // If the system refuses a thread, the others take its share.
            drop(thread::Builder::new().spawn_scoped(scope, work_through));
        }
        work_through();
    });
}
