//! The numbers that steer the search. None of them can change a value or a distance.

use crate::search::Budget;

/// A guess at an effort is `scale * gap^gap_power * danger^danger_power`.
///
/// `gap` is how many times a move's merit is below the best move's, and `danger` is the
/// attacker's potential after it.
pub struct Guess {
    pub scale: f32,
    pub gap_power: i32,
    pub danger_power: i32,
}

pub struct Tuning {
    /// How much the attacker cares to block the defender's lines, beside building its own.
    pub attacker_blocks: f32,
    /// The most that `gap` can be.
    pub widest_gap: f32,
    pub win_after_attack: Guess,
    pub hold_after_attack: Guess,
    pub win_after_defence: Guess,
    pub hold_after_defence: Guess,
    /// The search stays with a move until it is worse than the next by one part in so many,
    /// which saves switching back and forth.
    pub overshoot: u32,
    /// The positions that each of a value's two questions gets in its first turn.
    pub first_budget: u64,
    /// The positions that each step of choosing a move may spend on looking for a better one.
    pub scouting: Budget,
    /// The most memory of the table that it does so with.
    pub scout_bytes: usize,
}

/// Tuned on the boards of `make bench TOPICS=solving`.
pub const TUNING: Tuning = Tuning {
    attacker_blocks: 0.375,
    widest_gap: 20.0,
    win_after_attack: Guess { scale: 16.0, gap_power: 4, danger_power: 0 },
    hold_after_attack: Guess { scale: 512.0, gap_power: -1, danger_power: 3 },
    win_after_defence: Guess { scale: 1.0, gap_power: -1, danger_power: 0 },
    hold_after_defence: Guess { scale: 256.0, gap_power: 8, danger_power: 3 },
    overshoot: 4,
    first_budget: 1024,
    scouting: Budget::of(10_000),
    scout_bytes: 4 << 20,
};

impl Guess {
    /// The effort, which is at least 1 and leaves room to add many up.
    #[inline]
    pub fn effort(&self, gap: f32, danger: f32) -> u32 {
        let estimate = self.scale * gap.powi(self.gap_power) * danger.powi(self.danger_power);
        estimate.min(1e7) as u32 + 1
    }
}
