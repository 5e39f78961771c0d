//! What long work shares: its limits, stopping, progress and threads.

pub mod threads;
