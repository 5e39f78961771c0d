//! What long work shares: its limits, stopping, progress and threads.

mod clock;
pub mod threads;
mod watch;

pub use clock::{Caller, Clock};
pub use watch::{Stopped, Watch};
