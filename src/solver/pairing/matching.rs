//! Bipartite matching by augmenting paths: each group of lines gets two cells of its own, from
//! those that it accepts.

use crate::rules::CellSet;
use crate::rules::cell_set::{self, CAPACITY, is_pair};

/// The most groups that the cells could serve.
pub const MAX_GROUPS: usize = CAPACITY / 2;

/// A set of groups: group `n` is bit `n`.
pub type GroupSet = u64;

#[derive(Clone)]
pub struct Matching {
    accepts: [CellSet; MAX_GROUPS],
    holds: [CellSet; MAX_GROUPS],
    owners: [u8; CAPACITY],
    taken: CellSet,
    /// The groups that may have fewer than two cells.
    short: GroupSet,
}

/// Groups that want more cells than they accept between them. By Hall's theorem, a matching exists
/// unless there are such groups.
///
/// ```text
/// group 0 accepts  a b
/// group 1 accepts    b c      Four cells are wanted and three accepted: a deficiency of 1.
/// ```
#[derive(Clone, Copy, Default)]
pub struct HallViolator {
    pub groups: GroupSet,
    pub cells: CellSet,
    /// How many cells are missing.
    pub deficiency: u32,
}

impl Matching {
    pub const EMPTY: Self = Self {
        accepts: [0; MAX_GROUPS],
        holds: [0; MAX_GROUPS],
        owners: [0; CAPACITY],
        taken: 0,
        short: 0,
    };

    /// Sets what a new or old `group` accepts. It gives up any other cell.
    #[inline(always)]
    pub fn accept(&mut self, group: usize, cells: CellSet) {
        self.taken &= !(self.holds[group] & !cells);
        self.holds[group] &= cells;
        self.accepts[group] = cells;
        self.short |= 1 << group;
    }

    /// Hands out as many cells as can be, unless more than `most_missing` are missing.
    #[inline(always)]
    pub fn fill(&mut self, most_missing: u32) -> HallViolator {
        let mut violator = HallViolator::default();
        for group in cell_set::cells(self.short) {
            let mut missing = 2 - self.holds[group].count_ones();
            while missing > 0 && self.augment(group, &mut violator) {
                missing -= 1;
            }
            self.short &= !(GroupSet::from(missing == 0) << group);
            violator.deficiency += missing;
            if violator.deficiency > most_missing {
                break;
            }
        }
        violator
    }

    /// Gives `group` one more cell along an augmenting path: a spare cell, or one whose owner can
    /// take another, and so on. If there is no path, every group that was reached joins the
    /// `violator`, whose cells later calls skip.
    #[inline(always)]
    fn augment(&mut self, group: usize, violator: &mut HallViolator) -> bool {
        let mut asked_by = [(0, 0); MAX_GROUPS];
        let (mut asked, mut unasked) = (1 << group, 0);
        let (mut seen, mut seeker) = (violator.cells | self.holds[group], group);
        while self.accepts[seeker] & !self.taken == 0 {
            let mut wanted = self.accepts[seeker] & !seen;
            while wanted != 0 {
                let cell = wanted.trailing_zeros() as usize;
                let owner = usize::from(self.owners[cell % CAPACITY]) % MAX_GROUPS;
                asked_by[owner] = (seeker as u8, cell as u8);
                unasked |= 1 << owner;
                seen |= self.holds[owner];
                wanted &= !seen;
            }
            let Some(next) = cell_set::cells(unasked).next() else {
                (violator.groups, violator.cells) = (violator.groups | asked, seen);
                return false;
            };
            (seeker, asked, unasked) = (next, asked | 1 << next, unasked & !(1 << next));
        }
        let mut cell = (self.accepts[seeker] & !self.taken).trailing_zeros() as usize;
        self.taken |= cell_set::one(cell);
        loop {
            self.holds[seeker] |= cell_set::one(cell);
            self.owners[cell % CAPACITY] = seeker as u8;
            if seeker == group {
                return true;
            }
            let (next, passed_on) = asked_by[seeker];
            self.holds[seeker] &= !cell_set::one(passed_on.into());
            (seeker, cell) = (usize::from(next) % MAX_GROUPS, passed_on.into());
        }
    }

    /// Whether no two groups hold the same cell, and each of the `needs` has both cells of one.
    pub fn serves(&self, needs: &[CellSet]) -> bool {
        let held: u32 = self.holds.iter().map(|cells| cells.count_ones()).sum();
        let has_pair = |need: &CellSet| self.holds.iter().any(|&pair| is_pair(pair & need));
        let distinct = self.holds.iter().fold(0, |all, cells| all | cells).count_ones();
        held == distinct && needs.iter().all(has_pair)
    }

    /// The two cells of each of the first `groups` groups.
    pub fn pairs(&self, groups: usize) -> Vec<CellSet> {
        self.holds[..groups].to_vec()
    }

    /// The cells of the first `groups` groups that none could do without. A group can spare
    /// either of its cells if it accepts another that is spare, or can be spared.
    #[inline(always)]
    pub fn tight_cells(&self, groups: usize) -> CellSet {
        let mut tight = self.taken;
        loop {
            let before = tight;
            for (accepts, holds) in self.accepts.iter().zip(&self.holds).take(groups) {
                tight &= !if accepts & !tight == 0 { 0 } else { *holds };
            }
            if tight == before {
                return tight;
            }
        }
    }
}
