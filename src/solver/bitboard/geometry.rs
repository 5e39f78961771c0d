//! Sets of lines as bitboards, so that one shift works on every line of a direction.
//!
//! Cell `n` is bit `n`, and a line is the bit of its start. On 3x4 with three in a row:
//!
//! ```text
//! cells            across       down         diagonal     anti-diagonal
//! 0  1  2  3       1 1 . .      1 1 1 1      1 1 . .      . . 1 1
//! 4  5  6  7       1 1 . .      . . . .      . . . .      . . . .
//! 8  9 10 11       1 1 . .      . . . .      . . . .      . . . .
//!                  step 1       step 4       step 5       step 3
//! ```
//!
//! Everything here is inlined, to be compiled with the search for the processor at hand.

use std::ops::{BitAnd, BitOr, Not};

use crate::rules::{Bitboard, Shape, cell_set};

/// Across, down, and along the two diagonals.
pub const DIRECTIONS: usize = 4;

/// A set of cells for each direction. A set of lines holds the start of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bitboards<B: Bitboard>(pub [B; DIRECTIONS]);

impl<B: Bitboard> Bitboards<B> {
    /// The same cells in every direction.
    #[inline(always)]
    pub fn all(cells: B) -> Self {
        Self([cells; DIRECTIONS])
    }

    /// The cells that any direction has.
    #[inline(always)]
    pub fn union(self) -> B {
        let [a, b, c, d] = self.0;
        a | b | c | d
    }

    /// The cells that two directions have, or more.
    #[inline(always)]
    pub fn crossings(self) -> B {
        let [a, b, c, d] = self.0;
        a & b | c & d | (a | b) & (c | d)
    }

    #[inline(always)]
    fn with<T: Copy>(self, theirs: [T; DIRECTIONS], combine: impl Fn(B, T) -> B) -> Self {
        let [a, b, c, d] = self.0;
        Self([
            combine(a, theirs[0]),
            combine(b, theirs[1]),
            combine(c, theirs[2]),
            combine(d, theirs[3]),
        ])
    }
}

impl<B: Bitboard> BitAnd for Bitboards<B> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.with(other.0, |ours, theirs| ours & theirs)
    }
}

impl<B: Bitboard> BitOr for Bitboards<B> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.with(other.0, |ours, theirs| ours | theirs)
    }
}

impl<B: Bitboard> Not for Bitboards<B> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.with(self.0, |cells, _| !cells)
    }
}

/// The lines of a shape.
#[derive(Clone)]
pub struct Geometry<B: Bitboard> {
    pub k: usize,
    lines: Bitboards<B>,
    /// How much a cell's number grows along a line.
    steps: [usize; DIRECTIONS],
    /// How much it grows from the start of a line to its end.
    spans: [usize; DIRECTIONS],
    /// The cells of a line that would start at cell 0.
    pub line_masks: [B; DIRECTIONS],
}

impl<B: Bitboard> Geometry<B> {
    pub fn new(shape: Shape) -> Self {
        let (mut lines, mut steps) = ([B::EMPTY; DIRECTIONS], [0; DIRECTIONS]);
        let (k, mut direction) = (shape.k(), 0);
        for line in shape.lines() {
            let (start, step) = (line.cell(0), line.cell(1) - line.cell(0));
            direction += usize::from(lines[direction] != B::EMPTY && steps[direction] != step);
            lines[direction] |= cell_set::one(start);
            steps[direction] = step;
        }
        let line_masks = steps.map(|step| cell_set::of((0..k).map(|at| at * step)));
        let spans = steps.map(|step| step * (k - 1));
        Self { k, lines: Bitboards(lines), steps, spans, line_masks }
    }

    /// The cells one step on.
    #[inline(always)]
    pub fn ahead(&self, cells: Bitboards<B>) -> Bitboards<B> {
        cells.with(self.steps, |cells, step| cells << step)
    }

    /// The cells one step back.
    #[inline(always)]
    pub fn behind(&self, cells: Bitboards<B>) -> Bitboards<B> {
        cells.with(self.steps, |cells, step| cells >> step)
    }

    /// The last cell of each line.
    #[inline(always)]
    pub fn ends(&self, lines: Bitboards<B>) -> Bitboards<B> {
        lines.with(self.spans, |lines, span| lines << span)
    }

    /// Where a line would start that ends in one of `cells`.
    #[inline(always)]
    pub fn ending_in(&self, cells: Bitboards<B>) -> Bitboards<B> {
        cells.with(self.spans, |cells, span| cells >> span)
    }

    /// The lines that lie within `usable`.
    #[inline(always)]
    pub fn lines_inside(&self, usable: B) -> Bitboards<B> {
        self.lines & !self.through(Bitboards::all(!usable))
    }

    /// Where a line would start that passes through one of `cells`.
    ///
    /// ```text
    /// cells        . . . . c .      Each round moves the set one step back, and adds the cells
    /// round 1      . . . 1 1 .      again. With three in a row, two rounds reach every start.
    /// round 2      . . 1 1 1 .
    /// ```
    #[inline(always)]
    pub fn through(&self, cells: Bitboards<B>) -> Bitboards<B> {
        let mut lines = cells;
        for _ in 1..self.k {
            lines = cells | self.behind(lines);
        }
        lines
    }

    /// The cells of these lines. It is the loop of [`Self::through`], stepping ahead.
    #[inline(always)]
    pub fn cells(&self, lines: Bitboards<B>) -> Bitboards<B> {
        let mut cells = lines;
        for _ in 1..self.k {
            cells = lines | self.ahead(cells);
        }
        cells
    }

    /// The cells of those of the `lines` that pass through one of `cells`.
    #[inline(always)]
    pub fn cells_around(&self, lines: Bitboards<B>, cells: B) -> B {
        self.cells(lines & self.through(Bitboards::all(cells))).union()
    }

    /// The cells that lie on two of these lines, or more.
    ///
    /// ```text
    ///              once           twice
    /// starts       1 1 . . .      . . . . .      Each round stretches every line by a cell. One that
    /// round 1      1 1 1 . .      . 1 . . .      runs over another's start overlaps it from there on,
    /// round 2      1 1 1 1 .      . 1 1 . .      so `twice` is stretched too. Here `k` is 3.
    /// ```
    #[inline(always)]
    pub fn shared_cells(&self, lines: Bitboards<B>) -> B {
        let (mut once, mut twice) = (lines, Bitboards::default());
        for _ in 1..self.k {
            once = self.ahead(once);
            twice = self.ahead(twice) | once & lines;
            once = once | lines;
        }
        twice.union() | once.crossings()
    }

    /// These lines by how many `free` cells they have: one or none, two, and so on up to `MOST`.
    ///
    /// ```text
    /// free             1 . 1 1 .      Round `n` moves each line's cell `n` onto the line's start,
    /// round 1          . 1 1 . .      so the column above a start holds that line's cells. The loop
    /// round 2          1 1 . . .      counts each column in unary: `more_than[n]` has the starts
    /// more_than[0]     1 1 1 . .      with more than `n + 1` free cells. Here `k` is 3.
    /// ```
    #[inline(always)]
    pub fn by_need<const MOST: usize>(&self, lines: Bitboards<B>, free: B) -> [Bitboards<B>; MOST] {
        let mut cells = Bitboards::all(free);
        let (mut any, mut more_than) = (cells, [Bitboards::default(); MOST]);
        for _ in 1..self.k {
            cells = self.behind(cells);
            for count in (1..MOST).rev() {
                more_than[count] = more_than[count] | more_than[count - 1] & cells;
            }
            more_than[0] = more_than[0] | any & cells;
            any = any | cells;
        }
        let mut rest = lines;
        for sets in &mut more_than {
            (*sets, rest) = (rest & !*sets, rest & *sets);
        }
        more_than
    }

    /// Calls `visit` with the direction, the start and all cells of each line.
    #[inline(always)]
    pub fn for_each(&self, lines: Bitboards<B>, mut visit: impl FnMut(usize, usize, B)) {
        for direction in 0..DIRECTIONS {
            for start in cell_set::cells(lines.0[direction]) {
                visit(direction, start, self.line_masks[direction] << start);
            }
        }
    }
}
