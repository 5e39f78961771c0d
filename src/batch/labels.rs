//! Exact values and distances of many positions, on all cores.

use crate::board::Board;
use crate::rules::{Content, Mark, Shape, cell_set};
use crate::runtime::threads;
use crate::runtime::{Monitor, Stopped};
use crate::solver::tablebase::{MAX_TABLEBASE_CELLS, Sides, Tablebase};
use crate::solver::{DEFAULT_BYTES, Solver, Value};

/// In place of the value of a move that is illegal.
pub const NO_VALUE: Value = -2;

/// A tablebase pays if there is at least one position to label for this many of its bytes.
const BYTES_A_POSITION: usize = 400;

/// How many positions a thread takes at a time from a tablebase.
const PIECE: usize = 4096;

/// What to find out about each position.
pub trait Labelling {
    /// One number of the answer.
    type Number: Send;

    /// Writes the answer from a tablebase.
    fn look_up(tablebase: &Tablebase, sides: Sides, free: usize, row: &mut [Self::Number]);

    /// Writes the answer from a search.
    fn solve(
        solver: &mut Solver,
        board: &Board,
        monitor: &mut Monitor,
        row: &mut [Self::Number],
    ) -> Result<(), Stopped>;
}

/// A row of the value of a move on each cell.
pub struct MoveValues;

impl Labelling for MoveValues {
    type Number = Value;

    #[inline]
    fn look_up(tablebase: &Tablebase, sides: Sides, _: usize, row: &mut [Value]) {
        row.fill(NO_VALUE);
        tablebase.moves(sides).for_each(|(cell, ending)| row[cell] = ending.value());
    }

    fn solve(
        solver: &mut Solver,
        board: &Board,
        monitor: &mut Monitor,
        row: &mut [Value],
    ) -> Result<(), Stopped> {
        row.fill(NO_VALUE);
        for (cell, value) in solver.move_values(board, monitor)? {
            row[cell] = value;
        }
        Ok(())
    }
}

/// The one number of moves to the end.
pub struct MovesToEnd;

impl Labelling for MovesToEnd {
    type Number = i64;

    #[inline]
    fn look_up(tablebase: &Tablebase, sides: Sides, free: usize, row: &mut [i64]) {
        row[0] = tablebase.ending(sides).moves_to_end(free) as i64;
    }

    fn solve(
        solver: &mut Solver,
        board: &Board,
        monitor: &mut Monitor,
        row: &mut [i64],
    ) -> Result<(), Stopped> {
        row[0] = solver.moves_to_end(board, monitor)? as i64;
        Ok(())
    }
}

/// A tablebase of its own to label `positions` positions, if that pays and there is memory for it.
pub fn tablebase_for(shape: Shape, positions: usize) -> Option<Tablebase> {
    let fits = shape.cells() <= MAX_TABLEBASE_CELLS && shape != Shape::CLASSIC;
    let pays =
        fits && positions.saturating_mul(BYTES_A_POSITION) >= 3usize.pow(shape.cells() as u32);
    pays.then(|| Tablebase::new(shape))?
}

/// Writes a row of `output` for each of the reachable `positions`, and counts those on `monitor`.
pub fn label<Kind: Labelling>(
    shape: Shape,
    positions: &[Sides],
    tablebase: Option<&Tablebase>,
    monitor: &mut Monitor,
    output: &mut [Kind::Number],
) -> Result<(), Stopped> {
    let Some(row_len) = output.len().checked_div(positions.len()) else { return Ok(()) };
    let tablebase = if shape == Shape::CLASSIC { Some(Tablebase::classic()) } else { tablebase };

    let piece = if tablebase.is_some() { PIECE } else { 1 };
    let threads = if positions.len() <= piece { 1 } else { threads::count(None) };
    // From the back: positions often come fewest marks first, and those build on the later ones.
    let pieces = positions.chunks(piece).zip(output.chunks_mut(piece * row_len)).rev();
    threads::for_each(pieces, threads, monitor, |solver, (positions, output), monitor| {
        let mut report = |_| monitor.report();
        let uncounted = &mut Monitor::new(&mut report);
        for (&sides, row) in positions.iter().zip(output.chunks_mut(row_len)) {
            if let Some(tablebase) = tablebase {
                tablebase.prepare(sides, uncounted)?;
                let marks = (sides.mover | sides.opponent).count_ones() as usize;
                Kind::look_up(tablebase, sides, shape.cells() - marks, row);
            } else {
                let solver = Solver::reuse(solver, shape, DEFAULT_BYTES / threads);
                Kind::solve(solver, &board_of(shape, sides), uncounted, row)?;
            }
        }
        monitor.add(positions.len() as u64)
    })
}

/// The board as if X had begun, which changes no answer.
fn board_of(shape: Shape, sides: Sides) -> Board {
    let mover = Mark::X.after((sides.mover | sides.opponent).count_ones() as usize);
    let content = |cell| -> Content {
        let holds = |side| cell_set::has(side, cell);
        holds(sides.mover).then_some(mover).or(holds(sides.opponent).then_some(mover.other()))
    };
    let cells: Vec<_> = (0..shape.cells()).map(content).collect();
    Board::from_cells(shape, Mark::X, &cells).expect("a batch holds only reachable positions")
}
