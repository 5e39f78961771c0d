//! What long work shares: its limits, stopping, progress and threads.

mod clock;
pub mod threads;
mod turns;
mod watch;

pub use clock::{Caller, Clock};
pub use turns::Turns;
pub use watch::{Budget, Stopped, Watch};
