//! The solver as a part of the engine: perfect moves, lines and rankings where it can finish.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::analysis::Analysis;
use super::one_ply::OnePly;
use super::rng::Rng;
use super::score::{self, Score};
use crate::board::Board;
use crate::rules::{Game, Shape, cell_set};
use crate::runtime::{Budget, Monitor, Stopped, UNLIMITED};
use crate::solver::tablebase::{Sides, Tablebase};
use crate::solver::{EXACT_CELLS, Solution, Solver, Value};

/// The engine asks the solver on up to this many cells. On more, it would seldom answer in time.
pub const SOLVER_CELLS: usize = 64;

/// The most memory of the solver's table.
const SOLVER_BYTES: usize = 80 << 20;

/// The random noise on the order of moves. Moves of high weight are the quicker to prove.
const ORDER_NOISE: f32 = 0.7;

/// The most claims that are kept. A game on 64 cells needs far fewer.
const MAX_CLAIMS: usize = 256;

/// The solver, and the wins and losses that it has announced.
#[derive(Default)]
pub struct Exact {
    solver: Option<Solver>,
    claims: VecDeque<(Board, Solution)>,
    most_bytes: Option<usize>,
}

impl Exact {
    /// One whose table takes at most `most_bytes`, if that is less than usual.
    pub fn with_memory(most_bytes: Option<usize>) -> Self {
        Self { most_bytes, ..Self::default() }
    }

    pub fn forget_table(&mut self) {
        self.solver = None;
    }

    pub fn forget_claims(&mut self) {
        self.claims.clear();
    }

    /// Whether a claim says that the mover wins.
    pub fn claims_a_win_on(&self, board: &Board) -> bool {
        self.promise(board).is_some_and(|(_, value)| value == 1)
    }

    /// The perfect move, if the solver finds it in half of what is `left`, and if asked, its line.
    /// Small boards, and those that it has a claim on, know no budget.
    pub fn analyse(
        &mut self,
        board: &Board,
        left: Budget,
        wants_line: bool,
        rng: &mut Rng,
        monitor: &mut Monitor,
    ) -> Result<Option<Analysis>, Stopped> {
        let promised = self.promise(board).map(|(plies, _)| plies);
        let Some((half, in_time)) = budgets(board, left, promised.is_some()) else {
            return Ok(None);
        };
        let Some(solution) =
            monitor.within(half, |monitor| self.choose(board, promised, rng, monitor))?
        else {
            return Ok(None);
        };
        let analysis = if wants_line {
            self.played_out(board, solution, in_time, rng, monitor)?
        } else {
            solution.into()
        };
        self.claim(board, &analysis);
        Ok(Some(analysis))
    }

    /// The best `count` moves, best first, if the solver finds every value in half of what is `left`.
    pub fn top_moves(
        &mut self,
        board: &Board,
        count: usize,
        left: Budget,
        rng: &mut Rng,
        monitor: &mut Monitor,
    ) -> Result<Option<Vec<Analysis>>, Stopped> {
        // Only where every move loses does a claim make all the values cheap.
        let (promised, claimed) = self.promise(board).unzip();
        let Some((half, in_time)) = budgets(board, left, claimed == Some(-1)) else {
            return Ok(None);
        };
        let Some(values) =
            monitor.within(half, |monitor| self.solver(board).move_values(board, monitor))?
        else {
            return Ok(None);
        };
        let best = monitor.within(in_time, |monitor| self.choose(board, promised, rng, monitor))?;
        let mut cells =
            OnePly::at(board.shape(), board.cells(), board.turn())?.ordered(0.0, rng)?;
        let value = |cell| values.iter().find(|each| each.0 == cell).map_or(0, |each| each.1);
        cells
            .sort_by_key(|&cell| (best.is_none_or(|best| best.cell != cell), Reverse(value(cell))));
        // Past the small boards a distance can be slow, so only the moves that are shown get one.
        cells.truncate(if board.shape().cells() <= EXACT_CELLS { EXACT_CELLS } else { count });
        let mut solutions = Vec::from_iter(best);
        for &cell in &cells[solutions.len()..] {
            let mut after = board.clone();
            let rest = if after.place(cell).is_over() || value(cell) == 0 {
                0
            } else {
                let found =
                    monitor.within(in_time, |monitor| self.choose(&after, None, rng, monitor))?;
                found.map_or(after.legal_cells().count(), |found| found.ends_within)
            };
            solutions.push(Solution { cell, value: value(cell), ends_within: 1 + rest });
        }
        solutions.sort_by_key(|each| Reverse(i32::from(each.value) * score::win(each.ends_within)));
        let played_out =
            |&solution: &Solution| self.played_out(board, solution, in_time, rng, monitor);
        let mut top =
            solutions.iter().take(count).map(played_out).collect::<Result<Vec<_>, _>>()?;
        top.sort_by_key(|each| Reverse(each.score));
        // A move that loses says nothing of the position, unless it is the best.
        let wins = top[1..].iter().filter(|each| each.score > 0);
        wins.chain(&top[..1]).for_each(|each| self.claim(board, each));
        Ok(Some(top))
    }

    /// The analysis of a solved `board`. A proven value comes with perfect play to the end of the
    /// game as its line, so if that does not fit in the `budget`, the value is only called likely.
    fn played_out(
        &mut self,
        board: &Board,
        solution: Solution,
        budget: Budget,
        rng: &mut Rng,
        monitor: &mut Monitor,
    ) -> Result<Analysis, Stopped> {
        let (mut end, mut analysis) = (board.clone(), Analysis::from(solution));
        let mut last = solution;
        while !end.place(last.cell).is_over() {
            let next = monitor.within(budget, |monitor| {
                if last.value == 0 && end.shape().cells() > EXACT_CELLS {
                    // Any drawing move will do, which is far quicker to find than the first of an order.
                    return Ok(Solution {
                        cell: self.solver(&end).best_move(&end, monitor)?,
                        ..last
                    });
                }
                self.choose(&end, (last.value != 0).then(|| last.ends_within - 1), rng, monitor)
            })?;
            let Some(next) = next else {
                let score =
                    Score::from(solution.value) * (score::LIKELY - solution.ends_within as Score);
                return Ok(Analysis { value: None, score, ..analysis });
            };
            last = next;
            analysis.line.push(last.cell);
        }
        Ok(analysis)
    }

    fn claim(&mut self, board: &Board, analysis: &Analysis) {
        let proven = analysis.value.zip(analysis.ends_within());
        if let Some((value, ends_within)) = proven.filter(|_| board.shape().cells() > EXACT_CELLS) {
            let solution = Solution { cell: analysis.cell(), value, ends_within };
            self.claims.truncate(MAX_CLAIMS - 1);
            self.claims.push_front((board.without_history(), solution));
        }
    }

    /// `ends_within` is a bound on the moves to the end that is known to hold.
    fn choose(
        &mut self,
        board: &Board,
        ends_within: Option<usize>,
        rng: &mut Rng,
        monitor: &mut Monitor,
    ) -> Result<Solution, Stopped> {
        if board.shape() == Shape::CLASSIC {
            return Ok(from_tablebase(board, rng));
        }
        let order =
            OnePly::at(board.shape(), board.cells(), board.turn())?.ordered(ORDER_NOISE, rng)?;
        let ends_within = ends_within.filter(|&plies| plies < order.len());
        self.solver(board).choose(board, &order, ends_within, monitor)
    }

    fn solver(&mut self, board: &Board) -> &mut Solver {
        let bytes = self.most_bytes.map_or(SOLVER_BYTES, |most| most.min(SOLVER_BYTES));
        Solver::reuse(&mut self.solver, board.shape(), bytes)
    }

    /// The least bound on the moves that remain, and the value, by a claim on this board or on one
    /// up to two moves earlier. The winner must have kept to its move.
    fn promise(&self, board: &Board) -> Option<(usize, Value)> {
        let promise = |(before, claim): &(Board, Solution)| {
            let plies = board.marks().checked_sub(before.marks())?;
            let mut cells = before.cells().iter().zip(board.cells());
            let keeps_marks = cells.all(|(was, is)| was.is_none() || was == is);
            let follows = match (claim.value, plies) {
                (_, 0) | (-1, 1) => true,
                (1, 1 | 2) => board.at(claim.cell) == Some(before.turn()),
                _ => false,
            };
            let value = if plies == 1 { -claim.value } else { claim.value };
            let holds = keeps_marks && follows && board.turn() == before.turn().after(plies);
            holds.then(|| (claim.ends_within - plies, value))
        };
        self.claims.iter().filter_map(promise).min()
    }
}

/// What the solver may spend on values and what on their lines, if it takes the board at all.
fn budgets(board: &Board, left: Budget, is_promised: bool) -> Option<(Budget, Budget)> {
    let (cells, unlimited) = (board.shape().cells(), Budget::of(UNLIMITED));
    match cells {
        _ if cells <= EXACT_CELLS || is_promised => Some((unlimited, unlimited)),
        _ => (cells <= SOLVER_CELLS).then(|| (left.share(2), Budget { count: UNLIMITED, ..left })),
    }
}

fn from_tablebase(board: &Board, rng: &mut Rng) -> Solution {
    let (tablebase, sides) = (Tablebase::classic(), Sides::of(board.cells(), board.turn()));
    let (ending, cell) = (tablebase.ending(sides), tablebase.best_cells(sides));
    let ends_within = ending.moves_to_end(board.shape().cells() - board.marks());
    Solution { cell: rng.among(cell_set::cells(cell)), value: ending.value(), ends_within }
}
