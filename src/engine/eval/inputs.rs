//! What the network is told of a position.
//!
//! Each free square has one feature for each direction. With five in a row that is its window, read
//! either way. With any other `k` it is the two [`Pattern`]s that X and O would make there.

use once_cell::race::OnceBox;

use crate::engine::position::pattern::Pattern;
use crate::engine::position::window::{self, Half, PerWindow, Window, Windows};
use crate::engine::position::{SearchPosition, Square};
use crate::rules::Mark;

/// The `k` whose windows are features, and the number of its halves.
const WINDOW_K: usize = 5;
const HALVES: usize = 57;

/// The pairs of patterns come first among the features, and then the windows.
const PATTERN_PAIRS: usize = Pattern::COUNT * Pattern::COUNT;

/// The number of features.
pub const FEATURES: usize = PATTERN_PAIRS + HALVES * (HALVES + 1) / 2;

/// The number of [regions](SearchPosition::region).
pub const REGIONS: usize = 9;

/// Cells that are further apart count as this far.
const FAR: usize = 6;

/// The number of values of [`gaps`].
pub const GAPS: usize = (FAR + 1) * (FAR + 1);

fn feature([behind, ahead]: Window) -> usize {
    let (low, high) = (usize::from(behind.min(ahead)), usize::from(behind.max(ahead)));
    PATTERN_PAIRS + high * (high + 1) / 2 + low
}

/// The windows in the order of their features.
fn windows() -> impl Iterator<Item = Window> {
    (0..HALVES as Half).flat_map(|high| (0..=high).map(move |low| [low, high]))
}

/// For each feature, the one with X and O exchanged.
pub fn exchanged() -> Vec<usize> {
    let table = Windows::of(WINDOW_K);
    let of_half = |half| table.half(table.cells(half).map(|cell| cell.map(Mark::other)));
    let pairs = (0..=u8::MAX).map(|both| both.rotate_left(4).into());
    pairs.chain(windows().map(|window| feature(window.map(of_half)))).collect()
}

/// For each feature, two that say less: its patterns, and its window as far as X could use it.
/// Training shares what it learns among the features that have one in common.
pub fn coarser() -> Vec<[usize; 2]> {
    let table = Windows::of(WINDOW_K);
    let usable = |half| table.half(table.cells(half).take_while(|&cell| cell != Some(Mark::O)));
    let of_window = |window| [table.patterns(window).into(), feature(window.map(usable))];
    let pairs = (0..PATTERN_PAIRS).map(|both| [both, both % Pattern::COUNT]);
    pairs.chain(windows().map(of_window)).collect()
}

/// Whether neither of a pair of patterns joins a mark. The weights of such a feature are at most
/// zero, so that empty space weighs nothing on a board of any size.
pub fn is_idle(patterns: usize) -> bool {
    (patterns % Pattern::COUNT).max(patterns / Pattern::COUNT) < Pattern::Begun as usize
}

/// The feature of each window of one `k`.
#[derive(Clone, Copy)]
pub struct Features(&'static PerWindow<u16>);

impl Features {
    /// Those of a position's `k`, which are worked out once.
    #[inline]
    pub fn of(position: &SearchPosition) -> Self {
        const UNLISTED: usize = Windows::MAX_K + 1;
        static ALL: [OnceBox<PerWindow<u16>>; UNLISTED] = [const { OnceBox::new() }; _];
        let k = position.k().min(UNLISTED);
        Self(ALL[k - 1].get_or_init(|| match k {
            WINDOW_K => window::per_window(HALVES, |window| feature(window) as u16),
            _ => window::per_window(PATTERN_PAIRS, |window| position.patterns(window).into()),
        }))
    }

    /// Those of a square with these windows.
    #[inline(always)]
    pub fn get(self, windows: &[Window; 4]) -> [u16; 4] {
        let get = |direction: usize| self.0[window::index(windows[direction])];
        [get(0), get(1), get(2), get(3)]
    }
}

/// How far a square is from the last move, and from the one before.
#[inline(always)]
pub fn gaps(position: &SearchPosition) -> impl Fn(Square) -> [usize; 2] {
    let [last, earlier] = [1, 2].map(|ago| position.mailbox.places[position.played(ago)]);
    let apart = |from: i16, to: i16| usize::from(DISTANCES[(from - to) as usize % DISTANCES.len()]);
    let gap = move |from: [i16; 2], to: [i16; 2]| {
        apart(from[0], to[0]) * (FAR + 1) + apart(from[1], to[1])
    };
    #[inline(always)]
    move |square| {
        let place = position.mailbox.places[square];
        [gap(last, place), gap(earlier, place)]
    }
}

/// The size of each difference of two rows, up to [`FAR`]. The negative ones wrap round to the end.
static DISTANCES: [u8; 2048] = {
    let (mut distances, mut near) = ([FAR as u8; _], 0);
    while near < FAR {
        distances[near] = near as u8;
        distances[(distances.len() - near) % distances.len()] = near as u8;
        near += 1;
    }
    distances
};
