//! The labels of rows and columns: numbers from 0 or 1, or letters from A, up or down.

use super::token::Token;

/// Whether these are such labels. Two letters are too few: `a`, `b` could be one typo and a blank.
pub fn count_off<'a>(labels: impl IntoIterator<Item = Token<'a>>) -> bool {
    let (mut numbers, mut letters) = (vec![], 0);
    for label in labels {
        numbers.push(match label.plain() {
            Token::Number(number) if number.fract() == 0.0 => number as i64,
            Token::Text(text) if text.len() == 1 && text.as_bytes()[0].is_ascii_alphabetic() => {
                letters += 1;
                i64::from(text.as_bytes()[0].to_ascii_lowercase() - b'a')
            }
            _ => return false,
        });
    }
    if numbers.first() > numbers.last() {
        numbers.reverse();
    }
    let is_from = |first: i64| numbers.iter().copied().eq(first..first + numbers.len() as i64);
    match letters {
        0 => numbers.len() >= 2 && (is_from(0) || is_from(1)),
        _ => letters >= 3 && letters == numbers.len() && is_from(0),
    }
}
