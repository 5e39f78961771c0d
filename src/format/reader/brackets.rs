//! Step 1 for a printed list or array: from its text back to its items.
//!
//! `[['X', None], [None, 'O']]`, `array([[1, 0], [0, -1]], dtype=int8)` and `[X][ ]` over `[ ][O]`
//! each give two rows of two cells.

use super::grid::{MAX_READ_CELLS, Unreadable};
use super::token::{Item, Value, unquoted};

/// The items that `text` prints, if it is a list in brackets.
pub fn items(text: &str) -> Result<Option<Vec<Item>>, Unreadable> {
    let Some(lists) = innermost_lists(without_call(text.trim()))? else { return Ok(None) };
    if let [only] = &lists[..] {
        return Ok(Some(match item(only.content) {
            Item::Row(cells) => cells.into_iter().map(Item::Value).collect(),
            text @ Item::Value(_) => vec![text],
        }));
    }
    // Several lists on a line with no list around them are the cells of a row.
    if lists.iter().any(|list| list.follows_on_its_line) && lists.iter().all(is_one_cell) {
        let cell = |list: &List| Value::Text(list.content.into());
        let rows = lists.chunk_by(|_, next| next.follows_on_its_line);
        return Ok(Some(rows.map(|row| Item::Row(row.iter().map(cell).collect())).collect()));
    }
    Ok(Some(lists.iter().map(|list| item(list.content)).collect()))
}

/// The argument of `array(...)` or `tensor(...)`, without the keywords after it.
fn without_call(text: &str) -> &str {
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphabetic() || c == '.');
    match text.split_once("([").zip(text.rfind(']')) {
        Some(((name, _), end)) if is_name(name) && text.ends_with(')') && end > name.len() => {
            &text[name.len() + 1..=end]
        }
        _ => text,
    }
}

/// A list that holds no other.
struct List<'a> {
    content: &'a str,
    /// Whether another came before it on its line, with no list around them.
    follows_on_its_line: bool,
}

fn is_one_cell(list: &List) -> bool {
    !list.content.trim().contains([',', ' '])
}

/// `None` unless the brackets match, and only commas and spaces stand between the lists.
fn innermost_lists(text: &str) -> Result<Option<Vec<List<'_>>>, Unreadable> {
    let (mut lists, mut depth, mut start, mut on_the_line) = (vec![], 0, None, false);
    let mut is_bare = true;
    for (at, c) in outside_quotes(text) {
        match c {
            '[' | '(' if !is_bare => return Ok(None),
            '[' | '(' if depth == 2 => return Err(Unreadable::TooDeep),
            '[' | '(' => (depth, start) = (depth + 1, Some(at + 1)),
            ']' | ')' if depth == 0 => return Ok(None),
            ']' | ')' if lists.len() > MAX_READ_CELLS => return Err(Unreadable::TooLarge),
            ']' | ')' => {
                let follows_on_its_line = depth == 1 && on_the_line;
                let content = start.take().map(|start| &text[start..at]);
                lists.extend(content.map(|content| List { content, follows_on_its_line }));
                (depth, on_the_line, is_bare) = (depth - 1, true, true);
            }
            '\n' => on_the_line = false,
            _ if c == ',' || c.is_whitespace() => {}
            _ if start.is_none() => return Ok(None),
            _ => is_bare = false,
        }
    }
    Ok((depth == 0 && !lists.is_empty()).then_some(lists))
}

/// A row of cells if commas or quotes part them, and otherwise a line of text.
fn item(content: &str) -> Item {
    let has_commas = outside_quotes(content).any(|(_, c)| c == ',');
    if !has_commas && !content.contains(['"', '\'']) {
        return Item::Value(Value::Text(content.replace('\n', " ")));
    }
    let parts = |c: char| if has_commas { c == ',' } else { c.is_whitespace() };
    let ends = outside_quotes(content).filter(|&(_, c)| parts(c)).map(|(at, c)| (at, c.len_utf8()));
    let mut start = 0;
    let mut fields: Vec<_> = ends
        .chain([(content.len(), 0)])
        .map(|(end, len)| content[std::mem::replace(&mut start, end + len)..end].trim())
        .filter(|field| has_commas || !field.is_empty())
        .take(MAX_READ_CELLS + 2)
        .collect();
    // Python allows a comma after the last item. Where blanks are empty fields, it is a cell.
    if content.contains(['"', '\'']) || content.contains(|c: char| c.is_ascii_digit()) {
        fields.pop_if(|last| last.is_empty());
    }
    let value = |field| Value::Text(unquoted(field).unwrap_or(field).into());
    Item::Row(fields.into_iter().map(value).collect())
}

/// The characters that stand outside quotes, and each opening quote, with their places.
fn outside_quotes(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut quote = None;
    text.char_indices().filter(move |&(_, c)| {
        let was_outside = quote.is_none();
        if was_outside && matches!(c, '"' | '\'') {
            quote = Some(c);
        } else if quote == Some(c) {
            quote = None;
        }
        was_outside
    })
}
