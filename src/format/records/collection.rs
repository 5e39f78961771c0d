//! Parting an SGF file into its games, each within limits.
//!
//! `sgf-parse` takes a whole file at once, names no place of an error, and passes over some damage
//! as part of a property's name. It also frees a tree by recursion if it fails. So it only ever
//! gets one game, whose brackets are known to be in order.

use std::borrow::Cow;

use super::replay::{Fault, quoted};

/// The most bytes of one game, and the most variations within each other.
const MAX_GAME_BYTES: usize = 4 << 20;
const MAX_NESTING: usize = 3000;

/// The text of a file. Its encoding matters only to names and comments, which are not kept.
///
/// In the code pages of East Asia the second byte of a letter can be that of `\` or `]`. Such a byte
/// is left out, unless it is a `]` after which the grammar goes on.
pub fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let ends_a_value = |rest: &[u8]| {
        let rest = rest.trim_ascii_start();
        let name = rest.iter().take(9).take_while(|byte| byte.is_ascii_uppercase()).count();
        matches!(rest[name..], [b'[', ..]) || matches!(rest, [] | [b';' | b'(' | b')', ..])
    };
    let is_second_byte = |at: usize| {
        let is_special = bytes[at] == b'\\' || bytes[at] == b']' && !ends_a_value(&bytes[at + 1..]);
        at > 0 && !bytes[at - 1].is_ascii() && is_special
    };
    let kept: Vec<_> =
        (0..bytes.len()).filter(|&at| !is_second_byte(at)).map(|at| bytes[at]).collect();
    String::from_utf8_lossy(&kept).into_owned().into()
}

/// Takes the first game off a `text`, and gives it with the value of its `GM`, which says what game
/// it is. After a fault, no more can be read.
pub fn next_game<'a>(text: &mut &'a str) -> Result<(&'a str, Option<&'a str>), Fault> {
    let whole = std::mem::take(text);
    let (mut depth, mut moves, mut kind) = (0, 0, None);
    // The last token, with `]` for a value and `A` for a name, and the property that is being read.
    let (mut last, mut name, mut rest, mut is_main_line) = (b' ', "", whole, true);
    loop {
        rest = rest.trim_ascii_start();
        let place = move || {
            if moves == 0 { "before its first move".into() } else { format!("after move {moves}") }
        };
        let cut = || format!("the file is cut short {}", place());
        let (token, len) = match rest.as_bytes() {
            [] => return Err(cut()),
            [b'[', value @ ..] => (b']', 2 + value_len(value).ok_or_else(cut)?),
            [letter, ..] if letter.is_ascii_alphabetic() => {
                (b'A', rest.bytes().take_while(u8::is_ascii_alphabetic).count())
            }
            [other, ..] => (*other, usize::from(b"();".contains(other))),
        };
        let may_follow: &[u8] = match token {
            _ if len == 0 => b"",
            b'(' => b" ;])",
            b')' => b";])",
            b';' => b"(;]",
            b'A' => b";]",
            _ => b"A]",
        };
        if !may_follow.contains(&last) {
            return Err(format!("it is not SGF {}, at {}", place(), quoted(rest)));
        }
        match token {
            b'(' => depth += 1,
            b')' => (depth, is_main_line) = (depth - 1, false),
            b'A' => name = &rest[..len],
            b']' if name == "GM" => kind = kind.or(Some(&rest[1..len - 1])),
            b']' => moves += usize::from(is_main_line && (name == "B" || name == "W")),
            _ => {}
        }
        (last, rest) = (token, &rest[len..]);
        let read = whole.len() - rest.len();
        if depth > MAX_NESTING || read > MAX_GAME_BYTES {
            return Err(format!(
                "a game has at most {} MiB, and {MAX_NESTING} variations within each other",
                MAX_GAME_BYTES >> 20
            ));
        }
        if depth == 0 {
            *text = rest;
            return Ok((&whole[..read], kind));
        }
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
