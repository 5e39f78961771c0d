//! Tunes the solver for speed, on boards that the benchmarks do not report.

use std::sync::Mutex;
use std::time::Instant;

use tictactoe_rs::board::Board;
use tictactoe_rs::engine::{Level, Rng};
use tictactoe_rs::rules::{Game, Mark, Shape, Size};
use tictactoe_rs::runtime::{Budget, Monitor};
use tictactoe_rs::solver::tuning::{InitialWeights, SideTuning, Tuning};
use tictactoe_rs::solver::{DEFAULT_BYTES, Solver};

use crate::games;

/// The rows, columns and `k` of each board, and the most marks of an opening on it.
const BOARDS: [(usize, usize, usize, usize); 11] = [
    (4, 7, 4, 2),
    (7, 4, 4, 1),
    (4, 10, 4, 4),
    (10, 4, 4, 4),
    (4, 11, 4, 3),
    (6, 10, 4, 3),
    (7, 9, 4, 3),
    (5, 11, 5, 3),
    (6, 10, 5, 6),
    (7, 9, 5, 8),
    (7, 9, 5, 12),
];
const PROBLEMS: u64 = 280;

/// A problem takes at least this many positions with the shipped parameters...
const EASIEST: u64 = 5_000;
/// ...and at most this many.
const HARDEST: u64 = 100_000;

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
fn problem(k: usize, number: u64) -> Board {
    let mut boards = BOARDS.into_iter().filter(|board| board.2 == k).cycle();
    let (rows, cols, _, most_marks) = boards.nth(number as usize).expect("k is 4 or 5");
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
        if (EASIEST..HARDEST).contains(&cost(&board, Tuning::for_lines_of(k), HARDEST).1) {
            return board;
        }
    }
}

/// Each parameter, with how far to nudge it and its least value.
fn parameters(tuning: &mut Tuning) -> Vec<(&mut f32, f32, f32)> {
    const ANY: f32 = f32::MIN;
    let Tuning { decay, pairing_tries, pairing_deficiency, attacker, defender } = tuning;
    let mut parameters =
        vec![(decay, 0.06, 1.2), (pairing_tries, 2.0, 0.0), (pairing_deficiency, 0.6, 0.0)];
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
pub fn improve(k: usize, steps: u64) {
    let problems: Vec<_> = (0..PROBLEMS).map(|number| problem(k, number)).collect();
    let lead = |board, first, second| {
        (cost(board, second, 3 * HARDEST).0 / cost(board, first, 3 * HARDEST).0).ln()
    };
    let current = Mutex::new(Tuning::for_lines_of(k));
    games::in_parallel(steps, |step| {
        let (board, signs) = (&problems[step as usize % problems.len()], Rng(step).split());
        let middle = *current.lock().unwrap();
        let lead = lead(board, moved(middle, signs, 1.0), moved(middle, signs, -1.0));
        let rate = 0.12 * (1.02 - step as f32 / steps as f32);
        let mut tuning = current.lock().unwrap();
        *tuning = moved(*tuning, signs, rate * lead.clamp(-1.0, 1.0));
    });
    let tuning = current.into_inner().unwrap();
    let leads = problems.iter().map(|board| lead(board, tuning, Tuning::for_lines_of(k)));
    let gain = (leads.sum::<f32>() / problems.len() as f32).exp();
    println!("{tuning:#.2?}\n{gain:.2} times as fast on the problems that it was tuned on");
}
