//! One cell: as it was given, and in the one form that all its spellings share.

use std::fmt;

/// A value that holds no others.
#[derive(Clone, Debug)]
pub enum Value {
    /// Text: a cell, or perhaps a whole row.
    Text(String),
    /// Any number.
    Number(f64),
    /// The name of any other value, which only a named coding can give a meaning.
    Other(String),
    /// `None`, or the like.
    Missing,
}

/// One item of a position that is a sequence.
#[derive(Clone, Debug)]
pub enum Item {
    /// A cell or, if it is text, perhaps a row.
    Value(Value),
    /// A row of cells.
    Row(Vec<Value>),
}

/// A cell without its padding and quotes: `" +1"` is 1, and `" "`, `None` and NaN are all empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Text(&'a str),
    Number(f64),
    Other(&'a str),
    Empty,
}

impl Value {
    pub(super) fn token(&self) -> Token<'_> {
        match self {
            Self::Text(text) => Token::of(text),
            Self::Number(number) if !number.is_nan() => Token::Number(*number),
            Self::Number(_) | Self::Missing => Token::Empty,
            Self::Other(name) => Token::Other(name),
        }
    }
}

impl<'a> Token<'a> {
    #[inline]
    pub fn of(text: &'a str) -> Self {
        // Nearly every cell of a large board is one of these.
        if matches!(text, "X" | "O" | ".") {
            return Self::Text(text);
        }
        let text = text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
        let text = unquoted(text).map_or(text, str::trim);
        if matches!(text, "" | "None" | "null" | "NaN" | "nan" | "<NA>") {
            return Self::Empty;
        }
        let number = match text.strip_prefix('−') {
            Some(digits) => digits.parse().map(|number: f64| -number),
            None => text.parse(),
        };
        // "001" is three cells, and not the number 1.
        let is_zero_padded = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        match number {
            Ok(number) if !is_zero_padded => Self::Number(number),
            _ => Self::Text(text),
        }
    }

    pub fn integer(self) -> Option<i64> {
        match self {
            Self::Number(number) if number.fract() == 0.0 => Some(number as i64),
            _ => None,
        }
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => write!(f, "'{}'", excerpt(text.chars()).escape_debug()),
            Self::Number(number) if number.abs() < 1e15 => write!(f, "{number}"),
            Self::Number(number) => write!(f, "{number:e}"),
            Self::Other(name) => f.write_str(&excerpt(name.chars())),
            Self::Empty => f.write_str("an empty cell"),
        }
    }
}

/// Whether `c` takes no room: a byte order mark, or a selector of how an emoji looks.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{fe0e}' | '\u{fe0f}')
}

/// The text inside one pair of quotes of either kind.
pub fn unquoted(text: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}

/// As much of some text as suits a message.
pub fn excerpt(mut text: impl Iterator<Item = char>) -> String {
    let start: String = text.by_ref().take(30).collect();
    if text.next().is_some() { start + "…" } else { start }
}
