//! Depth-first proof-number search with relevancy zones.

use super::lines;
use super::node::{Finding, Node};
use super::order::{self, Child};
use super::position::Position;
use super::proof::{Efforts, NEVER, Proof};
use super::table::Table;
use super::tuning::TUNING;
use crate::rules::{CellSet, Shape, SymmetryTable, cell_set};
use crate::search::{Stopped, Watch};

/// Answers "can the attacker force a line?" on one shape.
pub struct Search {
    pub lines: Vec<CellSet>,
    pub symmetries: Vec<SymmetryTable>,
    table: Table,
    /// The count of the watch at which to return with the question open.
    pause_at: u64,
}

impl Search {
    pub fn new(shape: Shape, table: Table) -> Self {
        let (lines, symmetries) = (lines::all(shape), SymmetryTable::all(shape.size()));
        Self { lines, symmetries, table, pause_at: 0 }
    }

    /// A search of the same shape that knows nothing yet.
    pub fn fresh(&self, table_bytes: usize) -> Self {
        let (lines, symmetries) = (self.lines.clone(), self.symmetries.clone());
        Self { lines, symmetries, table: Table::new(table_bytes), pause_at: 0 }
    }

    /// Works on the question for about `budget` positions. The table keeps the progress, so
    /// asking again goes on from there.
    pub fn ask(
        &mut self,
        position: Position,
        budget: u64,
        watch: &mut Watch,
    ) -> Result<Finding, Stopped> {
        self.pause_at = watch.done().saturating_add(budget);
        self.visit(position, Efforts::UNLIMITED, watch)
    }

    /// Searches until the position is answered or one of the mover's efforts reaches its limit.
    fn visit(
        &mut self,
        position: Position,
        limits: Efforts,
        watch: &mut Watch,
    ) -> Result<Finding, Stopped> {
        let before = watch.done();
        watch.tick()?;
        let node = Node::new(&self.lines, position);
        let finding = node.settle().map_or_else(|| self.expand(&node, limits, watch), Ok)?;
        self.table.put(position, finding.proof, watch.done() - before)?;
        Ok(finding)
    }

    fn expand(
        &mut self,
        node: &Node,
        limits: Efforts,
        watch: &mut Watch,
    ) -> Result<Finding, Stopped> {
        let attacker_moves = node.position.attacker_moves;
        let efforts = |child: &Child| child.proof.efforts(attacker_moves);
        let choice = node.choose(&self.symmetries);
        let mut children = order::children(node, choice.moves, &self.table);
        let (mut zones, mut unanswered) = (0, CellSet::MAX);
        loop {
            let good = children.iter().filter(|child| efforts(child).to_succeed == 0);
            if let Some(child) = good.min_by_key(|child| child.proof.zone.count_ones()) {
                let by = cell_set::one(child.cell);
                let held = || node.held(child.proof.zone | by);
                return Ok(Finding { proof: if attacker_moves { Proof::WON } else { held() }, by });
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
                    children.retain(|child| cell_set::has(unanswered, child.cell));
                }
            } else {
                children.retain(|child| !child.proof.is_won());
            }
            let Some(next) = Next::among(children.iter().map(efforts)) else {
                let held = || node.held_against_all(&choice, zones, unanswered);
                let proof = if attacker_moves { held() } else { Proof::WON };
                return Ok(Finding { proof, by: 0 });
            };
            if next.efforts.reach(limits) || watch.done() >= self.pause_at {
                return Ok(Finding { proof: Proof::open(attacker_moves, next.efforts), by: 0 });
            }
            let child = &mut children[next.best];
            let limits = next.limits_for(efforts(child), limits).turned_round();
            child.proof = self.visit(child.position, limits, watch)?.proof;
        }
    }
}

/// Where to search next, with every effort as the mover sees it.
struct Next {
    /// The child whose success is the least effort to show.
    best: usize,
    /// That effort for the second best child.
    runner_up: u32,
    /// One good move is enough for the mover, but all must fail to stop it.
    efforts: Efforts,
}

impl Next {
    fn among(children: impl ExactSizeIterator<Item = Efforts>) -> Option<Self> {
        let efforts = Efforts { to_succeed: NEVER, to_fail: 0 };
        let mut next =
            (children.len() > 0).then_some(Self { best: 0, runner_up: NEVER, efforts })?;
        for (index, child) in children.enumerate() {
            let Efforts { to_succeed, to_fail } = next.efforts;
            next.runner_up = next.runner_up.min(to_succeed.max(child.to_succeed));
            next.best = if child.to_succeed < to_succeed { index } else { next.best };
            next.efforts = Efforts {
                to_succeed: to_succeed.min(child.to_succeed),
                to_fail: to_fail.saturating_add(child.to_fail).min(NEVER - 1),
            };
        }
        Some(next)
    }

    /// How far the `best` child may go before it is best no more, or its parent meets `limits`.
    fn limits_for(&self, best: Efforts, limits: Efforts) -> Efforts {
        let past_runner_up = self.runner_up.saturating_add(self.runner_up / TUNING.overshoot + 1);
        Efforts {
            to_succeed: limits.to_succeed.min(past_runner_up),
            to_fail: (limits.to_fail - self.efforts.to_fail).saturating_add(best.to_fail),
        }
    }
}
