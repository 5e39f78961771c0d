//! What a coach says of one move, given the best that the mover had and what it is left with.

use super::analysis::Analysis;
use super::score;

/// How good a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "these are the words of chess")]
pub enum Verdict {
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

/// Why a move was an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It gives up a proven win, and most of the lead.
    MissedWin,
    /// It leaves a proven win for a lead so large that it may well win too.
    SurerWin,
    /// It lets the other side complete a line at once.
    MissedBlock,
    /// It leaves a fork that was already threatened.
    IgnoredThreat,
    /// It loses by force in another way.
    AllowedWin,
    /// It only lowers the mover's chances.
    Other,
}

/// The least share of its chances that the mover gives away, for each verdict.
const SHARES: [(f64, Verdict); 3] =
    [(0.6, Verdict::Blunder), (0.3, Verdict::Mistake), (0.15, Verdict::Inaccuracy)];

/// Chances count as at least this much, as the engine cannot tell very small ones apart.
const LEAST_CHANCES: f64 = 0.1;

/// A loss is quick if it takes at most this many moves of both sides, with the one that is judged.
const QUICK_LOSS: usize = 8;

/// The moves of both sides in a loss by a line that was left open, and by a fork.
const BY_A_LINE: usize = 2;
const BY_A_FORK: usize = 4;

/// The share of the points that the mover can expect, from 0 to 1.
fn chances(analysis: &Analysis) -> f64 {
    f64::midpoint(1.0, score::as_fraction(analysis.score))
}

impl Verdict {
    /// The verdicts on an error, from the least grave.
    pub const ERRORS: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The verdict where the only error is to lower the value.
    pub fn by_value(best: &Analysis, played: &Analysis) -> Self {
        let is_lower = best.value.zip(played.value).is_some_and(|(best, played)| played < best);
        if is_lower { Self::Blunder } else { Self::Good }
    }

    /// The verdict on a board that is too large for anyone to play perfectly.
    pub fn by_chances(best: &Analysis, played: &Analysis) -> Self {
        // In a level game this is the chances themselves.
        let had = LEAST_CHANCES + (1.0 - 2.0 * LEAST_CHANCES) * chances(best);
        let share = (chances(best) - chances(played)) / had;
        let by_share =
            SHARES.iter().find(|(least, _)| share >= *least).map_or(Self::Good, |it| it.1);
        let for_a_win = match (best.value, played.value) {
            // The move may well win too, but not in a way that the search could show.
            (Some(1), None) => Self::Inaccuracy,
            _ => Self::by_value(best, played),
        };
        by_share.max(for_a_win).max(Self::by_haste(best, played))
    }

    /// A quick loss is an error even in a lost game, if another move holds out much longer.
    fn by_haste(best: &Analysis, played: &Analysis) -> Self {
        let lasts = score::plies_to_lose(best.score).unwrap_or(usize::MAX);
        match played.ends_within().filter(|_| played.value == Some(-1)) {
            Some(plies) if plies > QUICK_LOSS || lasts < (plies + 4).max(2 * plies) => Self::Good,
            Some(..=BY_A_FORK) => Self::Blunder,
            Some(_) => Self::Mistake,
            None => Self::Good,
        }
    }

    /// Its name.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}

impl Reason {
    /// Every reason.
    pub const ALL: [Self; 6] = [
        Self::MissedWin,
        Self::SurerWin,
        Self::MissedBlock,
        Self::IgnoredThreat,
        Self::AllowedWin,
        Self::Other,
    ];

    /// The reason for an error.
    pub fn of(best: &Analysis, played: &Analysis, verdict: Verdict) -> Self {
        match played.ends_within().filter(|_| played.value == Some(-1)) {
            _ if best.value == Some(1) && verdict == Verdict::Inaccuracy => Self::SurerWin,
            _ if best.value == Some(1) => Self::MissedWin,
            Some(BY_A_LINE) => Self::MissedBlock,
            // Our mark cannot have given them a fork, so they had it before.
            Some(BY_A_FORK) => Self::IgnoredThreat,
            Some(_) => Self::AllowedWin,
            None => Self::Other,
        }
    }

    /// Its name.
    pub const fn words(self) -> &'static str {
        match self {
            Self::MissedWin => "missed win",
            Self::SurerWin => "surer win",
            Self::MissedBlock => "missed block",
            Self::IgnoredThreat => "ignored threat",
            Self::AllowedWin => "allowed win",
            Self::Other => "other",
        }
    }
}
