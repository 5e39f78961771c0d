//! The solver on one kind of bitboard, with the answers that it has given.

use std::collections::HashMap;
use std::sync::mpsc::Receiver;

use super::best_move::{self, MoveChooser};
use super::bitboard::position::{NO_LIMIT, Position};
use super::dfpn::context::Context;
use super::dfpn::search::Search;
use super::distance::{Distance, plies};
use super::finding::Finding;
use super::questions::Questions;
use super::solution::{Solution, Value};
use super::strategies::Strategies;
use super::tuning::Tuning;
use crate::board::Board;
use crate::rules::{Bitboard, Game, Shape};
use crate::runtime::{Monitor, Stopped};

/// The most positions whose answers are kept beside the table.
const MAX_CACHED: usize = 1024;

/// Solves positions of one shape, and remembers them until it is dropped.
pub struct CachedSearch<B: Bitboard> {
    shape: Shape,
    search: Search<B>,
    /// The table may forget a position, and holds neither moves nor distances.
    cached: HashMap<Position<B>, Cached>,
}

#[derive(Clone, Copy)]
struct Cached {
    value: Value,
    best_move: Option<usize>,
    moves_to_end: Option<usize>,
}

impl<B: Bitboard> Questions for CachedSearch<B> {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn use_threads(&mut self, count: usize) {
        self.search.threads = count;
    }

    fn resume(
        &mut self,
        earlier: Vec<Finding>,
        monitor: &mut Monitor,
    ) -> Result<Receiver<Finding>, Stopped> {
        self.search.resume(earlier, monitor)
    }

    fn value(&mut self, board: &Board, monitor: &mut Monitor) -> Result<Value, Stopped> {
        if board.outcome().is_over() {
            return Ok(-Value::from(board.winner().is_some()));
        }
        Ok(self.cached(Position::of(board), monitor)?.value)
    }

    fn move_values(
        &mut self,
        board: &Board,
        monitor: &mut Monitor,
    ) -> Result<Vec<(usize, Value)>, Stopped> {
        let position = Position::<B>::of(board);
        let mut symmetries = self.search.context.symmetries.clone();
        symmetries.retain(|symmetry| position.is_kept_by(symmetry));
        let mut values = vec![0; self.shape.cells()];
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

    fn moves_to_end(&mut self, board: &Board, monitor: &mut Monitor) -> Result<usize, Stopped> {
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

    fn best_move(&mut self, board: &Board, monitor: &mut Monitor) -> Result<usize, Stopped> {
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

    fn choose(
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

    fn strategies(&mut self, monitor: &mut Monitor) -> Result<&dyn Strategies, Stopped> {
        self.search.make_room_for_proof(monitor)?;
        Ok(&self.search)
    }
}

impl<B: Bitboard> CachedSearch<B> {
    pub fn new(shape: Shape, table_bytes: usize, tuning: Tuning) -> Self {
        let search = Search::new(Context::new(shape, tuning), table_bytes);
        Self { shape, search, cached: HashMap::new() }
    }

    fn chooser<'a>(&'a mut self, position: Position<B>, order: &'a [usize]) -> MoveChooser<'a, B> {
        MoveChooser {
            search: &mut self.search,
            position,
            order,
            shape: self.shape,
            any_draw: false,
            known_moves: 0,
        }
    }

    fn cached(&mut self, position: Position<B>, monitor: &mut Monitor) -> Result<Cached, Stopped> {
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
