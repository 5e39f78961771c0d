//! Step 4: from rows of tokens to cells.

use super::coding::Coding;
use super::grid::{MAX_READ_CELLS, Unreadable, Wanted};
use super::token::{Token, excerpt};
use crate::format::text::letter;
use crate::rules::Content;

/// What stood between the cells, which says what else an empty column may be.
#[derive(Clone, Copy)]
pub enum Between {
    Separators {
        /// Whether they are bars, which may be doubled.
        are_bars: bool,
        /// Whether each line begins with one.
        leads: bool,
        /// Whether each line ends in one, while other cells have spaces.
        trails: bool,
    },
    /// Nothing, so that each space became a cell. `indent` more were taken off each line.
    Nothing { indent: usize },
}

/// The items of a list.
impl Default for Between {
    fn default() -> Self {
        Self::Separators { are_bars: false, leads: true, trails: false }
    }
}

/// Rows of tokens, which need not be as long as each other.
#[derive(Default)]
pub struct Table<'a> {
    pub rows: Vec<Vec<Token<'a>>>,
    /// Whether its one row holds every cell.
    pub is_flat: bool,
    pub between: Between,
    /// The number of columns that a header has named.
    pub labelled_cols: Option<usize>,
    /// Whether each row had a label, so that none is decoration.
    pub has_labelled_rows: bool,
}

impl<'a> Table<'a> {
    /// Takes rows, unless they are larger than any board with its decoration.
    pub fn new<Row: Iterator<Item = Token<'a>>>(
        rows: impl Iterator<Item = Row>,
    ) -> Result<Self, Unreadable> {
        let mut table = Self::default();
        let mut room = 2 * MAX_READ_CELLS;
        for row in rows {
            let row: Vec<_> = row.take(room + 1).collect();
            room = room.checked_sub(row.len()).ok_or(Unreadable::TooLarge)?;
            table.rows.push(row);
        }
        Ok(table)
    }

    pub fn cols(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn tokens(&self) -> impl Iterator<Item = Token<'a>> + Clone {
        self.rows.iter().flatten().copied()
    }

    /// Where blanks are spelt in one way, takes off what spells them in another: empty margins,
    /// and rules of dashes.
    ///
    /// ```text
    /// x,o,b,                        X O .
    /// b,x,b,    ->    x,o,b         - - -    ->    X O .
    /// ,,,             b,x,b         . X .          . X .
    /// ```
    pub fn without_margins(mut self, wanted: Wanted, coding: &Coding) -> Self {
        let is_whole = if self.is_flat {
            wanted.with_cells(self.cols()).is_some()
        } else {
            wanted.size.is_some() && self.fits(wanted)
        };
        if is_whole {
            return self;
        }
        if coding.blanks_show(self.tokens()) {
            self.take_off_empty_columns();
        }
        if self.has_labelled_rows {
            return self;
        }
        if self.ragged_row().is_none() && !self.fits(wanted) {
            self.take_off_rules(coding);
        }
        if coding.blanks_show(self.tokens()) && self.cols() > 1 {
            self.take_off_empty_rows(wanted);
        }
        self
    }

    fn fits(&self, wanted: Wanted) -> bool {
        wanted.fits(self.rows.len(), self.cols()) && self.ragged_row().is_none()
    }

    fn take_off_empty_columns(&mut self) {
        let is_written = |token: &Token| *token != Token::Empty;
        let left = self.rows.iter().filter_map(|row| row.iter().position(is_written)).min();
        let right = self.rows.iter().filter_map(|row| row.iter().rposition(is_written)).max();
        let Some((left, right)) = left.zip(right) else { return };
        for row in &mut self.rows {
            row.truncate(right + 1);
            row.drain(..left.min(row.len()));
        }
    }

    fn take_off_empty_rows(&mut self, wanted: Wanted) {
        let above = self.rows.iter().take_while(|row| is_empty(row)).count();
        self.rows.drain(..above);
        while self.rows.pop_if(|row| is_empty(row)).is_some() {}
        if !self.fits(wanted) {
            self.rows.retain(|row| row.is_empty() || !is_empty(row));
        }
    }

    fn take_off_rules(&mut self, coding: &Coding) {
        for dash in DASHES {
            let is_rule = |row: &Vec<Token>| row.iter().all(|&token| token == dash);
            let mut others =
                self.rows.iter().filter(|row| !is_rule(row) && !is_empty(row)).flatten();
            let has_blanks = others.clone().any(|&token| coding.content(token) == Some(None));
            if has_blanks && !others.any(|&token| token == dash) && coding.blank() != dash {
                self.rows.retain(|row| !is_rule(row));
            }
        }
    }

    /// The cells, row by row.
    pub fn decode(&self, coding: &Coding) -> Result<Vec<Content>, Unreadable> {
        let cols = self.cols();
        if cols == 0 {
            return Err(Unreadable::Empty);
        }
        if let Some(short) = self.ragged_row() {
            let long = self.rows.iter().position(|row| row.len() == cols).unwrap_or(0);
            let shown = |&token: &Token| coding.content(token).map_or('?', letter);
            let written = excerpt(self.rows[short].iter().map(shown));
            let cells = self.rows[short].len();
            return Err(Unreadable::Ragged { short, written, cells, long, cols });
        }
        let mut tokens = self.rows.concat();
        if shows_cell_numbers(&tokens, coding) {
            for token in tokens.iter_mut().filter(|token| token.integer().is_some()) {
                *token = coding.blank();
            }
        }
        coding.decode(&tokens, (!self.is_flat).then_some(cols))
    }

    /// The first row that is shorter than another.
    fn ragged_row(&self) -> Option<usize> {
        let cols = self.cols();
        self.rows.iter().position(|row| row.len() < cols)
    }
}

/// The blanks that can also draw a rule.
pub const DASHES: [Token; 2] = [Token::Text("-"), Token::Text("_")];

pub fn is_empty(row: &[Token]) -> bool {
    row.iter().all(|&token| token == Token::Empty)
}

/// Whether the free cells show their own numbers, from 0 or from 1: `X 2 3`.
fn shows_cell_numbers(tokens: &[Token], coding: &Coding) -> bool {
    let Some(highest) = tokens.iter().filter_map(|token| token.integer()).max() else {
        return false;
    };
    let fits = |(&token, own): (&Token, i64)| match token.integer() {
        Some(number) => number == own && !coding.is_named(token),
        None => coding.content(token) != Some(None),
    };
    // A lone 0 may be an O, and 0, 1 and 2 without a letter are the usual numbers.
    let has_letters = tokens.iter().any(|token| token.integer().is_none());
    let least = if has_letters { 1 } else { 3 };
    highest >= least && [0, 1].into_iter().any(|first| tokens.iter().zip(first..).all(fits))
}
