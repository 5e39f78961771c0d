//! Proofs of values, which the checker alone decides to be true. Read in this order:
//!
//! 1. `text`: the parts of a proof, and their bytes.
//! 2. `draft`: a lemma under way. `library` keeps those that are done, and `journal` saves them.
//! 3. `builder`: finds a strategy, with an oracle to choose its moves.
//! 4. `exact` is the oracle on up to 64 cells, and `guessing` the one on larger boards.
//! 5. `goals`: which side must show what, from a board to a proof.
//! 6. `proof`: what the checker has accepted. `player` plays by it.

mod builder;
mod draft;
mod exact;
mod goals;
mod guessing;
mod journal;
mod library;
mod player;
mod proof;
mod text;

pub use goals::Prover;
pub use journal::Journal;
pub use player::Uncovered;
pub use proof::{Failure, Proof};
