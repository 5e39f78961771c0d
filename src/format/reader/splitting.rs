//! Step 3: splitting rows into tokens, by a separator, by spaces or by nothing.
//!
//! `X|O| `, `X O .` and `XO ` are each three cells.

use std::iter;

use super::coding::Coding;
use super::drawing::Rows;
use super::grid::{Unreadable, Wanted};
use super::table::{Between, Table};
use super::token::Token;
use super::wrapping::{SEPARATORS, indent, is_blank};

/// A longer named mark is found only between spaces, which keeps the time linear.
const LONGEST_UNSPACED_NAME: usize = 256;

/// The table of the `rows`.
pub fn split<'a>(
    rows: Rows<'a>,
    wanted: Wanted,
    coding: &'a Coding,
) -> Result<Table<'a>, Unreadable> {
    let blanks_show = blanks_show(&rows.lines, coding);
    let bar = if has_double_bars(&rows.lines, blanks_show) { "||" } else { "|" };
    let indent = rows.dedented;
    let lines = match inside_bars(&rows.lines, bar).filter(|_| !coding.uses('|')) {
        Some(inside) if blanks_show || is_frame(&rows, &inside, bar, wanted) => inside,
        _ => rows.lines,
    };

    let is_there = |&c: &char| !coding.uses(c) && lines.iter().any(|line| line.contains(c));
    let rows = lines.iter().copied();
    match SEPARATORS.into_iter().find(is_there) {
        Some(c) => {
            let separator = if c == '|' { bar.into() } else { c.to_string() };
            let between = Between::Separators {
                are_bars: c == '|',
                leads: lines.iter().all(|line| line.starts_with(c)),
                trails: lines.iter().all(|line| line.ends_with(c))
                    && lines.iter().any(|line| line.contains(' ')),
            };
            let table = Table::new(rows.map(|row| row.split(&separator).map(Token::of)))?;
            Ok(Table { between, ..table })
        }
        None if blanks_show || is_full(&lines, wanted, coding) => {
            let cells = |row| pieces(row, coding).filter(|piece| !is_blank(piece));
            // Two slashes in a row are no empty line, but a row that is missing.
            let written = rows.filter(|row| row.is_empty() || !is_blank(row));
            Table::new(written.map(|row| cells(row).map(Token::of)))
        }
        None => {
            let table = Table::new(rows.map(|row| pieces(row, coding).map(Token::of)))?;
            Ok(Table { between: Between::Nothing { indent }, ..table })
        }
    }
}

/// Whether the blanks have a sign of their own. A line of dashes says nothing: it may be a rule.
fn blanks_show(lines: &[&str], coding: &Coding) -> bool {
    let is_dashes = |line: &str| line.chars().all(|c| "-_|".contains(c));
    let rows = lines.iter().filter(|line| !is_dashes(line));
    let has_numbers = rows.clone().any(|row| row.contains(|c: char| c.is_ascii_digit()));
    let has_words = rows
        .clone()
        .flat_map(|row| row.split_whitespace())
        .any(|word| word.starts_with(char::is_alphabetic) && Token::of(word) == Token::Empty);
    let letters = rows.flat_map(|row| row.matches(|c| c != '|')).map(Token::of);
    coding.blanks_show(letters) || !coding.is_named(Token::Empty) && (has_numbers || has_words)
}

/// Whether each cell has bars of its own, as in `| X || O |`. Nothing between two bars could also be
/// a blank, unless blanks are written in another way.
fn has_double_bars(lines: &[&str], blanks_show: bool) -> bool {
    let is_doubled = |line: &&str| {
        let inside = line.trim().trim_matches('|');
        line.contains("||") && !inside.split("||").any(|field| field.contains('|'))
    };
    let is_framed = |line: &str| line.len() > 4 && line.starts_with("||") && line.ends_with("||");
    let has_no_empty_blanks = blanks_show
        || lines.iter().any(|line| line.contains(' '))
        || lines.iter().all(|line| is_framed(line));
    lines.iter().all(is_doubled) && has_no_empty_blanks
}

/// The lines without their first and last bar, if all have nothing but spaces outside those.
fn inside_bars<'a>(lines: &[&'a str], bar: &str) -> Option<Vec<&'a str>> {
    let inside = |line: &'a str| {
        let within = |bar| line.trim().strip_prefix(bar)?.strip_suffix(bar);
        within(bar).or(within("|"))
    };
    lines.iter().copied().map(inside).collect()
}

/// Whether the outer bars are a frame, as in `|X|O| |`, or stand beside blanks, as in ` |X| `.
fn is_frame(rows: &Rows, inside: &[&str], bar: &str, wanted: Wanted) -> bool {
    let Some(line) = rows.lines.iter().max_by_key(|line| indent(line)) else { return false };
    let (height, cols) = (inside.len(), inside[0].split(bar).count());
    let is_one_cell = |row: &&str| {
        let is_centred = row.trim_start().len() == row.trim_end().len();
        row.trim().chars().count() <= 1 && (is_centred || line.ends_with(' '))
    };
    match rows.edge {
        Some(edge) => edge >= indent(line),
        None if cols == 1 && !inside.iter().all(is_one_cell) => true,
        None if rows.dedented + indent(line) > 0 => {
            wanted.fits(height, cols) && !line.ends_with(' ')
        }
        // Where a blank is nothing at all, there may be one outside each bar.
        None if cols == 1 || wanted.size.is_some() => !wanted.fits(height, cols + 2),
        None => true,
    }
}

/// Whether the marks alone fill a board that fits, so that spaces can only part them.
///
/// ```text
/// X O X
/// X O O      or      XOX XOO OXX
/// O X X
/// ```
fn is_full(lines: &[&str], wanted: Wanted, coding: &Coding) -> bool {
    let Some(&first) = lines.first() else { return false };
    let spaces = |line| pieces(line, coding).map(is_blank);
    let mut words = first.split_whitespace().map(|word| pieces(word, coding).count());
    let (count, len) = (words.clone().count(), words.clone().next().unwrap_or(0));
    if count < 2 || !words.all(|other| other == len) {
        return false;
    }
    if lines.len() == 1 {
        let is_single_spaced = first.split(' ').count() == count;
        return is_single_spaced && wanted.with_cells(count * len).is_some();
    }
    let is_aligned = lines.iter().all(|line| spaces(line).eq(spaces(first)));
    let fits_as_it_is = wanted.fits(lines.len(), spaces(first).count());
    count > 2 && len == 1 && is_aligned && !fits_as_it_is && wanted.fits(lines.len(), count)
}

/// The cells that stand side by side in `line`, with each space as one.
pub fn pieces<'a>(line: &'a str, coding: &'a Coding) -> impl Iterator<Item = &'a str> {
    // Beside words that are one cell each, or in a count of cells, "10" is one number and not two.
    let numbers = || line.split_whitespace().map(|word| word.parse::<u32>().ok());
    let counts_on = |(one, later): (Option<u32>, Option<u32>)| {
        one.is_some() && one == later.and_then(|number| number.checked_sub(2))
    };
    let are_words_cells = line.split_whitespace().any(|word| coding.knows(word))
        || numbers().zip(numbers().skip(2)).any(counts_on);
    let (mut rest, mut is_in_word) = (line, false);
    iter::from_fn(move || {
        let first = rest.chars().next()?;
        let word = if is_in_word { "" } else { rest.split(char::is_whitespace).next()? };
        let begins = |name: &&str| {
            (name.len() <= LONGEST_UNSPACED_NAME || *name == word) && rest.starts_with(name)
        };
        let name = coding.names().filter(begins).map(str::len).max();
        let is_number = word.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+')
            && word.parse::<f64>().is_ok();
        let len = match (name, rest.as_bytes()) {
            (Some(len), _) => len,
            _ if is_number && (are_words_cells || word.contains('.')) => word.len(),
            _ if word.len() > 2 && !is_number && coding.knows(word) => word.len(),
            (None, [b'+' | b'-', b'0'..=b'9', ..]) => 2,
            _ => first.len_utf8(),
        };
        let piece;
        (piece, rest) = rest.split_at(len);
        is_in_word = !first.is_whitespace();
        Some(piece)
    })
}
