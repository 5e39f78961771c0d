//! Iterative deepening: one depth after another, so that there is an answer whenever time runs out.

use super::alpha_beta::AlphaBeta;
use super::window::SearchWindow;
use crate::engine::eval::evaluator::Evaluator;
use crate::engine::position::Square;
use crate::engine::score::{self, INFINITE, Score};
use crate::runtime::{Budget, Monitor, Stopped};

pub const MAX_DEPTH: u8 = 100;

/// A move that is forced gets only this depth, which is for its score.
const FORCED_DEPTH: u8 = 4;

/// A move of the root, and what the deepest search has made of it.
#[derive(Clone, Copy)]
pub struct RootMove {
    pub square: Square,
    pub score: Score,
}

/// Deepens until the result is proven, keeping `best` up to date. If only a move is wanted, it also
/// stops once that is the only one that does not lose.
pub fn deepen(
    search: &mut AlphaBeta<impl Evaluator>,
    wants_only_a_move: bool,
    best: &mut RootMove,
    monitor: &mut Monitor,
) -> Result<(), Stopped> {
    for depth in 1..=MAX_DEPTH {
        if !score::is_proven_win(best.score) {
            let searched = aspiration_search(search, depth, best.score, monitor);
            best.square = search.root.best.unwrap_or(best.square);
            // A move that is proven to win stands even if the others were never tried.
            best.score =
                if score::is_proven_win(search.root.score) { search.root.score } else { searched? };
            searched?;
        }
        if score::is_proven_win(best.score) {
            // As much work again often finds a quicker win.
            let budget = Budget::of(monitor.done() + 1000);
            return monitor
                .within(budget, |monitor| shorten_win(search, depth, best, monitor))
                .map(drop);
        }
        let is_only_move = search.root.unrefuted <= 1 && !score::is_decisive(best.score);
        if score::proven_plies(best.score).is_some()
            || wants_only_a_move && is_only_move && depth >= FORCED_DEPTH
        {
            break;
        }
    }
    Ok(())
}

/// An aspiration window: looks near the `expected` score first, and further only if need be.
fn aspiration_search(
    search: &mut AlphaBeta<impl Evaluator>,
    depth: u8,
    expected: Score,
    monitor: &mut Monitor,
) -> Result<Score, Stopped> {
    let mut reach = score::from_odds(search.tuning.aspiration).max(1);
    let mut window = SearchWindow { alpha: expected - reach, beta: expected + reach };
    if depth < 4 || score::is_decisive(expected) {
        window = SearchWindow::ALL;
    }
    loop {
        search.root.unrefuted = 0;
        let score = search.search_root(depth.into(), window, monitor)?;
        reach = if score::is_decisive(score) { INFINITE } else { 2 * reach };
        if score <= window.alpha {
            window.alpha = (score - reach).max(-INFINITE);
        } else if score >= window.beta {
            window.beta = (score + reach).min(INFINITE);
        } else {
            return Ok(score);
        }
    }
}

/// Looks only for wins that are quicker than the one that is proven.
fn shorten_win(
    search: &mut AlphaBeta<impl Evaluator>,
    from_depth: u8,
    best: &mut RootMove,
    monitor: &mut Monitor,
) -> Result<(), Stopped> {
    for depth in from_depth..from_depth.saturating_add(6) {
        let window = SearchWindow { alpha: best.score, beta: best.score + 1 };
        let score = search.search_root(depth.into(), window, monitor)?;
        if score > best.score {
            *best = RootMove {
                square: search.position.forced_move().or(search.root.best).unwrap_or(best.square),
                score,
            };
        }
    }
    Ok(())
}
