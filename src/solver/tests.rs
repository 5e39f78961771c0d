//! The solver against plain minimax, on more positions than Python could check.

mod reference;
mod samples;
mod soundness;

use std::collections::HashMap;

use rand::SeedableRng;
use rand_xoshiro::SplitMix64;

use super::answers::Solver;
use super::bitboard::position::Position;
use super::dfpn::transposition::DEFAULT_BYTES;
use super::solution::Value;
use super::tablebase::{Sides, Tablebase};
use crate::board::Board;
use crate::board::listing::Positions;
use crate::rules::{Game, Outcome, Shape, cell_set, shape};
use crate::runtime::{Monitor, Stopped};

/// How many random positions of each shape are tried, in the slowest test.
const ROUNDS: usize = 30;

/// Minimax on the counters, with no rule but stopping at a win in one.
#[derive(Default)]
struct Minimax(HashMap<Position<u128>, (Value, usize)>);

impl Minimax {
    /// The value, and the moves to the end.
    fn ending(&mut self, board: &mut Board) -> (Value, usize) {
        match board.outcome() {
            Outcome::Pending => {}
            Outcome::Draw => return (0, 0),
            Outcome::A | Outcome::B => return (-1, 0),
        }
        let position = Position::of(board);
        if let Some(&ending) = self.0.get(&position) {
            return ending;
        }
        let rank = |&(value, moves): &(Value, usize)| i32::from(value) * (100 - moves as i32);
        let mut cells = cell_set::cells(position.free());
        let best = if cells.any(|cell| matches!(board.clone().place(cell), Outcome::A | Outcome::B))
        {
            (1, 1)
        } else {
            let cells = cell_set::cells(position.free());
            cells.map(|cell| self.after(board, cell)).max_by_key(rank).unwrap()
        };
        self.0.insert(position, best);
        best
    }

    fn after(&mut self, board: &mut Board, cell: usize) -> (Value, usize) {
        board.place(cell);
        let (value, moves) = self.ending(board);
        board.undo();
        (-value, moves + 1)
    }
}

fn unmonitored<T>(work: impl FnOnce(&mut Monitor) -> Result<T, Stopped>) -> T {
    Monitor::never_stopping(work).unwrap()
}

/// Checks every answer of a solver that may have seen other positions, and of a new one.
fn check(board: &mut Board, minimax: &mut Minimax, solver: &mut Solver) {
    let (ending, about) = (minimax.ending(board), format!("k={}\n{board}", board.shape().k()));
    let found = unmonitored(|w| Ok((solver.value(board, w)?, solver.moves_to_end(board, w)?)));
    assert_eq!(found, ending, "{about}");
    if !board.outcome().is_over() {
        let cell = unmonitored(|monitor| solver.best_move(board, monitor));
        assert_eq!(minimax.after(board, cell), ending, "cell {cell}, {about}");
        let mut new = Solver::new(board.shape(), DEFAULT_BYTES);
        assert_eq!(unmonitored(|monitor| new.best_move(board, monitor)), cell, "{about}");
    }
}

fn shapes() -> impl Iterator<Item = Shape> {
    [
        (4, 4, 3),
        (4, 4, 4),
        (3, 6, 3),
        (5, 5, 4),
        (4, 7, 4),
        (6, 5, 4),
        (6, 6, 4),
        (2, 12, 3),
        (6, 7, 5),
        (8, 8, 5),
        (9, 9, 5),
        (8, 16, 6),
    ]
    .into_iter()
    .map(|(rows, cols, k)| shape(rows, cols, k))
}

#[test]
fn every_position_of_small_shapes() {
    let shapes = [(3, 3, 3), (3, 4, 3), (4, 3, 4), (2, 6, 3), (3, 3, 2), (2, 2, 1)];
    for shape in shapes.map(|(rows, cols, k)| shape(rows, cols, k)) {
        let (mut minimax, mut solver) = (Minimax::default(), Solver::new(shape, 1 << 20));
        let tablebase = Tablebase::new(shape).unwrap();
        for mut board in Positions::new(shape, false) {
            check(&mut board, &mut minimax, &mut solver);
            let ending = tablebase.ending(Sides::of(board.cells(), board.turn()));
            let found = (ending.value(), ending.moves_to_end(board.legal_cells().count()));
            assert_eq!(found, minimax.ending(&mut board), "{board}");
        }
    }
}

#[test]
fn random_positions_with_a_table_of_any_size() {
    let mut rng = SplitMix64::seed_from_u64(1);
    for shape in shapes() {
        let mut solvers = [DEFAULT_BYTES, 4096].map(|bytes| Solver::new(shape, bytes));
        for round in 0..ROUNDS {
            let mut board = samples::random_game(shape, 11 + round % 2, &mut rng);
            if board.legal_cells().count() <= 12 {
                let mut minimax = Minimax::default();
                for solver in &mut solvers {
                    check(&mut board, &mut minimax, solver);
                }
            }
        }
    }
}

#[test]
fn early_positions_of_sixteen_cells_against_the_tablebase() {
    for shape in [shape(4, 4, 3), shape(3, 5, 3), shape(2, 8, 3), shape(4, 4, 4)] {
        let (tablebase, mut solver) = (Tablebase::new(shape).unwrap(), Solver::new(shape, 1 << 20));
        for board in Positions::new(shape, true).take(6000).filter(|b| !b.outcome().is_over()) {
            let sides = Sides::of(board.cells(), board.turn());
            let moves = tablebase.ending(sides).moves_to_end(board.legal_cells().count());
            assert_eq!(
                unmonitored(|monitor| solver.moves_to_end(&board, monitor)),
                moves,
                "{board}"
            );
            let cell = unmonitored(|monitor| solver.best_move(&board, monitor));
            assert!(cell_set::has(tablebase.best_cells(sides), cell), "{board}");
        }
    }
}

#[test]
fn threads_and_tiny_tables_change_no_answer() {
    let (mut rng, mut long) = (SplitMix64::seed_from_u64(4), 0);
    for shape in [shape(4, 7, 4), shape(6, 7, 4), shape(7, 7, 5), shape(8, 9, 6)] {
        for marks in [0, 1, 1, 2, 2, 3] {
            let board = samples::random_game(shape, shape.cells() - marks, &mut rng);
            let answers =
                [(DEFAULT_BYTES, 1), (DEFAULT_BYTES, 4), (1 << 16, 3)].map(|(bytes, threads)| {
                    let mut solver = Solver::new(shape, bytes);
                    solver.use_threads(threads);
                    unmonitored(|monitor| {
                        let value = solver.value(&board, monitor)?;
                        long += usize::from(monitor.done() > 4000);
                        Ok((value, solver.best_move(&board, monitor)?))
                    })
                });
            assert_eq!(answers, [answers[0]; 3], "{board}");
        }
    }
    assert!(long > 10, "only {long} were long enough to start threads");
}
