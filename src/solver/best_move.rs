//! Which of the moves that keep the value to play: the quickest win, and the slowest loss.
//!
//! The choice must not depend on what a table happens to hold. So the solver's own search gets only
//! questions without a budget, whose answers are facts. A question with a budget goes to a probe:
//! a second search with an empty table, which always gets equally far.

use std::cmp::Reverse;

use super::bitboard::node::Node;
use super::bitboard::position::{NO_LIMIT, Position};
use super::bitboard::reduction::Reduced;
use super::dfpn::context::Context;
use super::dfpn::search::Search;
use super::distance::{Distance, plies};
use super::solution::{Solution, Value};
use crate::rules::{Bitboard, Shape, cell_set};
use crate::runtime::{Budget, Monitor, Stopped, UNLIMITED};

/// On up to this many cells, the distance is always exact.
pub const EXACT_CELLS: usize = 16;

/// A win in this many of the winner's moves is seen on any board.
const SURE_MOVES: u8 = 3;

/// The positions that each step of choosing a move may spend on looking for a better one.
const PROBE_BUDGET: Budget = Budget::of(10_000);

/// The most memory of the probe's table.
const PROBE_BYTES: usize = 4 << 20;

/// Every free cell, in the order that `best_move` prefers: those that meet the threats, and among
/// equals those with the most potential.
pub fn ordered_moves<B: Bitboard>(context: &Context<B>, position: Position<B>) -> Vec<usize> {
    let Context { geometry, line_weights, tuning, .. } = context;
    let free = position.free();
    // Any limit on the moves keeps the defender's lines from being dropped as partial pairs.
    let reduced = Reduced::of(geometry, position.limited_to(B::CAPACITY as u8));
    let urgent = Node::new(geometry, &reduced).urgent_moves();
    let [attack, defence] = [reduced.attack, reduced.defence]
        .map(|lines| line_weights.potential(geometry, lines, free));
    let merit = |cell| attack.through(cell) + tuning.defender.defence_share * defence.through(cell);
    let mut cells: Vec<_> = cell_set::cells(free).collect();
    // The bits of a float that is not negative sort as it does.
    cells.sort_by_key(|&cell| Reverse((cell_set::has(urgent, cell), merit(cell).to_bits())));
    cells
}

/// Chooses the move of a pending game whose value is known.
pub struct MoveChooser<'a, B: Bitboard> {
    pub search: &'a mut Search<B>,
    /// The mover as the attacker.
    pub position: Position<B>,
    /// Every free cell, the preferred first.
    pub order: &'a [usize],
    pub shape: Shape,
    /// Whether past [`EXACT_CELLS`] any drawing move will do, and not only the first in `order`.
    pub any_draw: bool,
    /// A win in up to this many of the winner's moves must be seen, as one is known to exist.
    pub known_moves: u8,
}

impl<B: Bitboard> MoveChooser<'_, B> {
    pub fn choose(mut self, value: Value, monitor: &mut Monitor) -> Result<Solution, Stopped> {
        let mut solution = Solution { cell: self.order[0], value, ends_within: self.order.len() };
        let defence = self.position.with_roles_swapped();
        let mut probe = Search::new(self.search.context.clone(), PROBE_BYTES);
        let found = match value {
            0 if self.position.is_blank() => None,
            0 if self.any_draw && !self.is_exact() => {
                self.any_success(defence, &mut probe, monitor)?
            }
            0 => self.search.first_that_succeeds(defence, self.order, monitor)?,
            _ => self.quickest_or_slowest(&mut solution, &mut probe, monitor)?,
        };
        Ok(Solution { cell: found.unwrap_or(solution.cell), ..solution })
    }

    /// The move of a won or lost game. If it finds the distance, it writes that in `solution`.
    fn quickest_or_slowest(
        &mut self,
        solution: &mut Solution,
        probe: &mut Search<B>,
        monitor: &mut Monitor,
    ) -> Result<Option<usize>, Stopped> {
        let winning = solution.value > 0;
        let won = if winning { self.position } else { self.position.with_roles_swapped() };
        let sure_moves = if self.is_exact() { NO_LIMIT } else { SURE_MOVES.max(self.known_moves) };
        let mut distance = Distance::default();
        distance.run(probe, won, sure_moves, monitor)?;
        monitor.within(PROBE_BUDGET, |monitor| distance.run(probe, won, NO_LIMIT, monitor))?;
        if distance.wins.is_some() {
            solution.ends_within = plies(distance.too_few + 1, winning);
        }
        // If the win takes n moves, the winner wants a move that wins within n, and the loser one
        // that holds against n - 1.
        let (moves, known) = match distance.wins {
            _ if !winning => (distance.too_few, distance.defences),
            Some(wins) => (distance.too_few + 1, wins),
            None => return self.any_success(won, probe, monitor),
        };
        let budget = if moves <= sure_moves { Budget::of(UNLIMITED) } else { PROBE_BUDGET };
        let preferred = monitor.within(budget, |monitor| {
            probe.first_that_succeeds(won.limited_to(moves), self.order, monitor)
        })?;
        Ok(preferred.flatten().or(self.first_of(known)))
    }

    /// Any move by which the mover succeeds. The probe tries first, as it need not show that
    /// the moves before it in the order fail, which can be slow.
    fn any_success(
        &mut self,
        position: Position<B>,
        probe: &mut Search<B>,
        monitor: &mut Monitor,
    ) -> Result<Option<usize>, Stopped> {
        match self.first_of(probe.ask(position, PROBE_BUDGET.count, monitor)?.good_moves) {
            Some(cell) => Ok(Some(cell)),
            None => self.search.first_that_succeeds(position, self.order, monitor),
        }
    }

    fn is_exact(&self) -> bool {
        self.shape.cells() <= EXACT_CELLS
    }

    fn first_of(&self, cells: B) -> Option<usize> {
        self.order.iter().copied().find(|&cell| cell_set::has(cells, cell))
    }
}
