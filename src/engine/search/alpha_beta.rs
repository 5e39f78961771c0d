//! Alpha-beta search, as principal variation search. Depths are fractions, and the policy decides
//! which moves are reduced.
//!
//! A proven score is true whatever is pruned. It starts only from a tactical score, a winner needs
//! only the one move that was searched, and a loss stays proven only where the threats left few
//! moves and all were tried.

use super::ordering::MoveOrder;
use super::proofs::{Proofs, Win};
use super::transposition::{Bound, Entry, TranspositionTable};
use super::tuning::Tuning;
use super::window::SearchWindow;
use super::{futility, vcf};
use crate::engine::eval::evaluator::{Candidate, Estimate, Evaluator};
use crate::engine::position::{NO_MOVE, SearchPosition, Square};
use crate::engine::score::{self, MAX_PLY, Score};
use crate::runtime::{Monitor, Stopped};

/// The moves of a position, once they are among the candidates.
#[derive(Clone, Copy)]
struct Listed {
    /// The highest logit.
    top: f32,
    /// The end of those that are worth a search, which come first.
    likely: usize,
}

/// What the search has found at its root.
#[derive(Default)]
pub struct Root {
    /// A move to try there, beside the active squares.
    pub extra: Option<Square>,
    /// The best move so far, even if the search was stopped.
    pub best: Option<Square>,
    /// The score of that move, or a lower bound.
    pub score: Score,
    /// How many moves were not found to lose.
    pub unrefuted: usize,
}

/// A search of one position. Once it is stopped, its position is left where it stood.
pub struct AlphaBeta<'a, E: Evaluator> {
    pub position: SearchPosition,
    pub table: &'a TranspositionTable,
    pub proofs: &'a Proofs,
    pub root: Root,
    pub order: MoveOrder,
    evaluator: &'a E,
    pub tuning: Tuning,
    /// One for each ply that has been reached.
    accumulators: Vec<E::Accumulator>,
}

impl<'a, E: Evaluator> AlphaBeta<'a, E> {
    pub fn new(
        position: SearchPosition,
        table: &'a TranspositionTable,
        proofs: &'a Proofs,
        evaluator: &'a E,
        tuning: Tuning,
    ) -> Self {
        let (accumulators, root) = (vec![evaluator.refresh(&position)], Root::default());
        let order = MoveOrder::new(position.squares());
        Self { position, table, proofs, root, order, evaluator, tuning, accumulators }
    }

    /// Makes the position as it now stands the root.
    pub fn reroot(&mut self) {
        (self.root, self.accumulators[0]) =
            (Root::default(), self.evaluator.refresh(&self.position));
        self.order.candidates.clear();
    }

    /// The evaluator's guess at the position, which is `ply` moves from the root.
    #[inline]
    pub fn estimate(&self, ply: usize) -> Estimate {
        self.evaluator.estimate(&self.accumulators[ply], self.position.turn())
    }

    /// Its guess at how good each of these moves of the root is.
    pub fn root_policy(&self, moves: &mut [Candidate]) {
        self.evaluator.policy(&self.accumulators[0], &self.position, moves);
    }

    #[inline(never)] // A copy of an accumulator would otherwise take stack at every ply.
    fn update_accumulator(&mut self, ply: usize) {
        if self.accumulators.len() == ply {
            self.accumulators.extend_from_within(..1);
        }
        let (before, after) = self.accumulators.split_at_mut(ply);
        self.evaluator.update(&before[ply - 1], &mut after[0], &self.position);
    }

    /// The score of the root by search.
    pub fn search_root(
        &mut self,
        depth: f32,
        window: SearchWindow,
        monitor: &mut Monitor,
    ) -> Result<Score, Stopped> {
        self.position.count_node(monitor)?;
        self.visit(self.table.get(self.position.key(), 0), depth, 0, window, monitor)
    }

    /// The score of the position, of which the transposition table has this `entry`.
    fn visit(
        &mut self,
        entry: Option<Entry>,
        depth: f32,
        ply: usize,
        window: SearchWindow,
        monitor: &mut Monitor,
    ) -> Result<Score, Stopped> {
        // 1. The threats may decide the game.
        if let Some(score) = self.position.tactical_score(ply) {
            return Ok(score);
        }
        // 2. Mate distance pruning: nothing quicker than a win in five is left to find.
        if ply == MAX_PLY || ply > 0 && window.alpha >= score::win(ply + 5) {
            return Ok(if ply == MAX_PLY { 0 } else { window.alpha });
        }
        // The entry of the move that comes first arrives while the accumulator is updated.
        let forced = self.position.forced_move();
        if let Some(square) = forced.or(entry.map(|entry| entry.best)) {
            self.table.prefetch(self.position.key_after(square));
        }
        if ply > 0 {
            self.update_accumulator(ply);
        }
        let key = self.position.key();
        // 3. A four must be blocked.
        if let Some(block) = forced {
            let score =
                self.search_move(block, depth - self.tuning.block_cost, ply, window, monitor)?;
            return Ok(self.recorded(score, block, ply, window));
        }
        // 4. The static evaluation may be enough.
        if depth <= 0.0 || self.may_be_futile(window) {
            let estimate = self.estimate(ply);
            if depth <= 0.0 || futility::is_futile(estimate, window.beta, depth, &self.tuning) {
                return self.leaf(estimate.value, entry, depth, ply, window, monitor);
            }
        }
        // 5. Otherwise the moves are searched.
        let tt_move = entry.map(|entry| entry.best).filter(|&square| self.position.is_free(square));
        let (score, best) = self.search_moves(tt_move, depth, ply, window, monitor)?;
        let score = self.recorded(score, best, ply, window);
        self.table.put(key, ply, Entry { score, bound: window.bound(score), depth, best });
        Ok(score)
    }

    /// Whether the static evaluation may cut a search short.
    #[inline]
    fn may_be_futile(&self, window: SearchWindow) -> bool {
        !(self.position.is_threatened() || window.is_pv() || score::is_decisive(window.alpha))
    }

    /// The score of a position whose moves are not searched, and whose static evaluation is `eval`.
    #[inline]
    fn leaf(
        &mut self,
        eval: Score,
        entry: Option<Entry>,
        depth: f32,
        ply: usize,
        window: SearchWindow,
        monitor: &mut Monitor,
    ) -> Result<Score, Stopped> {
        // Unless the mover can stand pat, the quiescence search follows. It gains 97 ± 44 Elo.
        let mut score = eval;
        if eval < window.beta {
            score = vcf::quick(&mut self.position, ply, None, monitor)?.unwrap_or(eval);
        }
        // To store even this score gains 42 ± 28 Elo.
        if entry.is_none() {
            let bound =
                if score::is_proven_win(score) { Bound::Lower } else { window.bound(score) };
            let entry = Entry { score, bound, depth: depth.max(0.0), best: NO_MOVE };
            self.table.put(self.position.key(), ply, entry);
        }
        Ok(score)
    }

    /// The score, once the `best` move of a proven win is recorded. A win that there is no room to
    /// record could not be played out, so it counts as only likely.
    #[inline]
    pub fn recorded(
        &mut self,
        score: Score,
        best: Square,
        ply: usize,
        window: SearchWindow,
    ) -> Score {
        match score::proven_plies(score) {
            Some(plies) if score > window.alpha.max(0) => {
                let is_kept = self.proofs.record(self.position.key(), Win::new(best, plies - ply));
                if is_kept { score } else { -score::with_untried_defences(-score) }
            }
            _ => score,
        }
    }

    /// The best score, and its move if that is above alpha. `tt_move` is tried first.
    fn search_moves(
        &mut self,
        tt_move: Option<Square>,
        depth: f32,
        ply: usize,
        mut window: SearchWindow,
        monitor: &mut Monitor,
    ) -> Result<(Score, Square), Stopped> {
        let (tuning, threatened) = (&self.tuning, self.position.is_threatened());
        let next_depth = depth - if threatened { tuning.reply_cost } else { tuning.move_cost };
        let per_logit =
            tuning.reduction * if window.is_pv() { 1.0 - tuning.pv_relief } else { 1.0 };
        let reach = (next_depth.max(0.0) + tuning.pruning_slack) / per_logit;
        let start = self.order.candidates.len();
        let (mut best_score, mut best, mut tried) = (-score::win(ply + 4), NO_MOVE, start);
        self.order.candidates.extend(tt_move.map(Candidate::from));
        // The table's move often spares the listing of the others.
        let mut listed = None;
        loop {
            let mut reduction = 0.0;
            if tried > start || tt_move.is_none() {
                let Listed { top, likely } =
                    *listed.get_or_insert_with(|| self.list_moves(tt_move, reach, ply));
                // Late move pruning: the reduction would leave this move, and all after it, no depth.
                if tried >= likely && ply > 0 && !score::is_loss(best_score)
                    || tried == self.order.candidates.len()
                {
                    break;
                }
                let end = if tried < likely { likely } else { self.order.candidates.len() };
                reduction = per_logit * (top - self.order.next_move(tried..end).logit);
            }
            let square = self.order.candidates[tried].square as Square;
            let score = if tried == start {
                self.search_move(square, next_depth, ply, window, monitor)?
            } else {
                self.search_late_move(square, next_depth, reduction, ply, window, monitor)?
            };
            tried += 1;
            best_score = best_score.max(score);
            if ply == 0 {
                self.root.unrefuted += usize::from(!score::is_loss(score));
            }
            if score > window.alpha {
                (window.alpha, best) = (score, square);
                if ply == 0 {
                    (self.root.best, self.root.score) = (Some(square), score);
                }
                if score >= window.beta {
                    self.order.credit(&self.position, start..tried, depth, ply);
                    break;
                }
            }
        }
        self.order.candidates.truncate(start);
        Ok(match tried - start {
            _ if threatened => (best_score, best),
            0 => (0, NO_MOVE),
            _ => (score::with_untried_defences(best_score), best),
        })
    }

    /// Adds the moves of this position to the candidates, but for one that is `tried`. Those whose
    /// logit is within `reach` of the highest are the likely ones.
    #[inline(never)] // Its stack would otherwise be held at every ply.
    fn list_moves(&mut self, tried: Option<Square>, reach: f32, ply: usize) -> Listed {
        let Self { position, order, tuning, .. } = self;
        let start = order.candidates.len();
        // Weak moves are left out where they could hardly be within reach.
        order.generate(position, ply > 0 && reach < tuning.weak_reach);
        order.candidates.extend(self.root.extra.filter(|_| ply == 0).map(Candidate::from));
        self.evaluator.policy(&self.accumulators[ply], position, &mut order.candidates[start..]);
        let (top, moves) = (order.rate(position, start, ply, tuning), &mut order.candidates);
        let place = |tried| moves[start..].iter().position(|each| each.square as Square == tried);
        if let Some(at) = tried.and_then(place) {
            moves.swap_remove(start + at);
        }
        let (moves, mut likely) = (&mut moves[start..], 0);
        for at in 0..moves.len() {
            if moves[at].logit >= top - reach {
                moves.swap(likely, at);
                likely += 1;
            }
        }
        for candidate in &moves[..likely] {
            self.table.prefetch(position.key_after(candidate.square as Square));
        }
        Listed { top, likely: start + likely }
    }

    /// Late move reductions: a move that the policy ranks low gets a null window and less depth.
    /// If it beats alpha, it is searched again at full depth, and then with the full window.
    pub fn search_late_move(
        &mut self,
        square: Square,
        depth: f32,
        reduction: f32,
        ply: usize,
        window: SearchWindow,
        monitor: &mut Monitor,
    ) -> Result<Score, Stopped> {
        let (null_window, reduced) = (window.null(), (depth - reduction).max(depth.min(0.0)));
        let mut score = self.search_move(square, reduced, ply, null_window, monitor)?;
        if score > window.alpha && reduction > 0.0 && depth > 0.0 {
            score = self.search_move(square, depth, ply, null_window, monitor)?;
        }
        if score > window.alpha && score < window.beta {
            score = self.search_move(square, depth, ply, window, monitor)?;
        }
        Ok(score)
    }

    #[inline]
    pub fn search_move(
        &mut self,
        square: Square,
        depth: f32,
        ply: usize,
        window: SearchWindow,
        monitor: &mut Monitor,
    ) -> Result<Score, Stopped> {
        self.position.count_node(monitor)?;
        // A transposition table cut-off spares even the making of the move.
        let (entry, window) =
            (self.table.get(self.position.key_after(square), ply + 1), window.negated());
        let cuts_off = |entry: &Entry| entry.cuts_off(depth, window.alpha, window.beta);
        if let Some(entry) = entry.filter(|entry| !window.is_pv() && cuts_off(entry)) {
            return Ok(-entry.score);
        }
        self.position.play(square);
        let score = -self.visit(entry, depth, ply + 1, window, monitor)?;
        self.position.undo();
        Ok(score)
    }
}
