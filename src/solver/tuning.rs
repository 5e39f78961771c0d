//! The numbers that steer the search. None of them can change a value or a distance.
//!
//! `make solver-tuning` improves them on boards that the benchmarks do not report. Merits and
//! efforts are logarithms to base 2, so a 1 more doubles them.

/// The parameters of the search.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// How many times lighter a line is for each mark that it needs.
    pub decay: f32,
    /// The most regroupings that the search for a pairing tries.
    pub pairing_tries: f32,
    /// It tries none if more cells than this are missing.
    pub pairing_reach: f32,
    /// For the attacker's moves.
    pub attacker: Style,
    /// For the defender's.
    pub defender: Style,
}

/// How one side chooses among its moves.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// How much the defender's lines count in a move's merit, beside the attacker's.
    pub defence_share: f32,
    /// The merit of a cell that a pairing is short of.
    pub crowded: f32,
    /// The merit of threatening a win.
    pub forcing: f32,
    /// The merit of a cell where the opponent could do so.
    pub blocking: f32,
    /// The merit of leaving two lines that each need two marks.
    pub building: f32,
    /// The merit of a cell where the opponent could do so.
    pub guarding: f32,
    /// The most that a move's merit counts as being below the best.
    pub widest_gap: f32,
    /// The share of the attacker's potential at a cell that a move there adds or takes away.
    pub impact: f32,
    /// The search stays with a move until it is worse than the next by this share, which saves
    /// switching back and forth.
    pub overshoot: f32,
    /// The effort of showing that the attacker wins after a move.
    pub to_win: Guess,
    /// The effort of showing that the defender holds.
    pub to_hold: Guess,
}

/// A guess at an effort: `base`, and so much for each unit of the rest.
#[derive(Clone, Copy, Debug)]
pub struct Guess {
    /// What every move starts with.
    pub base: f32,
    /// How far the move's merit is below the best.
    pub gap: f32,
    /// The attacker's potential after the move.
    pub danger: f32,
    /// Whether the move threatens a win.
    pub forcing: f32,
    /// Whether it leaves two lines that each need two marks.
    pub building: f32,
    /// Whether it has to meet the threat of a fork.
    pub threatened: f32,
    /// The defender's potential.
    pub counterplay: f32,
    /// The cells that a pairing is short of.
    pub shortfall: f32,
    /// The free cells.
    pub room: f32,
}

impl Tuning {
    /// For lines of up to four, where threats come early and most games are won.
    pub const SHORT_LINES: Self = Self {
        decay: 2.99,
        pairing_tries: 14.36,
        pairing_reach: 2.08,
        attacker: Style {
            defence_share: 0.09,
            crowded: 0.90,
            forcing: -0.44,
            blocking: 0.20,
            building: -0.06,
            guarding: 0.18,
            widest_gap: 6.36,
            impact: 0.22,
            overshoot: 1.20,
            to_win: Guess {
                base: 12.23,
                gap: 6.53,
                danger: -3.65,
                forcing: -3.26,
                building: -1.32,
                threatened: -2.01,
                counterplay: 0.60,
                shortfall: -0.50,
                room: 0.37,
            },
            to_hold: Guess {
                base: 15.68,
                gap: 0.22,
                danger: 3.94,
                forcing: -4.40,
                building: -4.17,
                threatened: -1.28,
                counterplay: -2.77,
                shortfall: 0.84,
                room: 0.25,
            },
        },
        defender: Style {
            defence_share: 0.57,
            crowded: 0.43,
            forcing: 0.60,
            blocking: -0.34,
            building: 0.11,
            guarding: -0.34,
            widest_gap: 5.15,
            impact: -0.49,
            overshoot: 0.86,
            to_win: Guess {
                base: 3.47,
                gap: -3.67,
                danger: 0.78,
                forcing: 3.25,
                building: -5.13,
                threatened: -1.72,
                counterplay: -1.00,
                shortfall: -3.61,
                room: -1.99,
            },
            to_hold: Guess {
                base: 5.75,
                gap: 6.06,
                danger: 4.59,
                forcing: -6.24,
                building: -3.05,
                threatened: -1.36,
                counterplay: 0.05,
                shortfall: 4.50,
                room: -2.41,
            },
        },
    };

    /// For longer lines, where the work is mostly to show a draw.
    pub const LONG_LINES: Self = Self {
        decay: 1.91,
        pairing_tries: 21.14,
        pairing_reach: 3.60,
        attacker: Style {
            defence_share: 0.60,
            crowded: 0.44,
            forcing: 0.21,
            blocking: -0.26,
            building: 0.25,
            guarding: -0.12,
            widest_gap: 3.19,
            impact: 0.39,
            overshoot: 2.33,
            to_win: Guess {
                base: 13.49,
                gap: 3.05,
                danger: -2.38,
                forcing: -0.46,
                building: -0.15,
                threatened: -1.43,
                counterplay: -0.61,
                shortfall: 0.83,
                room: 0.30,
            },
            to_hold: Guess {
                base: 12.59,
                gap: -0.27,
                danger: 3.28,
                forcing: -2.10,
                building: -0.91,
                threatened: 0.66,
                counterplay: -2.54,
                shortfall: 1.13,
                room: 0.55,
            },
        },
        defender: Style {
            defence_share: 0.31,
            crowded: 0.22,
            forcing: 0.60,
            blocking: -0.02,
            building: 0.04,
            guarding: -0.26,
            widest_gap: 7.09,
            impact: -0.62,
            overshoot: 0.10,
            to_win: Guess {
                base: 6.90,
                gap: -3.70,
                danger: -0.54,
                forcing: -4.10,
                building: -1.56,
                threatened: -0.36,
                counterplay: -1.36,
                shortfall: 0.61,
                room: -1.59,
            },
            to_hold: Guess {
                base: 8.62,
                gap: 10.18,
                danger: 1.96,
                forcing: -2.81,
                building: -2.92,
                threatened: -0.45,
                counterplay: -1.94,
                shortfall: 3.18,
                room: -0.11,
            },
        },
    };

    /// The values that ship for lines of `k` cells.
    pub fn for_lines_of(k: usize) -> Self {
        if k <= 4 { Self::SHORT_LINES } else { Self::LONG_LINES }
    }

    pub(super) fn style(&self, of_attacker: bool) -> &Style {
        if of_attacker { &self.attacker } else { &self.defender }
    }
}
