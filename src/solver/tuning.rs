//! The numbers that steer the search. None of them can change a value or a distance.
//!
//! `make solver-tuning` improves them on boards that the benchmarks do not report. Merits and
//! initial numbers are logarithms to base 2, so adding 1 doubles them.

use crate::rules::Shape;

/// With five in a row, 6x9 has 68 lines and 7x8 has 76.
const MANY_LINES: usize = 72;

/// The parameters of the search.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// How many times lighter a line is for each mark that it needs.
    pub decay: f32,
    /// The search for a pairing gives up if more cells than this are missing at the start.
    pub pairing_deficiency: f32,
    /// If no more than this many are left missing, it also tries cuts that gain nothing at once.
    pub widening_deficiency: f32,
    /// For the attacker's moves.
    pub attacker: SideTuning,
    /// For the defender's.
    pub defender: SideTuning,
}

/// How one side chooses among its moves.
#[derive(Clone, Copy, Debug)]
pub struct SideTuning {
    /// How much the defender's lines count in a move's merit, beside the attacker's.
    pub defence_share: f32,
    /// The merit of a cell in the Hall violator that prevents a pairing.
    pub in_violator: f32,
    /// The merit of threatening a win.
    pub forcing: f32,
    /// The merit of a cell where the opponent could do so.
    pub blocking: f32,
    /// The merit of leaving two lines that each need two marks.
    pub fork_threat: f32,
    /// The merit of a cell where the opponent could do so.
    pub fork_guard: f32,
    /// The most that a move's merit counts as being below the best.
    pub widest_gap: f32,
    /// The share of the attacker's potential at a cell that a move there adds or takes away.
    pub impact: f32,
    /// The 1 + epsilon trick: the search stays with a move until it is worse than the next by this
    /// share.
    pub epsilon: f32,
    /// The initial proof number of a child.
    pub pn: InitialWeights,
    /// Its initial disproof number.
    pub dn: InitialWeights,
}

/// A linear model of an initial number: `base`, plus each other weight times its feature.
#[derive(Clone, Copy, Debug)]
pub struct InitialWeights {
    /// What every move starts with.
    pub base: f32,
    /// How far the move's merit is below the best.
    pub gap: f32,
    /// The attacker's potential after the move.
    pub potential: f32,
    /// Whether the move threatens a win.
    pub forcing: f32,
    /// Whether it leaves two lines that each need two marks.
    pub fork_threat: f32,
    /// Whether it has to meet the threat of a fork.
    pub threatened: f32,
    /// The defender's potential.
    pub counterplay: f32,
    /// How many cells a pairing is short of.
    pub deficiency: f32,
    /// The free cells.
    pub free_cells: f32,
}

impl Tuning {
    /// For lines of up to four, where threats come early and most games are won.
    pub const SHORT_LINES: Self = Self {
        decay: 3.28,
        pairing_deficiency: 1.59,
        widening_deficiency: 0.0,
        attacker: SideTuning {
            defence_share: 0.15,
            in_violator: 1.28,
            forcing: -0.75,
            blocking: 0.15,
            fork_threat: -0.15,
            fork_guard: -0.12,
            widest_gap: 5.92,
            impact: -0.08,
            epsilon: 1.16,
            pn: InitialWeights {
                base: 11.36,
                gap: 3.45,
                potential: -2.36,
                forcing: -4.60,
                fork_threat: -2.24,
                threatened: 0.14,
                counterplay: 2.04,
                deficiency: -1.57,
                free_cells: 1.05,
            },
            dn: InitialWeights {
                base: 16.48,
                gap: 0.75,
                potential: 2.89,
                forcing: -3.13,
                fork_threat: -7.57,
                threatened: 0.39,
                counterplay: -2.36,
                deficiency: 1.96,
                free_cells: -0.34,
            },
        },
        defender: SideTuning {
            defence_share: 0.71,
            in_violator: -0.07,
            forcing: 0.99,
            blocking: -0.10,
            fork_threat: 0.70,
            fork_guard: -0.38,
            widest_gap: 7.84,
            impact: -0.86,
            epsilon: 1.24,
            pn: InitialWeights {
                base: 1.99,
                gap: -2.97,
                potential: 0.94,
                forcing: 3.16,
                fork_threat: -6.43,
                threatened: -3.96,
                counterplay: -0.24,
                deficiency: -4.28,
                free_cells: -0.98,
            },
            dn: InitialWeights {
                base: 7.67,
                gap: 5.00,
                potential: 3.94,
                forcing: -6.54,
                fork_threat: -2.92,
                threatened: -3.04,
                counterplay: 0.09,
                deficiency: 5.74,
                free_cells: -2.94,
            },
        },
    };

    /// For longer lines, where the work is mostly to show a draw.
    pub const LONG_LINES: Self = Self {
        decay: 1.91,
        pairing_deficiency: 3.60,
        widening_deficiency: 0.0,
        attacker: SideTuning {
            defence_share: 0.60,
            in_violator: 0.44,
            forcing: 0.21,
            blocking: -0.26,
            fork_threat: 0.25,
            fork_guard: -0.12,
            widest_gap: 3.19,
            impact: 0.39,
            epsilon: 2.33,
            pn: InitialWeights {
                base: 13.49,
                gap: 3.05,
                potential: -2.38,
                forcing: -0.46,
                fork_threat: -0.15,
                threatened: -1.43,
                counterplay: -0.61,
                deficiency: 0.83,
                free_cells: 0.30,
            },
            dn: InitialWeights {
                base: 12.59,
                gap: -0.27,
                potential: 3.28,
                forcing: -2.10,
                fork_threat: -0.91,
                threatened: 0.66,
                counterplay: -2.54,
                deficiency: 1.13,
                free_cells: 0.55,
            },
        },
        defender: SideTuning {
            defence_share: 0.31,
            in_violator: 0.22,
            forcing: 0.60,
            blocking: -0.02,
            fork_threat: 0.04,
            fork_guard: -0.26,
            widest_gap: 7.09,
            impact: -0.62,
            epsilon: 0.10,
            pn: InitialWeights {
                base: 6.90,
                gap: -3.70,
                potential: -0.54,
                forcing: -4.10,
                fork_threat: -1.56,
                threatened: -0.36,
                counterplay: -1.36,
                deficiency: 0.61,
                free_cells: -1.59,
            },
            dn: InitialWeights {
                base: 8.62,
                gap: 10.18,
                potential: 1.96,
                forcing: -2.81,
                fork_threat: -2.92,
                threatened: -0.45,
                counterplay: -1.94,
                deficiency: 3.18,
                free_cells: -0.11,
            },
        },
    };

    /// For boards with many of them. A pairing that is found one move sooner then saves so many
    /// positions that it is worth a far longer search.
    pub const MANY_LONG_LINES: Self = Self {
        decay: 1.81,
        pairing_deficiency: 22.72,
        widening_deficiency: 2.52,
        attacker: SideTuning {
            defence_share: 0.59,
            in_violator: 0.19,
            forcing: 0.30,
            blocking: -0.03,
            fork_threat: 0.16,
            fork_guard: -0.10,
            widest_gap: 3.97,
            impact: 0.41,
            epsilon: 2.39,
            pn: InitialWeights {
                base: 13.94,
                gap: 4.05,
                potential: -2.72,
                forcing: 0.28,
                fork_threat: -0.17,
                threatened: -1.85,
                counterplay: -1.04,
                deficiency: 1.09,
                free_cells: 0.59,
            },
            dn: InitialWeights {
                base: 12.94,
                gap: -0.22,
                potential: 3.77,
                forcing: -2.42,
                fork_threat: -1.32,
                threatened: 1.40,
                counterplay: -2.21,
                deficiency: 1.35,
                free_cells: -0.03,
            },
        },
        defender: SideTuning {
            defence_share: 0.32,
            in_violator: 0.28,
            forcing: 0.70,
            blocking: -0.01,
            fork_threat: 0.04,
            fork_guard: -0.12,
            widest_gap: 7.12,
            impact: -0.51,
            epsilon: 0.10,
            pn: InitialWeights {
                base: 6.03,
                gap: -4.26,
                potential: -0.89,
                forcing: -4.75,
                fork_threat: -3.49,
                threatened: -1.23,
                counterplay: -0.91,
                deficiency: 0.52,
                free_cells: -1.75,
            },
            dn: InitialWeights {
                base: 8.61,
                gap: 11.43,
                potential: 2.22,
                forcing: -3.06,
                fork_threat: -3.49,
                threatened: 0.01,
                counterplay: -1.77,
                deficiency: 3.56,
                free_cells: -0.35,
            },
        },
    };

    /// The values that ship for a `shape`.
    pub fn of(shape: Shape) -> Self {
        if shape.k() <= 4 {
            Self::SHORT_LINES
        } else if shape.line_count() < MANY_LINES {
            Self::LONG_LINES
        } else {
            Self::MANY_LONG_LINES
        }
    }

    pub(super) fn side(&self, of_attacker: bool) -> &SideTuning {
        if of_attacker { &self.attacker } else { &self.defender }
    }
}
