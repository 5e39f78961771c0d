//! What long work needs, whatever it computes. Read in this order:
//!
//! 1. `monitor`: counting work, budgets, and being told to stop.
//! 2. `clock`: time-outs, and when the caller hears of progress.
//! 3. [`threads`]: the work queue.
//! 4. `lock`: a lock whose waiters can be interrupted.
//! 5. [`memory`]: whether something large would fit.
//! 6. [`files`]: saving a file whole.

mod clock;
pub mod files;
mod lock;
pub mod memory;
mod monitor;
pub mod threads;

pub use clock::{Caller, Clock};
pub use lock::InterruptibleLock;
pub use monitor::{Budget, Monitor, Stopped, UNLIMITED};
