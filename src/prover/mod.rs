//! Proofs of values, which the checker alone decides to be true. Read in this order:
//!
//! 1. `branch`, `symmetry` and `encoding`: the parts of a proof, their images, and their bytes.
//! 2. `library` keeps the lemmas that are proven, and `journal` saves them.
//! 3. `oracle`: whoever chooses our moves.
//! 4. `builder`: finds a strategy with an oracle.
//! 5. `pairing`: finds a strategy of pairs alone.
//! 6. `goals`: which side must show what. `assembly` then writes the file.
//! 7. `proof`: what the checker has accepted. `player` plays by it.

mod assembly;
mod branch;
mod builder;
mod encoding;
mod goals;
mod journal;
mod library;
mod oracle;
mod pairing;
mod player;
mod proof;
mod symmetry;

pub use goals::Prover;
pub use journal::Journal;
pub use player::Uncovered;
pub use proof::{Failure, Proof};
