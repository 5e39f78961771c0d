//! How a sequence parts into rows and cells.

use super::cells;
use super::coding::{Coding, Token};
use super::grid::{Grid, Unreadable};
use super::page::{LINE_ENDS, Page};
use super::reading::{Reading, choose};
use crate::rules::Size;

/// One item of a position that is a sequence.
#[derive(Clone, Debug)]
pub enum Item<'a> {
    /// A cell or, if it is text, perhaps a row.
    Token(Token<'a>),
    /// A row of cells.
    Row(Vec<Token<'a>>),
}

/// Reads a position that is a sequence of rows or of cells.
pub fn read_items(items: &[Item], size: Option<Size>, coding: &Coding) -> Result<Grid, Unreadable> {
    let tokens: Option<Vec<_>> = items
        .iter()
        .map(|item| if let Item::Token(token) = item { Some(token) } else { None })
        .collect();
    let Some(tokens) = tokens else { return read_rows(items, size, coding) };
    let flat = Reading::decode([tokens.iter().copied()], true, coding);
    let texts: Option<Vec<_>> = tokens.iter().map(|token| line(token)).collect();
    let Some(mut lines) = texts.filter(|texts| look_like_rows(texts, flat.is_ok(), coding)) else {
        return choose(&[flat], size);
    };
    // Splitting text at its line ends leaves an empty last line.
    let trimmed = lines.pop_if(|line| line.is_empty()).is_some();
    // Rows with one mark at most also read as padded cells, which only `size` can confirm.
    let page = Page { lines, trimmed: trimmed || flat.is_ok(), ..Page::default() };
    page.read(size, coding, size.map(|_| flat))
}

fn read_rows(items: &[Item], size: Option<Size>, coding: &Coding) -> Result<Grid, Unreadable> {
    let mut rows = vec![];
    for (number, item) in items.iter().enumerate() {
        match item {
            Item::Row(row) if row.is_empty() => {} // an empty line of a CSV file
            Item::Row(row) => {
                rows.push(Box::new(row.iter().cloned()) as Box<dyn Iterator<Item = _>>);
            }
            Item::Token(token) => {
                let stray =
                    || Unreadable::Shape(format!("item {number}: {token} stands among rows"));
                rows.push(Box::new(cells::pieces(line(token).ok_or_else(stray)?, coding)));
            }
        }
    }
    choose(&[Reading::decode(rows, false, coding)], size)
}

fn line<'a>(token: &'a Token) -> Option<&'a str> {
    match token {
        Token::Text(text) => Some(text.trim_start_matches('\u{feff}').trim_end_matches(LINE_ENDS)),
        _ => None,
    }
}

fn look_like_rows(texts: &[&str], read_as_cells: bool, coding: &Coding) -> bool {
    let width = |text: &str| text.chars().count();
    let is_cell = |text: &str| width(text) <= 1 || text.trim() == text && coding.knows(text);
    let mostly_cells = 2 * texts.iter().filter(|text| is_cell(text)).count() > texts.len();
    let mut widths = texts.iter().map(|text| width(text)).filter(|&width| width > 0);
    let first = widths.next();
    !mostly_cells && (!read_as_cells || widths.all(|width| Some(width) == first))
}
