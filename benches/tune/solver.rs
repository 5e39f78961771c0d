//! Tunes the solver for speed, on boards that the benchmarks do not report.

use std::sync::{Mutex, OnceLock};
use std::time::Instant;

use tictactoe_rs::board::Board;
use tictactoe_rs::engine::{Level, Rng};
use tictactoe_rs::rules::{Game, Mark, Shape, Size};
use tictactoe_rs::runtime::{Budget, Monitor};
use tictactoe_rs::solver::tuning::{InitialWeights, SideTuning, Tuning};
use tictactoe_rs::solver::{DEFAULT_BYTES, Solver};

use crate::games;

/// The rows, columns and `k` of a board, and the most marks of an opening on it.
type Opening = (usize, usize, usize, usize);

/// One of the shipped sets of parameters, and what it is tuned on.
pub struct Task {
    shipped: Tuning,
    openings: &'static [Opening],
}

pub const SHORT_LINES: Task = Task {
    shipped: Tuning::SHORT_LINES,
    openings: &[
        (4, 7, 4, 2),
        (7, 4, 4, 1),
        (4, 10, 4, 4),
        (10, 4, 4, 4),
        (4, 11, 4, 3),
        (6, 10, 4, 3),
        (7, 9, 4, 3),
    ],
};

pub const LONG_LINES: Task = Task {
    shipped: Tuning::LONG_LINES,
    openings: &[(5, 11, 5, 3), (6, 10, 5, 6), (7, 9, 5, 8), (7, 9, 5, 12)],
};

pub const MANY_LONG_LINES: Task = Task {
    shipped: Tuning::MANY_LONG_LINES,
    openings: &[
        (5, 11, 5, 3),
        (6, 10, 5, 6),
        (7, 9, 5, 8),
        (7, 10, 5, 8),
        (8, 10, 5, 14),
        (8, 11, 6, 3),
        (9, 11, 6, 5),
        (10, 12, 7, 3),
    ],
};

const PROBLEMS: u64 = 160;

/// A problem takes at least this many positions with the shipped parameters...
const EASIEST: u64 = 5_000;
/// ...and at most this many.
const HARDEST: u64 = 60_000;

/// The seconds and the positions that a value takes, giving up after `most` positions.
fn cost(board: &Board, tuning: Tuning, most: u64) -> (f32, u64) {
    let start = Instant::now();
    let mut solver = Solver::with_tuning(board.shape(), DEFAULT_BYTES, tuning);
    Monitor::never_stopping(|monitor| {
        _ = monitor.within(Budget::of(most), |monitor| solver.value(board, monitor));
        (start.elapsed().as_secs_f32(), monitor.done())
    })
}

/// An opening of random and sensible moves that is neither trivial nor slow to solve.
fn problem(task: &Task, number: u64) -> Board {
    let (rows, cols, k, most_marks) = task.openings[number as usize % task.openings.len()];
    let shape = Size::new(rows, cols).and_then(|size| Shape::new(size, k)).expect("it is a shape");
    let mut rng = Rng(number).split();
    loop {
        let mut board = Board::new(shape, Mark::X);
        for _ in 0..=rng.below(most_marks) {
            let level = [Level::Random, Level::Medium][rng.below(2)];
            if !board.outcome().is_over() {
                board.place(games::one_ply(level, &board, &mut rng));
            }
        }
        if (EASIEST..HARDEST).contains(&cost(&board, task.shipped, HARDEST).1) {
            return board;
        }
    }
}

/// Each parameter, with how far to nudge it and its least value.
fn parameters(tuning: &mut Tuning) -> Vec<(&mut f32, f32, f32)> {
    const ANY: f32 = f32::MIN;
    let Tuning { decay, pairing_deficiency, widening_deficiency, attacker, defender } = tuning;
    let mut parameters =
        vec![(decay, 0.06, 1.2), (pairing_deficiency, 1.0, 0.0), (widening_deficiency, 0.6, 0.0)];
    for side in [attacker, defender] {
        let SideTuning { defence_share, widest_gap, epsilon, impact, .. } = side;
        let SideTuning { in_violator, forcing, blocking, fork_threat, fork_guard, .. } = side;
        parameters.extend([
            (defence_share, 0.07, 0.0),
            (widest_gap, 0.3, 0.0),
            (epsilon, 0.2, 0.1),
        ]);
        parameters.extend(
            [impact, in_violator, forcing, blocking, fork_threat, fork_guard]
                .map(|parameter| (parameter, 0.08, ANY)),
        );
        for initial in [&mut side.pn, &mut side.dn] {
            let InitialWeights { base, gap, forcing, fork_threat, threatened, .. } = initial;
            let InitialWeights { potential, counterplay, deficiency, free_cells, .. } = initial;
            parameters.extend(
                [base, gap, forcing, fork_threat, threatened]
                    .map(|parameter| (parameter, 0.5, ANY)),
            );
            parameters.extend(
                [potential, counterplay, deficiency, free_cells]
                    .map(|parameter| (parameter, 0.25, ANY)),
            );
        }
    }
    parameters
}

/// `tuning` with each parameter moved by a `share` of its nudge, up or down as `rng` has it.
fn moved(mut tuning: Tuning, mut rng: Rng, share: f32) -> Tuning {
    for (value, nudge, least) in parameters(&mut tuning) {
        *value = least.max(*value + share * nudge * [-1.0, 1.0][rng.below(2)]);
    }
    tuning
}

/// Simultaneous perturbation: solves a problem with every parameter nudged one way and then the
/// other, and moves a little toward the quicker. Prints the parameters, and what they gain.
pub fn improve(task: &Task, steps: u64) {
    let problems: Vec<_> = (0..PROBLEMS).map(|_| OnceLock::new()).collect();
    let problem = |number: u64| problems[number as usize].get_or_init(|| problem(task, number));
    let lead = |board, first, second| {
        (cost(board, second, 3 * HARDEST).0 / cost(board, first, 3 * HARDEST).0).ln()
    };
    let current = Mutex::new(task.shipped);
    games::in_parallel(steps, |step| {
        let (board, signs) = (problem(step % PROBLEMS), Rng(step).split());
        let middle = *current.lock().unwrap();
        let lead = lead(board, moved(middle, signs, 1.0), moved(middle, signs, -1.0));
        let rate = 0.12 * (1.02 - step as f32 / steps as f32);
        let mut tuning = current.lock().unwrap();
        *tuning = moved(*tuning, signs, rate * lead.clamp(-1.0, 1.0));
    });
    let tuning = current.into_inner().unwrap();
    let leads = (0..PROBLEMS).map(|number| lead(problem(number), tuning, task.shipped));
    let gain = (leads.sum::<f32>() / problems.len() as f32).exp();
    println!("{tuning:#.2?}\n{gain:.2} times as fast on the problems that it was tuned on");
}
