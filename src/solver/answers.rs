//! Values and best moves, from the answers of the search.

use super::node::Node;
use super::order::Merits;
use super::position::Position;
use super::search::Search;
use super::table::{self, Table};
use super::tuning::TUNING;
use crate::board::Board;
use crate::rules::cell_set::CAPACITY;
use crate::rules::{CellSet, Game, Shape};
use crate::search::{Stopped, Watch};

/// A win, a draw or a loss for the side to move: 1, 0 or -1.
pub type Value = i8;

/// Solves positions of one shape, and remembers them until it is dropped.
pub struct Solver {
    pub(super) search: Search,
}

impl Solver {
    /// A solver for boards of `shape`, which has at most [`CAPACITY`] cells.
    pub fn new(shape: Shape) -> Self {
        Self { search: Search::new(shape, Table::new(table::MAX_BYTES)) }
    }

    /// The value of a board.
    pub fn value(&mut self, board: &Board, watch: &mut Watch) -> Result<Value, Stopped> {
        if board.outcome().is_over() {
            return Ok(-Value::from(board.winner().is_some()));
        }
        Ok(self.solve(board, watch)?.0)
    }

    /// Each legal cell, with the value that a move there has for the mover.
    pub fn move_values(
        &mut self,
        board: &Board,
        watch: &mut Watch,
    ) -> Result<Vec<(usize, Value)>, Stopped> {
        let position = Position::of(board);
        let mut symmetries = self.search.symmetries.clone();
        symmetries.retain(|symmetry| position.is_kept_by(symmetry));
        let mut values = [0; CAPACITY];
        for cell in board.legal_cells() {
            let twin =
                symmetries.iter().map(|symmetry| symmetry.cell(cell)).find(|&twin| twin < cell);
            values[cell] = if let Some(twin) = twin {
                values[twin]
            } else {
                let mut after = board.clone();
                after.place(cell);
                -self.value(&after, watch)?
            };
        }
        Ok(board.legal_cells().map(|cell| (cell, values[cell])).collect())
    }

    /// A cell that keeps the value, or `None` if the game is over.
    pub fn best_move(
        &mut self,
        board: &Board,
        watch: &mut Watch,
    ) -> Result<Option<usize>, Stopped> {
        if board.outcome().is_over() {
            return Ok(None);
        }
        let (position, good) = (Position::of(board), self.solve(board, watch)?.1);
        let good = good & position.free();
        let node = Node::new(&self.search.lines, position);
        // Among moves of one value, prefer those that meet the threats, and then the weightiest.
        let moves = Some(good & node.urgent_moves()).filter(|&moves| moves != 0).unwrap_or(good);
        Ok(Merits::of(&node, moves).ranked().next())
    }

    /// The value of a pending game, and cells that keep it.
    fn solve(&mut self, board: &Board, watch: &mut Watch) -> Result<(Value, CellSet), Stopped> {
        let attack = Position::of(board);
        let (mut may_win, mut holding_moves) = (true, None);
        if board.is_blank() {
            // Sound: if the second player could force a line, the first could copy that strategy
            // a move ahead. So the first never loses, and if it cannot win, no move loses.
            holding_moves = Some(CellSet::MAX);
        }
        // A win is usually far cheaper to show than that the loser cannot win, and whose it is
        // is unknown. So the two questions take turns, with ever larger budgets.
        let mut budget = TUNING.first_budget;
        loop {
            if may_win {
                let found = self.search.ask(attack, budget, watch)?;
                if found.proof.is_won() {
                    return Ok((1, found.by));
                }
                may_win = !found.proof.is_held();
            }
            if holding_moves.is_none() {
                let found = self.search.ask(attack.with_roles_swapped(), budget, watch)?;
                if found.proof.is_won() {
                    return Ok((-1, CellSet::MAX));
                }
                holding_moves = found.proof.is_held().then_some(found.by);
            }
            if let (false, Some(moves)) = (may_win, holding_moves) {
                return Ok((0, moves));
            }
            budget = budget.saturating_mul(2);
        }
    }
}
