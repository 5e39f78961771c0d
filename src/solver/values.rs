//! Values, from the answers of the search.

use super::bitboard::position::Position;
use super::dfpn::search::Search;
use super::solution::Value;
use crate::rules::Bitboard;
use crate::runtime::{Monitor, Stopped, UNLIMITED};

/// The positions that each of a value's two questions gets in its first turn.
const FIRST_BUDGET: u64 = 1024;

/// After that, the side that looks less likely to win gets this many times fewer positions.
const UNLIKELY_SHARE: u64 = 4;

/// Whether one side can force a line.
struct WinQuestion<B: Bitboard> {
    position: Position<B>,
    /// The value if it can.
    value: Value,
    /// The logarithm of the disproof number over the proof number, so more is a likelier win.
    odds: i64,
}

impl<B: Bitboard> Search<B> {
    /// Whether the attacker can force a line.
    pub fn wins(&mut self, position: Position<B>, monitor: &mut Monitor) -> Result<bool, Stopped> {
        Ok(self.ask(position, UNLIMITED, monitor)?.proof.is_proven())
    }

    /// Whether the side that moved last has a line.
    pub fn is_decided(&self, position: Position<B>) -> bool {
        let marks = if position.attacker_moves { position.defender } else { position.attacker };
        self.context.geometry.lines_inside(marks & !position.free()).union() != B::EMPTY
    }

    /// The value for the attacker, who is to move.
    pub fn value(&mut self, attack: Position<B>, monitor: &mut Monitor) -> Result<Value, Stopped> {
        if self.is_decided(attack) {
            return Ok(-1);
        }
        let mut open = vec![WinQuestion { position: attack, value: 1, odds: 0 }];
        if !attack.is_blank() {
            open.push(WinQuestion { position: attack.with_roles_swapped(), value: -1, odds: 0 });
        }
        // A win is usually far cheaper to show than that the loser cannot win, and whose it is
        // is unknown. So the two questions take turns, with ever larger budgets.
        let mut budget = FIRST_BUDGET;
        while !open.is_empty() {
            let mut share = budget;
            for mut question in std::mem::take(&mut open) {
                let proof = self.ask(question.position, share, monitor)?.proof;
                if proof.is_proven() {
                    return Ok(question.value);
                }
                if proof.is_open() {
                    question.odds = i64::from(proof.dn.ilog2()) - i64::from(proof.pn.ilog2());
                    open.push(question);
                }
                share = if budget == FIRST_BUDGET { budget } else { budget / UNLIKELY_SHARE };
            }
            open.sort_by_key(|question| -question.odds);
            budget = budget.saturating_mul(2);
        }
        Ok(0)
    }

    /// The first of `cells` by which the side to move succeeds.
    pub fn first_that_succeeds(
        &mut self,
        position: Position<B>,
        cells: &[usize],
        monitor: &mut Monitor,
    ) -> Result<Option<usize>, Stopped> {
        for &cell in cells {
            let after = position.after(cell);
            if self.is_decided(after) || self.wins(after, monitor)? == position.attacker_moves {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }
}
