//! One way to read the input, and the choice among several.

use std::borrow::Borrow;

use super::coding::{Coding, Token};
use super::coding::{Decoder, Spot, excerpt};
use super::grid::{Grid, MAX_READ_CELLS, Unreadable};
use crate::format::text::letter;
use crate::rules::{Content, Size};

/// A reading, or why the input cannot be read that way.
pub type Attempt = Result<Reading, Unreadable>;

/// The cells that one way of parting the input gives.
pub struct Reading {
    /// `None` for a flat position.
    size: Option<Size>,
    cells: Vec<Content>,
    /// Whether some blanks could as well be padding. Then only a fitting size confirms it.
    doubtful: bool,
}

impl Reading {
    /// Decodes rows of tokens. A `flat` position is one row that holds every cell.
    pub fn decode<'a, Row>(
        rows: impl IntoIterator<Item = Row>,
        flat: bool,
        coding: &Coding,
    ) -> Attempt
    where
        Row: IntoIterator<Item: Borrow<Token<'a>>>,
    {
        let mut decoder = Decoder::new(coding);
        let (mut cells, mut ends) = (vec![], vec![0]);
        for (row, tokens) in rows.into_iter().enumerate() {
            for (col, token) in tokens.into_iter().enumerate() {
                if cells.len() == MAX_READ_CELLS {
                    return Err(Unreadable::TooLarge);
                }
                let place = Spot { row: (!flat).then_some(row), col };
                cells.push(decoder.decode(token.borrow(), place)?);
            }
            ends.push(cells.len());
        }
        decoder.finish()?;
        if cells.is_empty() {
            return Err(Unreadable::Empty);
        }
        let rows: Vec<_> = ends.windows(2).map(|end| &cells[end[0]..end[1]]).collect();
        let size = if flat { None } else { Some(size_of_rows(&rows)?) };
        Ok(Self { size, cells, doubtful: false })
    }

    pub fn doubt_if(self, doubtful: bool) -> Self {
        Self { doubtful: self.doubtful || doubtful, ..self }
    }

    pub fn has_blanks(&self) -> bool {
        self.cells.contains(&None)
    }

    /// The grid, if it has the size that was asked for, or else is square.
    pub fn fit(&self, asked: Option<Size>) -> Option<Grid> {
        let root = self.cells.len().isqrt();
        let size = asked.or(Size::new(root, root))?;
        let fits = self.size.map_or(self.cells.len() == size.cells(), |own| own == size);
        fits.then(|| Grid { size, cells: self.cells.clone() })
    }
}

fn size_of_rows(rows: &[&[Content]]) -> Result<Size, Unreadable> {
    let cols = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    let Some(short) = rows.iter().position(|row| row.len() < cols) else {
        return Size::new(rows.len(), cols).ok_or(Unreadable::TooLarge);
    };
    let long = rows.iter().position(|row| row.len() == cols).unwrap_or(0);
    let written = excerpt(rows[short].iter().copied().map(letter));
    Err(Unreadable::Shape(format!(
        "the rows differ in length: row {short} ('{written}') has {} cells, \
         but row {long} has {cols}",
        rows[short].len()
    )))
}

/// The one grid that fits, or else the only one there is. The likeliest attempt comes first,
/// and is the one that a refusal speaks of.
pub fn choose(attempts: &[Attempt], asked: Option<Size>) -> Result<Grid, Unreadable> {
    let readings = || attempts.iter().flatten();
    let mut grids: Vec<_> = readings().filter_map(|reading| reading.fit(asked)).collect();
    let mut doubtful = false;
    if grids.is_empty() && asked.is_none() {
        grids = readings().filter_map(|reading| reading.fit(Some(reading.size?))).collect();
        doubtful = readings().all(|reading| reading.doubtful || reading.size.is_none());
    }
    let Some(grid) = grids.first() else { return Err(misfit(&attempts[0], asked)) };
    let doubt = match grids.iter().find(|&other| other != grid) {
        Some(other) if other.size == grid.size => {
            return Err(Unreadable::Ambiguous(format!(
                "it reads as {} in two ways; write each blank as '.'",
                grid.size
            )));
        }
        Some(other) => format!("it reads as {} or as {}", grid.size, other.size),
        None if doubtful => {
            format!("it reads as {}, but padding or rules may hide another shape", grid.size)
        }
        None => return Ok(grids.swap_remove(0)),
    };
    Err(Unreadable::Ambiguous(format!("{doubt}; pass size=(rows, cols)")))
}

fn misfit(attempt: &Attempt, asked: Option<Size>) -> Unreadable {
    let (size, cells) = match attempt {
        Ok(reading) => (reading.size, reading.cells.len()),
        Err(unreadable) => return unreadable.clone(),
    };
    Unreadable::Shape(match (size, asked) {
        (Some(size), Some(asked)) => format!("the position is {size}, but size= asks for {asked}"),
        (None, Some(asked)) => {
            format!("the position has {cells} cells, but size= asks for {asked}")
        }
        (_, None) => format!("{cells} cells make no square; pass size=(rows, cols)"),
    })
}
