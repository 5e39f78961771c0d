//! The choice of our move, by depth-first proof-number search (Nagai 2002).
//!
//! The most proving move is followed until its number passes a rival's. So the top of the tree,
//! where numbers are large, is settled best first, and all below it depth first.

use super::simulation::Simulation;
use super::state::{Builder, Found, Limits, Setback};
use super::strategy::threat_on;
use crate::checker::position::{Cell, Position};
use crate::checker::steps::Step;
use crate::prover::choices::{Choice, Choices, ProofNumber, REFUTED, threshold_beside};
use crate::prover::library::{self, Key};
use crate::prover::oracle::interface::{Answer, Oracle, Request};
use crate::runtime::Stopped;

/// Choices are kept if they are within this many lemmas of the start, or took this many positions.
const KEPT_DEPTH: usize = 4;
const KEPT_EFFORT: u64 = 5_000;

/// A choice that took this many positions is shown to whoever waits.
const SHOWN_EFFORT: u64 = 100_000;

/// A move gets this many times the positions that it took to choose, counted as at least
/// [`LEAST_EFFORT`]. If its proof takes more, it is chosen again with [`RETHINK`] times the effort.
/// Without that, one poor choice can cost more than all the rest of a proof.
const BUDGET_FACTOR: u64 = 24;
const LEAST_EFFORT: u64 = 16_000;
const RETHINK: u64 = 4;

/// A position with us to move.
struct Node<'a, G> {
    game: &'a G,
    position: &'a Position<'a>,
    simulation: Simulation<'a>,
    key: Key,
    choices: Choices,
}

impl<O: Oracle> Builder<'_, '_, O> {
    /// Tries our moves until one succeeds, or the position's number is over the threshold.
    pub(super) fn find_move(
        &mut self,
        game: &O::Game,
        position: &Position,
        simulation: Simulation,
    ) -> Found {
        // One proof may ask both oracles, and the solver must not heed the engine's guesses.
        let key = library::key(position) ^ Key::from(O::GUESSES);
        let mut node = Node { game, position, simulation, key, choices: Choices::default() };
        self.catch_up(&mut node);
        if node.choices == Choices::default()
            && let Some(steps) = self.try_hint(&mut node)?
        {
            return Ok(steps);
        }

        loop {
            let number = node.choices.number();
            if number == REFUTED || number > self.limits.threshold {
                return Err(Setback::Number(number));
            }
            let Some(choice) = node.choices.most_proving() else {
                self.choose(&mut node, None)?;
                continue;
            };
            let after = self.oracle.after_choice(game, choice.cell);
            match self.try_move(&node, choice, &after, node.choices.threshold(choice.cell)) {
                Err(Setback::Number(of_reply)) => {
                    self.catch_up(&mut node);
                    node.choices.back_up(choice.cell, of_reply);
                    self.keep(&node)?;
                }
                Err(Setback::OverBudget) if self.has_budget() => {
                    self.choose(&mut node, Some(choice))?;
                }
                steps_or_stop => return steps_or_stop,
            }
        }
    }

    /// The steps that begin with the simulation's move, if it has one and that succeeds.
    ///
    /// Its failure is not noted, as a search may yet vouch for the move.
    fn try_hint(&mut self, node: &mut Node<O::Game>) -> Result<Option<Vec<Step>>, Setback> {
        let Some(cell) = node.simulation.hint() else { return Ok(None) };
        let Some(after) = self.oracle.after_hint(node.game, cell) else { return Ok(None) };
        let hint = Choice { cell, effort: 0, guess: 0, number: 0 };
        match self.try_move(node, hint, &after, threshold_beside(0)) {
            Ok(steps) => Ok(Some(steps)),
            Err(Setback::Number(_) | Setback::HintFailed) => Ok(None),
            Err(Setback::OverBudget) if self.has_budget() => {
                self.choose(node, Some(hint))?;
                Ok(None)
            }
            Err(stop) => Err(stop),
        }
    }

    /// The steps that begin with a `choice`, which leads to the game `after`.
    fn try_move(
        &mut self,
        node: &Node<O::Game>,
        choice: Choice,
        after: &O::Game,
        threshold: ProofNumber,
    ) -> Found {
        let cell = choice.cell;
        let mut position = Position { is_our_turn: false, ..node.position.clone() };
        position.place(cell, Cell::Ours).map_err(|_| Setback::REFUTED)?;
        let threat = threat_on(&position, position.grid.lines_through(cell));
        let play = Step::Play { cell };

        let outer = self.limits;
        if O::GUESSES {
            let budget = BUDGET_FACTOR * choice.effort.max(LEAST_EFFORT);
            self.limits = Limits {
                count: outer.count.min(self.monitor.done() + budget),
                // The guess stands for the other replies, which are still to be answered.
                threshold: outer.threshold.min(threshold).saturating_sub(choice.guess),
            };
        }
        let simulation = node.simulation.after(play);
        let rest = self.steps_after(Some(cell), after, position, threat, simulation);
        self.limits = outer;
        Ok([vec![play], rest?].concat())
    }

    /// Asks the oracle for one more move, or for one in place of a `costly` one, which may stay.
    fn choose(&mut self, node: &mut Node<O::Game>, costly: Option<Choice>) -> Result<(), Setback> {
        let known = node.choices.clone();
        self.catch_up(node);
        if node.choices != known {
            return Ok(());
        }
        let begun = costly.map(|choice| choice.cell);
        let tried = known.tried.iter().map(|choice| choice.cell);
        let request = Request {
            excluded: tried.filter(|&cell| Some(cell) != begun).collect(),
            begun,
            effort: costly.map_or(0, |choice| RETHINK * choice.effort.max(LEAST_EFFORT)),
        };
        let before = self.monitor.done();
        let answer = self.oracle.choose(node.game, &request, self.monitor)?;
        let effort = request.effort.max(self.monitor.done() - before);
        if effort >= SHOWN_EFFORT {
            self.shared.journal.progress.set_line(&self.line);
        }

        // If another thread has chosen meanwhile, this one helps it.
        self.catch_up(node);
        if node.choices != known {
            return Ok(());
        }
        node.choices.tried.retain(|choice| Some(choice.cell) != begun);
        match answer {
            Answer::Move { cell, guess } => {
                node.choices.tried.push(Choice { cell, effort, guess, number: guess });
            }
            Answer::NoMove => node.choices.is_complete = true,
            Answer::HintFailed => return Err(Setback::HintFailed),
        }
        let noted = if effort >= KEPT_EFFORT { self.store(node) } else { self.keep(node) };
        Ok(noted?)
    }

    /// Takes over what other threads and earlier runs know of the position.
    fn catch_up(&self, node: &mut Node<O::Game>) {
        let library = self.shared.library();
        let Some(kept) = library.choices(node.key) else { return };
        // Two positions may have one key.
        let is_free = |choice: &Choice| node.position.cells.get(choice.cell) == Some(&Cell::Free);
        if kept.tried.iter().all(is_free) {
            node.choices.clone_from(kept);
        }
    }

    /// Stores the node's choices if they are near the start, or if it has stored ones already.
    fn keep(&self, node: &Node<O::Game>) -> Result<(), Stopped> {
        let is_stored = self.shared.library().choices(node.key).is_some();
        if is_stored || self.depth < KEPT_DEPTH { self.store(node) } else { Ok(()) }
    }

    fn store(&self, node: &Node<O::Game>) -> Result<(), Stopped> {
        // The lock is kept until the journal has them, so that both end with the same.
        let mut library = self.shared.library_mut();
        library.keep_choices(node.key, node.choices.clone())?;
        self.shared.journal.note_choices(node.key, &node.choices)
    }

    fn has_budget(&self) -> bool {
        self.monitor.done() <= self.limits.count
    }
}
