//! How text parts into rows: line ends, slashes, indents and rules.

use super::cells;
use super::coding::Coding;
use super::grid::{Grid, MAX_LINES, MAX_TEXT, Unreadable};
use super::page::{LINE_ENDS, Page, indent};
use super::reading::{Attempt, choose};
use crate::rules::Size;

/// Reads a position that is one text.
pub fn read_text(text: &str, size: Option<Size>, coding: &Coding) -> Result<Grid, Unreadable> {
    if text.len() > MAX_TEXT {
        return Err(Unreadable::TooLarge);
    }
    let text = text.trim_start_matches('\u{feff}');
    let lines = text.split(LINE_ENDS).filter(|line| !line.is_empty());
    let mut page = Page { lines: at_most_a_board(lines)?, may_be_flat: true, ..Page::default() };
    if text.starts_with(LINE_ENDS) {
        page.dedent(!text.ends_with(LINE_ENDS));
    }
    if !coding.uses('/') {
        let rows = page.lines.iter().flat_map(|line| line.split_terminator('/'));
        page.lines = at_most_a_board(rows)?;
    }
    page.read(size, coding, None)
}

fn at_most_a_board<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<&'a str>, Unreadable> {
    let most = MAX_LINES + 1; // and the line of a closing quote
    let lines: Vec<_> = lines.take(most + 1).collect();
    if lines.len() > most { Err(Unreadable::TooLarge) } else { Ok(lines) }
}

impl Page<'_> {
    /// Reads the lines, with or without their rules. `rival` is another reading of the input.
    pub fn read(
        mut self,
        size: Option<Size>,
        coding: &Coding,
        rival: Option<Attempt>,
    ) -> Result<Grid, Unreadable> {
        if self.lines.iter().any(|line| line.contains('|')) {
            self = self.without(|_, line| is_rule(line) && !line.contains('|'));
        }
        let mut as_rows = cells::attempts(&self, size, coding);
        as_rows.extend(rival);
        let fits = |attempts: &[Attempt]| attempts.iter().flatten().any(|r| r.fit(size).is_some());
        if !fits(&as_rows) {
            for ruled in self.without_alternating_rules() {
                let attempts = cells::attempts(&ruled, size, coding).into_iter().flatten();
                let as_rules: Vec<_> = attempts.map(|reading| Ok(reading.doubt_if(true))).collect();
                if fits(&as_rules) || !as_rules.is_empty() && as_rows.iter().all(Result::is_err) {
                    return choose(&as_rules, size);
                }
            }
        }
        choose(&as_rows, size)
    }

    /// Takes off what a triple-quoted string adds: a common indent and a last line of spaces.
    fn dedent(&mut self, last_line_is_open: bool) {
        let is_blank = |line: &str| line.trim().is_empty();
        self.trimmed = last_line_is_open && self.lines.pop_if(|line| is_blank(line)).is_some();
        let written = self.lines.iter().filter(|line| !is_blank(line));
        let common = written.map(|line| indent(line)).min().unwrap_or(0);
        self.trimmed |= common > 0;
        for line in &mut self.lines {
            *line = line.char_indices().nth(common).map_or("", |(at, _)| &line[at..]);
        }
        self.lines.retain(|line| !line.is_empty());
    }

    /// The page without rules that stand between every two rows, unframed and then framed.
    fn without_alternating_rules(&self) -> impl Iterator<Item = Self> {
        let alternates = |&first: &usize| {
            let mut rules = self.lines.iter().skip(first).step_by(2);
            self.lines.len() > 2 && rules.all(|line| is_rule(line))
        };
        [1, 0].into_iter().filter(alternates).map(|first| self.without(|at, _| at % 2 == first))
    }

    fn without(&self, is_rule: impl Fn(usize, &str) -> bool) -> Self {
        let mut page = Self { lines: vec![], ..*self };
        for (at, &line) in self.lines.iter().enumerate() {
            if is_rule(at, line) {
                page.rule_indent = Some(indent(line));
            } else {
                page.lines.push(line);
            }
        }
        page
    }
}

fn is_rule(line: &str) -> bool {
    line.contains('-') && line.chars().all(|c| matches!(c, '-' | '+' | '|') || c.is_whitespace())
}
