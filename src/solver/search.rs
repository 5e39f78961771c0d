//! Depth-first proof-number search with relevancy zones.

use super::lines;
use super::node::{Finding, Node};
use super::order::{self, Child};
use super::position::Position;
use super::proof::{NEVER, Proof};
use super::table::Table;
use crate::rules::{CellSet, Shape, SymmetryTable};

/// How many positions are searched between two calls of `poll`.
const POLL_EVERY: u64 = 128;

pub struct Search<Poll> {
    pub lines: Vec<CellSet>,
    symmetries: Vec<SymmetryTable>,
    table: Table,
    poll: Poll,
    /// The positions searched so far.
    pub searched: u64,
    /// The value of `searched` at which to return with the question open.
    pause_at: u64,
}

impl<Stop, Poll: FnMut(u64) -> Result<(), Stop>> Search<Poll> {
    pub fn new(shape: Shape, table: Table, poll: Poll) -> Self {
        let (lines, symmetries) = (lines::all(shape), SymmetryTable::all(shape.size()));
        Self { lines, symmetries, table, poll, searched: 0, pause_at: 0 }
    }

    /// Works on "can the attacker force a line?" for about `budget` positions. The table keeps
    /// the progress, so asking again goes on from there.
    pub fn ask(&mut self, position: Position, budget: u64) -> Result<Finding, Stop> {
        self.pause_at = self.searched.saturating_add(budget);
        self.visit(position, (NEVER, NEVER))
    }

    /// Searches until the position is answered or one of its efforts reaches its limit.
    fn visit(&mut self, position: Position, limits: (u32, u32)) -> Result<Finding, Stop> {
        let before = self.searched;
        self.searched += 1;
        if self.searched.is_multiple_of(POLL_EVERY) {
            (self.poll)(self.searched)?;
        }
        let node = Node::new(&self.lines, position);
        let finding = node.settle().map_or_else(|| self.expand(&node, limits), Ok)?;
        self.table.put(position, finding.proof, self.searched - before);
        Ok(finding)
    }

    fn expand(&mut self, node: &Node, limits: (u32, u32)) -> Result<Finding, Stop> {
        let attacker_moves = node.position.attacker_moves;
        let efforts = |child: &Child| child.proof.efforts(attacker_moves);
        let choice = node.choose(&self.symmetries);
        let mut children = order::children(node, choice.moves, &self.table);
        let (mut zones, mut unanswered) = (0, CellSet::MAX);
        loop {
            let good = children.iter().filter(|child| efforts(child).0 == 0);
            if let Some(&Child { cell, proof, .. }) = good.min_by_key(|c| c.proof.zone.count_ones())
            {
                let proof = if attacker_moves { proof } else { node.held(proof.zone | cell) };
                return Ok(Finding { proof, by: cell });
            }
            if attacker_moves {
                // Sound: a zone holds against all the cells outside it at once, so it answers
                // every move there. Taking the zones that add least keeps this one small.
                while let Some(zone) = children
                    .iter()
                    .filter(|child| child.proof.is_held())
                    .map(|child| child.proof.zone)
                    .min_by_key(|zone| (zone & !zones).count_ones())
                {
                    (zones, unanswered) = (zones | zone, unanswered & zone);
                    children.retain(|child| child.cell & unanswered != 0);
                }
            } else {
                children.retain(|child| !child.proof.is_won());
            }
            let Some(step) = Step::among(children.iter().map(efforts)) else {
                let held = || node.held_against_all(&choice, zones, unanswered);
                return Ok(Finding {
                    proof: if attacker_moves { held() } else { Proof::WON },
                    by: 0,
                });
            };
            let (least, sum) = step.efforts;
            if least >= limits.0 || sum >= limits.1 || self.searched >= self.pause_at {
                return Ok(Finding { proof: Proof::open(attacker_moves, step.efforts), by: 0 });
            }
            // Staying a little past the runner-up saves switching back and forth.
            let child = &mut children[step.best];
            let own = limits.0.min(step.runner_up.saturating_add(step.runner_up / 4 + 1));
            let other = (limits.1 - sum).saturating_add(efforts(child).1);
            child.proof = self.visit(child.position, (other, own))?.proof;
        }
    }
}

/// Where to search next. One good move is enough for the mover, but all must fail to stop it.
struct Step {
    best: usize,
    runner_up: u32,
    efforts: (u32, u32),
}

impl Step {
    fn among(children: impl ExactSizeIterator<Item = (u32, u32)>) -> Option<Self> {
        let mut step = (children.len() > 0).then_some(Self {
            best: 0,
            runner_up: NEVER,
            efforts: (NEVER, 0),
        })?;
        for (index, (own, other)) in children.enumerate() {
            let (least, sum) = step.efforts;
            step.runner_up = step.runner_up.min(least.max(own));
            step.best = if own < least { index } else { step.best };
            step.efforts = (least.min(own), sum.saturating_add(other).min(NEVER - 1));
        }
        Some(step)
    }
}
