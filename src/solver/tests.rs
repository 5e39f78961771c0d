//! The solver against plain minimax, on more positions than Python could check.

use std::collections::HashMap;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::answers::Solver;
use super::lines;
use super::position::{NO_HURRY, Position};
use super::search::Search;
use super::table::{self, Table};
use super::tablebase::{Sides, Tablebase};
use super::verdict::Value;
use crate::board::Board;
use crate::board::listing::Positions;
use crate::rules::{CellSet, Game, Mark, Shape, SymmetryTable, cell_set};
use crate::rules::{Outcome, shape};
use crate::search::{Stopped, Watch};

/// How many random positions of each shape are tried, in the slowest test.
const ROUNDS: usize = 30;

/// Minimax on the counters, with no rule but stopping at a win in one.
#[derive(Default)]
struct Minimax(HashMap<Position, (Value, usize)>);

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

fn unwatched<T>(work: impl FnOnce(&mut Watch) -> Result<T, Stopped>) -> T {
    Watch::never_stopping(work).unwrap()
}

/// Checks every answer of a solver that may have seen other positions, and of a new one.
fn check(board: &mut Board, minimax: &mut Minimax, solver: &mut Solver) {
    let (ending, about) = (minimax.ending(board), format!("k={}\n{board}", board.shape().k()));
    let found = unwatched(|w| Ok((solver.value(board, w)?, solver.moves_to_end(board, w)?)));
    assert_eq!(found, ending, "{about}");
    if !board.outcome().is_over() {
        let cell = unwatched(|watch| solver.best_move(board, watch));
        assert_eq!(minimax.after(board, cell), ending, "cell {cell}, {about}");
        let mut new = Solver::new(board.shape(), table::DEFAULT_BYTES);
        assert_eq!(unwatched(|watch| new.best_move(board, watch)), cell, "{about}");
    }
}

/// A pending game with about `free` cells left, in which nobody can win at once if that can be
/// had. Plain random play would nearly always leave a trivial position.
fn quiet_position(shape: Shape, free: usize, rng: &mut SplitMix64) -> Board {
    let mut board = Board::new(shape, [Mark::X, Mark::O].into_iter().choose(rng).unwrap());
    let lines = lines::all(shape);
    while board.legal_cells().count() > free {
        let is_quiet = |&cell: &usize| {
            let mut after = board.clone();
            let pending = !after.place(cell).is_over();
            let position = Position::of(&after);
            let threatens =
                |side| lines::Live::within(&lines, side).threats(position.free()).wins != 0;
            pending && !threatens(position.attacker) && !threatens(position.defender)
        };
        let Some(cell) = board.legal_cells().filter(is_quiet).choose(rng) else { break };
        board.place(cell);
    }
    board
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
        let mut solvers = [table::DEFAULT_BYTES, 4096].map(|bytes| Solver::new(shape, bytes));
        for round in 0..ROUNDS {
            let mut board = quiet_position(shape, 11 + round % 2, &mut rng);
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
            assert_eq!(unwatched(|watch| solver.moves_to_end(&board, watch)), moves, "{board}");
            let cell = unwatched(|watch| solver.best_move(&board, watch));
            assert!(cell_set::has(tablebase.best_cells(sides), cell), "{board}");
        }
    }
}

/// Whether the attacker can force a line, trying every move but those that ignore a win at once.
fn attacker_wins(
    lines: &[CellSet],
    position: Position,
    known: &mut HashMap<Position, bool>,
) -> bool {
    let Position { attacker, defender, attacker_moves, moves_left } = position;
    let free = position.free();
    let needs =
        |side: CellSet| lines.iter().filter(move |&line| line & !side == 0).map(|line| line & free);
    let wins =
        |side| needs(side).filter(|need| need.is_power_of_two()).fold(0, |all, need| all | need);
    let (mover, waiter) = if attacker_moves { (attacker, defender) } else { (defender, attacker) };
    if needs(attacker).any(|need| need == 0) || needs(attacker).next().is_none() {
        return needs(attacker).next().is_some();
    }
    if moves_left == 0 {
        return false;
    }
    if wins(mover) != 0 {
        return attacker_moves;
    }
    if let Some(&answer) = known.get(&position) {
        return answer;
    }
    let tries = if wins(waiter) == 0 { free } else { wins(waiter) };
    let succeeds = cell_set::cells(tries)
        .any(|cell| attacker_wins(lines, position.after(cell), known) == attacker_moves);
    known.insert(position, succeeds == attacker_moves);
    succeeds == attacker_moves
}

/// Marks scattered so that `symmetry` keeps them, which play would seldom do.
fn symmetric_position(shape: Shape, symmetry: &SymmetryTable, rng: &mut SplitMix64) -> Position {
    let all = cell_set::of(0..shape.cells());
    let mut position = Position {
        attacker: all,
        defender: all,
        attacker_moves: rng.random(),
        moves_left: NO_HURRY,
    };
    while position.free().count_ones() > 14 {
        let cell = cell_set::one(cell_set::cells(position.free()).choose(rng).unwrap());
        let orbit = (0..3).fold(cell, |orbit, _| orbit | symmetry.image(orbit));
        *(if rng.random() { &mut position.attacker } else { &mut position.defender }) &= !orbit;
    }
    position
}

#[test]
fn answers_are_right_and_a_zone_holds_when_the_attacker_is_given_every_other_cell() {
    let (mut rng, mut held) = (SplitMix64::seed_from_u64(2), 0);
    for shape in shapes() {
        let mut search = Search::new(shape, Table::new(table::DEFAULT_BYTES));
        let (lines, symmetries) = (lines::all(shape), SymmetryTable::all(shape.size()));
        let wins = |position| attacker_wins(&lines, position, &mut HashMap::new());
        for round in 0..40 * ROUNDS {
            let played = Position::of(&quiet_position(shape, 9 + round % 12, &mut rng));
            let symmetric =
                symmetric_position(shape, &symmetries[round % symmetries.len()], &mut rng);
            let positions = [played, played.with_roles_swapped(), symmetric];
            let hurried = positions.map(|position| position.within(rng.random_range(1..=5)));
            for position in positions.into_iter().chain(hurried) {
                let marks =
                    [position.attacker, position.defender].map(|side| side & !position.free());
                if lines.iter().any(|line| marks.iter().any(|marks| line & !marks == 0)) {
                    continue;
                }
                let proof = unwatched(|watch| search.ask(position, u64::MAX, watch)).proof;
                if position.free().count_ones() <= 13 {
                    assert_eq!(proof.is_won(), wins(position), "{shape:?} {position:?}");
                }
                if proof.is_held() && proof.zone.count_ones() <= 13 {
                    let defender = position.defender & !(position.free() & !proof.zone);
                    assert!(!wins(Position { defender, ..position }), "{shape:?} {position:?}");
                    held += 1;
                }
            }
        }
    }
    assert!(held > 100 * ROUNDS, "only {held} zones were checked");
}
