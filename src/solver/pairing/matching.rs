//! Bipartite matching by augmenting paths: each group of lines gets two cells of its own, from
//! those that it accepts.

use crate::rules::cell_set::{self, is_pair};
use crate::rules::{Array, Bitboard};

/// The most groups that the cells could serve.
pub const fn max_groups<B: Bitboard>() -> usize {
    B::CAPACITY / 2
}

/// A set of groups: group `n` is bit `n`.
pub type GroupSet = u64;

#[derive(Clone)]
pub struct Matching<B: Bitboard> {
    accepts: B::PerPair<B>,
    holds: B::PerPair<B>,
    owners: B::PerCell<u8>,
    taken: B,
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
pub struct HallViolator<B: Bitboard> {
    pub groups: GroupSet,
    pub cells: B,
    /// How many cells are missing.
    pub deficiency: u32,
}

impl<B: Bitboard> Matching<B> {
    #[inline(always)]
    pub fn empty() -> Self {
        let none = B::PerPair::filled(B::EMPTY);
        Self { accepts: none, holds: none, owners: Array::filled(0), taken: B::EMPTY, short: 0 }
    }

    /// Sets what a new or old `group` accepts. It gives up any other cell.
    #[inline(always)]
    pub fn accept(&mut self, group: usize, cells: B) {
        self.taken &= !(self.holds[group] & !cells);
        self.holds[group] &= cells;
        self.accepts[group] = cells;
        self.short |= 1 << group;
    }

    /// Hands out as many cells as can be, unless more than `most_missing` are missing.
    #[inline(always)]
    pub fn fill(&mut self, most_missing: u32) -> HallViolator<B> {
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
    fn augment(&mut self, group: usize, violator: &mut HallViolator<B>) -> bool {
        let mut asked_by = B::PerPair::filled((0, 0));
        let (mut asked, mut unasked): (GroupSet, GroupSet) = (1 << group, 0);
        let (mut seen, mut seeker) = (violator.cells | self.holds[group], group);
        while self.accepts[seeker] & !self.taken == B::EMPTY {
            let mut wanted = self.accepts[seeker] & !seen;
            while wanted != B::EMPTY {
                let cell = wanted.trailing_zeros() as usize;
                let owner = usize::from(self.owners[cell % B::CAPACITY]) % max_groups::<B>();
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
            self.owners[cell % B::CAPACITY] = seeker as u8;
            if seeker == group {
                return true;
            }
            let (next, passed_on) = asked_by[seeker];
            self.holds[seeker] &= !cell_set::one::<B>(passed_on.into());
            (seeker, cell) = (usize::from(next) % max_groups::<B>(), passed_on.into());
        }
    }

    /// Whether no two groups hold the same cell, and each of the `needs` has both cells of one.
    pub fn serves(&self, needs: &[B]) -> bool {
        let held: u32 = self.holds.as_ref().iter().map(|cells| cells.count_ones()).sum();
        let has_pair = |&need: &B| self.holds.as_ref().iter().any(|&pair| is_pair(pair & need));
        let distinct =
            self.holds.as_ref().iter().fold(B::EMPTY, |all, &cells| all | cells).count_ones();
        held == distinct && needs.iter().all(has_pair)
    }

    /// The two cells of each of the first `groups` groups.
    pub fn pairs(&self, groups: usize) -> Vec<B> {
        self.holds.as_ref()[..groups].to_vec()
    }

    /// The cells of the first `groups` groups that none could do without. A group can spare
    /// either of its cells if it accepts another that is spare, or can be spared.
    #[inline(always)]
    pub fn tight_cells(&self, groups: usize) -> B {
        let mut tight = self.taken;
        loop {
            let before = tight;
            for (&accepts, &holds) in
                self.accepts.as_ref().iter().zip(self.holds.as_ref()).take(groups)
            {
                tight &= !if accepts & !tight == B::EMPTY { B::EMPTY } else { holds };
            }
            if tight == before {
                return tight;
            }
        }
    }
}
