//! The pictures and names that the Python package puts in its own reports.

use pyo3::prelude::*;

use super::board::{PyBoard, RowCol, copy_of, view};
use super::convert::labels;
use crate::format::names;
use crate::format::picture::board::Picture;
use crate::format::picture::html;
use crate::rules::Game;

/// The HTML of a board with `values` on its free cells, above a `caption`, if it can be drawn.
#[pyfunction(name = "_figure")]
#[pyo3(signature = (board, values, caption, *, is_advice=false))]
pub fn figure(
    board: &Bound<'_, PyBoard>,
    values: &Bound<'_, PyAny>,
    caption: Vec<String>,
    is_advice: bool,
) -> PyResult<String> {
    let board = copy_of(board);
    if !Picture::fits(board.shape().size()) {
        return Ok(caption.iter().map(|line| html::paragraph(line)).collect());
    }
    let labels = labels::read(values, board.shape().size())?;
    let picture = if is_advice {
        Picture::of_advice(&board, &labels)
    } else {
        Picture::new(&board, &labels, false)
    };
    Ok(html::figure(&picture.svg(), &caption))
}

/// The SVG and the HTML of a board that can be drawn, with a `caption` inside the picture.
#[pyfunction(name = "_still")]
pub fn still(board: &Bound<'_, PyBoard>, caption: Vec<String>) -> (String, String) {
    let svg = Picture::new(&copy_of(board), &[], false).with_any_names().svg().captioned(&caption);
    (svg.to_string(), html::image(&svg))
}

/// Text as HTML.
#[pyfunction(name = "_html_text")]
pub fn html_text(text: &str) -> String {
    html::text(text)
}

/// A cell of the board by its name, or where it has none, by its row and column.
#[pyfunction(name = "_cell_in_words")]
pub fn cell_in_words(board: &Bound<'_, PyBoard>, cell: RowCol) -> String {
    let (size, (row, col)) = (view(board, Game::shape).size(), cell);
    names::in_words(size, row * size.cols() + col)
}
