//! Lines of text on their way to being rows.

/// What ends a line.
pub(super) const LINE_ENDS: [char; 4] = ['\n', '\r', '\u{85}', '\u{2028}'];

/// Lines of text, and what is known of where they came from.
#[derive(Clone, Default)]
pub(super) struct Page<'a> {
    pub lines: Vec<&'a str>,
    /// Whether a single line holds every cell, and not one row.
    pub may_be_flat: bool,
    /// Whether padding was removed that could have been blanks.
    pub trimmed: bool,
    /// The indent of the rules that were removed.
    pub rule_indent: Option<usize>,
}

/// The number of spaces that a line begins with.
pub(super) fn indent(line: &str) -> usize {
    line.chars().take_while(|c| c.is_whitespace()).count()
}
