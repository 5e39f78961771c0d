//! The review of a game: what each move was worth, beside the best one.
//!
//! It goes from the last move to the first, so that what is proven later is known earlier. A proof
//! that it finds earlier is then carried forward, so that the review agrees with itself.

use std::time::Instant;

use super::analysis::Analysis;
use super::eval::network::Network;
use super::memory::Occasion;
use super::one_ply::OnePly;
use super::player::{Limits, Player, Question, Want};
use super::rng::Rng;
use super::score;
use super::verdict::{Reason, Verdict};
use crate::board::Board;
use crate::rules::{Game, Mark};
use crate::runtime::{Monitor, Stopped, memory};
use crate::solver::{EXACT_CELLS, Value};

/// The first look at a position gets this share of the time of a move. The rest, and what quick
/// moves leave over, goes to checking advice, up to a mean of [`MOST_TIME`] for each move.
const FIRST_LOOK: f64 = 0.5;
const MOST_TIME: f64 = 1.5;

/// The most moves that are searched as the better one, in one position.
const CANDIDATES: usize = 3;

/// The length of a line that ends in no loss.
const SHORT_LINE: usize = 5;

/// A loser has recovered from an error if it wins back this share of what the error cost.
const RECOVERY: f64 = 0.25;

/// One move of a game.
#[derive(Clone, Debug)]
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
    /// Why, unless it was good.
    pub reason: Option<Reason>,
    /// The moves that punish it.
    pub line: Vec<usize>,
    /// The moves of the win that it passes over, if it does.
    pub best_line: Vec<usize>,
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
        let cells: Vec<_> = game.history().collect();
        if cells.is_empty() {
            return Ok(vec![]);
        }
        memory::require(game.bytes() + 256 * cells.len())?;
        let mut reviewer = Reviewer {
            board: game.clone(),
            best: vec![Analysis::scored(vec![], 0); cells.len() + 1],
            cells,
            // The engine itself sees only the last position, so that no proof of it is crowded out.
            player: std::mem::take(self),
            limits,
            start: Instant::now(),
            rng,
        };
        reviewer
            .player
            .prepare(Question { board: game, limits, start: reviewer.start }, Occasion::Analysis);
        let last = reviewer.think(FIRST_LOOK, Want::Score, monitor);
        *self = std::mem::take(&mut reviewer.player);
        reviewer.best[game.history().len()] = last?;
        while reviewer.board.undo().is_some() {
            reviewer.back_up(monitor)?;
            reviewer.carry_forward(monitor)?;
            monitor.add(1)?;
        }
        (0..game.history().len()).map(|_| reviewer.judge_next(monitor)).collect()
    }
}

/// What is known of the moves of one position.
struct Candidates {
    /// The engine's choice, by a search of the position.
    advice: Analysis,
    /// Whether the position after that move has had a search of its own.
    is_advice_searched: bool,
    /// The best of the moves that have had one, among which is the move of the game.
    best_searched: Analysis,
}

impl Candidates {
    /// The best of the position. `none_is_better` says that no move beats the searched ones.
    fn best(self, none_is_better: bool) -> Analysis {
        let Self { advice, is_advice_searched, best_searched } = self;
        let advice_proves_more = match advice.value {
            None => false,
            Some(-1) => best_searched.value.is_none(),
            Some(_) => best_searched.value != advice.value,
        };
        let advice_stands = !is_advice_searched
            && advice.score >= best_searched.score
            && (advice.value.is_some() || !none_is_better);
        if advice_proves_more || advice_stands {
            advice
        } else if none_is_better || advice.value.is_some() {
            best_searched
        } else {
            best_searched.as_one_of_many()
        }
    }
}

struct Reviewer<'a> {
    /// The position at hand, which walks back and forth along the `cells` of the game.
    board: Board,
    cells: Vec<usize>,
    /// The best that is known for the mover before each move, and at the end.
    best: Vec<Analysis>,
    player: Player,
    limits: Limits,
    start: Instant,
    rng: &'a mut Rng,
}

impl Reviewer<'_> {
    /// The number of the move that comes next.
    fn at(&self) -> usize {
        self.board.history().len()
    }

    /// What the move of the game is known to be worth, in the position at hand.
    fn played(&self) -> Analysis {
        self.best[self.at() + 1].before(self.cells[self.at()])
    }

    fn verdict(&self, best: &Analysis, played: &Analysis) -> Verdict {
        match self.board.shape().cells() {
            _ if best.cell() == played.cell() => Verdict::Good,
            ..=EXACT_CELLS => Verdict::by_value(best, played),
            _ => Verdict::by_chances(best, played),
        }
    }

    /// Searches the position at hand, for up to this `share` of the time of a move.
    fn think(
        &mut self,
        share: f64,
        want: Want,
        monitor: &mut Monitor,
    ) -> Result<Analysis, Stopped> {
        let Self { board, player, rng, .. } = self;
        if board.outcome().is_over() {
            let value = -Value::from(board.winner().is_some());
            return Ok(Analysis {
                line: vec![],
                value: Some(value),
                score: i32::from(value) * score::win(0),
            });
        }
        let limits = Limits { time: share * self.limits.time, ..self.limits };
        let question = Question { board, limits, start: Instant::now() };
        player.memory.prepare(board, Occasion::Analysis, false);
        monitor.uncounted(|monitor| player.think(question, want, Network::tuned(), rng, monitor))
    }

    /// What a move on `cell` is worth, by a search of the position after it.
    fn search_move(
        &mut self,
        cell: usize,
        share: f64,
        monitor: &mut Monitor,
    ) -> Result<Analysis, Stopped> {
        self.board.place(cell);
        let reply = self.think(share, Want::Score, monitor);
        self.board.undo();
        Ok(reply?.before(cell))
    }

    /// Whether there is time left for a search beside the first look, once `moves` are reviewed.
    fn has_time(&self, share: f64, moves: usize) -> bool {
        let allowed = (MOST_TIME * f64::from(moves as u32) - share) * self.limits.time;
        self.start.elapsed().as_secs_f64() <= allowed
    }

    /// Finds the best of the position at hand, once the next one is known.
    fn back_up(&mut self, monitor: &mut Monitor) -> Result<(), Stopped> {
        let played = self.played();
        let advice = self.think(FIRST_LOOK, Want::Score, monitor)?;
        // A loss of the best move is proven only where no other move could do better.
        let none_is_better = advice.value == Some(-1) || is_only_move(&self.board, played.cell())?;
        let candidates = self.verify(advice, &played, monitor)?;
        let at = self.at();
        self.best[at] = candidates.best(none_is_better);
        Ok(())
    }

    /// Searches the move of the `advice` as well as the one that was `played`, before it is called
    /// better. If it then falls short of its promise, the engine is asked for another.
    fn verify(
        &mut self,
        mut advice: Analysis,
        played: &Analysis,
        monitor: &mut Monitor,
    ) -> Result<Candidates, Stopped> {
        let mut best_searched = played.clone();
        let mut searched_cells = vec![played.cell()];
        while !searched_cells.contains(&advice.cell()) {
            let is_proven_sound = matches!(advice.value, Some(0 | 1));
            if is_proven_sound || self.verdict(&advice, played) == Verdict::Good {
                break;
            }
            searched_cells.push(advice.cell());
            let searched = self.search_move(advice.cell(), 1.0, monitor)?;
            // This judges the searched score as if it were that of another move than the advice.
            let as_another = Analysis { line: played.line.clone(), ..searched.clone() };
            let keeps_its_promise = self.verdict(&advice, &as_another) == Verdict::Good;
            if searched.score > best_searched.score {
                best_searched = searched;
            }

            let has_time = self.has_time(1.0 + FIRST_LOOK, self.cells.len() - self.at());
            if keeps_its_promise || searched_cells.len() > CANDIDATES || !has_time {
                break;
            }
            advice = self.think(FIRST_LOOK, Want::Score, monitor)?;
        }
        let is_advice_searched = searched_cells.contains(&advice.cell());
        Ok(Candidates { advice, is_advice_searched, best_searched })
    }

    /// Gives the later positions what a proof of the one at hand says of them.
    fn carry_forward(&mut self, monitor: &mut Monitor) -> Result<(), Stopped> {
        let start = self.at();
        while let Some(&cell) = self.cells.get(self.at()) {
            let (best, next) = (self.best[self.at()].clone(), self.at() + 1);
            if best.value.is_none() || self.best[next].value.is_some() {
                break;
            }
            self.board.place(cell);
            // The search has kept its proof. A move that left it gets a second look, as it may win too.
            self.best[next] = match best.line[..] {
                [first, _, ..] if first == cell && best.value == Some(1) => best.after_its_move(),
                _ => {
                    let again = self.think(FIRST_LOOK, Want::Score, monitor)?;
                    if again.value.is_none() {
                        break;
                    }
                    again
                }
            };
        }
        while self.at() > start {
            self.board.undo();
        }
        Ok(())
    }

    /// The review of the next move, which it then plays.
    fn judge_next(&mut self, monitor: &mut Monitor) -> Result<MoveReview, Stopped> {
        let (best, mut played) = (self.best[self.at()].clone(), self.played());
        if best.value.is_some()
            && played.value.is_none()
            && (played.score > best.score || best.cell() == played.cell())
        {
            played = Analysis { line: played.line, ..best.clone() };
        }
        let (mark, verdict) = (self.board.turn(), self.verdict(&best, &played));
        let reason = (verdict != Verdict::Good).then(|| Reason::of(&best, &played, verdict));
        let (mut line, mut best_line) = (vec![], vec![]);
        if reason.is_some() {
            line = self.whole_line(&played, monitor)?.split_off(1);
            if !score::is_loss(played.score) {
                line.truncate(SHORT_LINE);
            }
            if best.value == Some(1) {
                best_line = self.whole_line(&best, monitor)?;
            }
        }
        self.board.place(played.cell());
        let [before, after] = [&best, &played].map(|it| score::as_fraction(it.score));
        Ok(MoveReview {
            mark,
            cell: played.cell(),
            best: best.cell(),
            before,
            after,
            verdict,
            reason,
            line,
            best_line,
        })
    }

    /// The line of a move of the position at hand. A proven one is played out, if it stops short.
    fn whole_line(&mut self, of: &Analysis, monitor: &mut Monitor) -> Result<Vec<usize>, Stopped> {
        if of.ends_within().is_none_or(|plies| of.line.len() >= plies) {
            return Ok(of.line.clone());
        }
        self.board.place(of.cell());
        let reply = self.think(1.0, Want::Line, monitor);
        self.board.undo();
        let again = reply?.before(of.cell());
        Ok(if again.value == of.value { again.line } else { of.line.clone() })
    }
}

/// Whether a move blocks a win in one, by a mover who has none.
fn is_only_move(board: &Board, cell: usize) -> Result<bool, Stopped> {
    let one_ply = OnePly::at(board.shape(), board.cells(), board.turn())?;
    let mut free = one_ply.free();
    Ok(!free.clone().any(|(_, weight)| weight.wins())
        && free.any(|(other, weight)| other == cell && weight.saves()))
}

/// Whether a score from -1 to 1 is that of a loss, which is proven or all but proven.
pub fn is_lost(score: f64) -> bool {
    score <= -score::LIKELY_FRACTION
}

/// Whether the side that made the error with this index later won back a fair part of its cost.
pub fn has_recovered(moves: &[MoveReview], at: usize) -> bool {
    let MoveReview { mark, before, after, .. } = moves[at];
    let recovered = after + RECOVERY * (before - after).max(0.0);
    moves[at + 1..].iter().any(|later| later.mark == mark && later.before > recovered)
}

/// The index of the loser's worst error that left it behind for good. Failing that it is its last
/// error before it was lost, or else its last of all, or else 0. A `game` with no loser has none.
pub fn turning_point(game: &Board, moves: &[MoveReview]) -> Option<usize> {
    let loser = game.winner().filter(|_| !moves.is_empty())?.other();
    let is_an_error = |&at: &usize| moves[at].mark == loser && moves[at].verdict != Verdict::Good;
    let weight = |&at: &usize| {
        let MoveReview { verdict, before, after, .. } = moves[at];
        let is_final = !is_lost(before) && after <= 0.0 && !has_recovered(moves, at);
        let gravity = (verdict, (before - after).max(0.0).to_bits());
        (is_final.then_some(gravity), !is_lost(before))
    };
    Some((0..moves.len()).filter(is_an_error).max_by_key(weight).unwrap_or(0))
}
