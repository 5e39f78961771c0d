//! The steps from a position: first those that need no search, and then a move or a lemma.

use super::simulation::Simulation;
use super::state::{Builder, Found, Setback};
use crate::checker::claim::Claim;
use crate::checker::grid::IDENTITY;
use crate::checker::position::{Cell, Position};
use crate::checker::steps::Step;
use crate::prover::branch::Reply;
use crate::prover::library::lemma_bytes;
use crate::prover::oracle::interface::Oracle;
use crate::runtime::memory;

/// About how many copies of a position or a claim each step of the recursion holds.
const COPIES: usize = 8;

/// The first moves are shown to whoever waits, as they change even where no choice is costly.
const SHOWN_PLIES: usize = 3;

impl<O: Oracle> Builder<'_, '_, O> {
    /// Our strategy from the `position`, which the oracle knows as `game`.
    pub fn strategy(&mut self, game: &O::Game, position: Position) -> Found {
        let threat = threat_on(&position, 0..position.grid.line_count());
        self.steps_from(game, position, threat, Simulation::default())
    }

    /// The same for the position after one more move of either side.
    pub(super) fn steps_after(
        &mut self,
        last_move: Reply,
        game: &O::Game,
        position: Position,
        threat: Option<Step>,
        simulation: Simulation,
    ) -> Found {
        self.line.push(last_move);
        if self.line.len() == SHOWN_PLIES {
            self.shared.journal.progress.set_line(&self.line);
        }
        let found = self.steps_from(game, position, threat, simulation);
        self.line.pop();
        found
    }

    /// `threat` is the step for a line of ours that is complete or lacks one mark.
    fn steps_from(
        &mut self,
        game: &O::Game,
        mut position: Position,
        threat: Option<Step>,
        mut simulation: Simulation,
    ) -> Found {
        self.monitor.tick()?;
        if self.monitor.done() > self.limits.count {
            return Err(Setback::OverBudget);
        }
        memory::require(COPIES * lemma_bytes(position.grid))?;

        let mut steps = self.steps_without_search(game, &position, threat);
        let mut claim = Claim::new(position.grid);
        let mut block = None;
        for &step in &steps {
            if let Step::Threat { line } = step {
                block = position.grid.cells_of(line).find(|&at| position.cells[at] == Cell::Free);
            }
            step.take(&mut position, &mut claim, &[]).map_err(|_| Setback::REFUTED)?;
            if step.is_last() {
                return Ok(steps);
            }
            simulation = simulation.after(step);
        }

        let rest = if block.is_some() {
            self.steps_after(block, &self.oracle.after(game, block), position, None, simulation)?
        } else if position.is_our_turn {
            self.find_move(game, &position, simulation)?
        } else {
            let lemma = self.prove_lemma(game, position, simulation)?;
            vec![Step::Cite { lemma, symmetry: IDENTITY }]
        };
        steps.extend(rest);
        Ok(steps)
    }

    /// A win; or else the oracle's pairs, and then a hold or a threat, if there is one.
    fn steps_without_search(
        &self,
        game: &O::Game,
        position: &Position,
        threat: Option<Step>,
    ) -> Vec<Step> {
        if let Some(win @ Step::Win { .. }) = threat {
            return vec![win];
        }
        let mut steps = self.oracle.pairs(game);
        // A pair that kills no line would only make the zone larger.
        steps.retain(|&step| match step {
            Step::Pair { a, b } => {
                position.grid.lines_through_both(a, b).any(|line| position.is_live(line))
            }
            _ => true,
        });
        if !position.is_our_turn && steps.last() != Some(&Step::Hold) {
            steps.extend(threat);
        }
        steps
    }
}

/// The step for one of the `lines` that we have completed, or else for one that we could next.
pub(super) fn threat_on(position: &Position, lines: impl Iterator<Item = usize>) -> Option<Step> {
    let mut threat = None;
    for line in lines {
        let owners = position.grid.cells_of(line).map(|cell| position.cells[cell]);
        let mut lacked = owners.filter(|&owner| owner != Cell::Ours);
        match (lacked.next(), lacked.next()) {
            (None, _) => return Some(Step::Win { line }),
            (Some(Cell::Free), None) => threat = Some(Step::Threat { line }),
            _ => {}
        }
    }
    threat
}
