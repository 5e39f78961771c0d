//! The solver against plain minimax, on more positions than Python could check.

use std::collections::HashMap;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::answers::{Solver, Value};
use super::lines;
use super::position::Position;
use super::search::Search;
use super::table::{self, Table};
use crate::board::Board;
use crate::board::listing::Positions;
use crate::rules::{CellSet, Game, Mark, Shape, SymmetryTable, cell_set};
use crate::rules::{Outcome, shape};
use crate::search::{Stopped, Watch};

/// How many random positions of each shape are tried, in the slowest test.
const ROUNDS: usize = 30;

/// Minimax on the counters, with no rule but stopping at a win.
#[derive(Default)]
struct Minimax(HashMap<(CellSet, CellSet), Value>);

impl Minimax {
    fn value(&mut self, board: &mut Board) -> Value {
        match board.outcome() {
            Outcome::Pending => {}
            Outcome::Draw => return 0,
            Outcome::A | Outcome::B => return -1,
        }
        let Position { attacker, defender, .. } = Position::of(board);
        if let Some(&value) = self.0.get(&(attacker, defender)) {
            return value;
        }
        let mut best = -1;
        for cell in cell_set::cells(attacker & defender) {
            if best < 1 {
                best = best.max(self.after(board, cell));
            }
        }
        self.0.insert((attacker, defender), best);
        best
    }

    fn after(&mut self, board: &mut Board, cell: usize) -> Value {
        board.place(cell);
        let value = -self.value(board);
        board.undo();
        value
    }
}

fn solver(shape: Shape, table_bytes: usize) -> Solver {
    Solver { search: Search::new(shape, Table::new(table_bytes)) }
}

fn unwatched<T>(work: impl FnOnce(&mut Watch) -> Result<T, Stopped>) -> T {
    work(&mut Watch::new(&mut |_| Ok(()))).unwrap()
}

fn check(board: &mut Board, minimax: &mut Minimax, table_bytes: usize) {
    let value = minimax.value(board);
    let mut solver = solver(board.shape(), table_bytes);
    assert_eq!(
        unwatched(|watch| solver.value(board, watch)),
        value,
        "k={}\n{board}",
        board.shape().k()
    );
    if let Some(cell) = unwatched(|watch| solver.best_move(board, watch)) {
        assert_eq!(minimax.after(board, cell), value, "cell {cell}\n{board}");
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
    for shape in [shape(3, 4, 3), shape(4, 3, 4), shape(2, 6, 3), shape(3, 3, 2), shape(2, 2, 1)] {
        let mut minimax = Minimax::default();
        for mut board in Positions::new(shape, false) {
            check(&mut board, &mut minimax, table::MAX_BYTES);
        }
    }
}

#[test]
fn random_positions_with_a_table_of_any_size() {
    let mut rng = SplitMix64::seed_from_u64(1);
    for shape in shapes() {
        for round in 0..ROUNDS {
            let mut board = quiet_position(shape, 11 + round % 2, &mut rng);
            if board.legal_cells().count() <= 12 {
                let mut minimax = Minimax::default();
                check(&mut board, &mut minimax, table::MAX_BYTES);
                check(&mut board, &mut minimax, 4096);
            }
        }
    }
}

/// Whether the attacker can force a line, trying every move but those that ignore a win at once.
fn attacker_wins(
    lines: &[CellSet],
    position: Position,
    known: &mut HashMap<(CellSet, CellSet, bool), bool>,
) -> bool {
    let Position { attacker, defender, attacker_moves } = position;
    let free = position.free();
    let needs =
        |side: CellSet| lines.iter().filter(move |&line| line & !side == 0).map(|line| line & free);
    let wins =
        |side| needs(side).filter(|need| need.is_power_of_two()).fold(0, |all, need| all | need);
    let (mover, waiter) = if attacker_moves { (attacker, defender) } else { (defender, attacker) };
    if needs(attacker).any(|need| need == 0) || needs(attacker).next().is_none() {
        return needs(attacker).next().is_some();
    }
    if wins(mover) != 0 {
        return attacker_moves;
    }
    if let Some(&answer) = known.get(&(attacker, defender, attacker_moves)) {
        return answer;
    }
    let tries = if wins(waiter) == 0 { free } else { wins(waiter) };
    let succeeds = cell_set::cells(tries).map(cell_set::one).any(|cell| {
        let (attacker, defender) = if attacker_moves {
            (attacker, defender & !cell)
        } else {
            (attacker & !cell, defender)
        };
        let after = Position { attacker, defender, attacker_moves: !attacker_moves };
        attacker_wins(lines, after, known) == attacker_moves
    });
    known.insert((attacker, defender, attacker_moves), succeeds == attacker_moves);
    succeeds == attacker_moves
}

/// Marks scattered so that `symmetry` keeps them, which play would seldom do.
fn symmetric_position(shape: Shape, symmetry: &SymmetryTable, rng: &mut SplitMix64) -> Position {
    let all = cell_set::of(0..shape.cells());
    let mut position = Position { attacker: all, defender: all, attacker_moves: rng.random() };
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
        let mut search = solver(shape, table::MAX_BYTES).search;
        let (lines, symmetries) = (lines::all(shape), SymmetryTable::all(shape.size()));
        let wins = |position| attacker_wins(&lines, position, &mut HashMap::new());
        for round in 0..40 * ROUNDS {
            let played = Position::of(&quiet_position(shape, 9 + round % 12, &mut rng));
            let symmetric =
                symmetric_position(shape, &symmetries[round % symmetries.len()], &mut rng);
            for position in [played, played.with_roles_swapped(), symmetric] {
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
