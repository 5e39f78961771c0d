//! Lazy SMP: more threads search the same position, and share nothing but the tables.
//!
//! Only the first thread's answer counts. It gets deeper by what the others have found.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::alpha_beta::AlphaBeta;
use super::request::Request;
use crate::engine::eval::evaluator::Evaluator;
use crate::engine::position::{BYTES_A_CELL, SearchPosition};
use crate::engine::rng::Rng;
use crate::rules::Game;
use crate::runtime::{Monitor, Stopped, threads};

/// The random noise on a helper's order of moves, so that it searches other lines than the rest.
const HELPER_NOISE: f32 = 0.5;

/// Runs `deepen` on the `search` with the `answer`. Each helper runs it on a search and an answer
/// of its own.
pub fn run<E: Evaluator, Answer: Clone + Sync>(
    search: &mut AlphaBeta<E>,
    request: &Request<E>,
    answer: &mut Answer,
    monitor: &mut Monitor,
    deepen: impl Fn(&mut AlphaBeta<E>, &mut Answer, &mut Monitor) -> Result<(), Stopped> + Sync,
) -> Result<(), Stopped> {
    let Request { board, evaluator, tuning, threads, .. } = *request;
    let first = answer.clone();
    let (table, proofs, extra, seeds) =
        (search.table, search.proofs, search.root.extra, AtomicU64::new(0));
    let help = |monitor: &mut Monitor| {
        let position = SearchPosition::new(board, monitor)?;
        let mut own = AlphaBeta::new(position, table, proofs, evaluator, tuning);
        own.root.extra = extra;
        let mut rng = Rng(seeds.fetch_add(1, Relaxed)).split();
        own.order.shuffle(&own.position, HELPER_NOISE, &mut rng);
        deepen(&mut own, &mut first.clone(), monitor)
    };
    let bytes = BYTES_A_CELL * board.shape().cells();
    let lead = |monitor: &mut Monitor| deepen(search, answer, monitor);
    threads::run_with_helpers(threads - 1, bytes, monitor, lead, help)
}
