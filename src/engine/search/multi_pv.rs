//! Multi-PV: exact scores for the best few moves of the root, in one search.
//!
//! Each move need only be shown to be worse than the last of those, and all share the table.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::alpha_beta::AlphaBeta;
use super::iterative_deepening::{MAX_DEPTH, RootMove};
use super::window::SearchWindow;
use crate::engine::eval::evaluator::{Candidate, Evaluator};
use crate::engine::position::Square;
use crate::engine::score::{self, INFINITE};
use crate::runtime::{Monitor, Stopped};

/// Deepens until the first `count` of `moves` are proven. It keeps `moves` sorted, best first, as
/// of the last depth that it finished.
pub fn deepen(
    search: &mut AlphaBeta<impl Evaluator>,
    moves: &mut Vec<RootMove>,
    count: usize,
    monitor: &mut Monitor,
) -> Result<(), Stopped> {
    let is_proven = |each: &RootMove| score::proven_plies(each.score).is_some();
    let mut candidates: Vec<_> = moves.iter().map(|each| Candidate::from(each.square)).collect();
    search.root_policy(&mut candidates);
    let logits: HashMap<_, _> =
        candidates.iter().map(|each| (each.square as Square, each.logit)).collect();
    for depth in (0..MAX_DEPTH).map(f32::from) {
        // Reductions count from the least likely of the moves that are now among the best.
        let par =
            moves.iter().take(count).map(|each| logits[&each.square]).fold(f32::MAX, f32::min);
        let (mut best, mut rest) = (Vec::<RootMove>::new(), vec![]);
        for &RootMove { square, mut score } in &*moves {
            let alpha = best.get(count - 1).map_or(-INFINITE, |last| last.score);
            let window = SearchWindow { alpha, beta: INFINITE };
            let is_known = is_proven(&RootMove { square, score });
            let found = if is_known {
                score
            } else if best.len() < count {
                search.search_move(square, depth, 0, window, monitor)?
            } else {
                let reduction = search.tuning.reduction
                    * (1.0 - search.tuning.pv_relief)
                    * (par - logits[&square]).max(0.0);
                search.search_late_move(square, depth, reduction, 0, window, monitor)?
            };
            if found > alpha {
                score = search.recorded(found, square, 0, window);
                best.insert(
                    best.partition_point(|each| each.score >= score),
                    RootMove { square, score },
                );
            } else {
                // This is only an upper bound, which proves nothing unless it is a loss.
                let score = if is_known || found < 0 { found } else { score.min(found).min(0) };
                rest.push(RootMove { square, score });
            }
        }
        rest.sort_by_key(|each| Reverse(each.score));
        *moves = best.into_iter().chain(rest).collect();
        if moves.iter().take(count).all(is_proven) {
            break;
        }
    }
    Ok(())
}
