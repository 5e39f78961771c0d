//! From a board to a proof: which side must show what.

use super::assembly::assemble;
use super::builder::shared::SharedLemmas;
use super::builder::state::Builder;
use super::journal::Journal;
use super::oracle::engine::{self, Guesser};
use super::oracle::interface::Oracle;
use super::proof::{Failure, GRID_BYTES, Proof};
use crate::board::Board;
use crate::checker::grid::Grid;
use crate::checker::position::{Cell, Position};
use crate::checker::reader::Statement;
use crate::checker::steps::Step;
use crate::engine::eval::network::Network;
use crate::engine::position::BYTES_A_CELL;
use crate::engine::search::scout::{Scout, Tables};
use crate::rules::cell_set::CAPACITY;
use crate::rules::{Game, Mark};
use crate::runtime::{Monitor, Stopped, memory, threads};
use crate::solver::strategies::Contest;
use crate::solver::{Solver, Value};

/// The engine gives up once it has failed with each of these degrees of patience.
const PATIENCE: [u8; 2] = [0, 1];

/// The value for the side to move, and the first steps of each strategy that shows it.
type Shown = (Value, Vec<Vec<Step>>);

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

impl Prover<'_> {
    /// Proves the value of the board, and checks the proof. On up to 64 cells it uses the `solver`.
    pub fn prove(
        &self,
        solver: &mut Option<Solver>,
        monitor: &mut Monitor,
    ) -> Result<Proof, Failure> {
        let file = self.write(solver, monitor);
        Proof::check(self.journal.take_error().map_or(file, |error| Err(error.into()))?, monitor)
    }

    fn write(
        &self,
        solver: &mut Option<Solver>,
        monitor: &mut Monitor,
    ) -> Result<Vec<u8>, Failure> {
        let (board, shape) = (self.board, self.board.shape());
        memory::require(GRID_BYTES * shape.cells())?;
        let grid = Grid::new(shape.size().rows(), shape.size().cols(), shape.k());
        let (is_x_to_move, cells) = (board.turn() == Mark::X, self.cells(board.turn()));
        let mut statement = Statement { grid, is_x_to_move, value: 0, cells };
        let library = self.journal.resume(&statement, monitor)?;
        let shared = SharedLemmas::new(&statement.grid, library, self.journal);
        let shown = if board.outcome().is_over() {
            Some(self.finished(&shared))
        } else if shape.cells() <= CAPACITY {
            let solver = Solver::reuse(solver, shape, self.table_bytes);
            solver.use_threads(self.threads);
            self.by_solver(solver, &shared, monitor)?
        } else {
            self.by_engine(&shared, monitor)?
        };
        let library = shared.into_library();
        let strategies;
        (statement.value, strategies) = shown.ok_or(Failure::NoWin)?;
        Ok(assemble(library, &statement, strategies, monitor)?)
    }

    fn finished(&self, shared: &SharedLemmas) -> Shown {
        let is_won = |&line: &usize| {
            shared
                .grid
                .cells_of(line)
                .all(|cell| self.board.at(cell) == Some(self.board.turn().other()))
        };
        match (0..shared.grid.line_count()).find(is_won) {
            Some(line) => (-1, vec![vec![Step::Win { line }]]),
            None => (0, vec![vec![Step::Hold]; 2]),
        }
    }

    fn by_solver(
        &self,
        solver: &mut Solver,
        shared: &SharedLemmas,
        monitor: &mut Monitor,
    ) -> Result<Option<Shown>, Stopped> {
        let (value, mover) = (solver.value(self.board, monitor)?, self.board.turn());
        let (oracle, mut strategies) = (solver.strategies(monitor)?, Vec::<Vec<Step>>::new());
        for side in [mover.other(), mover] {
            if value == if side == mover { -1 } else { 1 } {
                continue;
            }
            // On an empty board the first player steals the strategy of the second.
            let fits = |steps: &&Vec<_>| {
                shared.library().check_steps(self.position(shared, side), steps).is_ok()
            };
            let contest = Contest::new(self.board, side, value != 0);
            let steps = match strategies.iter().find(fits) {
                Some(steps) => Some(steps.clone()),
                None => self.build(shared, side, monitor, |_| Ok((oracle, contest)))?,
            };
            strategies.insert(0, steps.expect("the solver's strategy has failed the checker"));
        }
        Ok(Some((value, strategies)))
    }

    fn by_engine(
        &self,
        shared: &SharedLemmas,
        monitor: &mut Monitor,
    ) -> Result<Option<Shown>, Stopped> {
        let (board, tables) = (self.board, Tables::new(self.board, self.table_bytes));
        let (mover, Grid { rows, cols, .. }) = (board.turn(), shared.grid);
        for patience in PATIENCE {
            for (side, value) in [(mover, 1), (mover.other(), -1)] {
                let start = |monitor: &mut Monitor| {
                    let scout = Scout::new(board, &tables, Network::tuned(), monitor)?;
                    let middle = rows / 2 * cols + cols / 2;
                    Ok((Guesser { scout, middle, patience }, engine::Game::default()))
                };
                if let Some(steps) = self.build(shared, side, monitor, start)? {
                    return Ok(Some((value, vec![steps])));
                }
            }
        }
        Ok(None)
    }

    /// The strategy of a `side`. Each thread calls `start` for an oracle and its view of the board.
    fn build<O: Oracle>(
        &self,
        shared: &SharedLemmas,
        side: Mark,
        monitor: &mut Monitor,
        start: impl Fn(&mut Monitor) -> Result<(O, O::Game), Stopped> + Sync,
    ) -> Result<Option<Vec<Step>>, Stopped> {
        let run = |monitor: &mut Monitor| {
            let (oracle, game) = start(monitor)?;
            Builder::new(shared, oracle, monitor).strategy(&game, self.position(shared, side))
        };
        let (mut found, bytes) = (None, 2 * BYTES_A_CELL * shared.grid.cell_count());
        let lead = |monitor: &mut Monitor| run(monitor).map(|steps| found = steps);
        threads::run_with_helpers(self.threads - 1, bytes, monitor, lead, |monitor| {
            run(monitor).map(drop)
        })?;
        shared.drop_drafts();
        Ok(found)
    }

    fn position<'g>(&self, shared: &SharedLemmas<'g>, side: Mark) -> Position<'g> {
        Position::new(shared.grid, &self.cells(side), side == self.board.turn())
    }

    fn cells(&self, side: Mark) -> Vec<Cell> {
        let cell = |mark| if mark == side { Cell::Ours } else { Cell::Theirs };
        self.board.cells().iter().map(|content| content.map_or(Cell::Free, cell)).collect()
    }
}
