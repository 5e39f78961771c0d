//! The builder: it asks an oracle for our moves, and answers theirs until none is left.
//!
//! It believes nothing that the oracle says. A move that leads nowhere is taken back for another.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::draft::{Draft, Reply};
use super::journal::{Journal, lock};
use super::library::{self, Choice, Key, Library};
use super::text::{self, Branch, Writer};
use crate::checker::grid::Grid;
use crate::checker::rules::{Cell, Checked, Claim, DEAD, Position, Step};
use crate::runtime::{Monitor, Stopped, UNLIMITED, memory};

/// A choice is kept if it is within this many lemmas of the start, or took this many positions.
const KEPT_DEPTH: usize = 4;
const KEPT_COST: u64 = 5_000;

/// A move gets this many times the positions that it took to choose, counted as at least
/// [`LEAST_EFFORT`]. If its proof takes more, it is chosen again with [`RETHINK`] times the effort.
/// Without that, one poor choice can cost more than all the rest of a proof.
const BUDGET_FACTOR: u64 = 24;
const LEAST_EFFORT: u64 = 16_000;
const RETHINK: u64 = 4;

/// What the builder knows when it asks for a move.
#[derive(Default)]
pub struct Attempt {
    /// A move that has succeeded in a position that differs only outside its zone.
    pub hint: Option<usize>,
    /// The moves that have led nowhere.
    pub refuted: Vec<usize>,
    /// The move whose proof has spent its budget.
    pub begun: Option<usize>,
    /// The fewest positions to search, unless a move is proven sooner.
    pub effort: u64,
}

/// Whoever chooses our moves.
pub trait Oracle {
    /// Its own view of a position.
    type Game;

    /// Whether more effort may give a better move.
    const GUESSES: bool;

    /// The game after the side to move takes a free cell, or passes.
    fn after(&self, game: &Self::Game, cell: Option<usize>) -> Self::Game;

    /// Our next move to try and the game after it, if any is left.
    fn choose(
        &mut self,
        game: &Self::Game,
        attempt: &Attempt,
        monitor: &mut Monitor,
    ) -> Result<Option<(usize, Self::Game)>, Stopped>;

    /// Their moves, the strongest first. Any that are left out come last.
    fn replies(&mut self, game: &Self::Game) -> Vec<usize>;

    /// Steps that take no turn: pairs, which may end in a hold.
    fn pairs(&self, _game: &Self::Game) -> Vec<Step> {
        vec![]
    }

    /// Gives away what we do not need of a position, so that its lemma serves more of them.
    fn generalise(&self, _game: &Self::Game, _position: &mut Position) {}
}

/// What the builders of one proof share.
pub struct Workshop<'a> {
    pub grid: &'a Grid,
    pub library: RwLock<Library>,
    pub journal: &'a Journal,
    drafts: Mutex<HashMap<Key, Arc<Mutex<Draft>>>>,
}

impl<'a> Workshop<'a> {
    pub fn new(grid: &'a Grid, library: Library, journal: &'a Journal) -> Self {
        Self { grid, library: library.into(), journal, drafts: Mutex::default() }
    }

    fn read(&self) -> RwLockReadGuard<'_, Library> {
        self.library.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Library> {
        self.library.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Forgets the lemmas that were under way when their threads were stopped.
    pub fn drop_drafts(&self) {
        lock(&self.drafts).clear();
    }

    /// What the checker makes of some `steps`.
    pub fn check(&self, mut position: Position, steps: &[Step]) -> Checked<Claim> {
        let (mut claim, library) = (Claim::new(self.grid), self.read());
        steps.iter().try_for_each(|&step| claim.step(&mut position, step, &library.lemmas))?;
        Ok(claim)
    }
}

/// What has succeeded in a like position, which the builder tries before it asks the oracle.
#[derive(Clone, Copy, Default)]
struct Model<'a> {
    steps: &'a [Step],
    /// Whether the positions differ only outside the zone of those steps.
    is_close: bool,
    /// For the next lemma, if the steps lead to none.
    branches: &'a [Branch],
}

impl Model<'_> {
    fn after(self, step: Step) -> Self {
        match self.steps.split_first() {
            Some((&first, steps)) if first == step => Self { steps, ..self },
            _ => Self { steps: &[], ..self },
        }
    }
}

/// The steps from a position to an end, if there are any.
type Found = Result<Option<Vec<Step>>, Stopped>;

/// One thread's work on a proof.
pub struct Builder<'a, 'm, O> {
    shop: &'a Workshop<'a>,
    oracle: O,
    monitor: &'a mut Monitor<'m>,
    /// The number of lemmas under way.
    depth: usize,
    /// The count of the monitor at which one of the moves under way has spent its budget.
    limit: u64,
}

impl<'a, 'm, O: Oracle> Builder<'a, 'm, O> {
    /// Our strategy from the `position`, which the oracle knows as `game`.
    pub fn run(
        shop: &'a Workshop<'a>,
        oracle: O,
        game: &O::Game,
        position: Position,
        monitor: &'a mut Monitor<'m>,
    ) -> Found {
        let (grid, mut builder) =
            (shop.grid, Self { shop, oracle, monitor, depth: 0, limit: UNLIMITED });
        let threat = threat(&position, 0..grid.lines.len());
        builder.go_on(game, position, threat, Model::default())
    }

    /// `threat` is a line of ours that is complete, or lacks one mark.
    fn go_on(
        &mut self,
        game: &O::Game,
        mut position: Position,
        threat: Option<Step>,
        mut model: Model,
    ) -> Found {
        self.monitor.tick()?;
        if self.monitor.done() > self.limit {
            return Err(Stopped::OverBudget);
        }
        memory::require(8 * library::lemma_bytes(self.shop.grid))?;
        let threat = threat.filter(|&step| matches!(step, Step::Win(_)) || !position.is_our_turn);
        let mut steps =
            if let Some(Step::Win(_)) = threat { vec![] } else { self.oracle.pairs(game) };
        // A pair that kills no line would only make the zone larger.
        steps.retain(|&step| match step {
            Step::Pair(a, b) => position.grid.through(a, b).any(|line| position.gaps[line] != DEAD),
            _ => true,
        });
        if steps.last() != Some(&Step::Hold) {
            steps.extend(threat);
        }
        let (mut claim, mut block) = (Claim::new(position.grid), None);
        for &step in &steps {
            if let Step::Threat(line) = step {
                block = position.grid.cells_of(line).find(|&at| position.cells[at] == Cell::Free);
            }
            if matches!(step, Step::Hold | Step::Win(_)) {
                return Ok(claim.step(&mut position, step, &[]).is_ok().then_some(steps));
            }
            if claim.step(&mut position, step, &[]).is_err() {
                return Ok(None);
            }
            model = model.after(step);
        }
        let rest = match block {
            Some(_) => self.go_on(&self.oracle.after(game, block), position, None, model)?,
            None if position.is_our_turn => self.choose(game, &position, model)?,
            None => self.lemma(game, position, model)?.map(|lemma| vec![Step::Cite(lemma, 0)]),
        };
        Ok(rest.map(|rest| [steps, rest].concat()))
    }

    /// Tries our moves until one succeeds.
    fn choose(&mut self, game: &O::Game, position: &Position, model: Model) -> Found {
        let (shop, key, limit) = (self.shop, library::key(position), self.limit);
        let mut attempt = Attempt::default();
        if let ([Step::Play(cell), ..], true) = (model.steps, model.is_close) {
            attempt.hint = Some(*cell);
        }
        while let Some((Choice { cell, effort }, after)) = self.next_choice(game, key, &attempt)? {
            let mut next = Position { is_our_turn: false, ..position.clone() };
            let effort = effort.max(LEAST_EFFORT);
            if O::GUESSES {
                self.limit = limit.min(self.monitor.done() + BUDGET_FACTOR * effort);
            }
            let found = next.place(cell, Cell::Ours).map_or(Ok(None), |()| {
                let threat = threat(&next, shop.grid.through(cell, cell));
                self.go_on(&after, next, threat, model.after(Step::Play(cell)))
            });
            self.limit = limit;
            let was_hint = attempt.hint.take() == Some(cell);
            match found {
                Ok(Some(rest)) => return Ok(Some([vec![Step::Play(cell)], rest].concat())),
                Ok(None) => {
                    shop.write().forget_choice(key, cell);
                    attempt.begun = None;
                    // A hint gets no second move of its own, so a search may yet vouch for it.
                    attempt.refuted.extend((!was_hint).then_some(cell));
                }
                Err(Stopped::OverBudget) if self.monitor.done() <= limit => {
                    (attempt.begun, attempt.effort) = (Some(cell), RETHINK * effort);
                }
                Err(stopped) => return Err(stopped),
            }
        }
        Ok(None)
    }

    /// The move that is kept for the position with this `key`, or else the oracle's.
    fn next_choice(
        &mut self,
        game: &O::Game,
        key: Key,
        attempt: &Attempt,
    ) -> Result<Option<(Choice, O::Game)>, Stopped> {
        let (shop, before) = (self.shop, self.monitor.done());
        let kept = |oracle: &O| {
            let fits =
                |it: &Choice| it.effort >= attempt.effort && !attempt.refuted.contains(&it.cell);
            let choice = shop.read().choices.get(&key).copied().filter(fits)?;
            Some((choice, oracle.after(game, Some(choice.cell))))
        };
        if let Some(kept) = kept(&self.oracle) {
            return Ok(Some(kept));
        }
        let Some((cell, after)) = self.oracle.choose(game, attempt, self.monitor)? else {
            return Ok(None);
        };
        // If another thread has chosen meanwhile, this one helps it.
        if let Some(kept) = kept(&self.oracle) {
            return Ok(Some(kept));
        }
        let choice = Choice { cell, effort: attempt.effort.max(self.monitor.done() - before) };
        if self.depth < KEPT_DEPTH || choice.effort >= KEPT_COST {
            shop.write().keep_choice(key, choice)?;
            shop.journal.note_choice(key, choice)?;
        }
        Ok(Some((choice, after)))
    }

    /// The number of a lemma for the position, unless one of their moves refutes it.
    fn lemma(
        &mut self,
        game: &O::Game,
        mut position: Position,
        model: Model,
    ) -> Result<Option<usize>, Stopped> {
        let Workshop { grid, drafts, journal, .. } = self.shop;
        self.oracle.generalise(game, &mut position);
        position.is_our_turn = true;
        let key = library::key(&position);
        if let Some(lemma) = self.shop.read().find(key) {
            return Ok(Some(lemma));
        }
        let models = match *model.steps {
            [Step::Cite(lemma, 0)] => &self.shop.read().branches(grid, lemma),
            _ => model.branches,
        };
        let new = self.draft(game, &position);
        let all = new.left.len();
        let draft = Arc::clone(lock(drafts).entry(key).or_insert_with(|| Mutex::new(new).into()));
        loop {
            let mut open = lock(&draft);
            if self.depth == 0 {
                journal.note_replies(all - open.left.len(), all);
            }
            if let Some(outcome) = open.outcome {
                lock(drafts).remove(&key);
                return Ok(outcome);
            }
            let Some(reply) = open.take(grid) else {
                open.outcome = Some(Some(self.finish(key, &position, &open.branches())?));
                continue;
            };
            drop(open);
            self.depth += 1;
            let found = self.answer(game, &position, reply, models, &draft);
            self.depth -= 1;
            let mut open = lock(&draft);
            open.release(reply);
            match found? {
                _ if !open.needs(reply) => {}
                Some(steps) => self.add(&mut open, &position, reply, &steps),
                None => open.outcome = Some(None),
            }
        }
    }

    fn draft(&mut self, game: &O::Game, position: &Position) -> Draft {
        let mut left = self.oracle.replies(game);
        let mut is_left: Vec<_> = position.cells.iter().map(|&cell| cell == Cell::Free).collect();
        left.retain(|&cell| std::mem::take(&mut is_left[cell]));
        left.extend((0..is_left.len()).filter(|&cell| is_left[cell]));
        Draft::new(left, library::symmetries(position))
    }

    /// Our steps after one `reply`. `models` are the branches of a lemma for a like position.
    fn answer(
        &mut self,
        game: &O::Game,
        position: &Position,
        reply: Reply,
        models: &[Branch],
        draft: &Mutex<Draft>,
    ) -> Found {
        let position = after(position, reply);
        let modelled = Branch::answering(models, reply).map_or(&[][..], |branch| &branch.steps);
        if !modelled.is_empty() && self.shop.check(position.clone(), modelled).is_ok() {
            return Ok(Some(modelled.to_vec()));
        }
        let pass = lock(draft).pass.as_ref().map_or(vec![], |pass| pass.steps.clone());
        // With no line of theirs live, only a cell in the zone can make the steps fail.
        let harmless = Position { gaps: vec![DEAD; position.gaps.len()], ..position.clone() };
        let is_close =
            |steps: &&[Step]| !steps.is_empty() && self.shop.check(harmless.clone(), steps).is_ok();
        let close = [modelled, &pass].into_iter().find(is_close);
        // Once we have blocked a four, the position is much like this one.
        let branches = if position.gaps.contains(&1) { lock(draft).branches() } else { vec![] };
        let steps = close.unwrap_or(if modelled.is_empty() { &pass } else { modelled });
        let model = Model { steps, is_close: close.is_some(), branches: &branches };
        self.go_on(&self.oracle.after(game, reply), position, None, model)
    }

    /// Adds the branch of a `reply` to a `draft`, and its images under the position's symmetries.
    fn add(&self, draft: &mut Draft, position: &Position, reply: Reply, steps: &[Step]) {
        let grid = self.shop.grid;
        for symmetry in [vec![0], draft.symmetries.clone()].concat() {
            let image =
                |&step: &Step| if symmetry == 0 { step } else { text::image(grid, step, symmetry) };
            let reply = reply.map(|cell| grid.image(cell, symmetry));
            if draft.needs(reply) {
                let steps: Vec<_> = steps.iter().map(image).collect();
                match self.shop.check(after(position, reply), &steps) {
                    Ok(claim) => draft.add(grid, reply, steps, &claim),
                    Err(_) => draft.outcome = Some(None),
                }
            }
        }
    }

    fn finish(&self, key: Key, position: &Position, branches: &[Branch]) -> Result<usize, Stopped> {
        let (shop, mut text) = (self.shop, Writer::default());
        text.position(position);
        text.branches(branches);
        let (lemma, text) = shop.read().check(shop.grid, &text.0).expect("each branch is checked");
        let mut library = shop.write();
        let number = library.add(shop.grid, key, lemma, text)?;
        shop.journal.note_lemma(text).map(|()| number)
    }
}

fn after<'g>(position: &Position<'g>, reply: Reply) -> Position<'g> {
    let mut after = position.clone();
    if let Some(cell) = reply {
        after.place(cell, Cell::Theirs).expect("it is free");
    }
    after
}

/// The step for one of the `lines` that we have completed, or else for one that we could next.
fn threat(position: &Position, lines: impl Iterator<Item = usize>) -> Option<Step> {
    let mut found = None;
    for line in lines {
        let marks = position.grid.cells_of(line).map(|cell| position.cells[cell]);
        let mut lacked = marks.filter(|&mark| mark != Cell::Ours);
        match (lacked.next(), lacked.next()) {
            (None, _) => return Some(Step::Win(line)),
            (Some(Cell::Free), None) => found = Some(Step::Threat(line)),
            _ => {}
        }
    }
    found
}
