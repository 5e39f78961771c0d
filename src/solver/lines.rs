//! The lines that one side can still complete, and the threats on them.

use smallvec::SmallVec;

use crate::rules::cell_set::{is_pair, several};
use crate::rules::{CellSet, Shape, cell_set};

/// Every line of a shape. Lines that overlap along one row, column or diagonal stand together,
/// which lets a pairing share one pair among them.
pub fn all(shape: Shape) -> Vec<CellSet> {
    let mut lines: Vec<_> = shape.lines().map(cell_set::of_line).collect();
    for placed in 1..lines.len() {
        let last = lines[placed - 1];
        if let Some(at) = lines[placed..].iter().position(|line| several(line & last)) {
            lines[placed..=placed + at].rotate_right(1);
        }
    }
    lines
}

/// The lines that hold no mark of the opponent.
pub struct Live(SmallVec<[CellSet; 64]>);

/// What one side threatens.
#[derive(Clone, Copy, Default)]
pub struct Threats {
    /// The cells that complete a line.
    pub wins: CellSet,
    /// The cells that leave a line one mark short.
    pub forcing: CellSet,
    /// The cells that leave two different cells that win.
    pub forks: CellSet,
    /// The cells where a mark of the opponent spoils every fork.
    pub stops: CellSet,
    /// The free cells of enough forks to explain `stops`.
    pub zone: CellSet,
}

impl Live {
    /// Those of `lines` that lie within `usable`.
    pub fn within(lines: &[CellSet], usable: CellSet) -> Self {
        let mut live = SmallVec::from_slice(lines);
        let (slots, mut count) = (&mut live[..], 0);
        // Without a branch, as which lines live is hard to predict.
        for &line in lines {
            slots[count] = line;
            count += usize::from(line & !usable == 0);
        }
        live.truncate(count);
        Self(live)
    }

    /// The cells of these lines.
    pub fn cells(&self) -> CellSet {
        self.cells_without(0)
    }

    /// The cells of the lines that live on after the opponent takes `taken`.
    #[inline]
    pub fn cells_without(&self, taken: CellSet) -> CellSet {
        self.0.iter().fold(0, |cells, &line| cells | if line & taken == 0 { line } else { 0 })
    }

    /// The cells that each line still needs.
    pub fn needs(&self, free: CellSet) -> impl Iterator<Item = CellSet> {
        self.0.iter().map(move |line| line & free)
    }

    /// Drops each line that needs more than so many `moves`, and returns enough of its `free`
    /// cells to show that.
    pub fn drop_slow(&mut self, free: CellSet, moves: u8) -> CellSet {
        let mut reasons = 0;
        self.0.retain(|line| {
            let slow = (*line & free).count_ones() > moves.into();
            if slow {
                reasons |= cell_set::of(cell_set::cells(*line & free).take(usize::from(moves) + 1));
            }
            !slow
        });
        reasons
    }

    /// Drops each line that has two `private` cells on no other of these lines, and returns
    /// the pairs of such cells.
    ///
    /// Sound for the attacker's lines if no line of the defender has a private cell. A mark on
    /// one of a pair then does nothing else, and the defender answers with the other.
    pub fn drop_paired(&mut self, private: CellSet) -> CellSet {
        let mut pairs = 0;
        loop {
            let (mut seen, mut alone) = (0, private);
            for line in &self.0 {
                alone &= !(seen & line);
                seen |= line;
            }
            if !self.0.iter().any(|line| several(line & alone)) {
                return pairs;
            }
            self.0.retain(|line| {
                let paired = several(*line & alone);
                if paired {
                    pairs |= cell_set::of(cell_set::cells(*line & alone).take(2));
                }
                !paired
            });
        }
    }

    /// What these lines threaten. A star is a cell with the cells that would win after it.
    pub fn threats(&self, free: CellSet) -> Threats {
        let mut threats = Threats { stops: CellSet::MAX, ..Threats::default() };
        let only_if = |condition, need| if condition { need } else { 0 };
        let two = |need| only_if(is_pair(need), need);
        let mut crossings = 0;
        for need in self.needs(free) {
            threats.wins |= only_if(!several(need), need);
            crossings |= threats.forcing & two(need);
            threats.forcing |= two(need);
        }
        for cell in cell_set::cells(crossings).map(cell_set::one) {
            let star =
                self.needs(free).fold(0, |star, need| star | only_if(need & cell != 0, two(need)));
            let stops = match star.count_ones() {
                2 => continue, // two lines that need the same two cells
                3 => star,
                _ => cell, // three winning cells are still a fork when one is taken
            };
            threats.forks |= cell;
            threats.zone |= only_if(threats.stops & !stops != 0, star);
            threats.stops &= stops;
        }
        threats
    }

    /// Widens `zone` until each line needs `least` cells inside it, or all that it needs.
    pub fn guard(&self, mut zone: CellSet, free: CellSet, least: u32) -> CellSet {
        for need in self.needs(free) {
            let missing = least.saturating_sub((need & zone).count_ones());
            zone |= cell_set::of(cell_set::cells(need & !zone).take(missing as usize));
        }
        zone
    }
}
