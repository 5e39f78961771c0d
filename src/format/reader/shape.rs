//! Step 5: the size of the board.
//!
//! What is left may still hold decoration that looks just like cells. It is read plainly, and if
//! that gives a square, or the size asked for, it stands. Otherwise a `size` says what to cut, and
//! without one, an oblong that a cut would make square is refused.
//!
//! ```text
//! X,O,,                                      X . O . .
//! ,X,,     3x4, or 3x3 if each row           . . X . .     3x5, or 3x3 if the spaces,
//! ,,O,     ends in a separator               . . . . O     drawn as dots, part the cells
//! ```

use super::grid::{Grid, MAX_READ_CELLS, Unreadable, Wanted};
use super::table::{Between, DASHES, Table, is_empty};
use super::token::Token;
use crate::rules::{Content, MAX_SIDE, Shape, Size};

/// The most characters that one cell and its padding take where only spaces part the cells.
const WIDEST_CELL: usize = 6;

const SPACED: &str = "the spaces only part the cells";

/// The rows or the columns that are left, once the others are taken for decoration.
#[derive(Clone, Copy)]
struct Cut {
    /// The first that is kept. Those below 0 are blanks that were taken for an indent.
    start: isize,
    step: usize,
    count: usize,
    /// The words that complete "if ...", or none if nothing is cut.
    why: &'static str,
    /// Whether so much speaks for it that an oblong is in doubt even if this leaves no square.
    is_likely: bool,
}

impl Cut {
    /// Keeps every `step`-th of `len`, from `start` on.
    fn new(start: usize, step: usize, len: usize, why: &'static str) -> Self {
        let count = len.saturating_sub(start).div_ceil(step);
        Self { start: start as isize, step, count, why, is_likely: false }
    }

    /// The index of each that is kept, or `None` for a blank of the indent.
    fn kept(self) -> impl Iterator<Item = Option<usize>> {
        (self.start..).step_by(self.step).take(self.count).map(|at| usize::try_from(at).ok())
    }

    fn likely_if(self, is_likely: bool) -> Self {
        Self { is_likely, ..self }
    }
}

/// Those of the `cuts` that take off only rows or columns that are filler.
fn possible(mut cuts: Vec<Cut>, is_filler: &[bool]) -> Vec<Cut> {
    let marked = is_filler.iter().filter(|&&is_filler| !is_filler).count();
    cuts.retain(|cut| cut.kept().flatten().filter(|&at| !is_filler[at]).count() == marked);
    // Filler at even steps between several marks is no chance.
    for cut in &mut cuts {
        cut.is_likely |= cut.step > 1 && marked > 1;
    }
    cuts
}

/// The board of a `table`, whose tokens stand for `cells`.
pub fn fit(table: &Table, cells: Vec<Content>, wanted: Wanted) -> Result<Grid, Unreadable> {
    if table.is_flat {
        return fit_flat(table, cells, wanted);
    }
    let (rows, cols) = (table.rows.len(), table.cols());
    if let Some(size) = folded(rows, cols, wanted)? {
        return Ok(Grid { size, cells });
    }
    let (row_cuts, mut col_cuts) = (row_cuts(table), column_cuts(table));
    if let Some(labels) = table.labelled_cols {
        col_cuts.retain(|cut| cut.count == labels);
        if col_cuts.is_empty() {
            return Err(Unreadable::OtherHeader { labels, cols });
        }
    }
    let size = match wanted.size {
        Some(size) => size,
        None => plain_size(&row_cuts, &col_cuts)?,
    };
    let mut readings = vec![];
    for rows in leaving(size.rows(), &row_cuts) {
        for kept in leaving(size.cols(), &col_cuts) {
            let cell = |row: usize, col: Option<usize>| cells[row * cols + col?];
            let row_cells = |row| kept.kept().map(move |col| cell(row, col));
            readings.push(rows.kept().flatten().flat_map(row_cells).collect::<Vec<_>>());
            readings.dedup();
        }
    }
    match <[_; 1]>::try_from(readings) {
        Ok([cells]) => Ok(Grid { size, cells }),
        Err(readings) if readings.is_empty() => {
            Err(Unreadable::OtherSize { found: format!("is {rows}x{cols}"), asked: size })
        }
        Err(_) => Err(Unreadable::TwoWays(size)),
    }
}

/// The cuts that leave `count` rows or columns. If nothing need be cut, that alone.
fn leaving(count: usize, cuts: &[Cut]) -> impl Iterator<Item = Cut> {
    let is_whole = cuts[0].count == count && cuts[0].why.is_empty();
    let cuts = if is_whole { &cuts[..1] } else { cuts };
    cuts.iter().copied().filter(move |cut| cut.count == count)
}

/// The size of the table as it stands, unless it could as well be another.
fn plain_size(row_cuts: &[Cut], col_cuts: &[Cut]) -> Result<Size, Unreadable> {
    let plain = (row_cuts[0].count, col_cuts[0].count);
    let pairs = || row_cuts.iter().flat_map(|rows| col_cuts.iter().map(move |cols| (rows, cols)));
    // Nearly anything can be cut down to a single cell.
    let fewest = plain.0.min(2);
    let square = pairs().find(|(rows, cols)| rows.count == cols.count && rows.count >= fewest);
    let likely = pairs().find(|(rows, cols)| {
        (rows.is_likely || cols.is_likely) && (rows.count, cols.count) != plain
    });
    match square.or(likely) {
        Some((rows, cols)) if plain.0 != plain.1 => {
            let other = Size::new(rows.count, cols.count).ok_or(Unreadable::TooLarge)?;
            let reasons: Vec<_> =
                [rows.why, cols.why].into_iter().filter(|why| !why.is_empty()).collect();
            Err(Unreadable::TwoSizes { plain, other, why: reasons.join(" and ") })
        }
        _ => Size::new(plain.0, plain.1).ok_or(Unreadable::TooLarge),
    }
}

/// All the rows, and then each way in which some could be decoration.
fn row_cuts(table: &Table) -> Vec<Cut> {
    let len = table.rows.len();
    let is_rule =
        |row: &Vec<Token>| row.iter().all(|token| DASHES.contains(token) || *token == Token::Empty);
    let is_filler: Vec<_> = table.rows.iter().map(is_rule).collect();
    let above = table.rows.iter().take_while(|row| is_empty(row)).count();
    let below = table.rows.iter().rev().take_while(|row| is_empty(row)).count();
    let mut cuts = vec![Cut::new(0, 1, len, "")];
    if table.has_labelled_rows {
        return cuts;
    }
    let margin = "the empty rows at the edge are a margin";
    cuts.extend((1..=below).map(|empty| Cut::new(0, 1, len - empty, margin)));
    cuts.extend((1..=above).map(|empty| Cut::new(empty, 1, len, margin)));
    if len > 2 {
        cuts.extend([0, 1].map(|start| Cut::new(start, 2, len, "every other line is a rule")));
        let spacers = Cut::new(1, 3, len, "the empty lines are spacers");
        let has_empty_rows = table.rows.iter().any(|row| is_empty(row));
        cuts.push(spacers.likely_if(len > 3 && len.is_multiple_of(3) && has_empty_rows));
        for (start, end) in [(1, len), (0, len - 1), (1, len - 1)] {
            cuts.push(Cut::new(start, 1, end, "a line at the edge is a border"));
        }
    }
    let mut cuts = possible(cuts, &is_filler);
    if table.has_header() {
        cuts.push(Cut::new(1, 1, len, "the first row is a header"));
    }
    cuts
}

/// All the columns, and then each way in which some could be decoration.
fn column_cuts(table: &Table) -> Vec<Cut> {
    let len = table.cols();
    let is_filler: Vec<_> =
        (0..len).map(|col| table.rows.iter().all(|row| row[col] == Token::Empty)).collect();
    let leading = Cut::new(1, 1, len, "the first column is a margin");
    let trailing = Cut::new(0, 1, len - 1, "each row ends in a separator");
    let is_otherwise_full = table.rows.iter().all(|row| !row[..len - 1].contains(&Token::Empty));
    let trails = matches!(table.between, Between::Separators { trails: true, .. });
    let trailing = trailing.likely_if((is_otherwise_full || trails) && len > 2);
    let mut cuts = vec![Cut::new(0, 1, len, ""), trailing];
    match table.between {
        Between::Separators { are_bars, leads, .. } => {
            cuts.extend(leads.then_some(leading));
            let frame = Cut::new(1, 1, len - 1, "the outer separators are a frame");
            cuts.extend((leads || are_bars).then_some(frame.likely_if(are_bars && len > 2)));
            cuts.extend(are_bars.then_some(Cut::new(0, 2, len, "each cell has bars of its own")));
        }
        Between::Nothing { indent } => {
            cuts.push(leading);
            for step in 2..=WIDEST_CELL {
                let spaced = |start| Cut::new(start, step, len, SPACED).likely_if(step < len);
                cuts.extend((0..step).map(spaced));
            }
            for blanks in 1..=indent.min(MAX_SIDE) {
                let wider = Cut::new(0, 1, len + blanks, "some of the indent is blanks");
                cuts.push(Cut { start: -(blanks as isize), ..wider });
            }
        }
    }
    let mut cuts = possible(cuts, &is_filler);
    if table.has_row_labels(0) || table.has_header() && table.has_row_labels(1) {
        cuts.push(Cut::new(1, 1, len, "the first column labels the rows"));
    }
    cuts
}

/// The board whose every cell a single row or column holds, if it is meant so.
fn folded(rows: usize, cols: usize, wanted: Wanted) -> Result<Option<Size>, Unreadable> {
    let Some(size) = wanted.with_cells(rows * cols).filter(|_| rows == 1 || cols == 1) else {
        return Ok(None);
    };
    // A `k` shows that the line is the board, unless the square would have needed one too.
    let needs_k = Shape::with_default_k(size).is_none();
    match (wanted.size, wanted.has_k) {
        (Some(_), _) => Ok(Some(size)),
        (None, false) if rows == 1 => Ok(Some(size)),
        (None, true) if !needs_k => Ok(None),
        (None, _) => {
            let why = "that one line holds every cell".into();
            Err(Unreadable::TwoSizes { plain: (rows, cols), other: size, why })
        }
    }
}

/// The board of a table that has all its cells in one row.
fn fit_flat(table: &Table, cells: Vec<Content>, wanted: Wanted) -> Result<Grid, Unreadable> {
    let (tokens, count) = (&table.rows[0], cells.len());
    // A line that ends in a space has more likely lost a cell.
    let may_be_spaced = matches!(table.between, Between::Nothing { .. })
        && count % 2 == 1
        && tokens.iter().skip(1).step_by(2).all(|&token| token == Token::Empty);
    let spaced = wanted.with_cells(count.div_ceil(2)).filter(|_| may_be_spaced && count > 1);
    match (wanted.with_cells(count), spaced, wanted.size) {
        (Some(size), Some(other), _) => {
            let plain = (size.rows(), size.cols());
            Err(Unreadable::TwoSizes { plain, other, why: SPACED.into() })
        }
        (Some(size), None, _) => Ok(Grid { size, cells }),
        (None, Some(size), _) => Ok(Grid { size, cells: cells.into_iter().step_by(2).collect() }),
        _ if count > MAX_READ_CELLS => Err(Unreadable::TooLarge),
        (.., Some(asked)) => {
            Err(Unreadable::OtherSize { found: format!("has {count} cells"), asked })
        }
        _ if count > 4 && wanted.with_cells(count - 1).is_some() => {
            Err(Unreadable::SquareAndOne(count))
        }
        _ => Err(Unreadable::NoSquare(count)),
    }
}
