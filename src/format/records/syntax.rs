//! The grammar of SGF, read in one pass that keeps only what a board needs.
//!
//! ```text
//! (;GM[4];B[hh] (;W[hi];B[ii]) (;W[aa]))      the main line ends at the first ")"
//! ```
//!
//! The crates for SGF build a game's whole tree, which for empty nodes is 250 times its text.

use super::replay::{Fault, quoted};

/// The most properties that are kept of one game. The largest board has 2,704 cells.
const MAX_PROPERTIES: usize = 10_000;

/// The properties that bear on the board.
const KEPT: [&str; 10] = ["B", "W", "AB", "AW", "AE", "PL", "GM", "SZ", "RU", "KR"];

/// One value of a property. A list such as `AB[aa][bb]` is several.
#[derive(Clone, Copy)]
pub struct Property<'a> {
    pub name: &'static str,
    pub value: &'a str,
}

impl Property<'_> {
    pub fn is_move(self) -> bool {
        matches!(self.name, "B" | "W")
    }
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Open,
    Close,
    Node,
    Name(&'a str),
    Value(&'a str),
}

/// Where the first game of a `text` begins.
pub fn first_game(text: &str) -> Option<usize> {
    let opens_a_game = |&at: &usize| text[at + 1..].trim_start().starts_with(';');
    text.match_indices('(').map(|(at, _)| at).find(opens_a_game)
}

/// Whether text that is no game has a move, such as `B[hh]`.
pub fn holds_a_move(text: &str) -> bool {
    text.match_indices('[').any(|(at, _)| matches!(name_ending(&text[..at]), "B" | "W"))
}

/// Takes the game that `text` begins with off it, and gives the properties along its main line.
pub fn main_line<'a>(text: &mut &'a str) -> Result<Vec<Property<'a>>, Fault> {
    let mut properties = vec![];
    let (mut last, mut name) = (Token::Close, None);
    let (mut depth, mut is_main_line) = (0, true);
    loop {
        let start = text.trim_start();
        let token;
        (token, *text) = match split_token(start) {
            Some((token, rest)) if may_follow(token, last) => (token, rest),
            None if start.is_empty() || start.starts_with('[') => {
                return Err(format!("the file is cut short {}", place(&properties)));
            }
            _ => return Err(format!("it is not SGF {}, at {}", place(&properties), quoted(start))),
        };
        match token {
            Token::Open => depth += 1,
            Token::Close if depth == 1 => return Ok(properties),
            Token::Close => {
                depth -= 1;
                is_main_line = false;
            }
            Token::Node => {}
            Token::Name(written) => name = kept_name(written).filter(|_| is_main_line),
            Token::Value(value) if runs_on(value) => {
                return Err(format!(
                    "a name or a comment {} runs on past its end, so the file is not in the \
                     encoding that its CA names, or without one, in UTF-8",
                    place(&properties)
                ));
            }
            Token::Value(value) => {
                properties.extend(name.map(|name| Property { name, value: value.trim() }));
            }
        }
        if properties.len() > MAX_PROPERTIES {
            return Err(format!("a game has at most {MAX_PROPERTIES} moves and set-up stones"));
        }
        last = token;
    }
}

/// The token that `text` begins with, and the rest.
fn split_token(text: &str) -> Option<(Token<'_>, &str)> {
    let (token, len) = match text.as_bytes() {
        [b'(', ..] => (Token::Open, 1),
        [b')', ..] => (Token::Close, 1),
        [b';', ..] => (Token::Node, 1),
        [b'[', rest @ ..] => {
            let len = value_len(rest)?;
            (Token::Value(&text[1..=len]), len + 2)
        }
        [letter, ..] if letter.is_ascii_alphabetic() => {
            let len = text.bytes().take_while(u8::is_ascii_alphabetic).count();
            (Token::Name(&text[..len]), len)
        }
        _ => return None,
    };
    Some((token, &text[len..]))
}

fn may_follow(token: Token, last: Token) -> bool {
    use Token::{Close, Name, Node, Open, Value};
    match token {
        Open | Close => matches!(last, Node | Value(_) | Close),
        Node => matches!(last, Open | Node | Value(_)),
        Name(_) => matches!(last, Node | Value(_)),
        Value(_) => matches!(last, Name(_) | Value(_)),
    }
}

/// The bytes before the `]` that ends a value.
fn value_len(value: &[u8]) -> Option<usize> {
    let mut is_escaped = false;
    value.iter().position(|&byte| {
        let ends = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    })
}

/// Up to FF\[3\] a name could have small letters, which do not count: `GaMe` is `GM`.
fn kept_name(written: &str) -> Option<&'static str> {
    let capitals = written.bytes().filter(u8::is_ascii_uppercase);
    KEPT.into_iter().find(|name| name.bytes().eq(capitals.clone()))
}

/// Whether a value has swallowed a property that matters. Read in the wrong encoding, a letter can
/// take the `]` after it for its own second byte, or end in a `\`.
fn runs_on(value: &str) -> bool {
    let Some((before, after)) = value.rsplit_once('[') else { return false };
    !before.is_ascii() && !after.contains(']') && KEPT.contains(&name_ending(before))
}

/// The letters that a text ends in.
fn name_ending(text: &str) -> &str {
    let text = text.trim_end();
    &text[text.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..]
}

fn place(properties: &[Property]) -> String {
    match properties.iter().filter(|property| property.is_move()).count() {
        0 => "before its first move".into(),
        moves => format!("after move {moves}"),
    }
}
