//! What one side's lines threaten. With four in a row:
//!
//! ```text
//! O X X X w        a win: w completes a line
//! O X X f f O      forcing moves: either f leaves a win
//! O d X X F d O    a fork: F leaves two wins. The defences are F and either d.
//! ```

use super::geometry::{Bitboards, Geometry};
use crate::rules::{Bitboard, cell_set};
use crate::solver::numbers::any_move;

#[derive(Clone, Copy)]
pub struct Threats<B: Bitboard> {
    pub lines: Bitboards<B>,
    /// The cells that complete a line.
    pub wins: B,
    /// The cells that leave a line one mark short.
    pub forcing: B,
    /// The lines that need two marks.
    pub two_short: Bitboards<B>,
    /// The lines that need three.
    pub three_short: Bitboards<B>,
    /// The cells that leave two different cells that win.
    pub forks: B,
    /// The cells where a mark of the opponent spoils every fork: any, if there is no fork.
    pub fork_defences: B,
    /// The cells of enough forks, with the wins that they leave, to rule out every other defence.
    pub fork_zone: B,
}

impl<B: Bitboard> Threats<B> {
    /// No two of the `lines` may need the same cells.
    #[inline(always)]
    pub fn of(geometry: &Geometry<B>, lines: Bitboards<B>, free: B) -> Self {
        let [one_short, two_short, three_short] = geometry.by_need(lines, free);
        let (wins, forcing) =
            (geometry.cells(one_short).union() & free, geometry.cells(two_short).union() & free);
        let forks = geometry.shared_cells(two_short) & free;
        let (mut fork_defences, mut fork_zone) = (any_move::<B>(), B::EMPTY);
        for fork in cell_set::cells(forks).map(cell_set::one) {
            let fork_cells = geometry.cells_around(two_short, fork) & free;
            // Three winning cells are still a fork when one is taken.
            let spoils = if fork_cells.count_ones() == 3 { fork_cells } else { fork };
            fork_zone |= if fork_defences & !spoils == B::EMPTY { B::EMPTY } else { fork_cells };
            fork_defences &= spoils;
        }
        Self { lines, wins, forcing, two_short, three_short, forks, fork_defences, fork_zone }
    }
}
