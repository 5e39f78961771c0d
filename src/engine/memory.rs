//! What an engine keeps from one question to the next. Nothing is forgotten anywhere else.
//!
//! ```text
//! when                                            tables       proofs
//! the shape or the limit on memory changes        forgotten    forgotten
//! the next episode of an environment is asked     forgotten    forgotten
//! a move is wanted with fewer marks than when
//!     the game was decided: it is a new game      kept         forgotten
//! an analysis is wanted of such a position        kept         kept, unless they are half full
//! the question has a limit on positions           forgotten    kept
//! ```
//!
//! With a limit on positions, a full table would change the move that a seed gives. The solver's
//! table holds its proofs, so it stays as long as they do. On up to 16 cells it is never
//! forgotten, as no answer there depends on it.

use super::analysis::Analysis;
use super::exact::Exact;
use super::search::searcher::Searcher;
use crate::board::Board;
use crate::rules::{Game, Shape};
use crate::solver::EXACT_CELLS;

/// Why the engine is asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// For a move of one game.
    Move,
    /// For a move of one of many games.
    Episode,
    /// For advice, which may be about an earlier position of the game.
    Analysis,
}

#[derive(Default)]
pub struct Memory {
    pub exact: Exact,
    pub searcher: Searcher,
    /// The most bytes of the tables, if that is less than they take by themselves.
    pub table_bytes: Option<u64>,
    /// The shape and the limit that the tables were made for.
    made_for: Option<(Shape, Option<u64>)>,
    /// The fewest marks of a position that is proven won or lost.
    decided_at: Option<usize>,
}

impl Memory {
    /// Forgets what the table above says, before a question about `board`.
    pub fn prepare(&mut self, board: &Board, occasion: Occasion, limits_nodes: bool) {
        let (shape, table_bytes) = (board.shape(), self.table_bytes);
        let (made_for, is_small) = (Some((shape, table_bytes)), shape.cells() <= EXACT_CELLS);
        if self.made_for != made_for || occasion == Occasion::Episode && !is_small {
            // A quarter each, as the search's table rounds up and is there twice while it grows.
            let quarter = table_bytes.map(|bytes| usize::try_from(bytes / 4).unwrap_or(usize::MAX));
            let (exact, searcher) = (Exact::with_memory(quarter), Searcher::with_memory(quarter));
            *self = Self { exact, searcher, table_bytes, made_for, decided_at: None };
        }
        if is_small {
            return;
        }
        let is_crowded = self.searcher.proofs_are_half_full();
        self.decided_at.take_if(|&mut marks| {
            board.marks() < marks && (occasion == Occasion::Move || is_crowded)
        });
        if self.decided_at.is_none() {
            self.exact.forget_claims();
        }
        if limits_nodes || is_crowded {
            self.searcher.forget_table();
            if self.decided_at.is_none() {
                self.searcher.forget_proofs();
            }
        }
        if limits_nodes && self.decided_at.is_none() {
            self.exact.forget_table();
        }
    }

    /// Notes what the engine has announced of a `board`.
    pub fn note(&mut self, board: &Board, analysis: &Analysis) {
        if analysis.ends_within().is_some() {
            self.decided_at = Some(board.marks().min(self.decided_at.unwrap_or(usize::MAX)));
        }
    }

    /// Whether it may hold a proof for a later position.
    pub fn has_proofs(&self) -> bool {
        self.decided_at.is_some()
    }
}
