//! The engine as a whole: it asks whoever can answer in time.

use std::time::{Duration, Instant};

use super::analysis::Analysis;
use super::eval::evaluator::Evaluator;
use super::eval::network::Network;
use super::eval::noisy::Noisy;
use super::level::{Level, is_near_the_play};
use super::memory::{Memory, Occasion};
use super::one_ply::{BLOCK_WEIGHT, OnePly};
use super::rng::Rng;
use super::score;
use super::search::request::Request;
use super::search::tuning::Tuning;
use crate::board::Board;
use crate::rules::Game;
use crate::runtime::threads::{self, ONE_THREAD, Threads};
use crate::runtime::{Budget, Monitor, Stopped, UNLIMITED, memory};
use crate::solver::EXACT_CELLS;

/// About how many positions the search visits in a second, to size its table.
const SPEED: f64 = 2e6;

/// Just enough noise to choose among cells of equal weight.
const TIE_BREAK: f32 = 0.001;

/// How long to think about one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// The most seconds, which may be infinite.
    pub time: f64,
    /// The most positions.
    pub nodes: Option<u64>,
    /// The most threads.
    pub threads: Threads,
}

impl Limits {
    /// A limit of `nodes` positions on one thread, however long they take.
    pub const fn of(nodes: u64) -> Self {
        Self { time: f64::INFINITY, nodes: Some(nodes), threads: ONE_THREAD }
    }
}

/// One question about a pending game.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// The position.
    pub board: &'a Board,
    /// How long the answer may take.
    pub limits: Limits,
    /// When that time began.
    pub start: Instant,
}

impl<'a> Question<'a> {
    /// What is left of the limits, after the work that `monitor` has counted.
    fn left(self, monitor: &Monitor) -> Budget {
        let time = Duration::try_from_secs_f64(self.limits.time).ok();
        let deadline = time.and_then(|time| self.start.checked_add(time));
        Budget { deadline, count: self.limits.nodes.unwrap_or(UNLIMITED) }.less(monitor.done())
    }

    fn request<E>(self, evaluator: &'a E, monitor: &Monitor) -> Request<'a, E> {
        let threads = threads::for_search(self.limits.threads);
        let expected = self
            .limits
            .nodes
            .unwrap_or((SPEED * self.limits.time * f64::from(threads as u32)) as u64);
        Request {
            board: self.board,
            evaluator,
            tuning: Tuning::TUNED,
            expected,
            budget: self.left(monitor),
            threads,
        }
    }

    fn one_ply(self) -> Result<OnePly<'a>, Stopped> {
        OnePly::at(self.board.shape(), self.board.cells(), self.board.turn())
    }
}

/// How much of an analysis is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    /// The move, as soon as that is clear.
    Move,
    /// The move and the best score that the limits allow.
    Score,
    /// The same, with a proven line played out to the end.
    Line,
}

/// An engine without its settings.
#[derive(Default)]
pub struct Player {
    pub(super) memory: Memory,
}

impl Player {
    /// The move of any level.
    pub fn play(
        &mut self,
        level: Level,
        occasion: Occasion,
        question: Question,
        rng: &mut Rng,
        monitor: &mut Monitor,
    ) -> Result<usize, Stopped> {
        let board = question.board;
        if let Some(cell) = level.one_ply_move(board.shape(), board.cells(), board.turn(), rng)? {
            return Ok(cell);
        }
        let Some(step) = level.rung() else {
            self.prepare(question, occasion);
            return Ok(self.think(question, Want::Move, Network::tuned(), rng, monitor)?.cell());
        };
        if let Some(cell) = step.impulse(board, rng)? {
            return Ok(cell);
        }
        let question = Question { limits: Limits::of(step.nodes), ..question };
        let noisy = Noisy { inner: Network::tuned(), amplitude: step.error, seed: rng.split().0 };
        // What an analysis has proven must not help the level, nor its errors reach an analysis.
        let mut own = Self::default();
        let player = if board.shape().cells() <= EXACT_CELLS { self } else { &mut own };
        player.prepare(question, occasion);
        Ok(player.think(question, Want::Move, &noisy, rng, monitor)?.cell())
    }

    /// The best move at full strength, and what it expects of it.
    pub fn analyse(
        &mut self,
        question: Question,
        rng: &mut Rng,
        monitor: &mut Monitor,
    ) -> Result<Analysis, Stopped> {
        self.prepare(question, Occasion::Analysis);
        self.think(question, Want::Line, Network::tuned(), rng, monitor)
    }

    /// The same for each of the best `count` moves, best first.
    pub fn top_moves(
        &mut self,
        question: Question,
        count: usize,
        rng: &mut Rng,
        monitor: &mut Monitor,
    ) -> Result<Vec<Analysis>, Stopped> {
        self.prepare(question, Occasion::Analysis);
        let (board, left) = (question.board, question.left(monitor));
        let kept = if self.memory.exact.claims_a_win_on(board) {
            self.solve(question, Want::Line, rng, monitor)?
        } else {
            self.recall(question, Network::tuned(), monitor)?
        };
        let mut top = match self.memory.exact.top_moves(board, count, left, rng, monitor)? {
            Some(top) => top,
            None => self.search_top_moves(question, count, rng, monitor)?,
        };
        if let Some(kept) = kept.filter(|kept| kept.score > top[0].score) {
            top.retain(|each| each.cell() != kept.cell());
            top.insert(0, kept);
            top.truncate(count);
        }
        self.memory.note(board, &top[0]);
        Ok(top)
    }

    fn search_top_moves(
        &mut self,
        question: Question,
        count: usize,
        rng: &mut Rng,
        monitor: &mut Monitor,
    ) -> Result<Vec<Analysis>, Stopped> {
        let (board, one_ply) = (question.board, question.one_ply()?);
        let (mut cells, is_drawn) = (one_ply.ordered(TIE_BREAK, rng)?, is_dead(&one_ply));
        drop(one_ply);
        if is_drawn {
            return cells.iter().take(count).map(|&cell| drawn(board, cell, Want::Line)).collect();
        }
        cells.sort_by_key(|&cell| !is_near_the_play(board, cell));
        let request = question.request(Network::tuned(), monitor);
        self.memory.searcher.top_moves(&request, &cells, count, rng, monitor)
    }

    /// From now on the tables of the search and the solver take at most `table_bytes` together.
    pub fn keep_within(&mut self, table_bytes: Option<u64>) {
        self.memory.table_bytes = table_bytes;
    }

    pub(super) fn prepare(&mut self, question: Question, occasion: Occasion) {
        self.memory.prepare(question.board, occasion, question.limits.nodes.is_some());
    }

    /// The best move that it can find within the limits, or that it has proven before.
    pub(super) fn think(
        &mut self,
        question: Question,
        want: Want,
        evaluator: &impl Evaluator,
        rng: &mut Rng,
        monitor: &mut Monitor,
    ) -> Result<Analysis, Stopped> {
        monitor.tick()?;
        let analysis = match self.recall(question, evaluator, monitor)? {
            Some(kept) if want == Want::Move => kept,
            kept => {
                let found = self.think_afresh(question, want, evaluator, rng, monitor)?;
                kept.filter(|kept| kept.score > found.score).unwrap_or(found)
            }
        };
        self.memory.note(question.board, &analysis);
        Ok(analysis)
    }

    /// The win that follows from one that the search has proven.
    fn recall(
        &mut self,
        question: Question,
        evaluator: &impl Evaluator,
        monitor: &mut Monitor,
    ) -> Result<Option<Analysis>, Stopped> {
        if !self.memory.has_proofs() || question.board.shape().cells() <= EXACT_CELLS {
            return Ok(None);
        }
        self.memory.searcher.recall(&question.request(evaluator, monitor), monitor)
    }

    /// The solver's answer, if it has one in time.
    fn solve(
        &mut self,
        question: Question,
        want: Want,
        rng: &mut Rng,
        monitor: &mut Monitor,
    ) -> Result<Option<Analysis>, Stopped> {
        let left = question.left(monitor);
        self.memory.exact.analyse(question.board, left, want == Want::Line, rng, monitor)
    }

    fn think_afresh(
        &mut self,
        question: Question,
        want: Want,
        evaluator: &impl Evaluator,
        rng: &mut Rng,
        monitor: &mut Monitor,
    ) -> Result<Analysis, Stopped> {
        let board = question.board;
        if let Some(analysis) = self.solve(question, want, rng, monitor)? {
            return Ok(analysis);
        }
        let one_ply = question.one_ply()?;
        let fallback =
            one_ply.best(|_| true, |weight| weight.noisy_merit(BLOCK_WEIGHT, TIE_BREAK, rng));
        if let Some(analysis) = ends_within_two(&one_ply, fallback) {
            return Ok(analysis);
        }
        if is_dead(&one_ply) {
            return drawn(board, fallback, want);
        }
        drop(one_ply);
        let request = question.request(evaluator, monitor);
        let fallback = central(board, fallback);
        self.memory.searcher.analyse(&request, fallback, want == Want::Move, rng, monitor)
    }
}

/// The analysis where the mover wins at once on `best`, or cannot stop the other side doing so.
fn ends_within_two(one_ply: &OnePly, best: usize) -> Option<Analysis> {
    if one_ply.free().any(|(_, weight)| weight.wins()) {
        return Some(Analysis::scored(vec![best], score::win(1)));
    }
    let mut threats = one_ply.free().filter(|(_, weight)| weight.saves()).map(|(cell, _)| cell);
    Some(Analysis::scored(vec![threats.next()?, threats.next()?], -score::win(2)))
}

/// Whether no line can be completed any more.
fn is_dead(one_ply: &OnePly) -> bool {
    one_ply.free().all(|(_, weight)| weight.is_idle())
}

/// The analysis of a move on a dead board.
fn drawn(board: &Board, cell: usize, want: Want) -> Result<Analysis, Stopped> {
    let len = if want == Want::Line { board.shape().cells() - board.marks() } else { 1 };
    let mut line = vec![];
    memory::reserve(&mut line, len)?;
    line.push(cell);
    line.extend(board.legal_cells().filter(|&other| other != cell).take(len - 1));
    Ok(Analysis { line, value: Some(0), score: 0 })
}

/// On an empty board the middle, which the one-ply evaluation cannot tell from its many equals.
fn central(board: &Board, fallback: usize) -> usize {
    let size = board.shape().size();
    if board.is_blank() { size.rows() / 2 * size.cols() + size.cols() / 2 } else { fallback }
}
