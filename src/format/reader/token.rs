//! One cell as it was written.

use std::borrow::Cow;
use std::fmt;

/// One cell as it was written.
#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    /// Any text.
    Text(Cow<'a, str>),
    /// Any number.
    Number(f64),
    /// The name of any other value, which only a named coding can give a meaning.
    Other(Cow<'a, str>),
    /// Nothing: `None` or NaN, or once it is [plain](Self::plain), also a space or an empty field.
    Empty,
}

/// One item of a position that is a sequence.
#[derive(Clone, Debug)]
pub enum Item<'a> {
    /// A cell or, if it is text, perhaps a row.
    Token(Token<'a>),
    /// A row of cells.
    Row(Vec<Token<'a>>),
}

/// Whether `c` takes no room: a byte order mark, or a selector of how an emoji looks.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{fe0e}' | '\u{fe0f}')
}

/// The text inside one pair of quotes of either kind.
pub fn unquoted(text: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}

impl<'a> Token<'a> {
    /// The token of this text.
    pub fn text(text: &'a str) -> Self {
        Self::Text(text.into())
    }

    /// The same token, without a copy of its text.
    pub fn borrowed(&self) -> Token<'_> {
        match self {
            Self::Text(text) => Token::text(text),
            Self::Other(name) => Token::Other(Cow::Borrowed(name)),
            Self::Number(number) => Token::Number(*number),
            Self::Empty => Token::Empty,
        }
    }

    /// Whether this is text of nothing but spaces.
    pub fn is_blank_text(&self) -> bool {
        matches!(self, Self::Text(_)) && self.plain() == Token::Empty
    }

    /// One form for the spellings of one thing: `" +1"` is 1, and `" "` is empty.
    #[inline]
    pub fn plain(&self) -> Token<'_> {
        match self {
            Self::Number(number) if number.is_nan() => Token::Empty,
            Self::Text(text) if !matches!(&**text, "X" | "O" | ".") => plain_text(text),
            _ => self.borrowed(),
        }
    }
}

fn plain_text(text: &str) -> Token<'_> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
    let text = unquoted(text).map_or(text, str::trim);
    // "001" is three cells, not the number 1.
    let zero_padded = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let negated = text.strip_prefix('−').map(|rest| rest.parse::<f64>().map(|number| -number));
    match negated.unwrap_or_else(|| text.parse()) {
        Ok(number) if number.is_nan() => Token::Empty,
        Ok(number) if !zero_padded => Token::Number(number),
        _ if text.is_empty() => Token::Empty,
        _ if text.contains(is_invisible) => Token::Text(text.replace(is_invisible, "").into()),
        _ => Token::text(text),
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

/// As much of some text as suits a message.
pub fn excerpt(mut text: impl Iterator<Item = char>) -> String {
    let start: String = text.by_ref().take(30).collect();
    if text.next().is_some() { start + "…" } else { start }
}
