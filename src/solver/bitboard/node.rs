//! What a position shows without search: its answer, or which moves are worth trying.
//!
//! Every rule here rests on one fact: an extra mark never hurts its owner. The rules also hold
//! under a limit on the attacker's moves, but for `free_threat`, which may delay a win.
//!
//! The diagrams are of four in a row.

use super::geometry::{Bitboards, Geometry};
use super::position::{NO_LIMIT, Position};
use super::reduction::Reduced;
use super::threats::Threats;
use crate::rules::cell_set::{is_pair, several};
use crate::rules::{Bitboard, SymmetryTable, cell_set};
use crate::solver::numbers::{NodeResult, whole_board};

/// A reduced position with its threats.
pub struct Node<'a, B: Bitboard> {
    pub geometry: &'a Geometry<B>,
    pub position: Position<B>,
    pub attack: Bitboards<B>,
    pub defence: Bitboards<B>,
    pub mover: Threats<B>,
    pub opponent: Threats<B>,
}

/// The moves to search.
#[derive(Clone, Copy)]
pub struct Candidates<B: Bitboard> {
    pub moves: B,
    /// Where an extra mark of the mover could make another move worth trying.
    pub zone: B,
}

impl<'a, B: Bitboard> Node<'a, B> {
    #[inline(always)]
    pub fn new(geometry: &'a Geometry<B>, reduced: &Reduced<B>) -> Self {
        let Reduced { position, attack, defence, .. } = *reduced;
        let [mover, opponent] =
            if position.attacker_moves { [attack, defence] } else { [defence, attack] };
        let mover = Threats::of(geometry, mover, position.free());
        let opponent = Threats::of(geometry, opponent, position.free());
        Self { geometry, position, attack, defence, mover, opponent }
    }

    /// The answer, if threats give it. Its zone has the cells where an extra mark would block
    /// the threat, or make a quicker one.
    #[inline(always)]
    pub fn terminal_result(&self) -> Option<NodeResult<B>> {
        let Self { mover, opponent, .. } = self;
        let (good_moves, zone) = if mover.wins != B::EMPTY {
            (mover.wins, opponent.wins | if several(mover.wins) { B::EMPTY } else { mover.wins })
        } else if several(opponent.wins) {
            // The mover cannot win at once, and can block only one.
            (
                B::EMPTY,
                mover.forcing | if is_pair(opponent.wins) { opponent.wins } else { B::EMPTY },
            )
        } else if opponent.wins == B::EMPTY && mover.forks != B::EMPTY {
            // After the fork the same holds for the opponent.
            (mover.forks, opponent.forcing | mover.fork_defences)
        } else {
            return None;
        };
        let attacker_wins = self.position.attacker_moves == (good_moves != B::EMPTY);
        Some(NodeResult::solved(attacker_wins, zone, good_moves))
    }

    /// The only move of a position that is not terminal, if the opponent threatens to win.
    ///
    /// Sound: the mover has no win at once, so any other move loses.
    #[inline(always)]
    pub fn forced_block(&self) -> Option<Candidates<B>> {
        let Self { mover, opponent, .. } = self;
        (opponent.wins != B::EMPTY)
            .then_some(Candidates { moves: opponent.wins, zone: opponent.wins | mover.forcing })
    }

    /// The moves to search in a position that is neither terminal nor forced.
    #[inline(always)]
    pub fn candidates(&self, symmetries: &[SymmetryTable]) -> Candidates<B> {
        let Self { geometry, mover, opponent, .. } = self;
        if let Some(only) = self.free_threat() {
            return only;
        }
        let undominated = self.undominated(self.urgent_moves() & self.position.free());
        let moves = self.without_mirrored(undominated, symmetries);
        // With an extra mark outside this zone the forks stand, and the mover has no new threat.
        let zone = if opponent.forks == B::EMPTY || moves != undominated {
            whole_board()
        } else {
            opponent.fork_zone | mover.forcing | geometry.cells(mover.three_short).union()
        };
        Candidates { moves, zone }
    }

    /// The moves that do not lose to a threat of the opponent.
    ///
    /// Sound: a fork wins unless it is spoilt, or the mover gains time with a threat of its own.
    #[inline(always)]
    pub fn urgent_moves(&self) -> B {
        let Self { mover, opponent, .. } = self;
        if opponent.wins.is_empty() {
            opponent.fork_defences | mover.forcing
        } else {
            opponent.wins
        }
    }

    /// A threat whose block lies on no other line, if the moves are not limited.
    ///
    /// ```text
    /// O X X a b O      X plays a, and O must block on b. If b is on no other line, that mark is
    ///                  of no use to O, so X has got a for nothing.
    /// ```
    ///
    /// Sound as the only move: if the opponent succeeds after the threat and its block, it succeeds
    /// now as well, by answering either of the two cells with the other.
    #[inline(always)]
    fn free_threat(&self) -> Option<Candidates<B>> {
        let Self { geometry, position, mover, .. } = self;
        if position.moves_left != NO_LIMIT || mover.forcing == B::EMPTY {
            return None;
        }
        let useful =
            geometry.shared_cells(mover.lines) | geometry.cells(self.opponent.lines).union();
        let block: B = cell_set::one(cell_set::cells(mover.forcing & !useful).next()?);
        let both = geometry.cells_around(mover.two_short, block);
        Some(Candidates { moves: both & position.free() & !block, zone: both })
    }

    /// The `moves` without the dominated ones, whose every line also passes through another move.
    ///
    /// ```text
    /// a b . . .      If only this row's two lines are live, both pass through b.
    /// -------        Only one passes through a, so b dominates a.
    ///   -------
    /// ```
    ///
    /// Sound: a mark on b advances and blocks every line that one on a would. Of equals one stays.
    ///
    /// The first loop slides each move ahead along its direction, and drops it at the start of a
    /// line, which would not hold the cell that it came from:
    ///
    /// ```text
    /// lines        -------          Each line through b also holds a, so a move on a reaches b,
    ///                  -------      and b is dropped unless another direction crosses it. A line
    /// moves        a b c . . .      starts on c, so nothing reaches c. The second loop slides the
    /// after        . 1 . 1 1 1      remaining moves back, and stops at the ends of lines.
    /// ```
    #[inline(always)]
    fn undominated(&self, mut moves: B) -> B {
        let (geometry, lines) = (self.geometry, self.attack | self.defence);
        let cells = geometry.cells(lines);
        let alone = cells & Bitboards::all(!cells.crossings());
        let (not_first, not_last) = (cells & !lines, cells & !geometry.ends(lines));
        let (mut after, mut before) = (Bitboards::default(), Bitboards::default());
        for _ in 1..geometry.k {
            after = geometry.ahead(after | Bitboards::all(moves)) & not_first;
        }
        moves &= !(after & alone).union();
        for _ in 1..geometry.k {
            before = geometry.behind(before | Bitboards::all(moves)) & not_last;
        }
        moves & !(before & alone).union()
    }

    /// The `moves` without those that a symmetry of the position takes to an earlier one.
    ///
    /// ```text
    /// . b . .
    /// c X . .      The diagonal mirrors b to c, so c is dropped.
    /// . . . .
    /// . . . .
    /// ```
    ///
    /// Sound: both lead to the same game.
    #[inline(always)]
    fn without_mirrored(&self, moves: B, symmetries: &[SymmetryTable]) -> B {
        let mut distinct = moves;
        for symmetry in symmetries.iter().filter(|symmetry| self.position.is_kept_by(symmetry)) {
            let is_earlier = |image, cell| image < cell && cell_set::has(moves, image);
            let repeats = cell_set::cells(moves).filter(|&at| is_earlier(symmetry.cell(at), at));
            distinct &= !cell_set::of::<B>(repeats);
        }
        distinct
    }
}
