//! The builder of a strategy: it asks an oracle for our moves, and answers theirs until none is left.
//!
//! It believes nothing that the oracle says. A move that leads nowhere is taken back for another.
//! Read in this order:
//!
//! 1. `draft`: a lemma under way. `shared` has those, and all else that threads share.
//! 2. `state`: what one thread has.
//! 3. `strategy`: the steps from a position. It goes on in one of the next two, and they call it.
//! 4. `our_move`: the choice of a move, and of another if that fails or looks harder.
//! 5. `their_moves`: the building of a lemma.
//! 6. `simulation`: the reuse of steps that have worked in a like position.

mod draft;
mod our_move;
pub mod shared;
mod simulation;
pub mod state;
mod strategy;
mod their_moves;
