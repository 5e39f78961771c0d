//! The initial proof and disproof numbers of a new child, as in df-pn+.
//!
//! Textbook df-pn starts both at 1. Here they are guesses at how hard the child is, which steer the
//! search and never decide an answer.
#![expect(clippy::cast_precision_loss, reason = "these are guesses")]

use super::children::Child;
use super::context::Context;
use crate::rules::{Array, Bitboard, cell_set};
use crate::solver::bitboard::node::Node;
use crate::solver::bitboard::potential::UNIT;
use crate::solver::numbers::{PhiDelta, ProofNumbers};
use crate::solver::pairing::matching::HallViolator;
use crate::solver::tuning::InitialWeights;

/// The logarithm of the largest guess, which leaves room to add many up.
const HARDEST: f32 = 40.0;

/// This many free cells are one unit of [`InitialWeights::free_cells`].
const FREE_CELLS_UNIT: f32 = 16.0;

/// A child for each of the `moves`, in a position where this `violator` prevents a pairing.
#[inline(always)]
pub fn children<B: Bitboard>(
    context: &Context<B>,
    node: &Node<B>,
    moves: B,
    violator: HallViolator<B>,
) -> Vec<Child<B>> {
    let (Context { geometry, line_weights, .. }, free) = (context, node.position.free());
    let side = context.tuning.side(node.position.attacker_moves);
    let attack = line_weights.potential(geometry, node.attack, free);
    let defence = line_weights.potential(geometry, node.defence, free);
    let (fork_threat, fork_guard) = (
        geometry.shared_cells(node.mover.three_short),
        geometry.shared_cells(node.opponent.three_short),
    );
    let one_if = |cells: B, cell| f32::from(cell_set::has(cells, cell));

    let (mut merits, mut best) = (B::PerCell::filled(0.0), f32::MIN);
    for cell in cell_set::cells(moves) {
        merits[cell] =
            log2(1.0 + attack.through(cell) + side.defence_share * defence.through(cell))
                + side.in_violator * one_if(violator.cells, cell)
                + side.forcing * one_if(node.mover.forcing, cell)
                + side.blocking * one_if(node.opponent.forcing, cell)
                + side.fork_threat * one_if(fork_threat, cell)
                + side.fork_guard * one_if(fork_guard, cell);
        best = if merits[cell] > best { merits[cell] } else { best };
    }

    // The defender may have no line, and 0 has no logarithm.
    let counterplay = log2(0.25 + defence.total / (2.0 * UNIT));
    let deficiency = log2(1.0 + violator.deficiency as f32);
    let free_cells = free.count_ones() as f32 / FREE_CELLS_UNIT;
    let threatened = f32::from(node.opponent.forks != B::EMPTY);
    let of_position = |initial: &InitialWeights| {
        initial.base
            + initial.counterplay * counterplay
            + initial.deficiency * deficiency
            + initial.free_cells * free_cells
            + initial.threatened * threatened
    };
    let (pn_of_position, dn_of_position) = (of_position(&side.pn), of_position(&side.dn));
    let mut children = Vec::with_capacity(moves.count_ones() as usize);
    for cell in cell_set::cells(moves) {
        let gap = (best - merits[cell]).min(side.widest_gap);
        let potential =
            log2((attack.total + side.impact * attack.through(cell)).max(1.0) / (2.0 * UNIT));
        let of_move = |initial: &InitialWeights| {
            initial.gap * gap
                + initial.potential * potential
                + initial.forcing * one_if(node.mover.forcing, cell)
                + initial.fork_threat * one_if(fork_threat, cell)
        };
        let phi = number(pn_of_position + of_move(&side.pn));
        let delta = number(dn_of_position + of_move(&side.dn));
        children.push(Child {
            cell,
            proof: ProofNumbers::open(true, PhiDelta { phi, delta }, B::EMPTY),
        });
    }
    children
}

/// The guess with this logarithm.
#[inline(always)]
fn number(logarithm: f32) -> u64 {
    exp2(logarithm.clamp(0.0, HARDEST)) as u64
}

/// The bits of the float 1, and how much they grow when a float doubles.
const ONE: i32 = 1f32.to_bits() as i32;
const DOUBLING: f32 = (2f32.to_bits() - 1f32.to_bits()) as f32;

/// A rough logarithm, from the bits of a float. Unlike the system's it is the same everywhere.
#[inline(always)]
fn log2(number: f32) -> f32 {
    (number.to_bits() as i32 - ONE) as f32 / DOUBLING
}

/// Its inverse.
#[inline(always)]
fn exp2(power: f32) -> f32 {
    f32::from_bits(((power * DOUBLING) as i32 + ONE) as u32)
}
