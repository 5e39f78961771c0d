//! How rows of text part into cells: by a delimiter, by spaces or not at all.

use std::iter;

use super::coding::{Coding, Token};
use super::page::{Page, indent};
use super::reading::{Attempt, Reading};
use crate::rules::Size;

/// Every way to part the lines of a page into cells, the likeliest first.
pub fn attempts(page: &Page, size: Option<Size>, coding: &Coding) -> Vec<Attempt> {
    let flat = page.may_be_flat && page.lines.len() == 1;
    let rows = Rows { lines: &page.lines, flat, sized: size.is_some(), coding };
    let unframed: Option<Vec<_>> =
        page.lines.iter().map(|line| line.trim().strip_prefix('|')?.strip_suffix('|')).collect();
    let attempts = match unframed {
        Some(lines) if !coding.uses('|') => framed(page, rows, Rows { lines: &lines, ..rows }),
        _ => rows.parted(false),
    };
    let blanks_were_at_risk = page.trimmed && page.rule_indent.is_none() && !rows.blanks_show();
    let doubt = |reading: Reading| {
        let doubtful = blanks_were_at_risk && reading.has_blanks();
        reading.doubt_if(doubtful)
    };
    attempts.into_iter().map(|attempt| attempt.map(doubt)).collect()
}

/// Every line begins and ends with a bar: a frame, unless the outer columns are blank.
fn framed(page: &Page, whole: Rows, inside: Rows) -> Vec<Attempt> {
    let indented = page.trimmed || whole.all(|line| indent(line) > 0);
    let padded = indented && whole.all(|line| line.ends_with(char::is_whitespace));
    let unpadded_blanks = whole.any(|line| line.contains("||"));
    let mut attempts = inside.parted(true);
    match (page.rule_indent, page.lines.first()) {
        // A rule spans the whole grid, so it shows whether cells lie outside the bars.
        (Some(rule), Some(line)) if rule < indent(line) => return whole.parted(false),
        (Some(_), _) => {}
        _ if whole.blanks_show() => {}
        // With room for blanks on both sides, the size decides. An indent alone leaves doubt.
        _ if padded || unpadded_blanks || whole.sized => attempts.extend(whole.parted(false)),
        _ => attempts = attempts.into_iter().map(|a| a.map(|r| r.doubt_if(indented))).collect(),
    }
    attempts
}

#[derive(Clone, Copy)]
struct Rows<'a> {
    lines: &'a [&'a str],
    flat: bool,
    /// Whether a size was asked for.
    sized: bool,
    coding: &'a Coding<'a>,
}

impl<'a> Rows<'a> {
    fn parted(self, framed: bool) -> Vec<Attempt> {
        let appears = |c| !self.coding.uses(c) && self.any(|line| line.contains(c));
        match ['|', ';', ',', '\t'].into_iter().find(|&c| appears(c)) {
            Some(delimiter) => vec![self.by_delimiter(delimiter)],
            None if self.blanks_show() => vec![self.spaces_as_separators()],
            None => self.spaces_as_anything(framed),
        }
    }

    fn by_delimiter(self, delimiter: char) -> Attempt {
        let fields = |line: &'a str| line.split(delimiter);
        // Where blanks are written some other way, empty fields may be stray delimiters.
        let stray = if self.blanks_show() {
            self.any(|line| fields(line).any(|field| field.trim().is_empty()))
        } else {
            delimiter == '|' && (self.all(|l| l.starts_with('|')) || self.all(|l| l.ends_with('|')))
        };
        Ok(self.decode(|line| fields(line).map(Token::text))?.doubt_if(stray))
    }

    fn spaces_as_separators(self) -> Attempt {
        self.decode(|line| self.pieces(line).filter(|piece| *piece != Token::Empty))
    }

    /// No blank has a mark, so spaces may be blanks, separators, or both by turns.
    fn spaces_as_anything(self, framed: bool) -> Vec<Attempt> {
        let spaces = |line| self.pieces(line).map(|piece| piece == Token::Empty);
        let first = self.lines.first().copied().unwrap_or_default();
        let aligned = self.all(|line| spaces(line).eq(spaces(first)));
        let padded = aligned && first.trim() != first && !first.trim().is_empty();
        let as_blanks = self.decode(|line| self.pieces(line));
        let mut attempts = vec![as_blanks.map(|reading| reading.doubt_if(padded))];
        let width = spaces(first).count();
        if self.flat && !self.sized && width == 9 {
            return attempts; // nine characters are 3x3
        }
        for offset in 0..=usize::from(framed) {
            let separates = |line| spaces(line).skip(1 - offset).step_by(2).all(|space| space);
            // A row may end in a separator. A flat position that does has more likely lost a cell.
            if (!self.flat || width % 2 == 1) && self.all(separates) {
                attempts.push(self.decode(|line| self.pieces(line).skip(offset).step_by(2)));
            }
        }
        let loosely_padded = self.flat && first.len() - first.trim().len() > 1;
        if aligned && !loosely_padded && evenly_spaced(spaces(first)) {
            attempts.push(self.spaces_as_separators());
        }
        attempts
    }

    fn all(self, test: impl Fn(&'a str) -> bool) -> bool {
        self.lines.iter().copied().all(test)
    }

    fn any(self, test: impl Fn(&'a str) -> bool) -> bool {
        self.lines.iter().copied().any(test)
    }

    fn blanks_show(self) -> bool {
        self.coding.blanks_show(self.lines)
    }

    fn pieces(self, line: &'a str) -> impl Iterator<Item = Token<'a>> {
        pieces(line, self.coding)
    }

    fn decode<Row: Iterator<Item = Token<'a>>>(self, part: impl Fn(&'a str) -> Row) -> Attempt {
        Reading::decode(self.lines.iter().copied().map(part), self.flat, self.coding)
    }
}

/// Whether there are several marks, with the same number of spaces between every two.
fn evenly_spaced(spaces: impl Iterator<Item = bool>) -> bool {
    let mut marks = spaces.enumerate().filter(|&(_, space)| !space).map(|(at, _)| at);
    let (Some(first), Some(second)) = (marks.next(), marks.next()) else { return false };
    let step = second - first;
    step > 1 && marks.zip(1..).all(|(at, n)| at == second + n * step)
}

/// The cells that stand side by side in `line`, each space as an empty one.
pub fn pieces<'a>(line: &'a str, coding: &'a Coding) -> impl Iterator<Item = Token<'a>> {
    // Beside words that are one cell each, "10" is one number and not two cells.
    let spaced = line.split_whitespace().any(|word| coding.knows(word));
    let (mut rest, mut in_word) = (line, false);
    iter::from_fn(move || {
        let first = rest.chars().next()?;
        let name = coding.names().filter(|name| rest.starts_with(name)).map(str::len).max();
        let word = if in_word { "" } else { rest.split(char::is_whitespace).next()? };
        let is_number = word.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+')
            && word.parse::<f64>().is_ok();
        let len = match (name, rest.as_bytes()) {
            (Some(len), _) => len,
            _ if is_number && (spaced || word.contains('.')) => word.len(),
            (None, [b'+' | b'-', b'0'..=b'9', ..]) => 2,
            _ => first.len_utf8(),
        };
        let piece;
        (piece, rest) = rest.split_at(len);
        in_word = !first.is_whitespace();
        Some(if in_word { Token::text(piece) } else { Token::Empty })
    })
}
