//! What one written cell holds.

use std::borrow::Cow;
use std::fmt;

use super::grid::Unreadable;
use crate::rules::{Content, Mark};

const NAME_THE_MARKS: &str = "name the coding with marks=(x, o, blank)";

/// One cell as it was written.
#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    /// Any text.
    Text(Cow<'a, str>),
    /// Any number.
    Number(f64),
    /// The name of any other value, which only a named coding can give a meaning.
    Other(Cow<'a, str>),
    /// Nothing: a space, an empty field, `None` or NaN.
    Empty,
}

impl<'a> Token<'a> {
    pub(super) fn text(text: &'a str) -> Self {
        Self::Text(text.into())
    }

    /// One form for the spellings of one thing: `" +1"` is 1, and `" "` is empty.
    pub(super) fn plain(&self) -> Token<'_> {
        match self {
            Self::Number(number) if !number.is_nan() => Token::Number(*number),
            Self::Number(_) | Self::Empty => Token::Empty,
            Self::Other(name) => Token::Other(Cow::Borrowed(name)),
            Self::Text(text) => {
                let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
                let unquoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                let text = unquoted.map_or(text, str::trim);
                // "001" is three cells, not the number 1.
                let zero_padded = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
                match text.parse::<f64>() {
                    Ok(number) if number.is_nan() => Token::Empty,
                    Ok(number) if !zero_padded => Token::Number(number),
                    _ if text.is_empty() => Token::Empty,
                    _ => Token::text(text),
                }
            }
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

/// As much of some text as suits a message.
pub(super) fn excerpt(mut text: impl Iterator<Item = char>) -> String {
    let start: String = text.by_ref().take(30).collect();
    if text.next().is_some() { start + "…" } else { start }
}

/// Which tokens stand for X, O and blank.
#[derive(Clone, Debug, Default)]
pub struct Coding<'a> {
    named: Option<[Token<'a>; 3]>,
}

impl<'a> Coding<'a> {
    /// The coding with just these three tokens, if they all differ.
    pub fn named(x_o_blank: &'a [Token<'_>; 3]) -> Option<Self> {
        let [x, o, blank] = x_o_blank.each_ref().map(Token::plain);
        (x != o && o != blank && blank != x).then_some(Self { named: Some([x, o, blank]) })
    }

    /// Whether `text` is one cell.
    pub(super) fn knows(&self, text: &str) -> bool {
        self.content(&Token::text(text).plain()).is_some()
    }

    /// The named marks that are text.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.named.iter().flatten().filter_map(|token| match token {
            Token::Text(text) => Some(&**text),
            _ => None,
        })
    }

    /// Whether `c` is part of a named mark, and so cannot part rows or cells.
    pub(super) fn uses(&self, c: char) -> bool {
        self.names().any(|name| name.contains(c))
    }

    /// Whether blanks have a mark of their own in these lines, so that a space is none.
    pub(super) fn blanks_show(&self, lines: &[&str]) -> bool {
        let shows = |c: char| matches!(c, '.' | '_' | '-' | 'b' | 'B' | '0'..='9');
        match &self.named {
            Some([.., blank]) => *blank != Token::Empty,
            None => lines.iter().any(|line| line.contains(shows)),
        }
    }

    fn content(&self, token: &Token<'_>) -> Option<Content> {
        if let Some(named) = &self.named {
            let contents = [Some(Mark::X), Some(Mark::O), None];
            return named.iter().position(|name| name == token).map(|index| contents[index]);
        }
        match token {
            Token::Empty => Some(None),
            Token::Number(number) if number.fract() == 0.0 => number_content(*number as i64),
            Token::Number(_) | Token::Other(_) => None,
            Token::Text(text) => match &**text {
                "X" | "x" => Some(Some(Mark::X)),
                "O" | "o" => Some(Some(Mark::O)),
                "." | "_" | "-" | "b" | "B" => Some(None),
                _ => None,
            },
        }
    }
}

/// The content that a number stands for, if any.
pub const fn number_content(number: i64) -> Option<Content> {
    match number {
        0 => Some(None),
        1 => Some(Some(Mark::X)),
        -1 | 2 => Some(Some(Mark::O)),
        _ => None,
    }
}

/// Where a cell was written.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// `None` in a flat position.
    pub row: Option<usize>,
    pub col: usize,
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.row {
            Some(row) => write!(f, "row {row}, column {}", self.col),
            None => write!(f, "cell {}", self.col),
        }
    }
}

/// Decodes the cells of one position, and refuses a mix of codings.
pub(super) struct Decoder<'a> {
    coding: &'a Coding<'a>,
    letter: bool,
    /// Where an empty cell was first seen.
    empty: Option<Spot>,
    /// Where -1, 0, 1 and 2 were first seen.
    numbers: [Option<Spot>; 4],
}

impl<'a> Decoder<'a> {
    pub fn new(coding: &'a Coding<'a>) -> Self {
        Self { coding, letter: false, empty: None, numbers: [None; 4] }
    }

    pub fn decode(&mut self, token: &Token<'_>, place: Spot) -> Result<Content, Unreadable> {
        let token = token.plain();
        let content = self.coding.content(&token).ok_or_else(|| {
            Unreadable::Cell(match &self.coding.named {
                Some([x, o, blank]) => {
                    format!("{place}: {token} is not in marks=({x}, {o}, {blank})")
                }
                None => format!(
                    "{place}: {token} is not X, O or a blank; remove it, or {NAME_THE_MARKS}"
                ),
            })
        })?;
        match token {
            _ if self.coding.named.is_some() => {}
            Token::Text(_) | Token::Other(_) => self.letter = true,
            Token::Empty => _ = self.empty.get_or_insert(place),
            Token::Number(n) => _ = self.numbers[(n + 1.0) as usize].get_or_insert(place),
        }
        Ok(content)
    }

    pub fn finish(self) -> Result<(), Unreadable> {
        let some_number = self.numbers.iter().flatten().next();
        let (place, doubt) = match (self.numbers, some_number, self.empty) {
            ([_, Some(zero), ..], ..) if self.letter => {
                (zero, "among letters, 0 could be O or blank".into())
            }
            (_, Some(&number), _) if self.letter => {
                (number, "a digit among letters could be any mark".into())
            }
            ([_, Some(zero), ..], _, Some(empty)) => {
                (zero, format!("0 could be O or blank, as {empty} is empty"))
            }
            ([Some(_), .., Some(two)], ..) => {
                (two, "-1 and 2 both appear, which are two codes for O".into())
            }
            _ => return Ok(()),
        };
        Err(Unreadable::Cell(format!("{place}: {doubt}; {NAME_THE_MARKS}")))
    }
}
