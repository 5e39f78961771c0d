//! From a board to an analysis, by search.

use super::alpha_beta::AlphaBeta;
use super::iterative_deepening::{self, RootMove};
use super::proofs::Proofs;
use super::request::Request;
use super::transposition::TranspositionTable;
use super::window::SearchWindow;
use super::{lazy_smp, lines, multi_pv, vcf};
use crate::engine::analysis::Analysis;
use crate::engine::eval::evaluator::Evaluator;
use crate::engine::position::threat::Threat;
use crate::engine::position::{BYTES_A_CELL, SearchPosition};
use crate::engine::rng::Rng;
use crate::engine::score;
use crate::rules::Game;
use crate::runtime::{Monitor, Stopped, memory};

/// The random noise on the order of moves, which decides between those that score alike.
const ROOT_NOISE: f32 = 0.05;

/// The complete VCF search at the root gets at most the budget divided by this.
const VCF_PARTS: u32 = 4;

/// About the memory of a move of the root in a search for the best few, with its analysis.
const BYTES_A_MOVE: usize = 256;

/// A search at its root, and the move of a win by fours alone if there is one.
type Begun<'a, E> = (AlphaBeta<'a, E>, Option<RootMove>);

/// What the search keeps between positions of one shape.
#[derive(Default)]
pub struct Searcher {
    table: TranspositionTable,
    proofs: Proofs,
    most_bytes: Option<usize>,
}

impl Searcher {
    /// A searcher whose table takes about `most_bytes` at most, if that is less than usual.
    pub fn with_memory(most_bytes: Option<usize>) -> Self {
        Self { most_bytes, ..Self::default() }
    }

    /// Frees the transposition table.
    pub fn forget_table(&mut self) {
        self.table = TranspositionTable::default();
    }

    /// Frees the moves of the proven wins. The table must go too, as its scores rest on them.
    pub fn forget_proofs(&mut self) {
        self.proofs = Proofs::default();
    }

    /// Whether the next search might find no room for its proofs.
    pub fn proofs_are_half_full(&self) -> bool {
        self.proofs.is_half_full()
    }

    /// The win of the mover that follows from one that was proven earlier in the game.
    pub fn recall(
        &mut self,
        request: &Request<impl Evaluator>,
        monitor: &mut Monitor,
    ) -> Result<Option<Analysis>, Stopped> {
        let position = SearchPosition::new(request.board, monitor)?;
        let mut search =
            AlphaBeta::new(position, &self.table, &self.proofs, request.evaluator, request.tuning);
        let win = lines::known_win(&mut search.position, search.proofs, monitor)?;
        win.map(|win| lines::analysis(&mut search, win.square(), score::win(win.plies()), monitor))
            .transpose()
    }

    /// The best move. If the search finds nothing better, or has no time to, that is the legal
    /// cell `fallback`. If only a move is wanted, it answers as soon as that is clear.
    pub fn analyse(
        &mut self,
        request: &Request<impl Evaluator>,
        fallback: usize,
        wants_only_a_move: bool,
        rng: &mut Rng,
        monitor: &mut Monitor,
    ) -> Result<Analysis, Stopped> {
        let start = monitor.done();
        let Some((mut search, won)) = self.begin(request, rng, monitor)? else {
            return Ok(Analysis::scored(vec![fallback], 0));
        };
        let (position, mover) = (&search.position, request.board.turn());
        let fallback = position.mailbox.square(fallback);
        let square =
            position.forced_move().or(position.defences().first().copied()).unwrap_or(fallback);
        let decided = position.tactical_score(0);
        // The static evaluation stands if the budget does not reach the first depth.
        let score = decided.unwrap_or_else(|| search.estimate(0).value);
        let mut best = won.unwrap_or(RootMove { square, score });
        if decided.is_none() {
            let is_idle = |mark| position.threat(fallback, mark) == Threat::Idle;
            if is_idle(mover) && is_idle(mover.other()) && !position.is_threatened() {
                search.root.extra = Some(fallback);
            }
            monitor.within(request.budget.less(monitor.done() - start), |monitor| {
                lazy_smp::run(&mut search, request, &mut best, monitor, |search, best, monitor| {
                    iterative_deepening::deepen(search, wants_only_a_move, best, monitor)
                })
            })?;
            // A search that is stopped has not yet recorded its root.
            search.position.rewind();
            best.score = search.recorded(best.score, best.square, 0, SearchWindow::ALL);
        }
        lines::analysis(&mut search, best.square, best.score, monitor)
    }

    /// The best `count` moves, best first. `cells` has every legal cell, the likelier first.
    pub fn top_moves(
        &mut self,
        request: &Request<impl Evaluator>,
        cells: &[usize],
        count: usize,
        rng: &mut Rng,
        monitor: &mut Monitor,
    ) -> Result<Vec<Analysis>, Stopped> {
        let start = monitor.done();
        let Some((mut search, won)) = self.begin(request, rng, monitor)? else {
            memory::require(BYTES_A_MOVE * count)?;
            return Ok(cells
                .iter()
                .take(count)
                .map(|&cell| Analysis::scored(vec![cell], 0))
                .collect());
        };
        let position = &search.position;
        let active: Vec<_> = position.active().collect();
        let squares = cells.iter().map(|&cell| position.mailbox.square(cell)).enumerate();
        let squares =
            squares.filter(|(rank, square)| *rank < count || active.binary_search(square).is_ok());
        memory::require(BYTES_A_MOVE * (count + active.len()))?;
        let mut moves: Vec<_> = squares
            .map(|(_, square)| match won {
                _ if position.wins_at(square) => RootMove { square, score: score::win(1) },
                Some(won) if won.square == square => won,
                _ => RootMove { square, score: search.estimate(0).value },
            })
            .collect();
        moves.sort_by_key(|each| -each.score);
        monitor.within(request.budget.less(monitor.done() - start), |monitor| {
            lazy_smp::run(&mut search, request, &mut moves, monitor, |search, moves, monitor| {
                multi_pv::deepen(search, moves, count, monitor)
            })
        })?;
        let analyse =
            |each: &RootMove| lines::analysis(&mut search, each.square, each.score, monitor);
        moves.iter().take(count).map(analyse).collect()
    }

    /// Sets the search up, unless that would spend the whole budget.
    fn begin<'a, E: Evaluator>(
        &'a mut self,
        request: &Request<'a, E>,
        rng: &mut Rng,
        monitor: &mut Monitor,
    ) -> Result<Option<Begun<'a, E>>, Stopped> {
        let Request { board, evaluator, tuning, expected, budget, .. } = *request;
        if SearchPosition::setup_nodes(board.shape()) >= budget.count {
            return Ok(None);
        }
        let Some(position) =
            monitor.within(budget, |monitor| SearchPosition::new(board, monitor))?
        else {
            return Ok(None);
        };
        self.table.prepare(expected, BYTES_A_CELL * board.shape().cells(), self.most_bytes);
        let mut search = AlphaBeta::new(position, &self.table, &self.proofs, evaluator, tuning);
        search.order.shuffle(&search.position, ROOT_NOISE, rng);
        // They are recorded apart, so that what earlier searches have proven does not sway this one.
        let (AlphaBeta { position, proofs, .. }, fours) = (&mut search, Proofs::default());
        if position.tactical_score(0).is_none() {
            monitor.within(budget.share(VCF_PARTS), |monitor| {
                vcf::complete(position, &fours, monitor)
            })?;
            position.rewind();
        }
        let won = fours.get(position.key()).filter(|_| proofs.adopt(&fours));
        let won = won.map(|win| RootMove { square: win.square(), score: score::win(win.plies()) });
        Ok(Some((search, won)))
    }
}
