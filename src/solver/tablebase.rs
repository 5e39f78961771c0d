//! Plain minimax that remembers every position of a small board, in a byte each.
//!
//! The search is quicker for one question. This is quicker for millions, as each position is
//! worked out once. Threads may share it: two that race only write the same byte twice.

use std::sync::atomic::{AtomicI8, Ordering::Relaxed};

use once_cell::race::OnceBox;

use super::solution::Value;
use crate::rules::{CellSet, Content, Mark, Shape, cell_set};
use crate::runtime::{Monitor, Stopped, memory};

/// The most cells. A tablebase then takes 43 MB.
pub const MAX_TABLEBASE_CELLS: usize = 16;

/// How a game ends with perfect play, for the side to move. The better ending is the greater.
///
/// A win in `n` moves of both sides is `FAR - n`, a loss `n - FAR`, and a draw 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending(i8);

const FAR: i8 = 64;

impl Ending {
    const DRAW: Self = Self(0);
    const LOST: Self = Self(-FAR);

    /// A win, a draw or a loss.
    pub const fn value(self) -> Value {
        self.0.signum()
    }

    /// The moves that remain, if `free` cells are free.
    pub const fn moves_to_end(self, free: usize) -> usize {
        if self.0 == 0 { free } else { (FAR - self.0.abs()) as usize }
    }

    /// The same ending for the other side, a move earlier.
    const fn before(self) -> Self {
        Self(self.0.signum() - self.0)
    }
}

/// The marks of the side to move and of the other.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sides {
    /// The cells of the side to move.
    pub mover: CellSet,
    /// The cells of the side that moved last.
    pub opponent: CellSet,
}

impl Sides {
    /// The sides after a move on `cell`.
    #[inline]
    pub const fn after(self, cell: usize) -> Self {
        Self { mover: self.opponent, opponent: self.mover | 1 << cell }
    }

    /// The sides of these cells, with `mover` to move.
    #[inline]
    pub fn of(cells: &[Content], mover: Mark) -> Self {
        let byte = |content: Content| content.map_or(0, |mark| mark as u8);
        let marks = |mark: Mark| cell_set::with_bit(cells, mark.index() as u32, byte);
        Self { mover: marks(mover), opponent: marks(mover.other()) }
    }
}

/// The endings of one shape, each worked out when it is first asked for.
pub struct Tablebase {
    all: CellSet,
    /// For each set of cells, whether it holds a line.
    has_line: Vec<bool>,
    /// For each set of cells, the sum of `3^cell`.
    digits: Vec<u32>,
    endings: Vec<AtomicI8>,
}

/// With this many free cells, a position is worked out in a few milliseconds at most.
const QUICK_CELLS: u32 = 10;

const UNKNOWN: i8 = i8::MIN;

impl Tablebase {
    /// For a `shape` of up to [`MAX_TABLEBASE_CELLS`], if there is memory for it.
    pub fn new(shape: Shape) -> Option<Self> {
        let (mut endings, count) = (Vec::new(), 3usize.pow(shape.cells() as u32));
        memory::reserve(&mut endings, count).ok()?;
        Some(Self::with(shape, endings, count))
    }

    /// The one for 3x3, which every caller shares.
    pub fn classic() -> &'static Self {
        static CLASSIC: OnceBox<Tablebase> = OnceBox::new();
        CLASSIC.get_or_init(|| Self::with(Shape::CLASSIC, vec![], 3usize.pow(9)).into())
    }

    fn with(shape: Shape, mut endings: Vec<AtomicI8>, count: usize) -> Self {
        let (all, lines) = (cell_set::below(shape.cells()), shape.lines().map(cell_set::of_line));
        let lines: Vec<_> = lines.collect();
        let digits = |set| cell_set::cells(set).map(|cell| 3u32.pow(cell as u32)).sum();
        endings.resize_with(count, || AtomicI8::new(UNKNOWN));
        Self {
            all,
            has_line: (0..=all).map(|set| lines.iter().any(|line| line & !set == 0)).collect(),
            digits: (0..=all).map(digits).collect(),
            endings,
        }
    }

    /// How the game ends.
    #[inline]
    pub fn ending(&self, sides: Sides) -> Ending {
        let slot = self.slot(sides);
        match slot.load(Relaxed) {
            UNKNOWN => {
                let ending = self.work_out(sides);
                slot.store(ending.0, Relaxed);
                ending
            }
            known => Ending(known),
        }
    }

    /// Each legal cell, with how the game ends for the mover after a move there.
    #[inline]
    pub fn moves(&self, sides: Sides) -> impl Iterator<Item = (usize, Ending)> {
        let free = self.all ^ sides.mover ^ sides.opponent;
        let legal = if self.has_line[sides.opponent as usize] { 0 } else { free };
        cell_set::cells(legal).map(move |cell| (cell, self.ending(sides.after(cell)).before()))
    }

    /// Works out the ending in steps that are each short, so that `monitor` can stop it.
    #[inline]
    pub fn prepare(&self, sides: Sides, monitor: &mut Monitor) -> Result<(), Stopped> {
        let free = self.all ^ sides.mover ^ sides.opponent;
        let is_quick =
            || free.count_ones() <= QUICK_CELLS || self.has_line[sides.opponent as usize];
        if is_quick() || self.slot(sides).load(Relaxed) != UNKNOWN {
            return Ok(());
        }
        cell_set::cells(free).try_for_each(|cell| self.prepare(sides.after(cell), monitor))?;
        self.ending(sides);
        monitor.report()
    }

    #[inline]
    fn slot(&self, sides: Sides) -> &AtomicI8 {
        let key = self.digits[sides.mover as usize] + 2 * self.digits[sides.opponent as usize];
        &self.endings[key as usize]
    }

    /// The cells that are as good as any.
    pub fn best_cells(&self, sides: Sides) -> CellSet {
        let best = self.ending(sides);
        cell_set::of(self.moves(sides).filter(|&(_, ending)| ending == best).map(|(cell, _)| cell))
    }

    fn work_out(&self, sides: Sides) -> Ending {
        if self.has_line[sides.opponent as usize] {
            return Ending::LOST;
        }
        self.moves(sides).map(|(_, ending)| ending).max().unwrap_or(Ending::DRAW)
    }
}
