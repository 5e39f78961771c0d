//! What a position shows without search: its answer, or which moves are worth trying.
//!
//! Every rule here rests on one fact: an extra mark never hurts its owner. That holds as well when
//! the attacker has only so many moves, and no rule swaps a move for a slower one.

use super::lines::{Live, Threats};
use super::pairing;
use super::position::{NO_HURRY, Position};
use super::proof::Proof;
use crate::rules::cell_set::{CAPACITY, several};
use crate::rules::{CellSet, SymmetryTable, cell_set};

/// What is known of a position, and the moves by which the side to move gets its way, if it does.
#[derive(Clone, Copy)]
pub struct Finding {
    pub proof: Proof,
    pub by: CellSet,
}

/// A position with its live lines.
pub struct Node {
    pub position: Position,
    pub attack: Live,
    pub defence: Live,
    /// The cells that stop the attacker's other lines. Every zone must hold them.
    reserved: CellSet,
    mover: Threats,
    waiter: Threats,
}

/// The moves to search, and why the others need no search.
pub struct Choice {
    pub moves: CellSet,
    /// Moves left out because another is as good.
    dominated: CellSet,
    /// For each cell, the free cells that lie on all of its live lines.
    companions: [CellSet; CAPACITY],
    /// The symmetries of the position.
    symmetries: Vec<SymmetryTable>,
}

impl Node {
    /// `position` must not be won already.
    #[inline]
    pub fn new(lines: &[CellSet], position: Position) -> Self {
        let (free, attacker_moves) = (position.free(), position.attacker_moves);
        let mut attack = Live::within(lines, position.attacker);
        let mut defence = Live::within(lines, position.defender);
        let mut reserved = 0;
        if position.moves_left != NO_HURRY {
            // Sound: such a line cannot be complete by the attacker's last move.
            reserved = attack.drop_slow(free, position.moves_left);
            defence.drop_slow(free, position.moves_left.saturating_sub(attacker_moves.into()));
        }
        reserved |= attack.drop_paired(free & !defence.cells());
        let position = position.keeping(attack.cells(), defence.cells());
        let sides = if attacker_moves { [&attack, &defence] } else { [&defence, &attack] };
        let [mover, waiter] = sides.map(|side| side.threats(free));
        Self { position, attack, defence, reserved, mover, waiter }
    }

    /// The answer, if threats or a pairing give it.
    pub fn settle(&self) -> Option<Finding> {
        let Self { mover, waiter, .. } = self;
        // `moves` is how many the attacker gets before the defender's line is complete. The
        // zone keeps one cell more than that of each of the attacker's lines.
        let line_for = |attacker: bool, cells, moves: u32| {
            if attacker { Proof::WON } else { self.held(self.guarded(cells, moves + 1)) }
        };
        let attacker_moves = self.position.attacker_moves;
        let (proof, by) = if mover.wins != 0 {
            (line_for(attacker_moves, mover.wins, 0), mover.wins)
        } else if several(waiter.wins) {
            // The mover cannot win at once, and can block only one.
            (line_for(!attacker_moves, waiter.wins, 1), 0)
        } else if waiter.wins == 0 && mover.forks != 0 {
            // After the fork the same holds for the waiter.
            (line_for(attacker_moves, mover.zone, 1), mover.forks)
        } else {
            let pairs = pairing::find(self.attack.needs(self.position.free()))?;
            (self.held(pairs), CellSet::MAX)
        };
        Some(Finding { proof, by })
    }

    /// The moves to search in a position that is not settled.
    pub fn choose(&self, symmetries: &[SymmetryTable]) -> Choice {
        let (free, urgent) = (self.position.free(), self.urgent_moves());
        let mut companions = [CellSet::MAX; CAPACITY];
        for need in self.attack.needs(free).chain(self.defence.needs(free)) {
            cell_set::cells(need & urgent).for_each(|cell| companions[cell] &= need);
        }
        // Sound: if every live line through a cell also passes through a companion, a mark on
        // the companion advances and blocks at least the same lines. Of equals the lowest stays.
        let dominated = cell_set::of(cell_set::cells(urgent).filter(|&cell| {
            let mut others = cell_set::cells(companions[cell] & urgent & !cell_set::one(cell));
            others.any(|other| other < cell || !cell_set::has(companions[other], cell))
        }));
        // Sound: moves that a symmetry of the position exchanges lead to the same game.
        let keeps = |symmetry: &&SymmetryTable| self.position.is_kept_by(symmetry);
        let symmetries: Vec<_> = symmetries.iter().filter(keeps).cloned().collect();
        let distinct = urgent & !dominated;
        let repeats = |&cell: &usize| {
            symmetries
                .iter()
                .map(|symmetry| symmetry.cell(cell))
                .any(|twin| twin < cell && cell_set::has(distinct, twin))
        };
        let moves = distinct & !cell_set::of(cell_set::cells(distinct).filter(repeats));
        Choice { moves, dominated, companions, symmetries }
    }

    /// The proof once all of the attacker's moves have failed. `zones` is the union of their
    /// zones, and `unanswered` the intersection.
    ///
    /// The attacker's moves that were never searched must also fail on a board where the
    /// attacker has every cell outside the zone, so the zone takes in the reason for each.
    pub fn held_against_all(&self, choice: &Choice, zones: CellSet, unanswered: CellSet) -> Proof {
        let mut zone = zones;
        for cell in cell_set::cells(choice.dominated & unanswered) {
            let better = choice.companions[cell] & self.urgent_moves() & !choice.dominated;
            if better & zone == 0 {
                zone |= cell_set::of(cell_set::cells(better).take(1));
            }
        }
        if self.waiter.wins != 0 {
            zone = self.guarded(zone | self.waiter.wins, 2);
        } else if self.waiter.forks != 0 {
            zone = self.guarded(zone | self.waiter.zone, 3);
        }
        self.held(choice.symmetries.iter().fold(zone, |all, symmetry| all | symmetry.image(zone)))
    }

    /// The proof that the defender holds with these cells.
    pub fn held(&self, zone: CellSet) -> Proof {
        Proof::held(zone | self.reserved)
    }

    /// The moves that do not lose to a threat of the waiter.
    ///
    /// Sound: the mover has no win at once, so a winning cell must be blocked. A fork wins
    /// unless it is spoilt, or the mover gains time with a threat of its own.
    pub fn urgent_moves(&self) -> CellSet {
        match self.waiter.wins {
            0 => self.position.free() & (self.waiter.stops | self.mover.forcing),
            block => block,
        }
    }

    fn guarded(&self, zone: CellSet, least: u32) -> CellSet {
        self.attack.guard(zone, self.position.free(), least)
    }
}
