//! The review of a game: what each move was worth, beside the best one.
//!
//! It goes from the last move to the first, so that what is proven later is known earlier.

use std::time::Instant;

use super::analysis::Analysis;
use super::eval::network::Network;
use super::memory::Occasion;
use super::one_ply::OnePly;
use super::player::{Limits, Player, Question, Want};
use super::rng::Rng;
use super::score;
use crate::board::Board;
use crate::rules::{Game, Mark};
use crate::runtime::{Monitor, Stopped, memory};
use crate::solver::Value;

/// How good a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "these are the words of chess")]
pub enum Verdict {
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

/// The least loss of score, on the scale from -1 to 1, for each verdict.
const THRESHOLDS: [(f64, Verdict); 3] =
    [(0.6, Verdict::Blunder), (0.3, Verdict::Mistake), (0.15, Verdict::Inaccuracy)];

/// A side whose score is above this is still in the game.
const HOLDING: f64 = -0.3;

/// One move of a game.
#[derive(Clone, Copy, Debug)]
pub struct MoveReview {
    /// Who moved.
    pub mark: Mark,
    /// Where.
    pub cell: usize,
    /// Where the engine would have.
    pub best: usize,
    /// The mover's score before the move, from -1 to 1.
    pub before: f64,
    /// The same after it.
    pub after: f64,
    /// How good the move was.
    pub verdict: Verdict,
}

/// How one side stands.
#[derive(Clone, Copy)]
struct Estimate {
    score: f64,
    /// `Some` if it is proven.
    value: Option<Value>,
}

impl Estimate {
    fn of(analysis: &Analysis) -> Self {
        Self { score: score::as_fraction(analysis.score), value: analysis.value }
    }

    /// The same for the other side. Subtracting keeps a draw from becoming -0.
    fn negated(self) -> Self {
        Self { score: 0.0 - self.score, value: self.value.map(|value| -value) }
    }
}

impl Player {
    /// Reviews each move of a game's history within `limits`, and counts moves on `monitor`.
    pub fn review(
        &mut self,
        game: &Board,
        limits: Limits,
        rng: &mut Rng,
        monitor: &mut Monitor,
    ) -> Result<Vec<MoveReview>, Stopped> {
        memory::require(game.bytes())?;
        let (mut board, mut moves) = (game.clone(), vec![]);
        // Earlier positions get a player of their own, so that they crowd out no proof of this one.
        let mut earlier = Self::default();
        let mut analyse = |board: &Board, monitor: &mut Monitor| {
            let question = Question { board, limits, start: Instant::now() };
            let is_last = board.marks() == game.marks();
            let player = if is_last { &mut *self } else { &mut earlier };
            player.memory.prepare(board, Occasion::Analysis, is_last && limits.nodes.is_some());
            monitor.uncounted(|monitor| {
                player.think(question, Want::Score, Network::tuned(), rng, monitor)
            })
        };
        let mut next = if board.outcome().is_over() || board.history().len() == 0 {
            let value = -Value::from(board.winner().is_some());
            Estimate { score: value.into(), value: Some(value) }
        } else {
            Estimate::of(&analyse(&board, monitor)?)
        };
        while let Some(cell) = board.undo() {
            let analysis = analyse(&board, monitor)?;
            let best = if is_forced(&board, cell)? { cell } else { analysis.cell() };
            let (best, before, after) =
                reconcile((best, Estimate::of(&analysis)), (cell, next.negated()));
            let verdict = if best == cell { Verdict::Good } else { verdict(before, after) };
            moves.push(MoveReview {
                mark: board.turn(),
                cell,
                best,
                before: before.score,
                after: after.score,
                verdict,
            });
            next = before;
            monitor.add(1)?;
        }
        moves.reverse();
        Ok(moves)
    }
}

/// The best move and the estimates before and after the one that was played, each corrected by
/// what is known of the other.
fn reconcile(
    (best, before): (usize, Estimate),
    (played, after): (usize, Estimate),
) -> (usize, Estimate, Estimate) {
    match (before.value, after.value) {
        // A proof holds for its own move, and a proven loss for every move.
        (Some(value), None) if best == played || value == -1 => (best, before, before),
        (Some(_), None) => {
            (best, before, Estimate { score: after.score.min(before.score), ..after })
        }
        // The search after the move saw further. A win is proven by one move, but a loss is not.
        (None, _) if best == played || after.score >= before.score => {
            let is_win = after.value == Some(1);
            let score = if is_win { 1.0 } else { after.score.max(-score::LIKELY_FRACTION) };
            (played, Estimate { score, value: is_win.then_some(1) }, after)
        }
        _ => (best, before, after),
    }
}

fn verdict(before: Estimate, after: Estimate) -> Verdict {
    if let Some((was, is)) = before.value.zip(after.value) {
        return if is < was { Verdict::Blunder } else { Verdict::Good };
    }
    let reached = THRESHOLDS.into_iter().find(|&(least, _)| before.score - after.score >= least);
    reached.map_or(Verdict::Good, |(_, verdict)| verdict)
}

/// Whether a move blocks a win in one, by a mover who has none.
fn is_forced(board: &Board, cell: usize) -> Result<bool, Stopped> {
    let one_ply = OnePly::at(board.shape(), board.cells(), board.turn())?;
    let mut free = one_ply.free();
    Ok(!free.clone().any(|(_, weight)| weight.wins())
        && free.any(|(other, weight)| other == cell && weight.saves()))
}

/// The index of the move after which the loser of a `game` never recovered, if it has a loser.
pub fn turning_point(game: &Board, moves: &[MoveReview]) -> Option<usize> {
    let loser = game.winner().filter(|_| !moves.is_empty())?.other();
    Some(moves.iter().rposition(|each| each.mark == loser && each.before > HOLDING).unwrap_or(0))
}
