//! The engine as an oracle, which only guesses at the moves that win.

use super::interface::{Answer, Oracle, Request};
use crate::checker::grid::Grid;
use crate::engine::eval::network::Network;
use crate::engine::position::threat::Threat;
use crate::engine::score::{self, Score};
use crate::engine::search::scout::Scout;
use crate::prover::choices::ProofNumber;
use crate::runtime::{Monitor, Stopped};

/// The positions of the first search for a move, which proves most wins, and of the longest.
const FIRST_NODES: u64 = 2_000;
const MOST_NODES: u64 = 16 << 20;

/// How many moves are tried in one position.
const TRIES: usize = 6;

/// No strategy is followed for more moves than this, as each takes stack.
const MAX_PLIES: usize = 100;

/// A move with a smaller lead, as the logarithm of the odds, is not worth a try.
const LEAST_LEAD: f32 = 0.1;

/// About the positions that each reply to a first move takes, on boards from 12x12 to 15x15.
const OPENING_REPLY: ProofNumber = 1 << 26;

#[derive(Clone, Default)]
pub struct Game {
    /// The moves from the board. `None` is a pass.
    path: Vec<Option<usize>>,
    /// Whether the last of our own choices is a threat that no search has vouched for. A quiet move
    /// after it would cost far more than another threat in its place.
    is_unsearched: bool,
}

/// A first move, which is not searched.
struct Opening {
    cell: usize,
    guess: ProofNumber,
}

pub struct Guesser<'a> {
    scout: Scout<'a, Network>,
    openings: Vec<Opening>,
}

impl<'a> Guesser<'a> {
    pub fn new(scout: Scout<'a, Network>, grid: &Grid) -> Self {
        Self { scout, openings: openings(grid) }
    }

    /// The best move that is not excluded, if it is ahead.
    fn search(
        &mut self,
        game: &Game,
        request: &Request,
        monitor: &mut Monitor,
    ) -> Result<Answer, Stopped> {
        let is_allowed = |cell| !request.excluded.contains(&cell);
        let mut nodes = FIRST_NODES;
        while let Some((cell, score)) = self.scout.best(nodes, is_allowed, monitor)? {
            if score::proven_plies(score).is_some() {
                return Ok(answer(cell, score));
            }
            if game.is_unsearched {
                return Ok(Answer::HintFailed);
            }
            let enough = worth(score).max(request.effort.min(MOST_NODES));
            if nodes < enough {
                // The score may change, and with it what is enough.
                nodes = enough.clamp(2 * nodes, 8 * nodes);
                continue;
            }
            let begun = request.begun.filter(|&begun| begun != cell);
            return Ok(match self.scout.best(nodes / 2, |cell| Some(cell) == begun, monitor)? {
                Some((begun, its_score)) if its_score >= score - margin(score) => {
                    answer(begun, score)
                }
                _ => answer(cell, score),
            });
        }
        Ok(Answer::NoMove)
    }
}

impl Oracle for Guesser<'_> {
    type Game = Game;
    const GUESSES: bool = true;

    fn after(&self, game: &Game, cell: Option<usize>) -> Game {
        Game { path: [&game.path[..], &[cell]].concat(), ..*game }
    }

    fn after_choice(&mut self, game: &Game, cell: usize) -> Game {
        let is_unsearched =
            game.is_unsearched && self.scout.visit(&game.path).forced_move().is_some();
        Game { is_unsearched, ..self.after(game, Some(cell)) }
    }

    fn after_hint(&mut self, game: &Game, cell: usize) -> Option<Game> {
        let position = self.scout.visit(&game.path);
        let mover = position.turn();
        let is_four = position.threat(position.mailbox.square(cell), mover) >= Threat::Four;
        let is_too_slow = position.is_threatened() && !is_four;
        if position.forced_move().is_some() || is_too_slow || game.path.len() > MAX_PLIES {
            return None;
        }
        let mut after = self.after(game, Some(cell));
        let position = self.scout.visit(&after.path);
        after.is_unsearched = position.is_threatened() || position.count(mover, Threat::Five) > 0;
        Some(after)
    }

    fn choose(
        &mut self,
        game: &Game,
        request: &Request,
        monitor: &mut Monitor,
    ) -> Result<Answer, Stopped> {
        let position = self.scout.visit(&game.path);
        let is_first = request.excluded.is_empty();
        if let Some(square) = position.forced_move() {
            let is_lost = position.tactical_score(0).is_some_and(|score| score < 0);
            if is_lost || !is_first {
                return Ok(Answer::NoMove);
            }
            return Ok(Answer::Move { cell: position.mailbox.cell(square), guess: 0 });
        }
        if request.excluded.len() >= TRIES || game.path.len() > MAX_PLIES {
            return Ok(Answer::NoMove);
        }
        if position.active().next().is_none() {
            let is_left = |cell| {
                position.is_free(position.mailbox.square(cell)) && !request.excluded.contains(&cell)
            };
            return Ok(match self.openings.iter().find(|opening| is_left(opening.cell)) {
                Some(&Opening { cell, guess }) => Answer::Move { cell, guess },
                None => Answer::NoMove,
            });
        }
        if is_first && let Some(cell) = self.scout.known_win(monitor)? {
            return Ok(Answer::Move { cell, guess: 0 });
        }
        self.search(game, request, monitor)
    }

    fn replies(&mut self, game: &Game) -> Vec<usize> {
        self.scout.visit(&game.path);
        self.scout.likely_cells()
    }
}

/// The cells within two of the middle, the nearest first, without those that mirror another.
fn openings(grid: &Grid) -> Vec<Opening> {
    let Grid { rows, cols, .. } = *grid;
    // These count half cells, as the middle of an even side lies between two.
    let offsets = |cell: usize| {
        [(2 * (cell / cols)).abs_diff(rows - 1), (2 * (cell % cols)).abs_diff(cols - 1)]
    };
    let is_near = |&cell: &usize| offsets(cell).iter().all(|&offset| offset <= 5);
    let is_last_image =
        |&cell: &usize| (0..grid.symmetry_count()).all(|it| grid.cell_image(cell, it) <= cell);
    let mut cells: Vec<_> = (0..rows * cols).filter(is_near).filter(is_last_image).collect();
    cells.sort_by_key(|&cell| offsets(cell).iter().map(|offset| offset * offset).sum::<usize>());
    cells.into_iter().map(|cell| Opening { cell, guess: opening_number(grid, cell) }).collect()
}

/// Replies that mirror each other are answered once, so a move on an axis takes half the work.
///
/// ```text
/// . 1 2 3
/// 1 X 4 5      Of these 15 replies only 9 differ: the 6 numbers, and the 3 on the diagonal.
/// 2 4 . 6
/// 3 5 6 .
/// ```
fn opening_number(grid: &Grid, cell: usize) -> ProofNumber {
    let symmetries = (0..grid.symmetry_count()).filter(|&it| grid.cell_image(cell, it) == cell);
    OPENING_REPLY * (grid.cell_count() / symmetries.count()) as ProofNumber
}

fn answer(cell: usize, score: Score) -> Answer {
    if score < score::from_odds(LEAST_LEAD) {
        return Answer::NoMove;
    }
    Answer::Move { cell, guess: proof_number(score) }
}

/// The positions that the proof of a move with this `score` will take. Down to odds of 7 to 1 this
/// is fitted to a proof of gomoku; below, it only has to rise steeply.
fn proof_number(score: Score) -> ProofNumber {
    if score::is_proven_win(score) {
        return 0;
    }
    let doublings = if score::is_decisive(score) {
        doublings_for_a_likely_end(score).min(21.0)
    } else {
        19.0 + 16.0 / (1.0 + log_odds(score))
    };
    doublings.exp2() as ProofNumber
}

/// The positions that a quiet move with this `score` is worth: the closer the game or the longer
/// the win, the larger its proof, and the more a better move saves.
fn worth(score: Score) -> u64 {
    let doublings = if score::is_decisive(score) {
        doublings_for_a_likely_end(score)
    } else {
        21.0 - 0.5 * (log_odds(score) - 1.0).abs()
    };
    doublings.clamp(13.0, 21.0).exp2() as u64
}

/// The work doubles with about every three moves to the end.
fn doublings_for_a_likely_end(score: Score) -> f64 {
    9.0 + 0.3 * f64::from(score::LIKELY - score.abs())
}

fn log_odds(score: Score) -> f64 {
    f64::from(score) / f64::from(score::UNIT)
}

/// By how much a move with this `score` must beat one whose proof is begun, to take its place: six
/// plies of a win, or else a good part of the odds.
fn margin(score: Score) -> Score {
    if score::is_decisive(score) { 6 } else { score::from_odds(0.5) + score / 4 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_move_counts_the_replies_that_differ() {
        let replies = |side| {
            let openings = openings(&Grid::new(side, side, 5));
            [0, 1].map(|rank| openings[rank].guess / OPENING_REPLY)
        };
        assert_eq!(replies(12), [144 / 2, 144]);
        assert_eq!(replies(15), [225 / 8, 225 / 2]);
    }
}
