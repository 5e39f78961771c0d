//! The labels of rows and columns: numbers from 0 or 1, or letters from A, up or down.
//!
//! ```text
//!     A   B
//! 1   X | O     ->     X | O
//! 2     | X              | X
//! ```

use super::coding::Coding;
use super::drawing::{Rows, is_drawn, is_spacer};
use super::grid::MAX_LINES;
use super::table::Table;
use super::token::Token;
use super::wrapping::SEPARATORS;

/// Takes a header off the top or the bottom of the `lines`, and gives its number of labels.
pub fn take_off_header(lines: &mut Vec<&str>, coding: &Coding) -> Option<usize> {
    let mut written = (0..lines.len()).filter(|&at| is_written(lines[at], coding));
    let (top, bottom) = (written.next()?, written.next_back());
    let mut cols = header_len(lines[top]);
    // Numbers can be cells, so below the board they are labels only among letters.
    if let Some(bottom) = bottom
        && let Some(below) = header_len(lines[bottom])
        && lines.iter().any(|line| line.contains(char::is_alphabetic))
        && cols.is_none_or(|above| above == below)
    {
        lines.remove(bottom);
        cols = Some(below);
    }
    if header_len(lines[top]).is_some() {
        lines.remove(top);
    }
    cols
}

/// The rows without their labels, if they all have one. Any other line is a rule or a spacer.
pub fn labelled_rows<'a>(lines: &[&'a str], coding: &Coding) -> Option<Rows<'a>> {
    let written = lines.iter().filter(|line| is_written(line, coding));
    let (labels, lines): (Vec<_>, _) =
        written.map(|row| split_label(row)).collect::<Option<_>>()?;
    // The labels have shown where the board begins.
    let rows = Rows { lines, edge: Some(0), dedented: 0 };
    count_off(labels.into_iter().map(Token::of)).then_some(rows)
}

impl Table<'_> {
    /// Whether the first row could label the columns. Its corner may be empty.
    pub fn has_header(&self) -> bool {
        let Some(first) = self.rows.first() else { return false };
        count_off(first.strip_prefix(&[Token::Empty]).unwrap_or(first).iter().copied())
    }

    /// Whether the first column could label the rows, from row `top` on.
    pub fn has_row_labels(&self, top: usize) -> bool {
        count_off(self.rows[top..].iter().map(|row| row.first().copied().unwrap_or(Token::Empty)))
    }

    /// Takes the labels off rows that came as lists.
    pub fn take_off_labels(&mut self) {
        if self.has_header() {
            self.rows.remove(0);
        }
        if self.has_row_labels(0) {
            for row in &mut self.rows {
                row.remove(0);
            }
        }
    }
}

fn is_written(line: &str, coding: &Coding) -> bool {
    !is_drawn(line, coding) && !is_spacer(line)
}

/// The number of labels on a line that has nothing else.
fn header_len(line: &str) -> Option<usize> {
    let words = line.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    let mut labels: Vec<_> = words.filter(|word| !word.is_empty()).take(MAX_LINES).collect();
    if let [word] = labels[..] {
        labels = word.matches(|_| true).take(MAX_LINES).collect();
    }
    count_off(labels.iter().map(|label| Token::of(label))).then_some(labels.len())
}

/// The first word of a line, and what follows the one space or separator after it.
fn split_label(line: &str) -> Option<(&str, &str)> {
    let start = line.trim_start();
    let start = start.strip_prefix('|').map_or(start, str::trim_start);
    let (label, rest) = start.split_at(start.find(|c: char| !c.is_ascii_alphanumeric())?);
    let rest = rest.strip_prefix([':', ')']).unwrap_or(rest);
    // After a second space, a bar ends a blank cell, and not the label.
    let spaced = rest.strip_prefix(' ');
    let cells = match spaced.unwrap_or(rest).strip_prefix('|') {
        Some(cells) if cells.trim_end().ends_with('|') => spaced.unwrap_or(rest),
        Some(cells) => cells,
        None => spaced.or(rest.strip_prefix(SEPARATORS))?,
    };
    Some((label, cells))
}

/// Whether these are labels. Two letters are too few: `a`, `b` could be one typo and a blank.
fn count_off<'a>(labels: impl Iterator<Item = Token<'a>>) -> bool {
    let (mut numbers, mut letters) = (vec![], 0);
    for label in labels {
        match (label, label.integer()) {
            (_, Some(number)) => numbers.push(number),
            (Token::Text(text), _) if text.len() == 1 => {
                numbers.push(i64::from(text.as_bytes()[0].to_ascii_lowercase()) - i64::from(b'a'));
                letters += 1;
            }
            _ => return false,
        }
    }
    if numbers.first() > numbers.last() {
        numbers.reverse();
    }
    let count_from = |first: i64| numbers.iter().copied().eq((first..).take(numbers.len()));
    match letters {
        0 => numbers.len() >= 2 && (count_from(0) || count_from(1)),
        _ => letters >= 3 && letters == numbers.len() && count_from(0),
    }
}
