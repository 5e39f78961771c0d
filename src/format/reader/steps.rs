//! The steps in their order, for a text and for a sequence.

use super::coding::Coding;
use super::grid::{Grid, MAX_TEXT, Unreadable, Wanted};
use super::table::Table;
use super::token::{Item, Token, Value};
use super::wrapping::{self, LINE_ENDS, Page, respelt};
use super::{brackets, drawing, labels, shape, splitting};

/// Reads a position that is one text.
pub fn read_text(text: &str, wanted: Wanted, coding: &Coding) -> Result<Grid, Unreadable> {
    if text.len() > MAX_TEXT {
        return Err(Unreadable::TooLarge);
    }
    let text = respelt(text, coding);
    let page = wrapping::take_off(&text, coding)?;
    let may_be_a_list = page.lines.first().is_some_and(|line| line.contains(['[', '(']))
        && !"[]()".chars().any(|bracket| coding.uses(bracket));
    let items = if may_be_a_list { brackets::items(&page.lines.join("\n"))? } else { None };
    match items.as_deref() {
        Some([Item::Value(Value::Text(only))]) => {
            read_page(Page { lines: vec![only], ..page }, wanted, coding)
        }
        Some(items) => read_items(items, wanted, coding),
        None => read_page(page.in_rows(coding)?, wanted, coding),
    }
}

/// Reads a position that is a sequence of rows or of cells.
pub fn read_items(items: &[Item], wanted: Wanted, coding: &Coding) -> Result<Grid, Unreadable> {
    let values = items.iter().map(|item| match item {
        Item::Value(value) => Some(value),
        Item::Row(_) => None,
    });
    let Some(values) = values.collect::<Option<Vec<_>>>() else {
        return read_rows(items, wanted, coding);
    };
    if let Some(texts) = values.iter().map(|value| line(value)).collect::<Option<Vec<_>>>()
        && are_rows(&texts, wanted, coding)?
    {
        let texts: Vec<_> = texts.iter().map(|text| respelt(text, coding)).collect();
        let mut page =
            Page { lines: texts.iter().map(|text| &**text).collect(), ..Page::default() };
        // Splitting a text at its line ends leaves an empty last line.
        page.lines.pop_if(|line| line.is_empty());
        page.take_off_captions(coding);
        return read_page(page, wanted, coding);
    }
    let cells = values.iter().map(|value| value.token()).collect();
    let table = Table { rows: vec![cells], is_flat: true, ..Table::default() };
    shape::fit(&table, table.decode(coding)?, wanted)
}

fn read_page(mut page: Page, wanted: Wanted, coding: &Coding) -> Result<Grid, Unreadable> {
    let table_of = |rows, page: &Page, has_labelled_rows| {
        let is_flat = page.may_be_flat && page.lines.len() == 1;
        let table = Table { is_flat, has_labelled_rows, ..splitting::split(rows, wanted, coding)? };
        Ok(table.without_margins(wanted, coding))
    };
    let table = table_of(drawing::take_off(&page, coding), &page, false)?;
    if let Ok(cells) = table.decode(coding) {
        return shape::fit(&table, cells, wanted);
    }
    // Labels can only be decoration where they cannot be cells.
    let labelled_cols = labels::take_off_header(&mut page.lines, coding);
    let table = match labels::labelled_rows(&page.lines, coding) {
        Some(rows) => table_of(rows, &page, true)?,
        None => table_of(drawing::take_off(&page, coding), &page, false)?,
    };
    let table = Table { labelled_cols, ..table };
    shape::fit(&table, table.decode(coding)?, wanted)
}

fn read_rows(items: &[Item], wanted: Wanted, coding: &Coding) -> Result<Grid, Unreadable> {
    let mut rows: Vec<Box<dyn Iterator<Item = Token>>> = vec![];
    for (number, item) in items.iter().enumerate() {
        match item {
            // This is an empty line of a CSV file.
            Item::Row(row) if row.is_empty() => {}
            Item::Row(row) => rows.push(Box::new(row.iter().map(Value::token))),
            Item::Value(value) => {
                let stray = || Unreadable::CellAmongRows(number, value.token().to_string());
                let text = line(value).ok_or_else(stray)?;
                rows.push(Box::new(splitting::pieces(text, coding).map(Token::of)));
            }
        }
    }
    let mut table = Table::new(rows.into_iter())?.without_margins(wanted, coding);
    if let Ok(cells) = table.decode(coding) {
        return shape::fit(&table, cells, wanted);
    }
    table.take_off_labels();
    shape::fit(&table, table.decode(coding)?, wanted)
}

fn line(value: &Value) -> Option<&str> {
    match value {
        Value::Text(text) => Some(text.trim_start_matches('\u{feff}').trim_end_matches(LINE_ENDS)),
        _ => None,
    }
}

/// Whether a list of texts is rows, as `["X  ", " O ", "   "]` is, and not cells.
fn are_rows(texts: &[&str], wanted: Wanted, coding: &Coding) -> Result<bool, Unreadable> {
    let width = |text: &str| text.chars().count();
    let is_cell = |text: &str| width(text) <= 1 || text.trim() == text && coding.knows(text);
    if texts.is_empty() || 2 * texts.iter().filter(|text| is_cell(text)).count() > texts.len() {
        return Ok(false);
    }
    if !texts.iter().all(|text| coding.knows(text)) {
        return Ok(true);
    }
    // Each is a padded cell, or a row with one mark at most.
    let widths = texts.iter().map(|text| width(text)).filter(|&width| width > 0);
    let (narrowest, widest) = (widths.clone().min().unwrap_or(0), widths.max().unwrap_or(0));
    match wanted.with_cells(texts.len()) {
        _ if narrowest < widest => Ok(narrowest >= texts.len()),
        None => Ok(true),
        Some(_) if wanted.fits(texts.len(), widest) || texts.len() == 1 => Ok(true),
        Some(_) if wanted.size.is_some() => Ok(false),
        Some(other) => {
            let why = "each item is one padded cell".into();
            Err(Unreadable::TwoSizes { plain: (texts.len(), widest), other, why })
        }
    }
}
