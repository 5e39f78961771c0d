//! One thread's depth-first proof-number search.

use crate::rules::Bitboard;

use super::children::{Child, Children};
use super::context::Context;
use super::initial;
use super::shared::{Claims, Shared};
use super::transposition::TranspositionTable;
use crate::runtime::{Monitor, Stopped};
use crate::solver::bitboard::node::{Candidates, Node};
use crate::solver::bitboard::position::Position;
use crate::solver::bitboard::reduction::Reduced;
use crate::solver::numbers::{NodeResult, PhiDelta, ProofNumbers, any_move};
use crate::solver::pairing::groups;
use crate::solver::pairing::matching::{HallViolator, Matching};

/// After this many positions a thread looks whether the others have made its work needless.
const POLL_INTERVAL: u64 = 256;

/// What is left to do at a position once it has been examined.
enum Task<B: Bitboard> {
    Return(NodeResult<B>),
    Block(Candidates<B>),
    Expand(Children<B>),
}

pub struct Worker<'a, 'w, B: Bitboard> {
    context: &'a Context<B>,
    table: &'a TranspositionTable<B>,
    shared: Option<&'a Shared<B>>,
    monitor: &'a mut Monitor<'w>,
    /// The count of the monitor at which to return with the question open.
    pause_at: u64,
    /// The positions under search, from the root on.
    path: Vec<Position<B>>,
    /// The depth of the first of them that another thread has solved meanwhile.
    solved_elsewhere: Option<usize>,
}

impl<'a, 'w, B: Bitboard> Worker<'a, 'w, B> {
    /// Works on a question for about `budget` positions.
    pub fn ask(
        context: &'a Context<B>,
        table: &'a TranspositionTable<B>,
        shared: Option<&'a Shared<B>>,
        position: Position<B>,
        budget: u64,
        monitor: &'a mut Monitor<'w>,
    ) -> Result<NodeResult<B>, Stopped> {
        let pause_at = monitor.done().saturating_add(budget);
        let mut worker = Self {
            context,
            table,
            shared,
            monitor,
            pause_at,
            path: vec![],
            solved_elsewhere: None,
        };
        worker.visit(position, PhiDelta::UNLIMITED)
    }

    /// Searches until the position is answered or one of the mover's numbers reaches its threshold.
    fn visit(
        &mut self,
        position: Position<B>,
        thresholds: PhiDelta,
    ) -> Result<NodeResult<B>, Stopped> {
        self.monitor.tick()?;
        if self.monitor.done().is_multiple_of(POLL_INTERVAL) {
            self.poll_other_threads();
        }
        let (reduced, task) = self.examine(position, thresholds);
        let (position, before) = (reduced.position, self.monitor.done());
        let result = match task {
            Task::Return(result) => result,
            Task::Block(block) => self.play_forced(position, block, thresholds)?,
            Task::Expand(children) => {
                self.path.push(position);
                let result = self.expand(position, children, thresholds);
                self.path.pop();
                self.solved_elsewhere.take_if(|depth| self.path.len() <= *depth);
                self.table.put(position, result?.proof, 1 + self.monitor.done() - before);
                result?
            }
        };
        Ok(NodeResult { proof: reduced.restore(result.proof), ..result })
    }

    /// All of a visit but the recursion. It is a call of its own, so that its kilobytes of stack
    /// are not held at every level: a thread may have only 128 kB.
    #[inline(never)]
    fn examine(&self, position: Position<B>, thresholds: PhiDelta) -> (Reduced<B>, Task<B>) {
        self.context.with_bit_instructions(
            #[inline(always)]
            || {
                let reduced = Reduced::of(&self.context.geometry, position);
                (reduced, self.task(&reduced, thresholds))
            },
        )
    }

    #[inline(always)]
    fn task(&self, reduced: &Reduced<B>, thresholds: PhiDelta) -> Task<B> {
        let (Context { geometry, tuning, .. }, position) = (self.context, reduced.position);
        let node = Node::new(geometry, reduced);
        if let Some(result) = node.terminal_result() {
            return Task::Return(result);
        }
        if let Some(block) = node.forced_block() {
            return Task::Block(block);
        }
        let known = self.table.get(position);
        // The table stores no moves, so it cannot answer for the root, which must name one.
        let suffices =
            |proof: &ProofNumbers<B>| proof.phi_delta(position.attacker_moves).reach(thresholds);
        if let Some(proof) = known.filter(|proof| suffices(proof) && !self.path.is_empty()) {
            return Task::Return(NodeResult::without_moves(proof));
        }
        match groups::find(geometry, node.attack, position.free(), tuning, Matching::tight_cells) {
            Ok(zone) => {
                let good_moves = if position.attacker_moves { B::EMPTY } else { any_move() };
                let held = NodeResult::solved(false, zone, good_moves);
                self.table.put(position, held.proof, 1);
                Task::Return(held)
            }
            Err(violator) => Task::Expand(self.children(&node, violator, known)),
        }
    }

    /// Goes straight through a position with one move. It is not worth a place in the table.
    #[inline(always)]
    fn play_forced(
        &mut self,
        position: Position<B>,
        Candidates { moves, zone }: Candidates<B>,
        thresholds: PhiDelta,
    ) -> Result<NodeResult<B>, Stopped> {
        let cell = moves.trailing_zeros() as usize;
        let proof = self.visit(position.after(cell), thresholds.swapped())?.proof;
        let mut only = Children::new(vec![Child { cell, proof }], position.attacker_moves, zone);
        Ok(only.drop_refuted().unwrap_or(NodeResult::without_moves(proof)))
    }

    /// The children of a position, with what earlier visits have left in the table.
    #[inline(always)]
    fn children(
        &self,
        node: &Node<B>,
        violator: HallViolator<B>,
        known: Option<ProofNumbers<B>>,
    ) -> Children<B> {
        let (context, attacker_moves) = (self.context, node.position.attacker_moves);
        let Candidates { moves, zone } = node.candidates(&context.symmetries);
        let list = initial::children(context, node, moves, violator);
        let mut children = Children::new(list, attacker_moves, zone);
        // On a first visit few children are in the table, and asking costs more than it saves.
        let Some(known) = known else { return children };
        if known.is_open() {
            children.resume(known.refuted());
        }
        let mut positions = Vec::with_capacity(children.list.len());
        for child in &children.list {
            positions.push(Reduced::of(node.geometry, node.position.after(child.cell)));
        }
        self.table.prefetch(positions.iter().map(|reduced| reduced.position));
        for (child, reduced) in children.list.iter_mut().zip(&positions) {
            if let Some(proof) = self.table.get(reduced.position) {
                child.proof = reduced.restore(proof);
            }
        }
        children
    }

    #[inline(always)]
    fn expand(
        &mut self,
        position: Position<B>,
        mut children: Children<B>,
        thresholds: PhiDelta,
    ) -> Result<NodeResult<B>, Stopped> {
        let attacker_moves = position.attacker_moves;
        let epsilon = self.context.tuning.side(attacker_moves).epsilon;
        // A long search mostly refutes every move of the attacker, so threads split those up.
        let claims = match self.shared {
            Some(shared) if attacker_moves => shared.claims(position),
            _ => Claims::default(),
        };
        loop {
            if let Some(result) = children.drop_refuted() {
                return Ok(result);
            }
            let next = children.select(claims.moves());
            if next.phi_delta.reach(thresholds) || self.must_return() {
                let proof = ProofNumbers::open(attacker_moves, next.phi_delta, children.refuted);
                return Ok(NodeResult::without_moves(proof));
            }
            let (child, thresholds) =
                (&mut children.list[next.best], next.thresholds(thresholds, epsilon));
            let search = || self.visit(position.after(child.cell), thresholds.swapped());
            child.proof = claims.during(child.cell, search)?.proof;
        }
    }

    #[inline(always)]
    fn must_return(&self) -> bool {
        self.monitor.done() >= self.pause_at
            || self.solved_elsewhere.is_some_and(|depth| self.path.len() > depth)
    }

    /// Gives up the positions that another thread has answered, and all that follow from them.
    #[cold]
    fn poll_other_threads(&mut self) {
        let Some(shared) = self.shared else { return };
        if shared.earliest.get().is_some() {
            self.pause_at = 0;
        }
        let is_answered =
            |&depth: &usize| self.table.get(self.path[depth]).is_some_and(|proof| !proof.is_open());
        self.solved_elsewhere = (1..self.path.len()).find(is_answered).or(self.solved_elsewhere);
    }
}
