//! What a mark on a free cell would make along one direction.

use crate::rules::{Content, Mark};

/// The best that a mark would make, from weakest to strongest. "Ways" are different sets of
/// cells that would then complete a line through it.
///
/// In the examples `k` is 5 and `*` is the cell, with X to mark it. Proofs rest on the last five
/// patterns. The others only feed the evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Pattern {
    /// No line through the cell can be completed.
    Dead,
    /// The mark would be the first on its lines, in one or two ways.
    Cramped,
    /// The same in more ways.
    Roomy,
    /// It joins other marks, but four or more would still be missing.
    Begun,
    /// Just four would be missing, in several ways.
    WellBegun,
    /// Three would be missing, in one way: `OX*...`
    ClosedTwo,
    /// In two ways.
    NarrowTwo,
    /// In three.
    OpenTwo,
    /// In more: `...X*...`
    WideTwo,
    /// Two would be missing, and no next mark makes an open four: `OXX*..O`
    ClosedThree,
    /// The same, with other lines that could still come of it: `OXX*....`
    LongThree,
    /// A next mark makes an open four: `.X.X*.`
    OpenThree,
    /// Either of several does: `..XX*..`
    WideThree,
    /// One cell would then win: `OXXX*.`
    Four,
    /// Two cells would: `.XXX*.`
    OpenFour,
    /// It completes a line.
    Five,
}

impl Pattern {
    /// The number of patterns, which fit four bits.
    pub const COUNT: usize = 16;

    /// The pattern for `mark`. `at(n)` gives the cell `n` steps away, or `None` off the board.
    pub fn of(mark: Mark, k: usize, at: impl Fn(isize) -> Option<Content>) -> Self {
        let k = k as isize;
        let usable = |offset| at(offset).is_some_and(|content| content != Some(mark.other()));
        let reach = |sign| (1..k).take_while(|steps| usable(sign * steps)).count() as isize;
        let (leftmost, rightmost) = (-reach(-1), reach(1));
        if rightmost - leftmost + 1 < k {
            return Self::Dead;
        }
        let is_free = |offset| isize::from(offset != 0 && at(offset) == Some(None));
        // A window of `k` cells slides over the usable stretch. Two windows miss the same cells just
        // when as many free cells lie `before` each, and all but one if those counts differ by 1.
        let (mut missing, mut before) =
            ((leftmost..leftmost + k - 1).map(is_free).sum::<isize>(), 0);
        let (mut fewest, mut ways, mut latest, mut overlap) = (isize::MAX, 0, 0, false);
        let lines = rightmost - leftmost + 2 - k;
        for start in leftmost..leftmost + lines {
            missing += is_free(start + k - 1);
            if missing < fewest {
                (fewest, ways, latest, overlap) = (missing, 1, before, false);
            } else if missing == fewest && before != latest {
                (ways, latest, overlap) = (ways + 1, before, overlap || before == latest + 1);
            }
            (missing, before) = (missing - is_free(start), before + is_free(start));
        }
        match (fewest, ways) {
            (0, _) => Self::Five,
            (1, 1) => Self::Four,
            (1, _) => Self::OpenFour,
            _ if fewest == k - 1 && ways <= 2 => Self::Cramped,
            _ if fewest == k - 1 => Self::Roomy,
            (2, 2) if overlap => Self::OpenThree,
            (2, _) if overlap => Self::WideThree,
            (2, _) if lines == 1 => Self::ClosedThree,
            (2, _) => Self::LongThree,
            (3, 1) => Self::ClosedTwo,
            (3, 2) => Self::NarrowTwo,
            (3, 3) => Self::OpenTwo,
            (3, _) => Self::WideTwo,
            (4, _) if ways > 1 => Self::WellBegun,
            _ => Self::Begun,
        }
    }

    /// The patterns of X and O in one byte, X's in the low half.
    pub fn of_both(k: usize, at: impl Fn(isize) -> Option<Content>) -> u8 {
        Self::of(Mark::X, k, &at) as u8 | (Self::of(Mark::O, k, &at) as u8) << 4
    }
}
