//! The engine as an oracle, which only guesses at the moves that win.

use super::interface::{Attempt, Oracle};
use crate::engine::eval::network::Network;
use crate::engine::position::threat::Threat;
use crate::engine::score::{self, Score};
use crate::engine::search::scout::Scout;
use crate::runtime::{Monitor, Stopped};

/// The positions of the first search for a move, which proves most wins, and of the longest.
const FIRST_NODES: u64 = 2_000;
const MOST_NODES: u64 = 16 << 20;

/// The least lead of a move that is worth trying, as the logarithm of its odds.
const LEAST_LEAD: f32 = 1.0;

/// How many moves are tried in one position.
const TRIES: usize = 3;

/// No strategy is followed for more moves than this, as each takes stack.
const MAX_PLIES: usize = 100;

#[derive(Clone, Default)]
pub struct Game {
    /// The moves from the board. `None` is a pass.
    path: Vec<Option<usize>>,
    /// Whether the last of our moves is a threat that no search has vouched for. A quiet move after
    /// it would cost far more than another threat in its place.
    is_unsearched: bool,
}

pub struct Guesser<'a> {
    pub scout: Scout<'a, Network>,
    /// The move on an empty board.
    pub middle: usize,
    /// From 0 on. With more it searches longer, and tries more moves and worse ones.
    pub patience: u8,
}

impl Guesser<'_> {
    /// The best move that is not yet refuted, if it seems to win.
    fn search(
        &mut self,
        game: &Game,
        attempt: &Attempt,
        monitor: &mut Monitor,
    ) -> Result<Option<usize>, Stopped> {
        let (mut nodes, effort) = (FIRST_NODES, attempt.effort.min(MOST_NODES));
        while let Some((cell, score)) =
            self.scout.best(nodes, |cell| !attempt.refuted.contains(&cell), monitor)?
        {
            if score::proven_plies(score).is_some() {
                return Ok((score > 0).then_some(cell));
            }
            if game.is_unsearched {
                break;
            }
            let enough = self.worth(score).max(effort);
            if nodes >= enough {
                let least = score::from_odds(LEAST_LEAD - f32::from(self.patience));
                let begun = attempt.begun.filter(|&begun| begun != cell);
                let old = self.scout.best(nodes / 2, |cell| Some(cell) == begun, monitor)?;
                let kept = old.filter(|&(_, old)| old >= score - margin(score));
                return Ok((score >= least).then_some(kept.map_or(cell, |(cell, _)| cell)));
            }
            // The score may change, and with it what is enough.
            nodes = enough.min(8 * nodes).max(2 * nodes);
        }
        Ok(None)
    }

    /// The positions that a quiet move with this `score` is worth: the closer the game or the
    /// longer the win, the larger its proof, and the more a better move saves.
    #[expect(clippy::cast_precision_loss, reason = "it is a guess")]
    fn worth(&self, score: Score) -> u64 {
        let doublings = if score::is_decisive(score) {
            9.0 + 0.3 * (score::LIKELY - score.abs()) as f32
        } else {
            21.0 - 0.5 * (score as f32 / score::UNIT - LEAST_LEAD).abs()
        };
        (doublings.clamp(13.0, 21.0).exp2() as u64) << self.patience
    }
}

/// By how much a move with this `score` must beat one whose proof is begun, to take its place: six
/// plies of a win, or else a good part of the odds.
fn margin(score: Score) -> Score {
    if score::is_decisive(score) { 6 } else { score::from_odds(0.5) + score / 4 }
}

impl Oracle for Guesser<'_> {
    type Game = Game;
    const GUESSES: bool = true;

    fn after(&self, game: &Game, cell: Option<usize>) -> Game {
        Game { path: [&game.path[..], &[cell]].concat(), ..*game }
    }

    fn choose(
        &mut self,
        game: &Game,
        attempt: &Attempt,
        monitor: &mut Monitor,
    ) -> Result<Option<(usize, Game)>, Stopped> {
        let position = self.scout.visit(&game.path);
        let (mover, is_first) = (position.turn(), attempt.refuted.is_empty());
        if let Some(cell) = position.forced_move().map(|square| position.mailbox.cell(square)) {
            let is_lost = position.tactical_score(0).is_some_and(|score| score < 0);
            return Ok((is_first && !is_lost).then(|| (cell, self.after(game, Some(cell)))));
        }
        if attempt.refuted.len() >= TRIES + usize::from(self.patience)
            || game.path.len() > MAX_PLIES
        {
            return Ok(None);
        }
        let is_four = |cell| position.threat(position.mailbox.square(cell), mover) >= Threat::Four;
        if let Some(cell) = attempt.hint.filter(|&cell| !position.is_threatened() || is_four(cell))
        {
            let mut after = self.after(game, Some(cell));
            let position = self.scout.visit(&after.path);
            after.is_unsearched =
                position.is_threatened() || position.count(mover, Threat::Five) > 0;
            return Ok(Some((cell, after)));
        }
        let is_open = position.active().next().is_none()
            && position.is_free(position.mailbox.square(self.middle));
        let cell = match self.scout.known_win(monitor)?.or(is_open.then_some(self.middle)) {
            Some(cell) if is_first => Some(cell),
            _ => self.search(game, attempt, monitor)?,
        };
        Ok(cell.map(|cell| (cell, Game { is_unsearched: false, ..self.after(game, Some(cell)) })))
    }

    fn replies(&mut self, game: &Game) -> Vec<usize> {
        self.scout.visit(&game.path);
        self.scout.likely_cells()
    }
}
