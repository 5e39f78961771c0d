//! The questions that the solver answers, whatever its bitboard.

use std::sync::mpsc::Receiver;

use super::finding::Finding;
use super::solution::{Solution, Value};
use super::strategies::Strategies;
use crate::board::Board;
use crate::rules::Shape;
use crate::runtime::{Monitor, Stopped};

/// Each board must have the solver's shape.
pub trait Questions: Send + Sync {
    /// The shape that it solves.
    fn shape(&self) -> Shape;

    /// Lets long searches use `count` threads, and not just one. No answer depends on it.
    fn use_threads(&mut self, count: usize);

    /// Takes in the findings of an `earlier` search, and gives those that are made from now on.
    fn resume(
        &mut self,
        earlier: Vec<Finding>,
        monitor: &mut Monitor,
    ) -> Result<Receiver<Finding>, Stopped>;

    /// The value of a board.
    fn value(&mut self, board: &Board, monitor: &mut Monitor) -> Result<Value, Stopped>;

    /// Each legal cell, with the value that a move there has for the mover.
    fn move_values(
        &mut self,
        board: &Board,
        monitor: &mut Monitor,
    ) -> Result<Vec<(usize, Value)>, Stopped>;

    /// The moves of both sides that remain, when the winner hurries and the loser delays.
    fn moves_to_end(&mut self, board: &Board, monitor: &mut Monitor) -> Result<usize, Stopped>;

    /// The best cell of a pending game, which depends on nothing but the position.
    fn best_move(&mut self, board: &Board, monitor: &mut Monitor) -> Result<usize, Stopped>;

    /// Of the best cells of a pending game, the first in `order`, which has every legal cell.
    ///
    /// If the game is known to end within `ends_within` plies, the move keeps to that.
    fn choose(
        &mut self,
        board: &Board,
        order: &[usize],
        ends_within: Option<usize>,
        monitor: &mut Monitor,
    ) -> Result<Solution, Stopped>;

    /// What the solver can tell of strategies, once it has found the value of their position.
    fn strategies(&mut self, monitor: &mut Monitor) -> Result<&dyn Strategies, Stopped>;
}
