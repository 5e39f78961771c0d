//! Matches between two ways to play, each opening from both sides.

use std::sync::Mutex;

use tictactoe_rs::engine::Rng;
use tictactoe_rs::rules::Mark;

use crate::games::{self, Side};

/// The share of the points that the sequential test tells from its opposite, which is 7 Elo.
const GAIN: f32 = 0.01;
/// The chance that it then decides wrongly.
const RISK: f32 = 0.05;
/// With fewer, the variance is too uncertain.
const FEWEST_PAIRS: usize = 50;

/// The wins less the losses of `first` in two games.
fn pair(first: &Side, second: &Side, rng: &mut Rng) -> f32 {
    let start = games::opening(games::square(15, 5), second, 0.5, rng);
    let mut game = |mark: Mark| {
        let mut players = [first.player(), second.player()];
        let result = games::finish(&mut start.clone(), 90, |board| {
            players[usize::from(board.turn() != mark)](board, rng)
        });
        result * i32::from(mark.sign())
    };
    (game(Mark::X) + game(Mark::O)) as f32
}

/// The scores of pairs of games, each from 0 to 1.
#[derive(Default)]
struct Tally(Vec<f32>);

impl Tally {
    /// The mean score, and the variance of that mean.
    fn estimate(&self) -> (f32, f32) {
        let count = self.0.len() as f32;
        let mean = self.0.iter().sum::<f32>() / count;
        let spread = self.0.iter().map(|score| (score - mean).powi(2)).sum::<f32>();
        (mean, spread / (count - 1.0) / count)
    }

    /// The sequential probability ratio test, in its normal approximation: whether the score is
    /// [`GAIN`] above even rather than as far below, once that is clear.
    fn verdict(&self) -> Option<bool> {
        let (mean, variance) = self.estimate();
        let log_likelihood_ratio = 2.0 * GAIN * (mean - 0.5) / variance;
        let is_clear = log_likelihood_ratio.abs() > ((1.0 - RISK) / RISK).ln();
        (is_clear && self.0.len() >= FEWEST_PAIRS).then_some(mean > 0.5)
    }
}

/// Plays until the sequential test ends, or for `pairs` pairs of games. Prints the score of
/// `first` with its 95% interval, and tells whether it has won the test.
pub fn duel(pairs: u64, first: &Side, second: &Side) -> bool {
    let tally = Mutex::new(Tally::default());
    games::in_parallel(pairs, |number| {
        if tally.lock().unwrap().verdict().is_none() {
            let lead = pair(first, second, &mut Rng(number).split());
            let mut tally = tally.lock().unwrap();
            let is_open = tally.verdict().is_none();
            tally.0.extend(is_open.then_some(0.5 + lead / 4.0));
        }
    });
    let tally = tally.into_inner().unwrap();
    let ((mean, variance), games) = (tally.estimate(), 2 * tally.0.len());
    let (error, elo) =
        (1.96 * variance.sqrt(), |score: f32| 400.0 * (score / (1.0 - score)).log10());
    let verdict =
        tally.verdict().map_or("undecided", |has_won| if has_won { "won" } else { "lost" });
    let (gain, reach) = (elo(mean), (elo(mean + error) - elo(mean - error)) / 2.0);
    println!("{verdict}: {:.1}% in {games} games, {gain:+.0} ± {reach:.0} Elo", 100.0 * mean);
    tally.verdict() == Some(true)
}

/// Simultaneous perturbation: nudges every parameter one way for one player and the other way for
/// its opponent, and moves a little toward the winner. Prints the parameters now and then.
pub fn improve(pairs: u64, mut side: Side) {
    let nudges: Vec<_> =
        side.tuning.named().iter().map(|(_, value)| 0.3 * value.abs() + 0.06).collect();
    let current = Mutex::new(side);
    games::in_parallel(pairs, |number| {
        let mut rng = Rng(!number).split();
        let signs: Vec<_> = nudges.iter().map(|_| [-1.0, 1.0][rng.below(2)]).collect();
        let moved = |mut side: Side, share: f32| {
            for (((_, value), nudge), sign) in
                side.tuning.named().into_iter().zip(&nudges).zip(&signs)
            {
                *value = (*value + share * sign * nudge).max(0.0);
            }
            side
        };
        let middle = *current.lock().unwrap();
        let lead = pair(&moved(middle, 1.0), &moved(middle, -1.0), &mut rng);
        let rate = 0.03 * (1.1 - number as f32 / pairs as f32);
        let mut side = current.lock().unwrap();
        *side = moved(*side, rate * lead);
        if (number + 1) % (pairs / 10).max(1) == 0 {
            let named =
                side.tuning.named().into_iter().map(|(name, value)| format!("{name}={value:.2}"));
            println!("{}", named.collect::<Vec<_>>().join(","));
        }
    });
}
