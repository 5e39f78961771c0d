//! A game on any shape: its marks, its counters and its history.

use std::collections::BTreeSet;
use std::hint::select_unpredictable;

use smallvec::{SmallVec, smallvec};

use super::legal::LegalCells;
use super::reach::{self, CompleteLines, Tally, Unreachable};
use super::standing::Standing;
use crate::rules::counters::{self, Counter};
use crate::rules::{CellSet, Content, Game, Line, Mark, Outcome, Shape, Symmetry, cell_set};

/// A reachable position, and the moves played since it was made or loaded.
///
/// Boards are equal when shape, first player and marks are. Up to 4x4 they live off the heap.
#[derive(Debug)]
pub struct Board {
    cells: SmallVec<[Content; 16]>,
    counters: SmallVec<[Counter; 12]>,
    history: SmallVec<[u32; 9]>,
    standing: Standing,
    shape: Shape,
    first: Mark,
}

impl Board {
    /// An empty board.
    #[inline(always)]
    pub fn new(shape: Shape, first: Mark) -> Self {
        Self {
            shape,
            first,
            standing: Standing::default(),
            cells: filled(None, shape.cells()),
            counters: filled(0, shape.line_count()),
            history: SmallVec::new(),
        }
    }

    /// The board with these cells, one for each of `shape`, and no history.
    pub fn from_cells(shape: Shape, first: Mark, cells: &[Content]) -> Result<Self, Unreachable> {
        let mut board = Self::new(shape, first);
        for (cell, &content) in cells.iter().enumerate() {
            board.write(cell, content);
        }
        let tallies = [Mark::X, Mark::O].map(|mark| Tally {
            marks: cells.iter().filter(|&&content| content == Some(mark)).count(),
            lines: CompleteLines::of(counters::complete(&board.counters, shape, mark)),
        });
        board.standing.outcome = reach::outcome(tallies, shape.cells(), first)?;
        Ok(board)
    }

    /// A position that play need not reach, with `mover` to move, unless its game is over.
    pub fn set_up(shape: Shape, cells: &[Content], mover: Mark) -> Option<Self> {
        let mut board = Self::new(shape, mover.after(cells.iter().flatten().count()));
        cells.iter().enumerate().for_each(|(cell, &content)| board.write(cell, content));
        let has_line = |mark| counters::complete(&board.counters, shape, mark).next().is_some();
        (cells.contains(&None) && !has_line(Mark::X) && !has_line(Mark::O)).then_some(board)
    }

    /// A board of up to 16 cells that X began, from the bits of X and O. It is much faster
    /// than [`Self::from_cells`], as the caller vouches for the `lines` and the `outcome`.
    #[inline]
    pub(crate) fn from_bits(
        shape: Shape,
        lines: &[u16],
        [x, o]: [u16; 2],
        outcome: Outcome,
    ) -> Self {
        let cells = std::array::from_fn(|cell| {
            let holds = |side: u16| side & 1 << cell != 0;
            holds(x).then_some(Mark::X).or(holds(o).then_some(Mark::O))
        });
        let mut counters = SmallVec::from_buf([0; _]);
        counters.resize(lines.len(), 0);
        counters::recount(&mut counters, lines, [x, o]);
        Self {
            shape,
            first: Mark::X,
            standing: Standing { marks: (x | o).count_ones(), outcome },
            cells: SmallVec::from_buf_and_len(cells, shape.cells()),
            counters,
            history: SmallVec::new(),
        }
    }

    /// The board with these parts, which must be those of another, and no history.
    pub(crate) fn from_parts(
        shape: Shape,
        first: Mark,
        standing: Standing,
        cells: &[Content],
        counters: &[Counter],
    ) -> Self {
        let (cells, counters) = (SmallVec::from_slice(cells), SmallVec::from_slice(counters));
        Self { cells, counters, history: SmallVec::new(), standing, shape, first }
    }

    /// The same position, as if it had been loaded.
    pub fn without_history(&self) -> Self {
        Self::from_parts(self.shape, self.first, self.standing, &self.cells, &self.counters)
    }

    /// The same position after a rotation or reflection, without history.
    pub fn image(&self, symmetry: Symmetry) -> Self {
        let mut image = Self::new(self.shape, self.first);
        image.standing.outcome = self.standing.outcome;
        for (cell, &content) in self.cells.iter().enumerate().filter(|(_, it)| it.is_some()) {
            image.write(symmetry.apply(cell), content);
        }
        image
    }

    /// Takes back the last move and returns its cell.
    #[inline(always)]
    pub fn undo(&mut self) -> Option<usize> {
        let cell = self.history.pop()? as usize;
        self.standing = Standing { marks: self.standing.marks - 1, outcome: Outcome::Pending };
        self.cells[cell] = None;
        counters::remove(&mut self.counters, self.shape, cell, self.standing.turn(self.first));
        Some(cell)
    }

    /// About the memory of a copy.
    pub fn bytes(&self) -> usize {
        size_of_val(self.cells()) + size_of_val(self.counters()) + size_of_val(&self.history[..])
    }

    /// Who moved, or moves, first.
    pub fn first(&self) -> Mark {
        self.first
    }

    /// Who would move next, also after the end.
    pub fn turn(&self) -> Mark {
        self.standing.turn(self.first)
    }

    /// Whether no cell has a mark.
    pub fn is_blank(&self) -> bool {
        self.standing.marks == 0
    }

    /// The number of marks on the board.
    pub fn marks(&self) -> usize {
        self.standing.marks as usize
    }

    /// Who has a line.
    pub fn winner(&self) -> Option<Mark> {
        matches!(self.standing.outcome, Outcome::A | Outcome::B).then(|| self.turn().other())
    }

    /// The complete line with the lowest number.
    pub fn winning_line(&self) -> Option<Line> {
        counters::complete(&self.counters, self.shape, self.winner()?).next()
    }

    /// The cells of all complete lines, row by row. Six in a row are two lines of five.
    pub fn winning_cells(&self) -> BTreeSet<usize> {
        let Some(winner) = self.winner() else { return BTreeSet::new() };
        counters::complete(&self.counters, self.shape, winner).flat_map(Line::cells).collect()
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> &[Content] {
        &self.cells
    }

    /// The counter of every line.
    pub fn counters(&self) -> &[Counter] {
        &self.counters
    }

    /// The number of marks, and the outcome.
    pub fn standing(&self) -> Standing {
        self.standing
    }

    /// The cells of the moves played, oldest first.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        self.history.iter().map(|&cell| cell as usize)
    }

    /// The cells that may be played now, row by row.
    #[inline]
    pub fn legal_cells(&self) -> LegalCells {
        LegalCells::of(if self.standing.outcome.is_over() { &[] } else { &self.cells })
    }

    /// The same as a set, on a board that one holds.
    #[inline(always)]
    pub fn legal_set(&self) -> CellSet {
        let free = cell_set::flagged(&self.cells, |content| content.is_none());
        select_unpredictable(self.standing.outcome.is_over(), 0, free)
    }

    /// Fills a free cell and keeps the counters in step. The caller sets the outcome.
    fn write(&mut self, cell: usize, content: Content) {
        if let Some(mark) = content {
            self.cells[cell] = content;
            counters::add(&mut self.counters, self.shape, cell, mark);
            self.standing.marks += 1;
        }
    }
}

impl Game for Board {
    #[inline]
    fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    fn outcome(&self) -> Outcome {
        self.standing.outcome
    }

    #[inline(always)]
    fn at(&self, cell: usize) -> Content {
        self.cells[cell]
    }

    #[inline(always)]
    fn place(&mut self, cell: usize) -> Outcome {
        self.history.push(cell as u32);
        self.standing.place(self.shape, self.first, &mut self.cells, &mut self.counters, cell)
    }

    fn restart(&mut self) {
        // Undoing suits a few moves on a large board, and wiping suits the rest.
        let from_empty = self.history.len() == self.standing.marks as usize;
        if from_empty && self.history.len() * counters::cost(self.shape) > self.cells.len() {
            self.cells.fill(None);
            self.counters.fill(0);
            self.history.clear();
            self.standing = Standing::default();
        }
        while self.undo().is_some() {}
    }
}

/// As `smallvec![item; len]`, but a short one takes no call and no loop.
#[inline(always)]
fn filled<T: Copy, const N: usize>(item: T, len: usize) -> SmallVec<[T; N]> {
    if len <= N { SmallVec::from_buf_and_len([item; N], len) } else { smallvec![item; len] }
}

// A derived clone would copy each `SmallVec` item by item.
impl Clone for Board {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            cells: SmallVec::from_slice(&self.cells),
            counters: SmallVec::from_slice(&self.counters),
            history: SmallVec::from_slice(&self.history),
            ..*self
        }
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        (self.shape, self.first, &self.cells) == (other.shape, other.first, &other.cells)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::shape;

    fn walk(board: &mut Board) -> usize {
        let recount = Board::from_cells(board.shape, board.first, &board.cells).unwrap();
        assert_eq!(
            (&board.counters, board.standing.outcome),
            (&recount.counters, recount.standing.outcome)
        );
        let mut visited = 1;
        for cell in board.legal_cells().collect::<Vec<_>>() {
            board.place(cell);
            visited += walk(board);
            assert_eq!(board.undo(), Some(cell));
        }
        visited
    }

    #[test]
    fn counters_match_a_recount_through_every_play_and_undo() {
        assert_eq!(walk(&mut Board::new(Shape::CLASSIC, Mark::X)), 549_946);
        for shape in [shape(2, 4, 3), shape(4, 2, 2), shape(1, 7, 3), shape(2, 2, 1)] {
            let mut board = Board::new(shape, Mark::O);
            walk(&mut board);
            assert!(board.counters.iter().all(|&counter| counter == 0));
        }
    }
}
