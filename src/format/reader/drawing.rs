//! Step 2: taking off the lines that are drawn between the rows.
//!
//! ```text
//!  X | O
//!    |               X | O
//! ---+---     ->       | X
//!    |
//!    | X
//! ```

use super::coding::Coding;
use super::wrapping::{Page, SEPARATORS, indent, is_blank};

/// The lines that are rows.
pub struct Rows<'a> {
    pub lines: Vec<&'a str>,
    /// The indent of the rules, if there were any. A rule spans the grid, so it shows its edge.
    pub edge: Option<usize>,
    /// The spaces that were taken off the start of each line.
    pub dedented: usize,
}

pub fn take_off<'a>(page: &Page<'a>, coding: &Coding) -> Rows<'a> {
    let lines = &page.lines;
    let is_solid = |line: &&str| is_drawn(line, coding) && !is_single_dashes(line, coding);
    let written: Vec<_> = lines.iter().copied().filter(|line| !is_solid(line)).collect();
    let is_rule = |line: &&str| is_solid(line) && !could_be_a_row(line, &written, coding);
    let bands = lines.split(is_solid).filter(|band| !band.is_empty());
    let mut rows = match bands.map(row_among_spacers).collect::<Option<Vec<_>>>() {
        Some(rows) if rows.len() > 1 => rows,
        _ => lines.iter().copied().filter(|line| !is_rule(line)).collect(),
    };
    // Among rows with separators, a line of nothing but spaces is an empty line.
    if rows.iter().any(|row| has_separator(row, coding)) {
        rows.retain(|row| has_separator(row, coding) || !is_blank(row));
    }
    let edge = lines.iter().copied().find(is_rule).map(indent);
    Rows { lines: rows, edge, dedented: page.indent }
}

/// Whether a line has strokes, and nothing else but what may stand between them.
pub fn is_drawn(line: &str, coding: &Coding) -> bool {
    let is_part = |c: char| is_stroke(c) || c.is_whitespace() || matches!(c, '|' | ':');
    let is_mark = |c: char| coding.uses(c) && !is_dash(c);
    line.chars().all(|c| is_part(c) && !is_mark(c)) && line.contains(is_stroke)
}

/// Whether a line has nothing but spaces and separators.
pub fn is_spacer(line: &str) -> bool {
    !line.is_empty() && line.split(SEPARATORS).all(is_blank)
}

/// Whether the strokes of a drawn line stand apart as blanks do, as in `- - -`.
fn is_single_dashes(line: &str, coding: &Coding) -> bool {
    let mut runs = line.split(|c: char| c.is_whitespace() || c == '|');
    runs.all(|run| {
        run.is_empty() || coding.knows(run) || run.chars().all(is_dash) && run.len() == 1
    })
}

/// Whether a solid line could be blanks side by side, as the cells of the `written` rows stand.
fn could_be_a_row(line: &str, written: &[&str], coding: &Coding) -> bool {
    let has_bars = |line: &str| line.contains('|') && !coding.uses('|');
    let is_dashes = line.trim().trim_matches('|').chars().all(is_dash);
    if !is_dashes || written.iter().any(|row| has_bars(row) != has_bars(line)) {
        return false;
    }
    let rows = written.iter().map(|row| row.trim().trim_matches('|').trim());
    let mut marked = rows.filter(|row| !row.is_empty());
    let is_parted = |row: &str| row.contains(' ') || has_separator(row, coding);
    if marked.clone().any(|row| row.contains(is_dash)) {
        return !marked.all(is_parted);
    }
    let is_wider = written.iter().all(|row| row.chars().count() < line.chars().count());
    written.is_empty() || !is_wider && !marked.any(is_parted)
}

/// The one row in the `band` between two rules, if its other lines are spacers.
fn row_among_spacers<'a>(band: &[&'a str]) -> Option<&'a str> {
    let mut marked = band.iter().copied().filter(|line| !is_spacer(line));
    let row = marked.next().unwrap_or(band[band.len() / 2]);
    (band.len() > 1 && marked.next().is_none()).then_some(row)
}

/// Whether a separator stands between cells, and not just around them.
fn has_separator(line: &str, coding: &Coding) -> bool {
    line.trim_matches('|').contains(|c| SEPARATORS.contains(&c) && !coding.uses(c))
}

fn is_stroke(c: char) -> bool {
    is_dash(c) || matches!(c, '+' | '=' | '~' | '*' | '#' | '—' | '–' | '‾' | '─'..='╿')
}

/// Whether `c` is a stroke that is also a blank.
fn is_dash(c: char) -> bool {
    matches!(c, '-' | '_')
}
