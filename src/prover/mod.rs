//! Proofs of values, which the checker alone decides to be true. Read in this order:
//!
//! 1. `branch`, `symmetry` and `encoding`: the parts of a proof, their images, and their bytes.
//! 2. `choices`: our moves and their proof numbers. `library` keeps those and the proven lemmas,
//!    `journal` saves both and the solver's findings, each as a `record`, and `progress` tells how
//!    far they have come.
//! 3. `oracle`: whoever chooses our moves.
//! 4. `builder`: finds a strategy with an oracle.
//! 5. `pairing`: finds a strategy of pairs alone.
//! 6. `goals`: which side must show what. `assembly` then writes the file.
//! 7. `proof`: what the checker has accepted. `player` plays by it, and `length` finds how long.

mod assembly;
mod branch;
mod builder;
mod choices;
mod encoding;
mod goals;
mod journal;
mod length;
mod library;
mod lock;
mod oracle;
mod pairing;
mod player;
mod progress;
mod proof;
mod record;
mod symmetry;

pub use goals::Prover;
pub use journal::Journal;
pub use player::Uncovered;
pub use progress::Report;
pub use proof::{Failure, Proof};
