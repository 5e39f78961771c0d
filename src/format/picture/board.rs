//! A board as a picture.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Write};

use super::diagram::Diagram;
use super::labels::{Label, Scale};
use super::svg::{Escaped, GREY, Svg, colour, markup, real};
use super::words::{Words, move_number};
use crate::board::Board;
use crate::format::names::{self, TooWide};
use crate::rules::{Game, Mark, Size};

/// The most rows or columns that are drawn.
pub const MAX_DRAWN_SIDE: usize = 64;

const ADVICE: &str = "#ffdf8e";
const STAR: &str = "#1f9d74";
const INK: &str = "#1f2328";
/// The room for the row and column numbers, in pixels.
const MARGIN: f64 = 22.0;

/// The picture of a board.
pub struct Picture<'a> {
    board: &'a Board,
    labels: Vec<(usize, &'a Label)>,
    scale: Scale,
    /// Whether each played mark shows the number of its move.
    numbered: bool,
    /// Whether cells go by their names, and not by row and column.
    named: bool,
    /// The cell with a ring: the last move, or the first in a picture [of advice](Self::of_advice).
    ringed: Option<usize>,
    /// Whether it is of advice. Each move then shares its number with the reply.
    is_advice: bool,
    diagram: Option<&'a Diagram>,
    /// The cells of the lines that have won.
    won: BTreeSet<usize>,
    /// The side of a cell, in pixels.
    unit: f64,
}

impl<'a> Picture<'a> {
    /// Whether boards of this size are drawn: up to [`MAX_DRAWN_SIDE`] rows and columns.
    pub fn fits(size: Size) -> bool {
        size.rows().max(size.cols()) <= MAX_DRAWN_SIDE
    }

    /// The board must be one that [fits](Self::fits). `labels` is empty or has one for each cell.
    pub fn new(board: &'a Board, labels: &'a [Option<Label>], numbered: bool) -> Self {
        let size = board.shape().size();
        let longer = size.rows().max(size.cols());
        let free = labels.iter().enumerate().filter(|&(cell, _)| board.at(cell).is_none());
        let labels: Vec<_> =
            free.filter_map(|(cell, label)| Some((cell, label.as_ref()?))).collect();
        let least_unit = if labels.is_empty() && !numbered { 24 } else { 38 };
        let unit = (400 / longer).clamp(least_unit, 64);
        let scale = Scale::of(labels.iter().map(|&(_, label)| label));
        // An even side keeps the centres on whole pixels.
        let (unit, ringed) = (real(unit - unit % 2), board.history().next_back());
        Self {
            board,
            labels,
            scale,
            numbered,
            named: false,
            ringed,
            is_advice: false,
            diagram: None,
            won: board.winning_cells(),
            unit,
        }
    }

    /// A picture whose history is a line of play. Cells go by name where they have one.
    pub fn of_advice(board: &'a Board, labels: &'a [Option<Label>]) -> Self {
        let ringed = board.history().next();
        Self { ringed, is_advice: true, ..Self::new(board, labels, true).with_any_names() }
    }

    /// A picture of the board after an error.
    pub fn of_error(board: &'a Board, diagram: &'a Diagram) -> Self {
        Self { diagram: Some(diagram), ..Self::new(board, &[], false).with_any_names() }
    }

    /// The same with cells by name, at the edges and in the description.
    pub fn with_names(self) -> Result<Self, TooWide> {
        names::range(self.board.shape().size()).map(|_| Self { named: true, ..self })
    }

    /// The same if the cells have names, and otherwise as it is.
    pub fn with_any_names(self) -> Self {
        Self { named: names::range(self.board.shape().size()).is_ok(), ..self }
    }

    /// Draws it.
    pub fn svg(&self) -> Svg {
        let size = self.board.shape().size();
        let [width, height] =
            [size.cols(), size.rows()].map(|n| MARGIN + real(n) * self.unit + 2.0);
        let shapes = markup(|f| {
            self.coordinates(f)?;
            self.tiles(f)?;
            self.labels(f)?;
            self.shading(f)?;
            self.marks(f)?;
            self.signs(f)?;
            if self.numbered { self.move_numbers(f) } else { Ok(()) }
        });
        let words = Words {
            board: self.board,
            labels: self.labels.iter().map(|&(at, label)| (at, self.scale.text(label))).collect(),
            numbered: self.numbered,
            named: self.named,
            ringed: self.ringed,
            is_advice: self.is_advice,
            diagram: self.diagram,
        };
        let (title, description, text) = (words.summary(), words.description(), words.drawing());
        Svg { width, height, title, description, text, shapes }
    }

    fn centre(&self, cell: usize) -> (f64, f64) {
        let (row, col) = self.board.shape().size().row_col(cell);
        (self.middle(col), self.middle(row))
    }

    fn middle(&self, row_or_col: usize) -> f64 {
        MARGIN + (real(row_or_col) + 0.5) * self.unit
    }

    /// A share of the side of a cell, in whole pixels so that edges stay crisp.
    fn part(&self, share: f64) -> f64 {
        (share * self.unit).round().max(1.0)
    }

    fn tile(&self, f: &mut String, cell: usize, inset: f64, paint: impl Display) -> fmt::Result {
        let ((x, y), half) = (self.centre(cell), self.unit / 2.0 - self.part(0.03) - inset);
        let (x, y, side, corner) = (x - half, y - half, 2.0 * half, self.part(0.12) - inset);
        write!(f, r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="{corner}"{paint}/>"#)
    }

    fn coordinates(&self, f: &mut String) -> fmt::Result {
        let ([rows, cols], edge) =
            (names::axes(self.board.shape().size(), self.named), MARGIN / 2.0);
        write!(f, r#"<g fill="{GREY}" font-size="12">"#)?;
        for (col, label) in cols.iter().enumerate() {
            write!(f, r#"<text x="{}" y="{}">{label}</text>"#, self.middle(col), edge + 5.0)?;
        }
        for (row, label) in rows.iter().enumerate() {
            write!(f, r#"<text x="{edge}" y="{}">{label}</text>"#, self.middle(row) + 4.0)?;
        }
        f.write_str("</g>")
    }

    fn tiles(&self, f: &mut String) -> fmt::Result {
        write!(f, r#"<g fill="{GREY}" fill-opacity=".16">"#)?;
        (0..self.board.shape().cells()).try_for_each(|cell| self.tile(f, cell, 0.0, ""))?;
        f.write_str("</g>")
    }

    fn labels(&self, f: &mut String) -> fmt::Result {
        let longest =
            self.labels.iter().map(|(_, label)| self.scale.text(label).chars().count()).max();
        let font = self.part((1.3 / real(longest.unwrap_or(1))).min(0.28));
        for &(cell, label) in &self.labels {
            // Light whatever the theme, as no one ink is legible on both.
            let fill = if self.is_advice { ADVICE.to_owned() } else { self.scale.tint(label) };
            self.tile(f, cell, 0.0, format_args!(r#" fill="{fill}" opacity=".8""#))?;
            let ((x, y), text) = (self.centre(cell), self.scale.text(label));
            let (y, text) = (y + (0.35 * font).round(), Escaped(&text));
            write!(f, r#"<text x="{x}" y="{y}" font-size="{font}" fill="{INK}">{text}</text>"#)?;
        }
        Ok(())
    }

    fn shading(&self, f: &mut String) -> fmt::Result {
        let Some(Diagram { shaded, side, .. }) = self.diagram else { return Ok(()) };
        let paint = format!(r#" fill="{}" opacity=".3""#, colour(*side));
        shaded.iter().try_for_each(|&cell| self.tile(f, cell, 0.0, &paint))
    }

    fn signs(&self, f: &mut String) -> fmt::Result {
        let Some(diagram) = self.diagram else { return Ok(()) };
        for cell in 0..self.board.shape().cells() {
            let Some((text, side)) = diagram.sign(cell) else { continue };
            let font = self.part(f64::min(0.6, 1.05 / real(text.chars().count())));
            let ((x, y), fill) = (self.centre(cell), side.map_or(STAR, colour));
            let style = format!(r#"font-size="{font}" font-weight="700" fill="{fill}""#);
            write!(f, r#"<text x="{x}" y="{}" {style}>{text}</text>"#, y + (0.35 * font).round())?;
        }
        Ok(())
    }

    /// The winning line is drawn in negative, so that it shows without colour vision too.
    fn marks(&self, f: &mut String) -> fmt::Result {
        // A numbered mark is smaller, and makes way toward the lower right.
        let has_numbers = self.numbered && !(self.is_advice && self.board.history().len() == 0);
        let (size, shift) = if has_numbers { (0.75, self.part(0.1)) } else { (1.0, 0.0) };
        let (reach, width) = (self.part(0.21 * size), self.part(0.1 * size).max(2.5));
        write!(f, r#"<g fill="none" stroke-width="{width}" stroke-linecap="round">"#)?;
        for (cell, mark) in self.board.cells().iter().enumerate() {
            let Some(mark) = *mark else { continue };
            let colour = colour(mark);
            let wins = self.won.contains(&cell);
            if wins {
                self.tile(f, cell, 0.0, format_args!(r#" fill="{colour}""#))?;
            }
            let ((x, y), stroke) = (self.centre(cell), if wins { "#fff" } else { colour });
            if self.ringed == Some(cell) {
                let (inset, ring) = if wins { (self.part(0.06) + 0.5, 1) } else { (1.0, 2) };
                let pen = format_args!(r#" stroke="{stroke}" stroke-width="{ring}""#);
                self.tile(f, cell, inset, pen)?;
            }
            let (x, y) = (x + shift, y + shift);
            let (left, top, span, radius) =
                (x - reach, y - reach, 2.0 * reach, self.part(0.24 * size));
            match mark {
                Mark::X => {
                    write!(f, r#"<path d="M{left} {top}l{span} {span}m0 -{span}l-{span} {span}""#)
                }
                Mark::O => write!(f, r#"<circle cx="{x}" cy="{y}" r="{radius}""#),
            }?;
            // A missed win may use the cell that was played in its place.
            let has_a_sign = self.diagram.is_some_and(|it| it.sign(cell).is_some());
            let faint = if has_a_sign { r#" opacity=".25""# } else { "" };
            write!(f, r#" stroke="{stroke}"{faint}/>"#)?;
        }
        f.write_str("</g>")
    }

    fn move_numbers(&self, f: &mut String) -> fmt::Result {
        let font = self.part(0.26).min(14.0);
        write!(f, r#"<g font-size="{font}" font-weight="600" text-anchor="start">"#)?;
        for (ply, cell) in self.board.history().enumerate() {
            let number = move_number(ply, self.is_advice);
            let ((x, y), corner) = (self.centre(cell), self.unit / 2.0 - self.part(0.14));
            let (x, y) = (x - corner, y - corner + (0.75 * font).round());
            let wins = self.won.contains(&cell);
            let fill = if wins { "#fff" } else { self.board.at(cell).map_or(GREY, colour) };
            write!(f, r#"<text x="{x}" y="{y}" fill="{fill}">{number}</text>"#)?;
        }
        f.write_str("</g>")
    }
}
