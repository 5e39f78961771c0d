//! The choice of our move, and of another if that one fails or grows too costly.

use super::simulation::Simulation;
use super::state::{Builder, Found};
use super::strategy::threat_on;
use crate::checker::position::{Cell, Position};
use crate::checker::steps::Step;
use crate::prover::library::{self, Choice, Key};
use crate::prover::oracle::interface::{Attempt, Oracle};
use crate::runtime::Stopped;

/// A choice is kept if it is within this many lemmas of the start, or took this many positions.
const KEPT_DEPTH: usize = 4;
const KEPT_EFFORT: u64 = 5_000;

/// A move gets this many times the positions that it took to choose, counted as at least
/// [`LEAST_EFFORT`]. If its proof takes more, it is chosen again with [`RETHINK`] times the effort.
/// Without that, one poor choice can cost more than all the rest of a proof.
const BUDGET_FACTOR: u64 = 24;
const LEAST_EFFORT: u64 = 16_000;
const RETHINK: u64 = 4;

impl<O: Oracle> Builder<'_, '_, O> {
    /// Tries our moves until one succeeds.
    pub(super) fn find_move(
        &mut self,
        game: &O::Game,
        position: &Position,
        simulation: Simulation,
    ) -> Found {
        let key = library::key(position);
        let outer_limit = self.limit;
        let mut attempt = Attempt { hint: simulation.hint(), ..Attempt::default() };
        while let Some((choice, after)) = self.next_choice(game, key, &attempt)? {
            let effort = choice.effort.max(LEAST_EFFORT);
            if O::GUESSES {
                self.limit = outer_limit.min(self.monitor.done() + BUDGET_FACTOR * effort);
            }
            let found = self.try_move(&after, position, choice.cell, simulation);
            self.limit = outer_limit;

            let was_hint = attempt.hint.take() == Some(choice.cell);
            match found {
                Ok(None) => {
                    self.shared.library_mut().forget_choice(key, choice.cell);
                    attempt.begun = None;
                    // A hint gets no second move of its own, so a search may yet vouch for it.
                    if !was_hint {
                        attempt.refuted.push(choice.cell);
                    }
                }
                Err(Stopped::OverBudget) if self.monitor.done() <= outer_limit => {
                    attempt.begun = Some(choice.cell);
                    attempt.effort = RETHINK * effort;
                }
                steps_or_stop => return steps_or_stop,
            }
        }
        Ok(None)
    }

    /// The steps that begin with our move on `cell`, which leads to the game `after`.
    fn try_move(
        &mut self,
        after: &O::Game,
        position: &Position,
        cell: usize,
        simulation: Simulation,
    ) -> Found {
        let mut position = Position { is_our_turn: false, ..position.clone() };
        if position.place(cell, Cell::Ours).is_err() {
            return Ok(None);
        }
        let play = Step::Play { cell };
        let threat = threat_on(&position, position.grid.lines_through(cell));
        let rest = self.steps_from(after, position, threat, simulation.after(play))?;
        Ok(rest.map(|rest| [vec![play], rest].concat()))
    }

    /// The move that is kept for the position with this `key`, or else the oracle's.
    fn next_choice(
        &mut self,
        game: &O::Game,
        key: Key,
        attempt: &Attempt,
    ) -> Result<Option<(Choice, O::Game)>, Stopped> {
        if let Some(kept) = self.kept_choice(game, key, attempt) {
            return Ok(Some(kept));
        }
        let before = self.monitor.done();
        let Some((cell, after)) = self.oracle.choose(game, attempt, self.monitor)? else {
            return Ok(None);
        };
        // If another thread has chosen meanwhile, this one helps it.
        if let Some(kept) = self.kept_choice(game, key, attempt) {
            return Ok(Some(kept));
        }
        let choice = Choice { cell, effort: attempt.effort.max(self.monitor.done() - before) };
        if self.depth < KEPT_DEPTH || choice.effort >= KEPT_EFFORT {
            self.shared.library_mut().keep_choice(key, choice)?;
            self.shared.journal.note_choice(key, choice)?;
        }
        Ok(Some((choice, after)))
    }

    fn kept_choice(
        &self,
        game: &O::Game,
        key: Key,
        attempt: &Attempt,
    ) -> Option<(Choice, O::Game)> {
        let choice = self.shared.library().choice(key)?;
        let fits = choice.effort >= attempt.effort && !attempt.refuted.contains(&choice.cell);
        fits.then(|| (choice, self.oracle.after(game, Some(choice.cell))))
    }
}
