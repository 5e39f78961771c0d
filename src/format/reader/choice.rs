//! Which of several ways to read the input is the board.
//!
//! `X,O,,/,X,,/,,O,` is 3x4 as it stands, and 3x3 if its last commas are cut. The rule:
//!
//! 1. A table that has the size asked for, or else is square, wins, the least cut first.
//! 2. But without a size, a cut never silently beats a sound oblong: the reader keeps one and
//!    warns of the other.
//! 3. An oblong stands only if it is the one reading, and none of its blanks could be padding.

use super::coding::Coding;
use super::grid::{Grid, Unreadable};
use super::table::{Cut, Failure, Reading, Table};
use crate::rules::Size;

/// What the caller said of the board.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// Its size.
    pub size: Option<Size>,
    /// Whether `k` was given. A single row or column makes sense only with one.
    pub has_k: bool,
}

impl Reading {
    /// Its size, if that is the one asked for, or else is square.
    fn fit(&self, wanted: Wanted) -> Option<Size> {
        let root = self.cells.len().isqrt();
        let size = wanted.size.or(Size::new(root, root))?;
        let may_fold = self.trust.cut.is_none_or(|cut| cut == Cut::Header)
            && (wanted.size.is_some() || !wanted.has_k);
        let is_row = |own: Size| own.rows() == 1 || own.cols() == 1 && wanted.size.is_some();
        let is_flat = self.size.is_none_or(|own| may_fold && is_row(own));
        (self.size == Some(size) || is_flat && self.cells.len() == size.cells()).then_some(size)
    }

    /// The same, unless it fits only by taking stray separators for cells.
    fn sure_fit(&self, wanted: Wanted) -> Option<Size> {
        let has_strays = self.trust.doubtful && self.trust.unlikely;
        self.fit(wanted).filter(|_| wanted.size.is_some() || !has_strays)
    }

    fn grid(&self, size: Size, warning: Option<String>) -> Grid {
        Grid { size, cells: self.cells.clone(), warning }
    }
}

/// The board, from the tables as they stand and, if need be, from those with cuts.
pub fn choose<'a>(
    whole: &[Table],
    cut: impl Iterator<Item = Table<'a>>,
    wanted: Wanted,
    coding: &Coding,
) -> Result<Grid, Unreadable> {
    let mut failures = vec![];
    let mut decode = |table: &Table| table.decode(coding).map_err(|why| failures.push(why)).ok();
    let whole: Vec<_> = whole.iter().filter_map(&mut decode).collect();
    if let Some(grid) =
        only(whole.iter().filter_map(|reading| Some((reading, reading.sure_fit(wanted)?))))?
    {
        return Ok(grid);
    }
    let mut cuts = vec![];
    for reading in cut.filter_map(|table| decode(&table)) {
        // A single cell is square, but shows nothing.
        if let Some(size) =
            reading.sure_fit(wanted).filter(|size| size.cells() > 1 || wanted.size.is_some())
        {
            return if wanted.size.is_some() {
                Ok(reading.grid(size, None))
            } else {
                square_by_a_cut(&reading, size, &whole, &cuts)
            };
        }
        cuts.push(reading);
    }
    if wanted.size.is_none()
        && let Some(grid) = oblong(&whole, &cuts, wanted)?
    {
        return Ok(grid);
    }
    if let Some(grid) =
        whole.iter().find_map(|reading| Some(reading.grid(reading.fit(wanted)?, None)))
    {
        return Ok(grid);
    }
    let likeliest = whole.iter().chain(&cuts).min_by_key(|reading| reading.trust.unlikely);
    let nearest = failures.into_iter().min_by_key(|failure| failure.faults);
    Err(match (likeliest, nearest) {
        // What is left of a faulty table after a cut says less than the fault.
        (_, Some(Failure { why, .. }))
            if whole.is_empty() && (wanted.size.is_none() || cuts.is_empty()) =>
        {
            why
        }
        (Some(reading), _) => misfit(reading, wanted),
        (None, _) => Unreadable::Empty,
    })
}

/// The one grid that these readings give with their sizes, if they give any.
fn only<'a>(
    mut readings: impl Iterator<Item = (&'a Reading, Size)>,
) -> Result<Option<Grid>, Unreadable> {
    let Some((first, size)) = readings.next() else { return Ok(None) };
    match readings.find(|&(other, its)| (its, &other.cells) != (size, &first.cells)) {
        Some((_, its)) if its == size => Err(Unreadable::TwoWays(size)),
        Some((_, its)) => Err(Unreadable::TwoSizes(size, its)),
        None => Ok(Some(first.grid(size, None))),
    }
}

/// The one oblong that these readings give, if any of them can stand by itself.
fn one_oblong<'a>(
    mut readings: impl Iterator<Item = &'a Reading> + Clone,
) -> Result<Option<Grid>, Unreadable> {
    let grid = only(readings.clone().filter_map(|reading| Some((reading, reading.size?))))?;
    Ok(grid.filter(|_| readings.any(|reading| reading.size.is_some() && !reading.trust.doubtful)))
}

fn square_by_a_cut(
    square: &Reading,
    size: Size,
    whole: &[Reading],
    less_cut: &[Reading],
) -> Result<Grid, Unreadable> {
    let is_rival = |other: &&Reading| !other.trust.unlikely || square.trust.unlikely;
    let Some(rival) = whole.iter().filter(is_rival).find_map(|reading| reading.size) else {
        let is_sound = |other: &&Reading| !other.trust.unlikely && !other.trust.doubtful;
        let rival = less_cut.iter().filter(is_sound).find_map(|reading| reading.size);
        let why = "its empty cells are no decoration";
        let doubt = rival.filter(|_| square.trust.doubtful).map(|rival| warning(size, rival, why));
        return Ok(square.grid(size, doubt));
    };
    let why = square.trust.cut.map_or("", Cut::in_words);
    if square.trust.cut == Some(Cut::DashesBetweenRows) {
        return Ok(square.grid(size, Some(warning(size, rival, "the lines of dashes are rows"))));
    }
    let grid = one_oblong(whole.iter())?.ok_or(Unreadable::TwoSizes(rival, size))?;
    Ok(Grid { warning: Some(warning(grid.size, size, why)), ..grid })
}

fn oblong(whole: &[Reading], cuts: &[Reading], wanted: Wanted) -> Result<Option<Grid>, Unreadable> {
    let is_likely = |reading: &&Reading| !reading.trust.unlikely;
    if !whole.iter().any(|reading| is_likely(&reading))
        && let Ok(Some(grid)) = one_oblong(cuts.iter().filter(is_likely))
    {
        return Ok(Some(grid));
    }
    Ok(one_oblong(whole.iter())?.map(|grid| {
        let root = grid.cells.len().isqrt();
        let is_column = grid.size.cols() == 1 && root * root == grid.cells.len() && !wanted.has_k;
        let square = Size::new(root, root).filter(|_| is_column);
        let why = "the column holds every cell";
        Grid { warning: square.map(|square| warning(grid.size, square, why)), ..grid }
    }))
}

fn warning(kept: Size, other: Size, why: &str) -> String {
    let (rows, cols) = (other.rows(), other.cols());
    format!(
        "the position was read as {kept}, but is {other} if {why}; pass size=({rows}, {cols}) for \
         that, or size=({}, {}) to confirm",
        kept.rows(),
        kept.cols()
    )
}

fn misfit(reading: &Reading, wanted: Wanted) -> Unreadable {
    let cells = reading.cells.len();
    match (reading.size, wanted.size) {
        (Some(size), Some(asked)) => Unreadable::OtherSize { found: format!("is {size}"), asked },
        (None, Some(asked)) => Unreadable::OtherSize { found: format!("has {cells} cells"), asked },
        (Some(size), None) => Unreadable::Doubtful(size),
        (None, None) if cells > 4 && (cells - 1).isqrt().pow(2) == cells - 1 => {
            Unreadable::SquareAndOne(cells)
        }
        (None, None) => Unreadable::NoSquare(cells),
    }
}
