//! Cells by name, as in chess and renju: a letter for the column, and the row from the bottom.
//!
//! ```text
//! 3  a3 b3 c3      (0, 0) is a3
//! 2  a2 b2 c2
//! 1  a1 b1 c1      (2, 2) is c1
//!    a  b  c
//! ```

use std::iter;

use crate::rules::{MAX_NAMED_COLS, Move, Size};

/// Why a board has no names.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("cells have names on up to {MAX_NAMED_COLS} columns, and the {0} board has more")]
pub struct TooWide(Size);

/// The name of a cell.
pub fn name(size: Size, cell: usize) -> Result<String, TooWide> {
    let (row, col) = size.row_col(cell);
    let name = || format!("{}{}", letter(col), size.rows() - row);
    (size.cols() <= MAX_NAMED_COLS).then(name).ok_or(TooWide(size))
}

/// A cell by its name, or where it has none, by its row and column.
pub fn in_words(size: Size, cell: usize) -> String {
    name(size, cell).unwrap_or_else(|_| format!("{:?}", size.row_col(cell)))
}

/// The letter of one of the first [`MAX_NAMED_COLS`] columns.
fn letter(col: usize) -> char {
    (b'a' + col as u8).into()
}

/// The labels of the rows and of the columns: as in names if `named`, or else numbers from 0.
pub fn axes(size: Size, named: bool) -> [Vec<String>; 2] {
    let row = |row: usize| if named { size.rows() - row } else { row }.to_string();
    let col = |col: usize| if named { letter(col).to_string() } else { col.to_string() };
    [(0..size.rows()).map(row).collect(), (0..size.cols()).map(col).collect()]
}

/// Such as "a1 to o15".
pub fn range(size: Size) -> Result<String, TooWide> {
    Ok(format!("a1 to {}", name(size, size.cols() - 1)?))
}

/// The move of one name, in either case.
pub fn parse(name: &str) -> Move {
    let name = name.trim_matches(is_space);
    let parts =
        name.split_at_checked(1).filter(|(_, digits)| digits.bytes().all(|c| c.is_ascii_digit()));
    let named = parts.and_then(|(letter, digits)| {
        let col = letter.as_bytes()[0].to_ascii_lowercase();
        col.is_ascii_lowercase()
            .then_some(Move::Named(col.wrapping_sub(b'a'), digits.parse().ok()?))
    });
    named.unwrap_or(Move::Misspelt)
}

/// The names in a game such as `1. h8 i9 2. g7`, `H8, I9, G7` or `h8i9g7`.
///
/// Whatever else stands there comes too, so that it is refused in its place.
pub fn in_game(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c| is_space(c) || matches!(c, ',' | ';'));
    words.map(without_move_number).flat_map(|mut rest| {
        iter::from_fn(move || {
            let digits = rest.bytes().skip(1).take_while(u8::is_ascii_digit).count();
            let is_name = rest.starts_with(|c: char| c.is_ascii_alphabetic()) && digits > 0;
            let name;
            (name, rest) = rest.split_at(if is_name { 1 + digits } else { rest.len() });
            Some(name).filter(|name| !name.is_empty())
        })
    })
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() < word.len() && rest.starts_with('.') {
        rest.trim_start_matches('.')
    } else {
        word
    }
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}
