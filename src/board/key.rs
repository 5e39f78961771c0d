//! A position as one number, and the symmetry that makes it smallest.

use smallvec::{SmallVec, smallvec};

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

/// The same for any number of cells, as bytes with the lowest first. It takes quadratic time.
pub fn key_bytes(cells: &[Content]) -> Vec<u8> {
    let scale = u128::from(3_u64.pow(MAX_KEY_CELLS as u32));
    let mut words = Vec::<u64>::with_capacity(cells.len().div_ceil(MAX_KEY_CELLS));
    for chunk in cells.chunks(MAX_KEY_CELLS).rev() {
        let mut carry = key(chunk.iter().copied()) as u64;
        for word in &mut words {
            let sum = u128::from(*word) * scale + u128::from(carry);
            *word = sum as u64;
            carry = (sum >> u64::BITS) as u64;
        }
        words.push(carry);
    }
    words.into_iter().flat_map(u64::to_le_bytes).collect()
}

/// The symmetry whose image of `cells` has the smallest key; the identity wins ties.
pub fn canonical(size: Size, cells: &[Content]) -> Symmetry {
    let marks: Vec<_> = (0..cells.len()).filter(|&cell| cells[cell].is_some()).collect();
    // The highest digit comes first, so that these compare as the keys do.
    let digits = |symmetry: &Symmetry| {
        let mut digits: SmallVec<[u8; 512]> = smallvec![0; cells.len()];
        for &cell in &marks {
            digits[cells.len() - 1 - symmetry.apply(cell)] = digit(cells[cell]);
        }
        digits
    };
    Symmetry::all(size).min_by_key(digits).unwrap_or(Symmetry::identity(size))
}
