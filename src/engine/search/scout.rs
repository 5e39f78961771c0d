//! Very many short searches in one tree of moves, in which either side may pass.
//!
//! Setting a position up costs as much as a short search, so a scout walks from one to the next.

use super::alpha_beta::AlphaBeta;
use super::iterative_deepening::{self, RootMove};
use super::proofs::Proofs;
use super::transposition::TranspositionTable;
use super::tuning::Tuning;
use super::{lines, multi_pv};
use crate::board::Board;
use crate::engine::eval::evaluator::{Candidate, Evaluator};
use crate::engine::position::{BYTES_A_CELL, SearchPosition};
use crate::engine::score::Score;
use crate::rules::Game;
use crate::runtime::{Budget, Monitor, Stopped, UNLIMITED};

/// What the scouts of one tree share.
#[derive(Default)]
pub struct Tables(TranspositionTable, Proofs);

impl Tables {
    /// Tables of at most `most_bytes` bytes for searches from this `board`.
    pub fn new(board: &Board, most_bytes: usize) -> Self {
        let mut tables = Self::default();
        tables.0.prepare(UNLIMITED, BYTES_A_CELL * board.shape().cells(), Some(most_bytes));
        tables
    }
}

/// A search, and the moves from the board to its root. `None` is a pass.
pub struct Scout<'a, E: Evaluator> {
    search: AlphaBeta<'a, E>,
    path: Vec<Option<usize>>,
    /// The plies of the position before the path.
    start: usize,
}

impl<'a, E: Evaluator> Scout<'a, E> {
    /// A scout on the `board`, whose game is pending.
    pub fn new(
        board: &Board,
        Tables(table, proofs): &'a Tables,
        evaluator: &'a E,
        monitor: &mut Monitor,
    ) -> Result<Self, Stopped> {
        let position = SearchPosition::new(board, monitor)?;
        let start = position.plies();
        let search = AlphaBeta::new(position, table, proofs, evaluator, Tuning::TUNED);
        Ok(Self { search, path: vec![], start })
    }

    /// Walks to the position after `path`, which the other methods are then about.
    pub fn visit(&mut self, path: &[Option<usize>]) -> &SearchPosition {
        let shared = self.path.iter().zip(path).take_while(|(old, new)| old == new).count();
        self.back_to(shared);
        let position = &mut self.search.position;
        for &step in &path[shared..] {
            match step {
                Some(cell) => position.play(position.mailbox.square(cell)),
                None => position.pass(),
            }
            self.path.push(step);
        }
        position
    }

    /// The move of a win by fours, or of one that an earlier search has proven.
    pub fn known_win(&mut self, monitor: &mut Monitor) -> Result<Option<usize>, Stopped> {
        let AlphaBeta { position, proofs, .. } = &mut self.search;
        if proofs.is_half_full() {
            proofs.clear();
        }
        Ok(lines::known_win(position, proofs, monitor)?
            .map(|win| position.mailbox.cell(win.square())))
    }

    /// The best cell that is `allowed` and its score, by a search of `nodes` positions.
    pub fn best(
        &mut self,
        nodes: u64,
        allowed: impl Fn(usize) -> bool,
        monitor: &mut Monitor,
    ) -> Result<Option<(usize, Score)>, Stopped> {
        let likely = self.likely_cells();
        let cells = likely.iter().copied().filter(|&cell| allowed(cell));
        let (search, score) = (&mut self.search, 0);
        let mut moves: Vec<_> = cells
            .map(|cell| RootMove { square: search.position.mailbox.square(cell), score })
            .collect();
        if moves.is_empty() {
            return Ok(None);
        }
        monitor.within(Budget::of(nodes), |monitor| {
            if moves.len() == likely.len() {
                iterative_deepening::deepen(search, false, &mut moves[0], monitor)
            } else {
                multi_pv::deepen(search, &mut moves, 1, monitor)
            }
        })?;
        self.back_to(self.path.len());
        Ok(Some((self.search.position.mailbox.cell(moves[0].square), moves[0].score)))
    }

    /// The cells that the search would try, the likelier first.
    pub fn likely_cells(&mut self) -> Vec<usize> {
        self.search.reroot();
        let position = &self.search.position;
        if position.is_threatened() {
            return position
                .threat_replies()
                .into_iter()
                .map(|at| position.mailbox.cell(at))
                .collect();
        }
        let mut moves: Vec<_> = position.active().map(Candidate::from).collect();
        self.search.root_policy(&mut moves);
        moves.sort_by(|a, b| b.logit.total_cmp(&a.logit));
        moves.into_iter().map(|each| position.mailbox.cell(each.square as usize)).collect()
    }

    /// Keeps only the first `len` moves of the path. A search that is stopped leaves its own too.
    fn back_to(&mut self, len: usize) {
        self.path.truncate(len);
        while self.search.position.plies() > self.start + len {
            self.search.position.undo();
        }
    }
}
