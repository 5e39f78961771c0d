//! Step 1: taking off what stands around the board.
//!
//! ````text
//! Current board:
//! ```
//!     XO.         ->    XO.
//!     .X.               .X.
//! ```
//! ````

use std::borrow::Cow;

use super::coding::Coding;
use super::grid::{MAX_LINES, Unreadable};
use super::token::{is_invisible, unquoted};

/// What ends a line.
pub const LINE_ENDS: [char; 4] = ['\n', '\r', '\u{85}', '\u{2028}'];

/// What may part the cells of a row, the likeliest first.
pub const SEPARATORS: [char; 4] = ['|', ';', ',', '\t'];

/// Lines of text, and what is known of where they came from.
#[derive(Clone, Default)]
pub struct Page<'a> {
    pub lines: Vec<&'a str>,
    /// Whether a single line holds every cell, and not one row.
    pub may_be_flat: bool,
    /// The spaces that were taken off the start of each line.
    pub indent: usize,
}

/// The text with one spelling for each kind of bar and minus, and without what cannot be seen.
pub fn respelt<'a>(text: &'a str, coding: &Coding) -> Cow<'a, str> {
    let plain = |c| match c {
        _ if coding.uses(c) => c,
        '│' | '┃' | '║' | '¦' | '┆' | '┊' | '｜' => '|',
        '−' => '-',
        _ => c,
    };
    if text.is_ascii() {
        text.into()
    } else {
        text.chars().filter(|&c| coding.uses(c) || !is_invisible(c)).map(plain).collect()
    }
}

/// The lines of the board in a text.
pub fn take_off<'a>(text: &'a str, coding: &Coding) -> Result<Page<'a>, Unreadable> {
    let lines = at_most_a_board(text.split(LINE_ENDS).filter(|line| !line.is_empty()))?;
    let mut page = Page { lines, may_be_flat: true, indent: 0 };
    // A triple-quoted string opens with a line end, and closes with a line of its indent.
    let is_triple_quoted = text.starts_with(LINE_ENDS);
    if is_triple_quoted && !text.ends_with(LINE_ENDS) {
        page.lines.pop_if(|line| is_blank(line));
    }
    page.take_off_captions(coding);
    if is_triple_quoted {
        page.dedent();
    }
    Ok(page)
}

impl<'a> Page<'a> {
    /// The page without quotes around whole lines, and with a slash as a line end. On a single
    /// line, bars may end the rows too.
    pub fn in_rows(mut self, coding: &Coding) -> Result<Self, Unreadable> {
        let inside = |line: &'a str| {
            unquoted(line.trim().trim_end_matches(',')).filter(|text| !text.contains(['"', '\'']))
        };
        let unquoted: Option<Vec<_>> = self.lines.iter().copied().map(inside).collect();
        if let Some(lines) = unquoted.filter(|_| !coding.uses('"') && !coding.uses('\'')) {
            self.lines = lines;
        }
        if !coding.uses('/') {
            self.lines =
                at_most_a_board(self.lines.iter().flat_map(|line| line.split_terminator('/')))?;
        }
        if let [line] = self.lines[..]
            && !coding.uses('|')
        {
            let parts = line.strip_prefix('|').unwrap_or(line).split_terminator('|');
            if are_rows(&parts.clone().take(MAX_LINES).collect::<Vec<_>>(), coding) {
                self.lines = at_most_a_board(parts)?;
            }
        }
        Ok(self)
    }

    /// Takes titles, comments and code fences off the top and the bottom.
    pub fn take_off_captions(&mut self, coding: &Coding) {
        let is_row = |line: &&str| !is_blank(line) && !is_caption(line, None, coding);
        let rows = || self.lines.iter().copied().filter(is_row);
        // A rule says less about what a row looks like than a line with a mark does.
        let Some(row) = rows().find(|row| row.contains(char::is_alphanumeric)).or(rows().next())
        else {
            return;
        };
        // Lines of spaces go too, where they stand outside a caption.
        let captions = |lines: &mut dyn Iterator<Item = &&str>| {
            let is_outside = |line: &&&str| is_blank(line) || is_caption(line, Some(row), coding);
            let outside: Vec<_> = lines.take_while(is_outside).collect();
            outside.iter().rposition(|line| !is_blank(line)).map_or(0, |last| last + 1)
        };
        let (above, below) =
            (captions(&mut self.lines.iter()), captions(&mut self.lines.iter().rev()));
        self.lines.truncate(self.lines.len() - below);
        self.lines.drain(..above);
    }

    fn dedent(&mut self) {
        let written = self.lines.iter().filter(|line| !is_blank(line));
        self.indent = written.map(|line| indent(line)).min().unwrap_or(0);
        for line in &mut self.lines {
            *line = line.char_indices().nth(self.indent).map_or("", |(at, _)| &line[at..]);
        }
        self.lines.retain(|line| !line.is_empty());
    }
}

/// Whether the `parts` between the bars of one line are rows, as in `XO |X  |O  `, and not cells.
fn are_rows(parts: &[&str], coding: &Coding) -> bool {
    let width = |part: &str| part.chars().count();
    let is_padded = |part: &&str| part.starts_with(' ') && part.ends_with(' ');
    let is_square = parts.len() > 2 && parts.iter().all(|part| width(part) == parts.len());
    let holds_several = |part: &&str| width(part.trim()) > 1 && !coding.knows(part);
    let has_rows = parts.iter().any(holds_several) && parts.iter().all(|part| width(part) > 1);
    parts.len() > 1 && (has_rows || is_square && !parts.iter().all(is_padded))
}

/// Whether `line` is words about the board, and not a `row` like this one with mistyped cells.
fn is_caption(line: &str, row: Option<&str>, coding: &Coding) -> bool {
    let text = line.trim();
    if text.starts_with("```") || text.starts_with("~~~") && text.contains(char::is_alphabetic) {
        return true;
    }
    let strays = |word: &str| {
        let is_stray = |c: &char| {
            c.is_alphabetic() && !coding.uses(*c) && !coding.knows(c.encode_utf8(&mut [0; 4]))
        };
        if coding.knows(word) { 0 } else { word.chars().filter(is_stray).take(3).count() }
    };
    let is_marked = text.ends_with(':') || text.starts_with("# ") || text.starts_with("// ");
    let cells = words(text).filter(|word| coding.knows(word)).count();
    let is_wordy = words(text).map(strays).sum::<usize>() >= if is_marked { 1 } else { 3 }
        && (is_marked || 2 * cells <= words(text).count());
    text.starts_with("sep=")
        || is_wordy && (is_marked || !row.is_some_and(|row| is_like(text, row, coding)))
}

/// Whether `line` has as many parts as `row`, and enough of them are cells.
fn is_like(line: &str, row: &str, coding: &Coding) -> bool {
    let cells = words(line).filter(|word| coding.knows(word)).count();
    let fields = |line: &str| line.split(SEPARATORS).count();
    match (fields(row), words(row).count(), words(line).count()) {
        (2.., _, count) => fields(line) == fields(row) && (cells > 0 || count == 1),
        (_, 1, 1) => {
            let cells = line.matches(|_| true).filter(|letter| coding.knows(letter)).count();
            line.chars().count() == row.trim().chars().count() && 2 * cells >= line.chars().count()
        }
        (_, expected, count) => count == expected && 2 * cells >= count,
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_between = |c: char| c.is_whitespace() || SEPARATORS.contains(&c) || "[]()/".contains(c);
    line.split(is_between).filter(|word| !word.is_empty())
}

fn at_most_a_board<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<&'a str>, Unreadable> {
    let lines: Vec<_> = lines.take(MAX_LINES + 1).collect();
    if lines.len() > MAX_LINES { Err(Unreadable::TooLarge) } else { Ok(lines) }
}

/// Whether a line has nothing but spaces.
pub fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// The number of spaces that a line begins with.
pub fn indent(line: &str) -> usize {
    line.chars().take_while(|c| c.is_whitespace()).count()
}
