//! How well the side to move stands, in three bands.
//!
//! A guess is in proportion to the logarithm of the odds. Beyond the guesses come wins against
//! every defence that looks sensible, and beyond those, proven wins. A sooner win is higher, as
//! with mate scores in chess. Losses are the same below zero.
//!
//! ```text
//! 0 ..... 5,000        19,000 ..... 20,000        29,000 ..... 30,000
//!   guesses               likely wins                proven wins
//! ```

/// More is better for the side to move.
pub type Score = i32;

/// The score for odds of `e` to 1.
pub const UNIT: f32 = 200.0;

/// The most moves that a search looks ahead. Each takes stack, and a thread may have only 128 kB.
pub const MAX_PLY: usize = 120;

/// Beyond every score.
pub const INFINITE: Score = 32_000;

const PROVEN: Score = 30_000;
/// A win at once against every defence that looks sensible.
pub const LIKELY: Score = 20_000;
const BAND: Score = 1_000;
const MAX_GUESS: f32 = 5_000.0;

/// The guess for this logarithm of the odds.
#[inline]
pub fn from_odds(log_odds: f32) -> Score {
    (UNIT * log_odds).clamp(-MAX_GUESS, MAX_GUESS) as Score
}

/// What a win that is not proven comes to in [`as_fraction`].
pub const LIKELY_FRACTION: f64 = 0.999;

/// A score from -1 to 1, which only a proof reaches.
pub fn as_fraction(score: Score) -> f64 {
    let (estimate, sign) = ((f64::from(score) / f64::from(2.0 * UNIT)).tanh(), score.signum());
    match proven_plies(score) {
        Some(_) => sign.into(),
        None if is_decisive(score) => LIKELY_FRACTION * f64::from(sign),
        None => estimate.clamp(-0.99, 0.99),
    }
}

/// A proven win, `plies` plies after the root of the search.
#[inline]
pub const fn win(plies: usize) -> Score {
    PROVEN - plies as Score
}

/// The moves to the end of a proven win or loss.
#[inline]
pub fn proven_plies(score: Score) -> Option<usize> {
    (score.abs() > PROVEN - BAND).then(|| (PROVEN - score.abs()).max(0) as usize)
}

/// The moves to the end of a loss, proven or not.
pub fn plies_to_lose(score: Score) -> Option<usize> {
    proven_plies(score).or(Some((LIKELY + score).max(0) as usize)).filter(|_| is_loss(score))
}

/// Whether it is a proven win.
#[inline]
pub const fn is_proven_win(score: Score) -> bool {
    score > PROVEN - BAND
}

/// Whether it is a win or a loss, proven or not.
#[inline]
pub const fn is_decisive(score: Score) -> bool {
    score.abs() > LIKELY - BAND
}

/// Whether it is a loss, proven or not.
#[inline]
pub const fn is_loss(score: Score) -> bool {
    score < BAND - LIKELY
}

/// The same score, but no proven loss: some defence was never tried.
#[inline]
pub const fn with_untried_defences(score: Score) -> Score {
    if score < BAND - PROVEN { score + (PROVEN - LIKELY) } else { score }
}

/// The same score, if the root were `plies` plies later.
#[inline]
pub const fn relative_to(score: Score, plies: Score) -> Score {
    if is_decisive(score) { score + score.signum() * plies } else { score }
}
