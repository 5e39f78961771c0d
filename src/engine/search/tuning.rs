//! The numbers that steer the search. None of them can make a proof wrong.
//!
//! `make tuning` improves them by matches of the engine against itself. Depths are in moves,
//! scores in logarithms of the odds.
//!
//! A gain, here or beside a rule in the code, is what the search scores against itself without that
//! rule, with its 95% interval. Each is from a sequential test by `tune duel` at 3 ms a move, and
//! is somewhat high, as such a test stops when it is ahead.
//!
//! These gained nothing: singular extensions, internal iterative reductions, correction history,
//! correcting the static evaluation by the table, reducing the depth by a lead or a deficit, and
//! replying to threes past the depth.

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:literal,)*) => {
        /// The parameters of the search.
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Tuning {
            /// The values that ship.
            pub const TUNED: Self = Self { $($name: $value,)* };

            /// Each parameter with its name.
            pub fn named(&mut self) -> Vec<(&'static str, &mut f32)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

tuning! {
    /// The depth that a move costs.
    move_cost = 1.55,
    /// The depth that a reply to an open three costs. That it is less gains 45 ± 29 Elo.
    reply_cost = 0.06,
    /// The depth that the block of a four costs. That it is less gains 23 ± 20 Elo.
    block_cost = 0.07,
    /// Late move reductions, 117 ± 51 Elo: the depth that a move loses for each unit by which its
    /// logit is below the highest.
    reduction = 1.62,
    /// The share of that which is spared on the principal variation, 26 ± 22 Elo.
    pv_relief = 0.22,
    /// Late move pruning, 220 ± 78 Elo: a move whose depth would be this far below zero is not tried.
    pruning_slack = 3.85,
    /// Leaving out weak moves, 25 ± 21 Elo: they are listed only where a logit this far below the
    /// highest would be tried.
    weak_reach = 5.8,
    /// A lead is measured in units of the downside plus this, which gains 12 ± 15 Elo over a fixed unit.
    least_downside = 0.05,
    /// Reverse futility pruning, 36 ± 26 Elo: a position this many units ahead is not searched...
    futility_margin = 0.44,
    /// ...with this many more for each move of depth.
    futility_per_depth = 0.43,
    /// A deficit is measured in units of the upside plus this.
    least_upside = 0.21,
    /// Razoring, 12 ± 12 Elo in two tests of which it won one: a position this many units behind
    /// gets only the quiescence search...
    razor_margin = 3.85,
    /// ...with this many more for each move of depth.
    razor_per_depth = 0.81,
    /// The history heuristic, 13 ± 15 Elo: how much better a move looks if it has always been good
    /// elsewhere.
    history_weight = 2.26,
    /// The killer heuristic, 22 ± 20 Elo: how much better a move looks if it caused the last cut-off
    /// at its ply.
    killer_bonus = 0.59,
    /// The countermove heuristic, 11 ± 14 Elo: the same if it caused the last one after the same move.
    countermove_bonus = 0.7,
    /// Aspiration windows, 27 ± 22 Elo: half the width of the first.
    aspiration = 0.06,
}
