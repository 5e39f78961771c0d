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
    /// The defender's potential.
    pub counterplay: f32,
    /// The cells that a pairing is short of.
    pub shortfall: f32,
    /// The free cells.
    pub room: f32,
}

impl Tuning {
    /// The values that ship.
    pub const TUNED: Self = Self {
        decay: 2.37,
        pairing_tries: 13.70,
        pairing_reach: 2.69,
        attacker: Style {
            defence_share: 0.03,
            crowded: 0.05,
            forcing: -0.04,
            blocking: 0.33,
            widest_gap: 3.35,
            impact: 0.68,
            overshoot: 2.32,
            to_win: Guess {
                base: 10.47,
                gap: 6.22,
                danger: -1.71,
                forcing: -2.88,
                counterplay: -0.24,
                shortfall: -0.07,
                room: -0.05,
            },
            to_hold: Guess {
                base: 11.96,
                gap: -1.24,
                danger: 3.36,
                forcing: -3.52,
                counterplay: -1.61,
                shortfall: 0.87,
                room: 0.12,
            },
        },
        defender: Style {
            defence_share: 0.79,
            crowded: 0.30,
            forcing: 0.53,
            blocking: -0.11,
            widest_gap: 4.77,
            impact: 0.01,
            overshoot: 0.46,
            to_win: Guess {
                base: 8.18,
                gap: -1.88,
                danger: -1.82,
                forcing: -0.86,
                counterplay: -0.83,
                shortfall: 0.32,
                room: -1.29,
            },
            to_hold: Guess {
                base: 5.63,
                gap: 7.70,
                danger: 3.63,
                forcing: -1.47,
                counterplay: -1.95,
                shortfall: 2.56,
                room: -0.41,
            },
        },
    };

    pub(super) fn style(&self, of_attacker: bool) -> &Style {
        if of_attacker { &self.attacker } else { &self.defender }
    }
}
