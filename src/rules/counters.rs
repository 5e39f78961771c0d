//! The method: one counter for each line, so that a move is judged without scanning the board.
//!
//! An X adds 1 to each line through its cell and an O takes 1 away. A line has `k` cells, so
//! its counter reaches `k` or `-k` only when one player holds them all.

use super::line::Line;
use super::mark::Mark;
use super::shape::Shape;
use super::three_by_three::{LINES, ON_LINE};

/// The X marks less the O marks on one line.
pub type Counter = i16;

/// Counts a mark on `cell`, and tells whether it completes a line.
#[inline(always)]
pub fn add(counters: &mut [Counter], shape: Shape, cell: usize, mark: Mark) -> bool {
    if shape != Shape::CLASSIC {
        return add_line_by_line(counters, shape, cell, mark);
    }
    // Touching all eight counters at once beats branching on which lines pass the cell.
    let (sign, goal) = (Counter::from(mark.sign()), goal(shape, mark));
    let mut complete = false;
    for (counter, on_line) in counters[..LINES].iter_mut().zip(ON_LINE[cell]) {
        *counter += sign * on_line;
        complete |= *counter == goal;
    }
    complete
}

fn add_line_by_line(counters: &mut [Counter], shape: Shape, cell: usize, mark: Mark) -> bool {
    let (sign, goal) = (Counter::from(mark.sign()), goal(shape, mark));
    let mut complete = false;
    shape.for_lines_through(cell, |line| {
        counters[line] += sign;
        complete |= counters[line] == goal;
    });
    complete
}

/// Roughly how many nanoseconds [`add`] takes, to size pieces of work.
pub fn cost(shape: Shape) -> usize {
    30 + 4 * shape.k() * shape.line_count() / shape.cells()
}

/// Takes back [`add`].
#[inline(always)]
pub fn remove(counters: &mut [Counter], shape: Shape, cell: usize, mark: Mark) {
    add(counters, shape, cell, mark.other());
}

/// Sets every counter from the cells of its line and those of X and O, a bit a cell.
#[inline]
pub fn recount(counters: &mut [Counter], lines: &[u16], [x, o]: [u16; 2]) {
    for (counter, line) in counters.iter_mut().zip(lines) {
        *counter = (x & line).count_ones() as Counter - (o & line).count_ones() as Counter;
    }
}

/// The lines that `mark` holds whole, in order of number.
pub fn complete(counters: &[Counter], shape: Shape, mark: Mark) -> impl Iterator<Item = Line> {
    let goal = goal(shape, mark);
    let whole = counters.iter().enumerate().filter(move |&(_, &counter)| counter == goal);
    whole.filter_map(move |(number, _)| shape.line(number))
}

fn goal(shape: Shape, mark: Mark) -> Counter {
    shape.k() as Counter * Counter::from(mark.sign())
}
