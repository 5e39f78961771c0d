//! From a board to a proof: which side must show what, and by which means.
//!
//! ```text
//! up to 64 cells     the solver
//! up to 128          a pairing; else the engine, if there are many lines; else the solver
//! more               a pairing; else the engine
//! ```

use super::assembly::assemble;
use super::builder::shared::SharedLemmas;
use super::builder::state::{Builder, Setback};
use super::choices::{ProofNumber, REFUTED, threshold_beside};
use super::journal::Journal;
use super::library::Library;
use super::oracle::engine::{self, Guesser};
use super::oracle::interface::Oracle;
use super::pairing::search::holding_steps;
use super::proof::{Failure, GRID_BYTES, Proof};
use crate::board::Board;
use crate::checker::grid::Grid;
use crate::checker::position::{Cell, DEAD, Position};
use crate::checker::reader::Statement;
use crate::checker::steps::Step;
use crate::engine::eval::network::Network;
use crate::engine::position::BYTES_A_CELL;
use crate::engine::search::scout::{Scout, Tables};
use crate::rules::{Game, Mark};
use crate::runtime::{Monitor, Stopped, memory, threads};
use crate::solver::strategies::Contest;
use crate::solver::{self, Solver, Value};

/// On up to this many cells, nothing but the solver is tried.
const SOLVER_ALONE: usize = 64;

/// Where a side has more potential than this, a win is likely, and the engine finds wins sooner.
/// The empty 9x9 has 4.4 with five in a row, and 10x10 has 6.
const WINNING_POTENTIAL: f64 = 5.0;

/// What a proof may use.
pub struct Prover<'a> {
    /// The position.
    pub board: &'a Board,
    /// The most memory of the table of a search.
    pub table_bytes: usize,
    /// The most threads.
    pub threads: usize,
    /// Where the work so far is kept.
    pub journal: &'a Journal,
}

/// The value for the side to move, and the first steps of each strategy, in the order of a file.
struct Shown {
    value: Value,
    strategies: Vec<Vec<Step>>,
}

impl Shown {
    fn file(
        self,
        library: Library,
        statement: Statement,
        monitor: &mut Monitor,
    ) -> Result<Vec<u8>, Stopped> {
        assemble(library, &Statement { value: self.value, ..statement }, self.strategies, monitor)
    }
}

impl Prover<'_> {
    /// Proves the value of the board, and checks the proof. It may use and fill the `solver`.
    pub fn prove(
        &self,
        solver: &mut Option<Solver>,
        monitor: &mut Monitor,
    ) -> Result<Proof, Failure> {
        let file = self.write(solver, monitor);
        // An error of the journal's file stops the work as an interruption does.
        if let Some(error) = self.journal.take_error() {
            return Err(error.into());
        }
        Proof::check(file?, monitor)
    }

    /// The value that `prove` would give. Where it is the solver's, no proof is made.
    pub fn value(
        &self,
        solver: &mut Option<Solver>,
        monitor: &mut Monitor,
    ) -> Result<Value, Failure> {
        if self.board.shape().cells() > SOLVER_ALONE {
            let statement = self.statement()?;
            let shared = SharedLemmas::new(&statement.grid, Library::default(), self.journal);
            if let Some(shown) = self.without_solver(&shared, monitor)? {
                let file = shown.file(shared.into_library(), statement, monitor)?;
                return Ok(Proof::check(file, monitor)?.value());
            }
        }
        Ok(self.ready(solver)?.value(self.board, monitor)?)
    }

    fn write(
        &self,
        solver: &mut Option<Solver>,
        monitor: &mut Monitor,
    ) -> Result<Vec<u8>, Failure> {
        let statement = self.statement()?;
        let (library, earlier) = self.journal.resume(&statement, monitor)?;
        let shared = SharedLemmas::new(&statement.grid, library, self.journal);
        if let Some(shown) = self.without_solver(&shared, monitor)? {
            return Ok(shown.file(shared.into_library(), statement, monitor)?);
        }
        let solver = self.ready(solver)?;
        let findings = solver.resume(earlier, monitor)?;
        let by_solver = |monitor: &mut Monitor| self.by_solver(solver, &shared, monitor);
        let shown = self.journal.noting(&findings, monitor, by_solver)?;
        Ok(shown.file(shared.into_library(), statement, monitor)?)
    }

    /// The position, with a value of 0 until its own is known.
    fn statement(&self) -> Result<Statement, Stopped> {
        let (shape, mover) = (self.board.shape(), self.board.turn());
        memory::require(GRID_BYTES * shape.cells())?;
        Ok(Statement {
            grid: Grid::new(shape.size().rows(), shape.size().cols(), shape.k()),
            is_x_to_move: mover == Mark::X,
            value: 0,
            cells: self.cells(mover),
        })
    }

    /// What other means show, or `None` if the board is left to the solver.
    fn without_solver(
        &self,
        shared: &SharedLemmas,
        monitor: &mut Monitor,
    ) -> Result<Option<Shown>, Stopped> {
        let (cells, mover) = (self.board.shape().cells(), self.board.turn());
        if self.board.outcome().is_over() {
            return Ok(Some(self.finished(shared.grid)));
        }
        if cells <= SOLVER_ALONE {
            return Ok(None);
        }

        let [of_mover, of_other] = [mover, mover.other()].map(|it| self.position(shared.grid, it));
        let other_holds = holding_steps(&of_other, monitor)?;
        // On an empty board the first player steals the strategy of the second, and never loses.
        let is_blank = self.board.is_blank();
        let mover_holds =
            if is_blank { other_holds.clone() } else { holding_steps(&of_mover, monitor)? };
        let mut hopefuls = vec![];
        if other_holds.is_none() {
            hopefuls.push(mover);
        }
        if mover_holds.is_none() && !is_blank {
            hopefuls.push(mover.other());
        }
        if let (Some(of_mover), Some(of_other)) = (mover_holds, other_holds) {
            return Ok(Some(Shown { value: 0, strategies: vec![of_mover, of_other] }));
        }

        let is_win_likely = potential(&of_mover).max(potential(&of_other)) > WINNING_POTENTIAL;
        if is_win_likely || cells > solver::MAX_CELLS {
            return self.by_engine(&hopefuls, shared, monitor);
        }
        Ok(None)
    }

    fn finished(&self, grid: &Grid) -> Shown {
        let last_mover = Some(self.board.turn().other());
        let is_won = |&line: &usize| grid.cells_of(line).all(|at| self.board.at(at) == last_mover);
        match (0..grid.line_count()).find(is_won) {
            Some(line) => Shown { value: -1, strategies: vec![vec![Step::Win { line }]] },
            None => Shown { value: 0, strategies: vec![vec![Step::Hold]; 2] },
        }
    }

    fn by_solver(
        &self,
        solver: &mut Solver,
        shared: &SharedLemmas,
        monitor: &mut Monitor,
    ) -> Result<Shown, Stopped> {
        let value = solver.value(self.board, monitor)?;
        let oracle = solver.strategies(monitor)?;

        let mover = self.board.turn();
        let mut strategies: Vec<Vec<Step>> = vec![];
        for (side, its_value) in [(mover.other(), -value), (mover, value)] {
            if its_value < 0 {
                continue;
            }
            // On an empty board the first player steals the strategy of the second.
            let position = self.position(shared.grid, side);
            let fits =
                |steps: &&Vec<_>| shared.library().check_steps(position.clone(), steps).is_ok();
            let contest = Contest::new(self.board, side, value != 0);
            let steps = match strategies.iter().find(fits) {
                Some(steps) => Some(steps.clone()),
                None => self.build(shared, side, REFUTED, monitor, |_| Ok((oracle, contest)))?.ok(),
            };
            strategies.insert(0, steps.expect("the solver's strategy passes the checker"));
        }
        Ok(Shown { value, strategies })
    }

    /// A win for one of the `hopefuls`, unless the engine runs out of moves to try.
    fn by_engine(
        &self,
        hopefuls: &[Mark],
        shared: &SharedLemmas,
        monitor: &mut Monitor,
    ) -> Result<Option<Shown>, Stopped> {
        let tables = Tables::new(self.board, self.table_bytes);
        let start = |monitor: &mut Monitor| {
            let scout = Scout::new(self.board, &tables, Network::tuned(), monitor)?;
            Ok((Guesser::new(scout, shared.grid), engine::Game::default()))
        };
        // The sides take turns as two moves do: the one with the lower proof number goes on.
        let mut rivals: Vec<(ProofNumber, Mark)> = hopefuls.iter().map(|&side| (0, side)).collect();
        while rivals[0].0 != REFUTED {
            let side = rivals[0].1;
            let threshold = rivals.get(1).map_or(REFUTED, |&(second, _)| threshold_beside(second));
            match self.build(shared, side, threshold, monitor, start)? {
                Ok(steps) => {
                    let value = if side == self.board.turn() { 1 } else { -1 };
                    return Ok(Some(Shown { value, strategies: vec![steps] }));
                }
                Err(number) => rivals[0].0 = number,
            }
            rivals.sort_by_key(|&(number, _)| number);
        }
        Ok(None)
    }

    /// The first steps of a `side`, or else its proof number, which is over the `threshold`.
    ///
    /// Each thread gets its own oracle from `start`.
    fn build<O: Oracle>(
        &self,
        shared: &SharedLemmas,
        side: Mark,
        threshold: ProofNumber,
        monitor: &mut Monitor,
        start: impl Fn(&mut Monitor) -> Result<(O, O::Game), Stopped> + Sync,
    ) -> Result<Result<Vec<Step>, ProofNumber>, Stopped> {
        let run = |monitor: &mut Monitor| {
            let (oracle, game) = start(monitor)?;
            let position = self.position(shared.grid, side);
            match Builder::new(shared, oracle, threshold, monitor).strategy(&game, position) {
                Ok(steps) => Ok(Ok(steps)),
                Err(Setback::Number(number)) => Ok(Err(number)),
                Err(Setback::Stopped(stopped)) => Err(stopped),
                Err(Setback::OverBudget | Setback::HintFailed) => {
                    unreachable!("the move that causes such a setback also ends it")
                }
            }
        };
        let mut found = Err(REFUTED);
        let lead = |monitor: &mut Monitor| run(monitor).map(|of_lead| found = of_lead);
        let help = |monitor: &mut Monitor| run(monitor).map(drop);
        let helper_bytes = 2 * BYTES_A_CELL * shared.grid.cell_count();
        threads::run_with_helpers(self.threads - 1, helper_bytes, monitor, lead, help)?;
        shared.drop_drafts();
        Ok(found)
    }

    /// The solver, which is the last resort.
    fn ready<'s>(&self, kept: &'s mut Option<Solver>) -> Result<&'s mut Solver, Failure> {
        if self.board.shape().cells() > solver::MAX_CELLS {
            return Err(Failure::Unsettled);
        }
        let solver = Solver::reuse(kept, self.board.shape(), self.table_bytes);
        solver.use_threads(self.threads);
        Ok(solver)
    }

    fn position<'g>(&self, grid: &'g Grid, side: Mark) -> Position<'g> {
        Position::new(grid, &self.cells(side), side == self.board.turn())
    }

    fn cells(&self, side: Mark) -> Vec<Cell> {
        let cell = |mark| if mark == side { Cell::Ours } else { Cell::Theirs };
        self.board.cells().iter().map(|content| content.map_or(Cell::Free, cell)).collect()
    }
}

/// The potential of their lines, by Erdős and Selfridge: each mark that a line lacks halves it.
fn potential(position: &Position) -> f64 {
    let live = position.gaps.iter().filter(|&&gap| gap != DEAD);
    live.map(|&gap| 0.5f64.powi(gap.into())).sum()
}
