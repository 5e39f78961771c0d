//! The solver as an oracle, which is never wrong.

use super::interface::{Answer, Oracle, Request};
use crate::checker::position::{Cell, DEAD, Position};
use crate::checker::steps::Step;
use crate::rules::cell_set;
use crate::runtime::{Monitor, Stopped};
use crate::solver::strategies::{Contest, Essence, Strategies};

impl Oracle for &dyn Strategies {
    type Game = Contest;
    const GUESSES: bool = false;

    fn after(&self, game: &Contest, cell: Option<usize>) -> Contest {
        Strategies::after(*self, *game, cell)
    }

    fn choose(
        &mut self,
        game: &Contest,
        request: &Request,
        monitor: &mut Monitor,
    ) -> Result<Answer, Stopped> {
        if !request.excluded.is_empty() {
            return Ok(Answer::NoMove);
        }
        Ok(Answer::Move { cell: self.good_move(*game, monitor)?, guess: 0 })
    }

    fn replies(&mut self, game: &Contest) -> Vec<usize> {
        Strategies::replies(*self, *game)
    }

    fn pairs(&self, game: &Contest) -> Vec<Step> {
        let (pairs, is_whole) = Strategies::pairs(*self, *game);
        let step =
            |pair: u128| Step::Pair { a: pair.trailing_zeros() as usize, b: pair.ilog2() as usize };
        pairs.into_iter().map(step).chain(is_whole.then_some(Step::Hold)).collect()
    }

    /// They get every cell that does not matter, and every line that one of theirs dominates.
    fn generalise(&self, game: &Contest, position: &mut Position) {
        let Essence { free, ours, theirs } = self.essence(*game);
        let grid = position.grid;
        let mark = |cell| match cell {
            _ if cell_set::has(free, cell) => Cell::Free,
            _ if cell_set::has(ours, cell) => Cell::Ours,
            _ => Cell::Theirs,
        };
        let marks: Vec<_> = (0..grid.cell_count()).map(mark).collect();
        let gaps = Position::new(grid, &marks, false).gaps;
        position.cells = marks;
        position.gaps.fill(DEAD);
        for needed in theirs {
            let lines =
                grid.lines_through_both(needed.trailing_zeros() as usize, needed.ilog2() as usize);
            lines.for_each(|line| position.gaps[line] = gaps[line]);
        }
    }
}
