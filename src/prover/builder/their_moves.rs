//! The building of a lemma: first against a pass, and then against each move that is left.

use std::sync::Mutex;

use super::draft::{Draft, Status};
use super::simulation::Simulation;
use super::state::{Builder, Found, Setback};
use crate::checker::position::{Cell, Position};
use crate::checker::steps::Step;
use crate::prover::branch::{Branch, Reply};
use crate::prover::choices::REFUTED;
use crate::prover::encoding::Writer;
use crate::prover::library::{self, Key};
use crate::prover::lock::lock;
use crate::prover::oracle::interface::Oracle;
use crate::prover::symmetry::{self, step_image};
use crate::runtime::Stopped;

impl<O: Oracle> Builder<'_, '_, O> {
    /// The number of a lemma for the position. A setback after any of their moves is its own.
    pub(super) fn prove_lemma(
        &mut self,
        game: &O::Game,
        mut position: Position,
        simulation: Simulation,
    ) -> Result<usize, Setback> {
        self.oracle.generalise(game, &mut position);
        position.is_our_turn = true;
        let key = library::key(&position);
        if let Some(lemma) = self.shared.library().find(key) {
            return Ok(lemma);
        }
        let like_branches = simulation.branches(position.grid, &self.shared.library());
        let replies = self.replies(game, &position);
        let reply_count = replies.len();
        let shared_draft =
            self.shared.join_draft(key, Draft::new(replies, symmetry::of(&position)));

        let lemma = loop {
            let mut draft = lock(&shared_draft);
            if self.depth == 0 {
                let answered = reply_count - draft.left.len();
                self.shared.journal.progress.set_replies(answered, reply_count);
            }
            match draft.status {
                Status::Open => {}
                Status::Proven { lemma } => break Ok(lemma),
                Status::Refuted => break Err(Setback::REFUTED),
            }
            let Some(reply) = draft.take(position.grid) else {
                let lemma = self.add_to_library(key, &position, &draft.branches())?;
                draft.status = Status::Proven { lemma };
                continue;
            };

            // Other threads may take other replies meanwhile.
            drop(draft);
            self.depth += 1;
            let found = self.answer(game, &position, reply, &like_branches, &shared_draft);
            self.depth -= 1;

            let mut draft = lock(&shared_draft);
            draft.release(reply);
            match found {
                // Another thread has answered it meanwhile.
                Ok(_) | Err(Setback::Number(_)) if !draft.needs(reply) => {}
                Ok(steps) => self.add_with_images(&mut draft, &position, reply, &steps),
                Err(Setback::Number(REFUTED)) => draft.status = Status::Refuted,
                Err(Setback::HintFailed) => break Err(Setback::HintFailed),
                // The draft stays, as the search may come back to it.
                Err(setback) => return Err(setback),
            }
        };
        self.shared.drop_draft(key);
        lemma
    }

    /// Every free cell, the oracle's strongest first.
    fn replies(&mut self, game: &O::Game, position: &Position) -> Vec<usize> {
        let mut is_left: Vec<_> = position.cells.iter().map(|&cell| cell == Cell::Free).collect();
        let mut replies = self.oracle.replies(game);
        replies.retain(|&cell| std::mem::take(&mut is_left[cell]));
        replies.extend((0..is_left.len()).filter(|&cell| is_left[cell]));
        replies
    }

    /// Our steps after one `reply`, given the branches of a lemma for a like position.
    fn answer(
        &mut self,
        game: &O::Game,
        position: &Position,
        reply: Reply,
        like_branches: &[Branch],
        draft: &Mutex<Draft>,
    ) -> Found {
        let position = after(position, reply);
        let like_steps = Branch::answering(like_branches, reply).map_or(&[][..], |it| &it.steps);
        if !like_steps.is_empty()
            && self.shared.library().check_steps(position.clone(), like_steps).is_ok()
        {
            return Ok(like_steps.to_vec());
        }
        let after_a_pass = lock(draft).steps_after_a_pass().to_vec();
        // Once we have blocked a four, the position is much like this one.
        let they_have_a_four = position.gaps.contains(&1);
        let branches = if they_have_a_four { lock(draft).branches() } else { vec![] };
        let candidates = [like_steps, &after_a_pass];
        let simulation = Simulation::new(&self.shared.library(), &position, candidates, &branches);
        self.steps_after(reply, &self.oracle.after(game, reply), position, None, simulation)
    }

    /// Adds the branch of a `reply` to a `draft`, and its images under the position's symmetries.
    fn add_with_images(
        &self,
        draft: &mut Draft,
        position: &Position,
        reply: Reply,
        steps: &[Step],
    ) {
        let grid = position.grid;
        for symmetry in draft.symmetries.clone() {
            let reply = reply.map(|cell| grid.cell_image(cell, symmetry));
            if !draft.needs(reply) {
                continue;
            }
            let steps: Vec<_> = steps.iter().map(|&it| step_image(grid, it, symmetry)).collect();
            match self.shared.library().check_steps(after(position, reply), &steps) {
                Ok(claim) => draft.add(grid, reply, steps, &claim),
                Err(_) => draft.status = Status::Refuted,
            }
        }
    }

    fn add_to_library(
        &self,
        key: Key,
        position: &Position,
        branches: &[Branch],
    ) -> Result<usize, Stopped> {
        let grid = position.grid;
        let mut writer = Writer::default();
        writer.position(position);
        writer.branches(branches);
        let admitted = self.shared.library().admit(grid, &writer.bytes);

        // The lock is kept until the journal has the lemma, so that both number it alike.
        let mut library = self.shared.library_mut();
        let lemma = library.add(grid, key, admitted.expect("each branch is checked"))?;
        self.shared.journal.note_lemma(&writer.bytes)?;
        Ok(lemma)
    }
}

fn after<'g>(position: &Position<'g>, reply: Reply) -> Position<'g> {
    let mut after = position.clone();
    if let Some(cell) = reply {
        after.place(cell, Cell::Theirs).expect("it is free");
    }
    after
}
