//! Reductions: dropping the lines and cells that cannot change a position's answer.
//!
//! Fewer lines are easier to pair, and positions that differ only in what was dropped share an
//! entry of the transposition table. The diagrams are of four in a row.

use super::geometry::{Bitboards, Geometry};
use super::position::{NO_LIMIT, Position};
use crate::rules::{Bitboard, cell_set};
use crate::solver::numbers::ProofNumbers;

#[derive(Clone, Copy)]
pub struct Reduced<B: Bitboard> {
    pub position: Position<B>,
    /// The attacker's lines that matter.
    pub attack: Bitboards<B>,
    /// The defender's.
    pub defence: Bitboards<B>,
    /// Where an extra mark of the attacker could bring back one of its dropped lines.
    revive_attack: B,
    /// The same for the defender.
    revive_defence: B,
}

impl<B: Bitboard> Reduced<B> {
    /// `position` must not be won already.
    #[inline(always)]
    pub fn of(geometry: &Geometry<B>, position: Position<B>) -> Self {
        Self::telling(geometry, position, |_, _| {})
    }

    /// The same, and calls `on_pairs` with the cells of partial pairs and the lines they are on.
    #[inline(always)]
    pub fn telling(
        geometry: &Geometry<B>,
        position: Position<B>,
        mut on_pairs: impl FnMut(B, Bitboards<B>),
    ) -> Self {
        let free = position.free();
        let mut attack =
            without_dominated(geometry, geometry.lines_inside(position.attacker), free);
        let mut defence =
            without_dominated(geometry, geometry.lines_inside(position.defender), free);
        let (mut revive_attack, mut revive_defence, mut pairable) = (B::EMPTY, B::EMPTY, free);
        if position.moves_left != NO_LIMIT {
            let replies = position.moves_left.saturating_sub(position.attacker_moves.into());
            revive_attack = drop_slow(geometry, &mut attack, free, position.moves_left);
            revive_defence = drop_slow(geometry, &mut defence, free, replies);
            // With limited moves the attacker cannot spare one to answer in a partial pair.
            pairable &= !geometry.cells(defence).union();
        }
        let (mut attack_cells, mut defence_cells);
        loop {
            (attack_cells, defence_cells) = (geometry.cells(attack), geometry.cells(defence));
            let partial_pairs =
                partial_pairs(geometry, attack | defence, attack_cells | defence_cells, pairable);
            if partial_pairs.union() == B::EMPTY {
                break;
            }
            on_pairs(partial_pairs.union(), attack | defence);
            revive_attack |= (partial_pairs & attack_cells).union();
            revive_defence |= (partial_pairs & defence_cells).union();
            let unpaired = !geometry.through(partial_pairs);
            (attack, defence) = (attack & unpaired, defence & unpaired);
        }
        let position = position.keeping(attack_cells.union(), defence_cells.union());
        Self { position, attack, defence, revive_attack, revive_defence }
    }

    /// A proof for this position, as one for the position before anything was dropped.
    #[inline(always)]
    pub fn restore(&self, proof: ProofNumbers<B>) -> ProofNumbers<B> {
        if proof.is_open() {
            return proof;
        }
        let revive = if proof.is_proven() { self.revive_defence } else { self.revive_attack };
        ProofNumbers::solved(proof.is_proven(), proof.zone() & self.position.free() | revive)
    }
}

/// The lines without the dominated ones, whose free cells include all those of a neighbour.
///
/// ```text
/// X a b c d
/// -------        needs a, b and c
///   -------      needs a, b, c and d, so it is dropped
/// ```
///
/// Sound: the neighbour is complete no later, and whatever blocks the neighbour blocks the dropped
/// line too. Of two lines that need the same cells, the first stays.
#[inline(always)]
fn without_dominated<B: Bitboard>(
    geometry: &Geometry<B>,
    lines: Bitboards<B>,
    free: B,
) -> Bitboards<B> {
    let (free, with_next) = (Bitboards::all(free), lines & geometry.behind(lines));
    let next_ends_in_mark = geometry.behind(geometry.ending_in(!free));
    lines & !geometry.ahead(with_next & !free) & !(with_next & free & next_ends_in_mark)
}

/// Drops each line that needs more than `moves` moves. Returns the cells of those that need
/// just one more, as an extra mark there would bring the line back.
///
/// ```text
/// X X . . .      With two moves left,
/// -------        this line stays,
///   -------      and this one, which needs three, is dropped.
/// ```
///
/// Sound: such a line cannot be complete by the attacker's last move.
#[inline(always)]
fn drop_slow<B: Bitboard>(
    geometry: &Geometry<B>,
    lines: &mut Bitboards<B>,
    free: B,
    moves: u8,
) -> B {
    let mut nearly = B::EMPTY;
    geometry.for_each(*lines, |direction, start, line| {
        let need = (line & free).count_ones();
        lines.0[direction] &= !if need > moves.into() { cell_set::one(start) } else { B::EMPTY };
        nearly |= if need == u32::from(moves) + 1 { line & free } else { B::EMPTY };
    });
    nearly
}

/// The `pairable` cells that form partial pairs: two free cells on exactly the same `lines`, whose
/// `cells` are given.
///
/// ```text
/// . . a b . .      If a and b are on no other live line,
/// -------          they are a partial pair,
///   -------        and all three lines are dropped.
///     -------
/// ```
///
/// Sound: the side that succeeds without those lines answers a mark on one cell of the pair with
/// the other, which blocks them all.
#[inline(always)]
fn partial_pairs<B: Bitboard>(
    geometry: &Geometry<B>,
    lines: Bitboards<B>,
    cells: Bitboards<B>,
    pairable: B,
) -> Bitboards<B> {
    let alone = cells & Bitboards::all(pairable & !cells.crossings());
    // From such a cell the next has the same lines, as none ends here and none starts there.
    let same_ahead = cells & !geometry.ends(lines) & !geometry.behind(lines);
    let (mut after, mut before) = (Bitboards::default(), Bitboards::default());
    for _ in 1..geometry.k {
        after = geometry.ahead((after | alone) & same_ahead);
        before = geometry.behind(before | alone) & same_ahead;
    }
    alone & (after | before)
}
