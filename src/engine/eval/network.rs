//! The evaluator that ships: an NNUE, or efficiently updatable neural network.
//!
//! ```text
//! the four features of a square
//!    | their rows of the embedding are added, and clipped
//! its activation -------------------------------------------------.
//!    | summed over each of nine regions                           |
//! the accumulator                                                 |
//!    | the sum of the regions, and the sum of their squares       | dot product,
//! first layer --> policy layer -----------------------------------+ plus the gaps to
//!    |                                                            | the last two moves
//! second layer --> value, downside and upside              logit of the square
//! ```
//!
//! A move changes the features of at most 33 squares, so the accumulator is only corrected for
//! those. The squares of the regions tell threats that lie together from those that are scattered.
//! All is in integers, so every processor gives the same numbers.
#![expect(clippy::cast_precision_loss, reason = "the outputs are guesses, and round alike")]

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x64, i16x32, i32x16};
use once_cell::race::OnceBox;

use super::evaluator::{Candidate, Estimate, Evaluator};
use super::inputs::{self, Features, REGIONS};
use super::weights::{
    CHANNELS, EMBEDDING_ONE, Layer, ROWS, SHIPPED, SIGNAL_ONE, WEIGHT_ONE, Weights,
};
use crate::engine::position::{SearchPosition, Square};
use crate::engine::score;
use crate::rules::Mark;

/// The largest signal. With weights below 4, no sum of a layer can overflow.
const SIGNAL_MOST: i16 = 4095;

/// The largest number whose square fits an `i16`.
const ROOT_MOST: i16 = 181;

/// The activations of each region, as X sees them and as O does. The sums wrap only where a region
/// has hundreds of strong threats.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
#[repr(align(64))]
pub struct Accumulator([[[i16; CHANNELS]; 2]; REGIONS]);

/// The weights, and the vector instructions to run them with.
pub struct Network {
    weights: Weights,
    simd: Level,
}

impl Network {
    /// The network that ships.
    pub fn tuned() -> &'static Self {
        static TUNED: OnceBox<Network> = OnceBox::new();
        TUNED.get_or_init(|| Self::shipped(Level::new()).into())
    }

    /// The same for other vector instructions.
    pub(in crate::engine) fn shipped(simd: Level) -> Self {
        Self { simd, ..Self::new(Weights::read(SHIPPED).expect("the build has checked it")) }
    }

    /// A network of any weights.
    pub fn new(weights: Weights) -> Self {
        Self { weights, simd: Level::new() }
    }

    /// The activation of a square with these features, for both sides.
    #[inline(always)]
    fn activation<S: Simd>(&self, simd: S, [a, b, c, d]: [u16; 4]) -> i8x64<S> {
        let (first, second) =
            (self.row(simd, a) + self.row(simd, b), self.row(simd, c) + self.row(simd, d));
        first.saturating_add(second).max(i8x64::splat(simd, 0))
    }

    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, feature: u16) -> i8x64<S> {
        i8x64::from_slice(simd, &self.weights.embedding[usize::from(feature) % ROWS].0)
    }

    /// What the first layer makes of a position.
    #[inline(always)]
    fn hidden<S: Simd>(&self, simd: S, accumulator: &Accumulator, turn: Mark) -> i16x32<S> {
        let (own, other) = (accumulator.pooled(simd, turn), accumulator.pooled(simd, turn.other()));
        let pooled = [own.total, other.total, own.squared, other.squared];
        clipped(dense(&self.weights.first, pooled), 0, SIGNAL_MOST)
    }

    /// The policy layer says which channels are wanted, and a square scores by how it fits them.
    #[inline(always)]
    fn set_logits<S: Simd>(
        &self,
        simd: S,
        accumulator: &Accumulator,
        position: &SearchPosition,
        moves: &mut [Candidate],
    ) {
        let (turn, features, gaps) =
            (position.turn(), Features::of(position), inputs::gaps(position));
        let hidden = [self.hidden(simd, accumulator, turn)];
        let layer = |side| &self.weights.policy[usize::from(side != turn)];
        let for_x = clipped(dense(layer(Mark::X), hidden), -SIGNAL_MOST, SIGNAL_MOST);
        let for_o = clipped(dense(layer(Mark::O), hidden), -SIGNAL_MOST, SIGNAL_MOST);
        for moves in moves.chunks_mut(16) {
            let mut products = [i32x16::splat(simd, 0); 16];
            for (product, candidate) in products.iter_mut().zip(&*moves) {
                let windows = position.windows(candidate.square as Square);
                let (x, o) = self.activation(simd, features.get(windows)).widen();
                *product = x.pairwise_dot_product(for_x) + o.pairwise_dot_product(for_o);
            }
            for (candidate, &fit) in moves.iter_mut().zip(sums(products).as_slice()) {
                let [last, earlier] = gaps(candidate.square as Square);
                let nearness = self.weights.gaps[0][last] + self.weights.gaps[1][earlier];
                let logit = fit + EMBEDDING_ONE * i32::from(nearness);
                candidate.logit = logit as f32 / (EMBEDDING_ONE * SIGNAL_ONE) as f32;
            }
        }
    }
}

#[inline(always)]
fn clipped<S: Simd>(signals: i16x32<S>, least: i16, most: i16) -> i16x32<S> {
    signals.max(i16x32::splat(signals.simd, least)).min(i16x32::splat(signals.simd, most))
}

/// The outputs of a layer. Each step multiplies one pair of inputs by all its weights.
#[inline(always)]
fn dense<S: Simd, const PAIRS: usize, const N: usize>(
    layer: &Layer<PAIRS>,
    inputs: [i16x32<S>; N],
) -> i16x32<S> {
    let simd = inputs[0].simd;
    let pairs = inputs.map(
        #[inline(always)]
        |signals| <[i32; 16]>::from(signals.bitcast::<i32x16<S>>()),
    );
    // Four sums are kept apart, so that no step waits for the one before.
    let mut parts = [[i32x16::splat(simd, 0); 2]; 4];
    let (pairs, weights) = (pairs.as_flattened().chunks_exact(4), layer.weights.chunks_exact(4));
    for (pairs, weights) in pairs.zip(weights) {
        for (([low, high], &pair), weights) in parts.iter_mut().zip(pairs).zip(weights) {
            let pair: i16x32<S> = i32x16::splat(simd, pair).bitcast();
            *low += pair.pairwise_dot_product(i16x32::from_slice(simd, &weights[..CHANNELS]));
            *high += pair.pairwise_dot_product(i16x32::from_slice(simd, &weights[CHANNELS..]));
        }
    }
    let (low, high) = layer.biases.split_at(CHANNELS / 2);
    let (mut low, mut high) = (i32x16::from_slice(simd, low), i32x16::from_slice(simd, high));
    for part in parts {
        (low, high) = (low + part[0], high + part[1]);
    }
    (low >> WEIGHT_ONE.ilog2()).saturating_narrow(high >> WEIGHT_ONE.ilog2())
}

/// The sum of each vector. Together they take far fewer shuffles than one by one.
#[inline(always)]
fn sums<S: Simd>(mut vectors: [i32x16<S>; 16]) -> i32x16<S> {
    for left in [8, 4, 2, 1] {
        for at in 0..left {
            let (even, odd) = vectors[2 * at].deinterleave(vectors[2 * at + 1]);
            vectors[at] = even + odd;
        }
    }
    vectors[0]
}

/// The channels of one side, summed over the regions.
struct Pooled<S: Simd> {
    total: i16x32<S>,
    squared: i16x32<S>,
}

impl Accumulator {
    #[inline(always)]
    fn pooled<S: Simd>(&self, simd: S, side: Mark) -> Pooled<S> {
        let (mut total, mut squared) = (i16x32::splat(simd, 0), i16x32::splat(simd, 0));
        for region in &self.0 {
            let sums = i16x32::from_slice(simd, &region[side.index()]);
            // The shifts come to a division by SIGNAL_ONE, and keep the product in range.
            let root = clipped(sums >> 2, 0, ROOT_MOST);
            total = total.saturating_add(sums);
            squared += (root * root) >> 4;
        }
        Pooled { total: clipped(total, 0, SIGNAL_MOST), squared: clipped(squared, 0, SIGNAL_MOST) }
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, region: usize, activation: i8x64<S>) {
        let ((for_x, for_o), [x, o]) = (activation.widen(), &mut self.0[region]);
        *x = (i16x32::from_slice(activation.simd, x) + for_x).into();
        *o = (i16x32::from_slice(activation.simd, o) + for_o).into();
    }
}

impl Evaluator for Network {
    type Accumulator = Accumulator;

    fn refresh(&self, position: &SearchPosition) -> Accumulator {
        let (mut accumulator, features) = (Accumulator::default(), Features::of(position));
        dispatch!(self.simd, simd => for square in position.active() {
            let activation = self.activation(simd, features.get(position.windows(square)));
            accumulator.add(position.region(square), activation);
        });
        accumulator
    }

    fn update(&self, before: &Accumulator, after: &mut Accumulator, position: &SearchPosition) {
        let features = Features::of(position);
        dispatch!(self.simd, simd => {
            *after = *before;
            for (square, old) in position.last_changes() {
                let (old, new) = (features.get(old), features.get(position.windows(square)));
                let change = self.activation(simd, new) - self.activation(simd, old);
                after.add(position.region(square), change);
            }
        });
    }

    fn estimate(&self, accumulator: &Accumulator, turn: Mark) -> Estimate {
        let Weights { second, value, value_biases, .. } = &self.weights;
        let mut outputs = [0.0; 3];
        dispatch!(self.simd, simd => {
            let hidden = [self.hidden(simd, accumulator, turn)];
            let hidden = clipped(dense(second, hidden), 0, SIGNAL_MOST);
            for ((output, weights), &bias) in outputs.iter_mut().zip(value).zip(value_biases) {
                let sum = hidden.pairwise_dot_product(i16x32::from_slice(simd, weights)).reduce_sum();
                *output = (sum / WEIGHT_ONE + i32::from(bias)) as f32 / SIGNAL_ONE as f32;
            }
        });
        let [value, downside, upside] = outputs;
        Estimate {
            value: score::from_odds(value),
            downside: downside.max(0.0),
            upside: upside.max(0.0),
        }
    }

    fn policy(
        &self,
        accumulator: &Accumulator,
        position: &SearchPosition,
        moves: &mut [Candidate],
    ) {
        dispatch!(self.simd, simd => self.set_logits(simd, accumulator, position, moves));
    }
}
