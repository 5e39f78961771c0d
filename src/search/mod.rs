//! What long work shares: its limits, stopping, progress, threads and memory.

mod clock;
pub mod memory;
pub mod threads;
mod turns;
mod watch;

pub use clock::{Caller, Clock};
pub use turns::Turns;
pub use watch::{Budget, Stopped, Watch};
