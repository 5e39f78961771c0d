//! What each token stands for. One position keeps to one coding.

use std::collections::HashSet;

use super::grid::{Location, Unreadable};
use super::token::{Token, Value};
use crate::rules::{Content, Mark, Size};

/// Which tokens stand for X, O and blank.
#[derive(Clone, Debug, Default)]
pub struct Coding<'a> {
    named: Option<[Token<'a>; 3]>,
    /// Every character of the named marks.
    used: HashSet<char>,
}

impl<'a> Coding<'a> {
    /// The coding with just these three values, if they all differ.
    pub fn named(x_o_blank: &'a [Value; 3]) -> Option<Self> {
        let [x, o, blank] = x_o_blank.each_ref().map(Value::token);
        let mut coding = Self { named: Some([x, o, blank]), used: HashSet::new() };
        coding.used = coding.names().flat_map(str::chars).collect();
        (x != o && o != blank && blank != x).then_some(coding)
    }

    /// The cells of a grid of this `size`, which has no decoration.
    pub fn decode_grid(&self, values: &[Value], size: Size) -> Result<Vec<Content>, Unreadable> {
        let tokens: Vec<_> = values.iter().map(Value::token).collect();
        self.decode(&tokens, Some(size.cols()))
    }

    /// The named marks that are text.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.named.iter().flatten().filter_map(|token| match token {
            Token::Text(text) => Some(*text),
            _ => None,
        })
    }

    /// Whether `c` is part of a named mark, and so is never decoration.
    pub(super) fn uses(&self, c: char) -> bool {
        self.used.contains(&c)
    }

    /// Whether `token` is one of the named marks.
    pub(super) fn is_named(&self, token: Token) -> bool {
        self.named.is_some_and(|named| named.contains(&token))
    }

    /// Whether `text` is one cell.
    pub(super) fn knows(&self, text: &str) -> bool {
        self.content(Token::of(text)).is_some()
    }

    /// A token that stands for a blank.
    pub(super) fn blank(&self) -> Token<'a> {
        self.named.map_or(Token::Empty, |[_, _, blank]| blank)
    }

    /// Whether the blanks among `tokens` have a sign of their own, so that a space is none.
    pub(super) fn blanks_show<'t>(&self, tokens: impl Iterator<Item = Token<'t>> + Clone) -> bool {
        if self.named.is_some() {
            return self.blank() != Token::Empty;
        }
        let mut written = tokens.filter(|&token| token != Token::Empty);
        // A lone B among spaces is more likely a black stone.
        let are_several = written.clone().nth(1).is_some();
        let is_cell_number = |token: Token| token.integer().is_some_and(|number| number > 2);
        are_several && written.any(|it| self.content(it) == Some(None) || is_cell_number(it))
    }

    /// What a token stands for, if anything.
    #[inline]
    pub(super) fn content(&self, token: Token) -> Option<Content> {
        if let Some(named) = &self.named {
            let contents = [Some(Mark::X), Some(Mark::O), None];
            return named.iter().position(|&name| name == token).map(|index| contents[index]);
        }
        match token {
            Token::Empty => Some(None),
            Token::Number(_) => number_content(token.integer()?),
            Token::Text(text) => letter_content(text),
            Token::Other(_) => None,
        }
    }

    /// What `tokens` stand for, which come in rows of `cols` unless they are flat.
    pub(super) fn decode(
        &self,
        tokens: &[Token],
        cols: Option<usize>,
    ) -> Result<Vec<Content>, Unreadable> {
        let cells: Vec<_> = tokens.iter().map_while(|&token| self.content(token)).collect();
        let unknown = tokens.get(cells.len());
        let (cell, fault) = match (unknown, self.named) {
            (None, Some(_)) => return Ok(cells),
            (Some(token), Some([x, o, blank])) => {
                (cells.len(), format!("{token} is not in marks=({x}, {o}, {blank})"))
            }
            (Some(token), None) => {
                let advice = advice("correct it, or name", tokens);
                (cells.len(), format!("{token} is not X, O or a blank{advice}"))
            }
            (None, None) => match mix(tokens, &cells) {
                Some((cell, fault)) => (cell, format!("{fault}{}", advice("name", tokens))),
                None => return Ok(cells),
            },
        };
        Err(Unreadable::Cell(Location { cell, cols }, fault))
    }
}

/// The first cell that could mean two things beside the others, and why.
fn mix(tokens: &[Token], cells: &[Content]) -> Option<(usize, &'static str)> {
    let find = |token: Token| tokens.iter().position(|&other| other == token);
    let is_b = |token: &Token| matches!(token, Token::Text("b" | "B"));
    let mut blanks = tokens.iter().zip(cells).filter(|(_, cell)| cell.is_none());
    if let Some(b) = tokens.iter().position(is_b)
        && blanks.any(|(token, _)| !is_b(token))
    {
        return Some((b, "beside another blank, B could be a black stone or a blank"));
    }
    let digit = tokens.iter().position(|token| matches!(token, Token::Number(_)))?;
    let has_letters = tokens.iter().any(|token| matches!(token, Token::Text(_)));
    match (find(Token::Number(0.0)), find(Token::Empty)) {
        (Some(zero), _) if has_letters => Some((zero, "among letters, 0 could be O or blank")),
        (None, _) if has_letters => Some((digit, "a digit among letters could be any mark")),
        (Some(_), Some(empty)) => Some((empty, "this cell is empty, so 0 could be O or blank")),
        _ => {
            let fault = "-1 and 2 both appear, which are two codes for O; keep one, as even \
                marks= takes just one";
            find(Token::Number(-1.0)).and(find(Token::Number(2.0))).map(|two| (two, fault))
        }
    }
}

/// `marks=` names three spellings, so it is no help where there are more.
fn advice(verb: &str, tokens: &[Token]) -> String {
    let mut spellings = vec![];
    for token in tokens {
        if !spellings.contains(token) {
            spellings.push(*token);
        }
        if spellings.len() > 3 {
            return String::new();
        }
    }
    format!("; {verb} the coding with marks=(x, o, blank)")
}

fn letter_content(letter: &str) -> Option<Content> {
    match letter {
        "X" | "x" | "×" | "✕" | "✖" | "✗" | "✘" | "❌" | "❎" => Some(Some(Mark::X)),
        "O" | "o" | "○" | "◯" | "⭕" | "🅾" => Some(Some(Mark::O)),
        "." | "_" | "-" | "b" | "B" | "·" | "□" | "▫" | "◻" | "◼" | "⬛" | "⬜" => {
            Some(None)
        }
        _ => None,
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

/// The content that the name of an enum member stands for, if any.
pub fn content_named(name: &str) -> Option<Content> {
    match &*name.to_ascii_lowercase() {
        "x" | "cross" => Some(Some(Mark::X)),
        "o" | "nought" | "naught" | "circle" => Some(Some(Mark::O)),
        "empty" | "blank" | "free" | "none" => Some(None),
        _ => None,
    }
}
