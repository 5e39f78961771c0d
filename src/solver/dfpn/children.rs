//! The children of a node: which are refuted, and which is the most-proving one.

use super::shared::Claimed;
use crate::rules::{Bitboard, cell_set};
use crate::solver::numbers::NodeResult;
use crate::solver::numbers::{INFINITY, PhiDelta, ProofNumbers, whole_board};

/// A child that another thread is searching seems this many times harder: a virtual proof number.
const CLAIM_PENALTY: u64 = 4;

/// A move, and what is known of the position after it.
#[derive(Clone, Copy)]
pub struct Child<B: Bitboard> {
    pub cell: usize,
    pub proof: ProofNumbers<B>,
}

pub struct Children<B: Bitboard> {
    pub list: Vec<Child<B>>,
    attacker_moves: bool,
    /// The cells where a move is known to fail.
    pub refuted: B,
    /// The relevancy zone that this node will have if every move fails.
    zone: B,
}

/// The most-proving child, with every number as the mover sees it.
pub struct Selection {
    /// The index of the child with the least phi.
    pub best: usize,
    /// The second least phi.
    runner_up: u64,
    /// The sum of the deltas of all the other children.
    others_fail: u64,
    /// The node's own numbers: the least phi, as one good move is enough, and the sum of the
    /// deltas, as every move must fail.
    pub phi_delta: PhiDelta,
}

impl<B: Bitboard> Children<B> {
    /// `zone` is the one that came with the candidate moves.
    #[inline(always)]
    pub fn new(list: Vec<Child<B>>, attacker_moves: bool, zone: B) -> Self {
        Self { list, attacker_moves, refuted: B::EMPTY, zone }
    }

    /// Drops the moves that an earlier visit has `refuted`, unless this node may yet get a small
    /// relevancy zone. That zone is the union of its children's, which would be lost with them.
    #[inline(always)]
    pub fn resume(&mut self, refuted: B) {
        if self.zone == whole_board() {
            self.drop(refuted);
        }
    }

    /// Drops the moves that fail. Returns the answer if one succeeds, or none is left.
    #[inline(always)]
    pub fn drop_refuted(&mut self) -> Option<NodeResult<B>> {
        let (mut refuted, mut others) = (B::EMPTY, self.list.len());
        for &Child { cell, proof } in &self.list {
            let (phi_delta, good_moves) =
                (proof.phi_delta(self.attacker_moves), cell_set::one::<B>(cell));
            if phi_delta.phi == 0 {
                let zone = proof.zone() | good_moves;
                return Some(NodeResult::solved(self.attacker_moves, zone, good_moves));
            }
            if phi_delta.delta == 0 {
                // Relevancy zone pruning. Sound: this move fails even with a second mark of the
                // mover anywhere outside the zone, so that second mark alone fails too.
                refuted |= good_moves | !proof.zone();
                self.zone |= good_moves | proof.zone();
                others -= 1;
            }
        }
        if refuted != B::EMPTY {
            self.drop(refuted);
        }
        // A zone allows one extra mark. Refuting an unsearched move by a child's zone has spent
        // that mark, so this node can promise no zone of its own.
        if self.list.len() < others {
            self.zone = whole_board();
        }
        self.list.is_empty().then(|| NodeResult::solved(!self.attacker_moves, self.zone, B::EMPTY))
    }

    #[inline(always)]
    fn drop(&mut self, refuted: B) {
        self.refuted |= refuted;
        self.list.retain(|child| !cell_set::has(refuted, child.cell));
    }

    /// Selects among children that are all open, and avoids those `claimed` by other threads.
    #[inline(always)]
    pub fn select(&self, claimed: Claimed) -> Selection {
        let (mut best, mut least, mut runner_up, mut all_fail) = (0, INFINITY, INFINITY, 0u64);
        for (index, child) in self.list.iter().enumerate() {
            let PhiDelta { mut phi, delta } = child.proof.phi_delta(self.attacker_moves);
            if claimed.has(child.cell) {
                phi = phi.saturating_mul(CLAIM_PENALTY).min(INFINITY - 1);
            }
            runner_up = runner_up.min(least.max(phi));
            best = if phi < least { index } else { best };
            least = least.min(phi);
            all_fail = all_fail.saturating_add(delta).min(INFINITY - 1);
        }
        let proof = self.list[best].proof;
        Selection {
            best,
            runner_up,
            others_fail: all_fail.saturating_sub(proof.phi_delta(self.attacker_moves).delta),
            phi_delta: PhiDelta { phi: least, delta: all_fail },
        }
    }
}

impl Selection {
    /// The thresholds at which the best child is best no more, or its parent meets `thresholds`.
    ///
    /// The 1 + epsilon trick lets it pass the runner-up a little, which saves switching back and forth.
    #[inline(always)]
    #[expect(clippy::cast_precision_loss, reason = "proof numbers are estimates")]
    pub fn thresholds(&self, thresholds: PhiDelta, epsilon: f32) -> PhiDelta {
        let margin = (self.runner_up as f32 * epsilon) as u64;
        let past_runner_up = self.runner_up.saturating_add(margin).saturating_add(1);
        PhiDelta {
            phi: thresholds.phi.min(past_runner_up),
            delta: thresholds.delta - self.others_fail,
        }
    }
}
