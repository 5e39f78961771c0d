//! The questions that the solver answers.

use std::collections::HashMap;

use super::best_move::{self, MoveChooser};
use super::bitboard::position::{NO_LIMIT, Position};
use super::dfpn::context::Context;
use super::dfpn::search::Search;
use super::distance::{Distance, plies};
use super::solution::{Solution, Value};
use super::strategies::Strategies;
use super::tuning::Tuning;
use crate::board::Board;
use crate::rules::cell_set::CAPACITY;
use crate::rules::{Game, Shape};
use crate::runtime::{Monitor, Stopped};

/// The most positions whose answers are kept beside the table.
const MAX_CACHED: usize = 1024;

/// Solves positions of one shape, and remembers them until it is dropped.
pub struct Solver {
    shape: Shape,
    search: Search,
    /// The table may forget a position, and holds neither moves nor distances.
    cached: HashMap<Position, Cached>,
}

#[derive(Clone, Copy)]
struct Cached {
    value: Value,
    best_move: Option<usize>,
    moves_to_end: Option<usize>,
}

impl Solver {
    /// A solver for boards of `shape`, which has at most [`CAPACITY`] cells.
    pub fn new(shape: Shape, table_bytes: usize) -> Self {
        Self::with_tuning(shape, table_bytes, Tuning::for_lines_of(shape.k()))
    }

    /// The same with other parameters, to try them.
    pub fn with_tuning(shape: Shape, table_bytes: usize, tuning: Tuning) -> Self {
        let search = Search::new(Context::new(shape, tuning), table_bytes);
        Self { shape, search, cached: HashMap::new() }
    }

    /// Lets long searches use `count` threads, and not just one. No answer depends on it.
    pub fn use_threads(&mut self, count: usize) -> &mut Self {
        self.search.threads = count;
        self
    }

    /// The solver in `kept` if it is one for `shape`, or else a new one in its place.
    pub fn reuse(kept: &mut Option<Self>, shape: Shape, table_bytes: usize) -> &mut Self {
        kept.take_if(|solver| solver.shape != shape);
        kept.get_or_insert_with(|| Self::new(shape, table_bytes))
    }

    /// The value of a board.
    pub fn value(&mut self, board: &Board, monitor: &mut Monitor) -> Result<Value, Stopped> {
        if board.outcome().is_over() {
            return Ok(-Value::from(board.winner().is_some()));
        }
        Ok(self.cached(Position::of(board), monitor)?.value)
    }

    /// Each legal cell, with the value that a move there has for the mover.
    pub fn move_values(
        &mut self,
        board: &Board,
        monitor: &mut Monitor,
    ) -> Result<Vec<(usize, Value)>, Stopped> {
        let position = Position::of(board);
        let mut symmetries = self.search.context.symmetries.clone();
        symmetries.retain(|symmetry| position.is_kept_by(symmetry));
        let mut values = [0; CAPACITY];
        for cell in board.legal_cells() {
            let image =
                symmetries.iter().map(|symmetry| symmetry.cell(cell)).find(|&image| image < cell);
            values[cell] = match image {
                Some(image) => values[image],
                None => -self.cached(position.after(cell).with_roles_swapped(), monitor)?.value,
            };
        }
        Ok(board.legal_cells().map(|cell| (cell, values[cell])).collect())
    }

    /// The moves of both sides that remain, when the winner hurries and the loser delays.
    pub fn moves_to_end(&mut self, board: &Board, monitor: &mut Monitor) -> Result<usize, Stopped> {
        if board.outcome().is_over() {
            return Ok(0);
        }
        let position = Position::of(board);
        let cached = self.cached(position, monitor)?;
        let moves = match cached.moves_to_end {
            Some(moves) => moves,
            None if cached.value == 0 => position.free().count_ones() as usize,
            None => {
                let (winning, mut distance) = (cached.value > 0, Distance::default());
                let won = if winning { position } else { position.with_roles_swapped() };
                distance.run(&mut self.search, won, NO_LIMIT, monitor)?;
                plies(distance.too_few + 1, winning)
            }
        };
        self.cached.insert(position, Cached { moves_to_end: Some(moves), ..cached });
        Ok(moves)
    }

    /// The best cell of a pending game, which depends on nothing but the position.
    pub fn best_move(&mut self, board: &Board, monitor: &mut Monitor) -> Result<usize, Stopped> {
        let position = Position::of(board);
        let cached = self.cached(position, monitor)?;
        let cell = if let Some(cell) = cached.best_move {
            cell
        } else {
            let order = best_move::ordered_moves(&self.search.context, position);
            let chooser = MoveChooser { any_draw: true, ..self.chooser(position, &order) };
            chooser.choose(cached.value, monitor)?.cell
        };
        self.cached.insert(position, Cached { best_move: Some(cell), ..cached });
        Ok(cell)
    }

    /// Of the best cells of a pending game, the first in `order`, which has every legal cell.
    ///
    /// If the game is known to end within `ends_within` plies, the move keeps to that.
    pub fn choose(
        &mut self,
        board: &Board,
        order: &[usize],
        ends_within: Option<usize>,
        monitor: &mut Monitor,
    ) -> Result<Solution, Stopped> {
        let position = Position::of(board);
        let value = self.cached(position, monitor)?.value;
        let known_moves = ends_within.map_or(0, |plies| plies.div_ceil(2) as u8);
        MoveChooser { known_moves, ..self.chooser(position, order) }.choose(value, monitor)
    }

    /// What the solver can tell of strategies, once it has found the value of their position.
    pub fn strategies(&mut self, monitor: &mut Monitor) -> Result<Strategies<'_>, Stopped> {
        self.search.make_room_for_proof(monitor)?;
        Ok(Strategies(&self.search))
    }

    fn chooser<'a>(&'a mut self, position: Position, order: &'a [usize]) -> MoveChooser<'a> {
        MoveChooser {
            search: &mut self.search,
            position,
            order,
            shape: self.shape,
            any_draw: false,
            known_moves: 0,
        }
    }

    fn cached(&mut self, position: Position, monitor: &mut Monitor) -> Result<Cached, Stopped> {
        if let Some(&cached) = self.cached.get(&position) {
            return Ok(cached);
        }
        let value = self.search.value(position, monitor)?;
        if self.cached.len() >= MAX_CACHED {
            self.cached.clear();
        }
        let cached = Cached { value, best_move: None, moves_to_end: None };
        self.cached.insert(position, cached);
        Ok(cached)
    }
}
