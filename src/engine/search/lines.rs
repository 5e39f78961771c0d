//! The moves that a search expects: its principal variation, or a proof played out to the end.

use super::alpha_beta::AlphaBeta;
use super::proofs::{Proofs, Win};
use super::vcf;
use crate::engine::analysis::Analysis;
use crate::engine::eval::evaluator::Evaluator;
use crate::engine::position::threat::Threat;
use crate::engine::position::{SearchPosition, Square};
use crate::engine::score::{self, Score};
use crate::runtime::{Monitor, Stopped};

/// The analysis of a move at the root, which has this score.
pub fn analysis(
    search: &mut AlphaBeta<impl Evaluator>,
    square: Square,
    score: Score,
    monitor: &mut Monitor,
) -> Result<Analysis, Stopped> {
    let AlphaBeta { position, table, proofs, .. } = search;
    position.rewind();
    let is_proven = score::proven_plies(score).is_some();
    let winner = position.turn().after((score < 0).into());
    let (mut line, mut next) = (vec![], Some(square));
    while let Some(square) = next.filter(|&square| position.is_free(square)) {
        line.push(position.mailbox.cell(square));
        if position.wins_at(square) || position.is_slow() && !is_proven {
            break;
        }
        position.play(square);
        next = if !is_proven {
            position.forced_move().or_else(|| Some(table.get(position.key(), 0)?.best))
        } else if position.turn() == winner {
            known_win(position, proofs, monitor)?.map(Win::square)
        } else {
            longest_defence(position, proofs, monitor)?
        };
    }
    position.rewind();
    Ok(Analysis::scored(line, score))
}

/// The quickest win of the mover that a search has proven, or that one of its leaves would see.
pub fn known_win(
    position: &mut SearchPosition,
    proofs: &Proofs,
    monitor: &mut Monitor,
) -> Result<Option<Win>, Stopped> {
    if let Some(score) = position.tactical_score(0) {
        let plies = score::proven_plies(score).filter(|_| score > 0);
        return Ok(position
            .forced_move()
            .zip(plies)
            .map(|(square, plies)| Win::new(square, plies)));
    }
    monitor.uncounted(|monitor| vcf::quick(position, 0, Some(proofs), monitor))?;
    Ok(proofs.get(position.key()))
}

/// The move of a side that is proven to lose.
fn longest_defence(
    position: &mut SearchPosition,
    proofs: &Proofs,
    monitor: &mut Monitor,
) -> Result<Option<Square>, Stopped> {
    let fork = position.with(position.turn().other(), Threat::Fork).next();
    if let Some(block) = position.forced_move() {
        return Ok(Some(block));
    }
    let (mut longest, mut defence) = (0, fork);
    for reply in position.threat_replies() {
        position.play(reply);
        let plies = known_win(position, proofs, monitor)?.map_or(0, Win::plies);
        position.undo();
        if plies > longest {
            (longest, defence) = (plies, Some(reply));
        }
    }
    Ok(defence)
}
