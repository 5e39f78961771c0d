//! Perfect play on up to 64 cells.
//!
//! A value comes from two questions: can the mover force a line, and can the other side?
//! `search` answers one, with the rules of `node`, the guesses of `order` and the memory of
//! `table`.

mod lines;
mod node;
mod order;
mod pairing;
mod position;
mod proof;
mod search;
mod table;

use node::Node;
use position::Position;
use search::Search;
use table::Table;

use crate::board::Board;
use crate::rules::cell_set::CAPACITY;
use crate::rules::{CellSet, Game, Mark, Shape, SymmetryTable, cell_set};

/// A win, a draw or a loss for the side to move: 1, 0 or -1.
pub type Value = i8;

/// Solves positions of one shape, and remembers them until it is dropped.
pub struct Solver<Poll> {
    search: Search<Poll>,
}

impl<Stop, Poll: FnMut(u64) -> Result<(), Stop>> Solver<Poll> {
    /// A solver for boards of `shape`, or `None` past [`CAPACITY`]. It often calls `poll`
    /// with the number of positions searched so far, and gives up if that returns an error.
    pub fn new(shape: Shape, poll: Poll) -> Option<Self> {
        let search = || Search::new(shape, Table::new(table::MAX_BYTES), poll);
        (shape.cells() <= CAPACITY).then(|| Self { search: search() })
    }

    /// The number of positions searched so far.
    pub fn searched(&self) -> u64 {
        self.search.searched
    }

    /// The value of a board.
    pub fn value(&mut self, board: &Board) -> Result<Value, Stop> {
        if board.outcome().is_over() {
            return Ok(-Value::from(board.winner().is_some()));
        }
        Ok(self.solve(board)?.0)
    }

    /// Each legal cell, with the value that a move there has for the mover.
    pub fn move_values(&mut self, board: &Board) -> Result<Vec<(usize, Value)>, Stop> {
        let position = position(board);
        let mut symmetries = SymmetryTable::all(board.shape().size());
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
                -self.value(&after)?
            };
        }
        Ok(board.legal_cells().map(|cell| (cell, values[cell])).collect())
    }

    /// A cell that keeps the value, or `None` if the game is over.
    pub fn best_move(&mut self, board: &Board) -> Result<Option<usize>, Stop> {
        if board.outcome().is_over() {
            return Ok(None);
        }
        let (position, good) = (position(board), self.solve(board)?.1);
        let good = good & position.free();
        let node = Node::new(&self.search.lines, position);
        // Among moves of one value, prefer those that meet the threats, and then the weightiest.
        let moves = Some(good & node.urgent_moves()).filter(|&moves| moves != 0).unwrap_or(good);
        let children = order::children(&node, moves, &Table::new(0));
        Ok(children.first().and_then(|child| cell_set::cells(child.cell).next()))
    }

    /// The value of a pending game, and cells that keep it.
    fn solve(&mut self, board: &Board) -> Result<(Value, CellSet), Stop> {
        let attack = position(board);
        let (mut may_win, mut holding_moves) = (true, None);
        if board.is_blank() {
            // Sound: if the second player could force a line, the first could copy that strategy
            // a move ahead. So the first never loses, and if it cannot win, no move loses.
            holding_moves = Some(CellSet::MAX);
        }
        // A win is usually far cheaper to show than that the loser cannot win, and whose it is
        // is unknown. So the two questions take turns, with ever larger budgets.
        let mut budget = 1 << 10;
        loop {
            if may_win {
                let found = self.search.ask(attack, budget)?;
                if found.proof.is_won() {
                    return Ok((1, found.by));
                }
                may_win = !found.proof.is_held();
            }
            if holding_moves.is_none() {
                let found = self.search.ask(attack.with_roles_swapped(), budget)?;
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

/// The board with the side to move as the attacker.
fn position(board: &Board) -> Position {
    let cells = board.cells();
    let without =
        |mark: Mark| cell_set::of((0..cells.len()).filter(|&cell| cells[cell] != Some(mark)));
    Position {
        attacker: without(board.turn().other()),
        defender: without(board.turn()),
        attacker_moves: true,
    }
}

#[cfg(test)]
mod tests;
