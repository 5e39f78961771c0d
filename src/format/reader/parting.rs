//! Step 3: parting lines into cells, by a separator, by spaces or not at all.
//!
//! `X|O| `, `X O .` and `XO ` are each three cells. Where blanks are spaces, `X O  ` may be three
//! or five, so there may be several tables.

use std::iter;

use super::coding::Coding;
use super::drawing::Rows;
use super::evidence::Doubt::{BlanksMayBePadding, KeepsStrays, SpacesMayBeBlanks};
use super::evidence::{Cut, Evidence};
use super::table::Table;
use super::token::Token;
use super::wrapping::{SEPARATORS, indent, is_blank};

/// A longer named mark is found only between spaces, which keeps the time linear.
const LONGEST_UNSPACED_NAME: usize = 256;

/// The most characters that one cell and its padding take where only spaces part the cells.
const WIDEST_CELL: usize = 6;

/// Every way to part the rows, the likeliest first. `sized` is whether a size was asked for.
pub fn tables<'a>(rows: &Rows<'a>, sized: bool, coding: &'a Coding) -> Vec<Table<'a>> {
    let (lines, flat) = (&rows.page.lines, rows.page.may_be_flat && rows.page.lines.len() == 1);
    let whole = Parting { lines, flat, sized, coding, evidence: rows.evidence };
    let inside = |line: &&'a str| line.trim().strip_prefix('|')?.strip_suffix('|');
    let mut tables = match lines.iter().map(inside).collect::<Option<Vec<_>>>() {
        Some(lines) if !coding.uses('|') => framed(rows, whole, Parting { lines: &lines, ..whole }),
        _ => whole.parted(false),
    };
    // An indent that was taken off may have held blanks, unless a rule shows where the board begins.
    if rows.page.trimmed && rows.rule_indent.is_none() && !whole.blanks_show() {
        for table in &mut tables {
            let is_open = |row: &Vec<Token>| row.iter().any(Token::is_blank_text);
            let applies = table.rows.iter().any(is_open)
                && !(rows.evidence.cut.is_some() && whole.separator().is_some());
            table.evidence = table.evidence.with(BlanksMayBePadding, applies);
        }
    }
    tables
}

/// Every line begins and ends with a bar: a frame, unless the outer columns are blank.
fn framed<'a>(rows: &Rows, whole: Parting<'a, '_>, inside: Parting<'a, '_>) -> Vec<Table<'a>> {
    let indented = rows.page.trimmed || whole.all(|line| indent(line) > 0);
    let padded = indented && whole.all(|line| line.ends_with(char::is_whitespace));
    let mut tables = inside.parted(true);
    match (rows.rule_indent, whole.lines.first()) {
        // A rule spans the whole grid, so it shows whether cells lie outside the bars.
        (Some(rule), Some(line)) if rule < indent(line) => return whole.parted(false),
        (Some(_), _) => {}
        _ if whole.blanks_show() => {}
        // With room for blanks on both sides, the size decides. An indent alone leaves doubt.
        _ if padded || whole.sized || whole.any(|line| line.contains("||")) => {
            tables.extend(whole.parted(false));
        }
        _ => {
            for table in &mut tables {
                table.evidence = table.evidence.with(BlanksMayBePadding, indented);
            }
        }
    }
    tables
}

#[derive(Clone, Copy)]
struct Parting<'a, 'l> {
    lines: &'l [&'a str],
    flat: bool,
    sized: bool,
    coding: &'a Coding<'a>,
    evidence: Evidence,
}

impl<'a> Parting<'a, '_> {
    fn separator(self) -> Option<char> {
        SEPARATORS.into_iter().find(|&c| !self.coding.uses(c) && self.any(|line| line.contains(c)))
    }

    fn parted(self, framed: bool) -> Vec<Table<'a>> {
        match self.separator() {
            Some(separator) => self.by_separator(separator),
            None if self.blanks_show() => vec![self.by_spaces(self.evidence)],
            None => self.with_spaces_for_blanks(framed),
        }
    }

    fn by_separator(self, separator: char) -> Vec<Table<'a>> {
        let fields = move |line: &'a str| line.split(separator);
        // Where blanks are written some other way, empty fields may be stray separators.
        let stray = if self.blanks_show() {
            self.any(|line| fields(line).any(is_blank))
        } else {
            separator == '|' && (self.all(|l| l.starts_with('|')) || self.all(|l| l.ends_with('|')))
        };
        // A field of no width is hardly a blank where other blanks are spaces, as in `X| |O|`, or
        // where it ends every line and stands nowhere else.
        let has = |test: fn(&str) -> bool| self.any(|line| fields(line).any(test));
        let only_trails =
            self.all(|line| fields(line).position(str::is_empty) == Some(fields(line).count() - 1));
        let widths_mix =
            only_trails || has(str::is_empty) && has(|field| !field.is_empty() && is_blank(field));
        let evidence = self.evidence.with(BlanksMayBePadding, stray).with(KeepsStrays, widths_mix);
        let whole = self.table(evidence, |line| fields(line).map(Token::text));
        // `X || O`: every other field has no width at all, and the cells have some.
        let alternates = |line| {
            fields(line)
                .enumerate()
                .all(|(at, field)| is_blank(field) && field.len() < 2 || at % 2 == 0)
        };
        let is_doubled = |line| {
            alternates(line)
                && fields(line).step_by(2).all(|field| !field.is_empty())
                && fields(line).count() % 2 == 1
        };
        if separator != '|' || !self.all(is_doubled) {
            return vec![whole];
        }
        let widths_differ = self.all(|line| {
            fields(line).next().map(str::len) > fields(line).nth(1).map(|gap| gap.len() + 1)
        });
        let cells = self.table(self.evidence.after(Cut::DoubleBars), |line| {
            fields(line).step_by(2).map(Token::text)
        });
        vec![Table { evidence: whole.evidence.with(KeepsStrays, widths_differ), ..whole }, cells]
    }

    fn by_spaces(self, evidence: Evidence) -> Table<'a> {
        self.table(evidence, |line| self.pieces(line).filter(|piece| !is_space(piece)))
    }

    /// No blank has a mark, so spaces may be blanks, separators, or both by turns.
    fn with_spaces_for_blanks(self, framed: bool) -> Vec<Table<'a>> {
        let spaces = |line| self.pieces(line).map(|piece| is_space(&piece));
        let first = self.lines.first().copied().unwrap_or_default();
        let aligned = self.all(|line| spaces(line).eq(spaces(first)));
        let padded = aligned && first.trim() != first && !is_blank(first);
        let mut tables = vec![
            self.table(self.evidence.with(BlanksMayBePadding, padded), |line| self.pieces(line)),
        ];
        let width = spaces(first).count();
        if self.flat && !self.sized && width == 9 {
            return tables; // nine characters are 3x3
        }
        // Every `step`-th character is a cell, if all the others are spaces.
        for step in 2..=if self.flat { 2 } else { WIDEST_CELL } {
            for offset in 0..step.min(width) {
                let pads =
                    |line| spaces(line).enumerate().all(|(at, space)| space || at % step == offset);
                let is_usual = step == 2 && (offset == 0 || framed);
                let evidence = if is_usual {
                    self.evidence.with(SpacesMayBeBlanks, true)
                } else {
                    self.evidence
                        .after(Cut::Padding)
                        .with(BlanksMayBePadding, true)
                        .with(SpacesMayBeBlanks, true)
                };
                // A flat position that ends in a separator has more likely lost a cell.
                if (!self.flat || is_usual && width % 2 == 1) && self.all(pads) {
                    tables.push(
                        self.table(evidence, |line| self.pieces(line).skip(offset).step_by(step)),
                    );
                }
            }
        }
        let loosely_padded = self.flat && first.len() - first.trim().len() > 1;
        if aligned && !loosely_padded && evenly_spaced(spaces(first)) {
            tables.push(self.by_spaces(self.evidence));
        }
        // `XOX XOO OXX`
        let mut words = first.split(' ').map(|word| self.pieces(word).count());
        let cols = words.next().filter(|&cols| cols > 1 && cols < width);
        if self.flat && cols.is_some() && words.all(|len| Some(len) == cols) {
            let rows = first.split(' ').map(|word| self.pieces(word));
            tables.push(Table::new(rows, false, self.evidence.after(Cut::Padding)));
        }
        tables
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

    fn pieces(self, line: &'a str) -> impl Iterator<Item = Token<'a>> + use<'a> {
        pieces(line, self.coding)
    }

    fn table<Row: Iterator<Item = Token<'a>>>(
        self,
        evidence: Evidence,
        part: impl Fn(&'a str) -> Row,
    ) -> Table<'a> {
        Table::new(self.lines.iter().copied().map(part), self.flat, evidence)
    }
}

fn is_space(piece: &Token) -> bool {
    matches!(piece, Token::Text(text) if text.starts_with(char::is_whitespace))
}

/// Whether there are several marks, with the same number of spaces between every two.
fn evenly_spaced(spaces: impl Iterator<Item = bool>) -> bool {
    let mut marks = spaces.enumerate().filter(|&(_, space)| !space).map(|(at, _)| at);
    let (Some(first), Some(second)) = (marks.next(), marks.next()) else { return false };
    let step = second - first;
    step > 1 && marks.zip(1..).all(|(at, n)| at == second + n * step)
}

/// The cells that stand side by side in `line`, with each space as one.
pub fn pieces<'a>(line: &'a str, coding: &'a Coding) -> impl Iterator<Item = Token<'a>> {
    // Beside words that are one cell each, or in a count of cells, "10" is one number and not two.
    let words = || line.split_whitespace();
    let numbers = || words().map(|word| word.parse::<u32>().ok());
    let counts_on = |(one, next): (Option<u32>, Option<u32>)| {
        one.is_some() && one == next.and_then(|n| n.checked_sub(2))
    };
    let spaced =
        words().any(|word| coding.knows(word)) || numbers().zip(numbers().skip(2)).any(counts_on);
    let (mut rest, mut in_word) = (line, false);
    iter::from_fn(move || {
        let first = rest.chars().next()?;
        let word = if in_word { "" } else { rest.split(char::is_whitespace).next()? };
        let begins = |name: &&str| {
            (name.len() <= LONGEST_UNSPACED_NAME || *name == word) && rest.starts_with(name)
        };
        let name = coding.names().filter(begins).map(str::len).max();
        let is_number = word.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+')
            && word.parse::<f64>().is_ok();
        let len = match (name, rest.as_bytes()) {
            (Some(len), _) => len,
            _ if is_number && (spaced || word.contains('.')) => word.len(),
            _ if word.len() > 2 && !is_number && coding.knows(word) => word.len(),
            (None, [b'+' | b'-', b'0'..=b'9', ..]) => 2,
            _ => first.len_utf8(),
        };
        let piece;
        (piece, rest) = rest.split_at(len);
        in_word = !first.is_whitespace();
        Some(Token::text(piece))
    })
}
