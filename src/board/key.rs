//! A position as one number, and the symmetry that makes it smallest.

use crate::rules::{Content, Size, Symmetry};

/// The most cells whose key always fits an `i64`.
pub const MAX_KEY_CELLS: usize = 39;

/// The digit of a cell in a key: 0 blank, 1 X, 2 O.
fn digit(content: Content) -> u8 {
    content.map_or(0, |mark| mark as u8)
}

/// The sum of `digit * 3**cell` over up to [`MAX_KEY_CELLS`] cells.
pub fn key(cells: impl DoubleEndedIterator<Item = Content>) -> i64 {
    cells.rev().fold(0, |key, content| 3 * key + i64::from(digit(content)))
}

/// The symmetry whose image of `cells` has the smallest key; the identity wins ties.
pub fn canonical(size: Size, cells: &[Content]) -> Symmetry {
    let digits = |symmetry: Symmetry| {
        (0..cells.len()).rev().map(move |cell| digit(cells[symmetry.inverse().apply(cell)]))
    };
    let smaller = |a, b| if digits(b).lt(digits(a)) { b } else { a };
    Symmetry::all(size).skip(1).fold(Symmetry::identity(size), smaller)
}
