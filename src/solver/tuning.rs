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
    /// Whether it has to meet a threat.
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
        decay: 2.90,
        pairing_tries: 2.00,
        pairing_reach: 0.84,
        attacker: Style {
            defence_share: 0.13,
            crowded: 0.54,
            forcing: 0.10,
            blocking: 0.41,
            building: 0.19,
            guarding: -0.02,
            widest_gap: 5.38,
            impact: 0.36,
            overshoot: 1.32,
            to_win: Guess {
                base: 12.50,
                gap: 5.00,
                danger: -2.66,
                forcing: -3.01,
                building: -2.23,
                threatened: -1.25,
                counterplay: 0.13,
                shortfall: 0.01,
                room: -0.14,
            },
            to_hold: Guess {
                base: 12.76,
                gap: 0.93,
                danger: 3.51,
                forcing: -5.41,
                building: -2.10,
                threatened: 0.37,
                counterplay: -1.21,
                shortfall: -0.28,
                room: 0.22,
            },
        },
        defender: Style {
            defence_share: 0.58,
            crowded: 0.23,
            forcing: 0.72,
            blocking: -0.26,
            building: 0.15,
            guarding: -0.17,
            widest_gap: 6.04,
            impact: 0.01,
            overshoot: 1.29,
            to_win: Guess {
                base: 7.77,
                gap: -2.86,
                danger: -0.91,
                forcing: -0.30,
                building: -4.14,
                threatened: -0.54,
                counterplay: -1.39,
                shortfall: -0.76,
                room: -0.72,
            },
            to_hold: Guess {
                base: 6.54,
                gap: 7.97,
                danger: 4.04,
                forcing: -3.59,
                building: -2.92,
                threatened: -3.66,
                counterplay: -1.32,
                shortfall: 3.63,
                room: -0.69,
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
