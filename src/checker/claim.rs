//! What has been shown of a position. The checker computes every claim, and reads none.

use super::fault::{Checked, require};
use super::grid::Grid;
use super::position::{Cell, DEAD, Position};

/// The slack that a line begins with.
pub const MOST_SLACK: i8 = 127;

/// The strategy works in its position. It still does if they get extra marks outside the zone, with
/// no more on any live line than its slack. Of our marks it needs only those in the zone.
pub struct Claim {
    /// For each cell, whether it is in the zone.
    pub zone: Vec<bool>,
    /// The slack of each line.
    pub slack: Vec<i8>,
    /// Whether we win. If not, we hold: they never complete a line before we do.
    pub wins: bool,
}

impl Claim {
    /// The claim before any step: an empty zone, the most slack, and a win. Steps only weaken it.
    pub fn new(grid: &Grid) -> Self {
        let zone = vec![false; grid.cell_count()];
        let slack = vec![MOST_SLACK; grid.line_count()];
        Self { zone, slack, wins: true }
    }

    /// Lowers the slack of each line to its bound, if that is less. A slack below 0 is the `fault`.
    pub fn lower_slack(
        &mut self,
        bounds: impl IntoIterator<Item = i8>,
        fault: &'static str,
    ) -> Checked {
        let mut least = MOST_SLACK;
        for (slack, bound) in self.slack.iter_mut().zip(bounds) {
            *slack = i8::min(*slack, bound);
            least = i8::min(least, *slack);
        }
        require(least >= 0, fault)
    }
}

/// A position with them to move and its claim, as later steps may cite them.
pub struct Lemma {
    pub cells: Box<[LemmaCell]>,
    /// The slack of each live line, and -1 for a dead one. So a position in which that line is live
    /// does not fit, even with no extra mark on it.
    pub slack: Box<[i8]>,
    pub wins: bool,
}

#[derive(Clone, Copy)]
pub struct LemmaCell {
    pub owner: Cell,
    pub is_in_zone: bool,
}

impl Lemma {
    pub fn new(position: &Position, mut claim: Claim) -> Self {
        for (slack, &gap) in claim.slack.iter_mut().zip(&position.gaps) {
            *slack = if gap == DEAD { -1 } else { *slack };
        }
        let cells = position.cells.iter().zip(claim.zone);
        let cells = cells.map(|(&owner, is_in_zone)| LemmaCell { owner, is_in_zone }).collect();
        Self { cells, slack: claim.slack.into(), wins: claim.wins }
    }
}
