//! The trained numbers of the network, and how `weights.bin` holds them.
//!
//! `make weights` makes the file from the engine's own games. It is all little-endian:
//!
//! ```text
//! "TTTW"   version   CHANNELS   FEATURES   number of weights      the header: 4 bytes each
//! embedding   first, second, two policy and value layers   gaps   an i16 each
//! ```
//!
//! A layer is a row of weights for each input, and then a row of biases.

use std::array::from_fn;

use super::inputs::{self, FEATURES, GAPS};

/// The numbers that describe one square to one side, and the width of the hidden layers.
pub const CHANNELS: usize = 32;

/// What 1 comes to in the embedding, and in the activation of a square.
pub const EMBEDDING_ONE: i32 = 32;
/// The same in what a layer takes and gives, in its biases, and in the gaps.
pub const SIGNAL_ONE: i32 = 256;
/// The same in the weights of a layer.
pub const WEIGHT_ONE: i32 = 512;

/// A row of the embedding: [`CHANNELS`] as X sees the feature, and as many as O does.
/// It fills one cache line. Each number is within ±63, so that two can be added without overflow.
#[repr(align(64))]
pub struct Row(pub [i8; 2 * CHANNELS]);

/// The embedding is padded to a power of two, so that a mask can stand in for a bounds check.
pub const ROWS: usize = FEATURES.next_power_of_two();

/// A dense layer of [`CHANNELS`] outputs, and `2 * PAIRS` inputs.
#[repr(align(64))]
pub struct Layer<const PAIRS: usize> {
    /// For each pair of inputs and each output, the two weights side by side.
    pub weights: [[i16; 2 * CHANNELS]; PAIRS],
    /// In the units of a weight times a signal.
    pub biases: [i32; CHANNELS],
}

impl<const PAIRS: usize> Layer<PAIRS> {
    fn read(numbers: &mut impl Iterator<Item = i16>) -> Self {
        let mut pair = |_| {
            let rows: [[_; CHANNELS]; 2] = from_fn(|_| take(numbers));
            from_fn(|at| rows[at % 2][at / 2])
        };
        let weights = from_fn(&mut pair);
        Self { weights, biases: take(numbers).map(|bias| i32::from(bias) * WEIGHT_ONE) }
    }
}

fn take<const N: usize>(numbers: &mut impl Iterator<Item = i16>) -> [i16; N] {
    from_fn(|_| numbers.next().expect("the header says that there are enough"))
}

fn transposed<const N: usize>(rows: [[i16; N]; CHANNELS]) -> [[i16; CHANNELS]; N] {
    from_fn(|output| rows.map(|row| row[output]))
}

/// All of them, laid out for vector instructions.
pub struct Weights {
    pub(super) embedding: Box<[Row; ROWS]>,
    pub(super) first: Layer<{ 2 * CHANNELS }>,
    pub(super) second: Layer<{ CHANNELS / 2 }>,
    /// For the mover's channels, and for the other side's.
    pub(super) policy: [Layer<{ CHANNELS / 2 }>; 2],
    /// For the value, its downside and its upside.
    pub(super) value: [[i16; CHANNELS]; 3],
    pub(super) value_biases: [i16; 3],
    /// What the gap to the last move, and to the one before, adds to a logit.
    pub(super) gaps: [[i16; GAPS]; 2],
}

const COUNT: usize = (FEATURES + 7 * CHANNELS + 4) * CHANNELS + 3 * (CHANNELS + 1) + 2 * GAPS;

/// What a file of this layout begins with. A new layout needs a new version.
const HEADER: [u32; 5] =
    [u32::from_le_bytes(*b"TTTW"), 3, CHANNELS as u32, FEATURES as u32, COUNT as u32];

/// The file that ships.
pub(super) const SHIPPED: &[u8] = include_bytes!("weights.bin");
const _: () = assert!(fits(SHIPPED), "weights.bin is not of this layout");

/// Whether a file has the header, and just as many weights as that says.
const fn fits(file: &[u8]) -> bool {
    let words = file.as_chunks().0;
    let (mut fits, mut at) = (file.len() == size_of_val(&HEADER) + 2 * COUNT, 0);
    while fits && at < HEADER.len() {
        (fits, at) = (u32::from_le_bytes(words[at]) == HEADER[at], at + 1);
    }
    fits
}

impl Weights {
    /// Those of a file, if it is of this layout.
    pub fn read(file: &[u8]) -> Option<Self> {
        let pairs = fits(file).then(|| file[size_of_val(&HEADER)..].as_chunks().0)?;
        let (rows, rest) = pairs.split_at(FEATURES * CHANNELS);
        // The file has a feature as X sees it. O sees the one with the sides exchanged.
        let row = |(own, exchanged): (usize, usize)| {
            let firsts = [own * CHANNELS, exchanged * CHANNELS];
            Row(from_fn(|at| i16::from_le_bytes(rows[firsts[at / CHANNELS] + at % CHANNELS]) as i8))
        };
        let numbers = &mut rest.iter().copied().map(i16::from_le_bytes);
        let mut embedding: Vec<_> = inputs::exchanged().into_iter().enumerate().map(row).collect();
        embedding.resize_with(ROWS, || Row([0; _]));
        Some(Self {
            embedding: embedding.try_into().ok()?,
            first: Layer::read(numbers),
            second: Layer::read(numbers),
            policy: from_fn(|_| Layer::read(numbers)),
            value: transposed(from_fn(|_| take(numbers))),
            value_biases: take(numbers),
            gaps: from_fn(|_| take(numbers)),
        })
    }
}
