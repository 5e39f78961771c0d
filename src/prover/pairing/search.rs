//! Local search for a pairing: each bare line in turn takes the pair that costs the others least.
//!
//! A line weighs more each time that it is bare again, so the search does not go round in circles.
//! That is the breakout method of Morris (1993).

use super::pairs::Pairs;
use super::periodic;
use crate::checker::position::{Cell, Position};
use crate::checker::steps::Step;
use crate::runtime::{Budget, Monitor, Stopped, memory};

/// The search gives up after it has weighed this many pairs, and this many more for each line.
const TRIES: u64 = 1_000_000;
const TRIES_A_LINE: u64 = 16;

/// The cells of a pair are at most this many free cells apart. A wider pair lies on fewer lines.
const WIDEST: usize = 8;

/// About the most memory of the search, for each cell.
const BYTES_A_CELL: usize = 96;

/// Steps by which we hold without search: perhaps a move, and then pairs.
pub fn holding_steps(
    position: &Position,
    monitor: &mut Monitor,
) -> Result<Option<Vec<Step>>, Stopped> {
    memory::require(BYTES_A_CELL * position.grid.cell_count())?;
    let mut position = position.clone();
    let mut steps = vec![];
    if position.is_our_turn
        && let Some(cell) = most_urgent_cell(&position)
    {
        position.place(cell, Cell::Ours).expect("it is free");
        steps.push(Step::Play { cell });
    }
    if !has_cells_enough(&position) {
        return Ok(None);
    }
    let mut pairs = first_pairs(&position);
    let budget = Budget::of(TRIES + TRIES_A_LINE * position.grid.line_count() as u64);
    let found = monitor.within(budget, |monitor| cover(&position, &mut pairs, monitor))?;
    if found != Some(true) {
        return Ok(None);
    }
    steps.extend(pairs.steps());
    steps.push(Step::Hold);
    Ok(Some(steps))
}

fn first_pairs<'a>(position: &'a Position) -> Pairs<'a> {
    let mut pairs = Pairs::new(position);
    if position.grid.k >= periodic::LEAST_K {
        for (a, b) in periodic::pairs(position) {
            pairs.put(a, b);
        }
    }
    pairs
}

/// The free cell whose bare lines have the most of their marks, if a line is bare.
fn most_urgent_cell(position: &Position) -> Option<usize> {
    let (grid, pairs) = (position.grid, first_pairs(position));
    let mut urgency = vec![0.0f64; grid.cell_count()];
    for line in (0..grid.line_count()).filter(|&line| pairs.is_bare(line)) {
        let weight = 0.25f64.powi(position.gaps[line].min(500).into());
        free_cells(position, line).for_each(|cell| urgency[cell] += weight);
    }
    let urgent = (0..grid.cell_count()).filter(|&cell| urgency[cell] > 0.0);
    urgent.max_by(|&a, &b| urgency[a].total_cmp(&urgency[b]))
}

/// Whether there are two free cells for each pair that the lines need, were they never to cross.
///
/// ```text
/// . . . a a . . b b      Along a run, the fewest pairs are had by giving each line that has none
/// ---------              its last two free cells.
///         ---------
/// ```
fn has_cells_enough(position: &Position) -> bool {
    let grid = position.grid;
    let mut needed = 0;
    let mut served_until = 0;
    for line in (0..grid.line_count()).filter(|&line| position.is_live(line)) {
        if line < served_until {
            continue;
        }
        let [.., a, b] = free_cells(position, line).collect::<Vec<_>>()[..] else { return false };
        served_until = grid.lines_through_both(a, b).max().unwrap_or(line) + 1;
        needed += 2;
    }
    needed <= position.cells.iter().filter(|&&cell| cell == Cell::Free).count()
}

/// Moves pairs until no line is bare. It fails only where a line has no two free cells.
fn cover(position: &Position, pairs: &mut Pairs, monitor: &mut Monitor) -> Result<bool, Stopped> {
    while let Some(line) = pairs.next_bare_line() {
        let cells: Vec<_> = free_cells(position, line).collect();
        let mut best = None;
        for (place, &b) in cells.iter().enumerate().rev() {
            for &a in cells[..place].iter().rev().take(WIDEST) {
                monitor.tick()?;
                let weight = pairs.weight_after(a, b);
                if best.is_none_or(|(least, _, _)| weight < least) {
                    best = Some((weight, a, b));
                }
            }
        }
        let Some((_, a, b)) = best else { return Ok(false) };
        pairs.put(a, b);
    }
    Ok(true)
}

fn free_cells(position: &Position, line: usize) -> impl Iterator<Item = usize> {
    position.grid.cells_of(line).filter(|&cell| position.cells[cell] == Cell::Free)
}
